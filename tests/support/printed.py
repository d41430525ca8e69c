"""Reading back what was printed."""

import pypdfium2

from support.terminal_driver import run


def text_of(pdf):
    """All the words of a PDF, given as bytes or by its path."""
    pages = pypdfium2.PdfDocument(pdf)
    return " ".join(" ".join(page.get_textpage().get_text_range().split()) for page in pages)


def printed(path, *more):
    """The words on the cards that `tabletop print` makes of a file, and all that it says."""
    output = path.with_suffix(".pdf")
    code, out, errors = run("print", path, "--output", output, "--force", *more)
    assert code == 0, errors
    return text_of(output), out + errors
