"""The page that follows one verb quotes the code, and what is generated, as they are."""

import inspect
import re
from pathlib import Path

import tabletop
from tabletop.backends.c.codegen.header import Shape
from tabletop.backends.c.codegen.reachability import Reachable
from tabletop.backends.c.codegen.whole_game import write_source
from tabletop.backends.python.codegen import Writer
from tabletop.language.words.verbs import cards

PAGE = (Path(__file__).resolve().parents[2] / "docs" / "one-verb.md").read_text("utf-8")


def quoted(language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)


def squeezed(text):
    return " ".join(text.split())


def test_each_quotation_is_true(tmp_path):
    (path := tmp_path / "cut.yaml").write_text(quoted("yaml")[0])
    layout = tabletop.load(path).code(2).layout
    program, (verb,), (_, python), (c,) = layout.program, *map(quoted, ("py", "text", "c"))
    reachable = Reachable(program)
    assert verb == inspect.getsource(cards.cut)
    assert squeezed(python) in squeezed(Writer(layout, {}).procedure(program.main))
    assert squeezed(c) in squeezed(write_source(reachable, Shape(layout, reachable)))
