"""What the text of one cell stands for."""

from __future__ import annotations

import re
from typing import Any

from tabletop.errors import LoadError, Span, mistake
from tabletop.sheets.grid import MAX_CELL_LENGTH, NO_RESULT
from tabletop.sheets.headings import MORE, SETTINGS, Heading
from tabletop.source.nodes import Node
from tabletop.source.yaml_limits import CHARACTERS_PER_VALUE, MAX_VALUES
from tabletop.source.yaml_parser import parse_yaml
from tabletop.source.yaml_scalars import CONTROL, plain_value

# What a spreadsheet program would turn into a formula, a number, a date or a truth.
_RISKY = re.compile(
    r"[=+@#-].*|[$€£(.]*\d[\d\s.,:/%()eE+-]*(?:[ap]m)?|true|false", re.DOTALL | re.IGNORECASE
)
_YAML_FORM = re.compile(r"[{\[]|(?:-\s+)?[a-z_]\w*:\s|-\s+[{\"]|-\s.*\n-\s")
_DECIMAL_COMMA = re.compile(r"([-+−]?\d+),00?")
_EXPONENT = re.compile(r"[-+]?[0-9](?:\.[0-9]{1,9})?[eE]\+0?[0-9]")
_FAILED_FORMULA = re.compile(r"#(?:NAME\?|VALUE!|REF!|DIV/0!|NUM!|N/A|NULL!|ERROR!)|Err:\d{3}")
_STRAIGHT = str.maketrans("“”„−\xa0", '"""- ')


def is_risky(text: str) -> bool:
    """Whether a spreadsheet program would change this text on opening a CSV file."""
    return bool(_RISKY.fullmatch(text))


def unguard(text: str) -> str:
    """Drop an apostrophe that only says "this is text". The one in "'Tis" stays."""
    if not text.startswith("'"):
        return text
    rest = text.lstrip("'")
    guarded = is_risky(rest) or rest.startswith(("{", "[")) or plain_value(rest) != rest
    return text[1:] if guarded else text


class Cells:
    """Reads the cells of one file, which share one limit on the values that they hold."""

    def __init__(self) -> None:
        self.count = 0
        self._parsed: dict[str, Any] = {}

    def read(self, heading: Heading, text: str, span: Span, *, is_word: bool = False) -> Node:
        """Return the value of a cell that is not empty, with all of it placed at `span`.

        In one that `is_word`, brackets are text.
        """
        check_cell(text, span)
        is_text = is_word and text.startswith(("{", "["))
        return self._place(text if is_text else self._value(heading, text, span), span)

    def _value(self, heading: Heading, text: str, span: Span) -> Any:
        key, bare = "" if heading.note else heading.key, unguard(text)
        if key in (SETTINGS, MORE, "every"):
            return self._yaml(bare, span)
        if key == "ability":
            return self._yaml(bare, span) if _YAML_FORM.match(bare) else _sentence(bare)
        if key == "tags" and not text.startswith("["):
            return [plain_value(tag.strip()) for tag in re.split("[,;\n]", bare) if tag.strip()]
        if bare != text:
            return bare
        if key not in ("name", "text", "flavor", "art") and text[0] + text[-1] in ("{}", "[]"):
            try:
                return self._yaml(text, span)
            except LoadError:
                return text  # a remark in brackets
        if _EXPONENT.fullmatch(text) and key not in ("", "name") and float(text).is_integer():
            return plain_value(str(int(float(text))))
        whole = _DECIMAL_COMMA.fullmatch(text)
        return plain_value(whole[1] if whole else text)

    def _yaml(self, text: str, span: Span) -> Any:
        if text not in self._parsed:
            try:
                self._parsed[text] = _parse(_straighten(text)).plain()
            except LoadError as error:
                first = error.problems[0]
                near = first.span.source[max(0, first.span.column - 21) :][:60].strip()
                raise mistake(
                    first.code, span, f"{first.message} (near `{near}`)", first.advice
                ) from None
        return self._parsed[text]

    def _place(self, value: Any, span: Span) -> Node:
        self.count += 1 + (len(value) // CHARACTERS_PER_VALUE if isinstance(value, str) else 0)
        if self.count > MAX_VALUES:
            limit = f"this file holds more than the limit of {MAX_VALUES:,} values"
            raise mistake("limit", span, limit, "split it into several files")
        if isinstance(value, dict):
            value = {key: self._place(item, span) for key, item in value.items()}
        elif isinstance(value, list):
            value = [self._place(item, span) for item in value]
        return Node(value, span, span)


def check_cell(text: str, span: Span) -> None:
    """Refuse what no cell can hold, whatever its column."""
    if text == NO_RESULT:
        hint = "open the file in a spreadsheet program and save it again"
        raise mistake("spreadsheet", span, "this formula has no saved result", hint)
    if len(text) > MAX_CELL_LENGTH:
        raise mistake(
            "limit", span, f"this cell is longer than the limit of {MAX_CELL_LENGTH:,} characters"
        )
    if control := CONTROL.search(text):
        message = f"a cell cannot hold the control character U+{ord(control[0]):04X}"
        raise mistake("unreadable-file", span, message, "type the cell again")
    if _FAILED_FORMULA.fullmatch(text):
        hint = "to type a text that starts with + - or =, put an apostrophe first: '+2 for…"
        raise mistake("spreadsheet", span, f"this cell holds a formula that failed: {text}", hint)


def _parse(text: str) -> Node:
    # People leave the braces off a one-line map: `gain: 2, per: white`.
    if re.fullmatch(r"\w+: [^\"'{\[\n]*, *\w+: .*", text):
        text = f"{{{text}}}"
    return parse_yaml(text, "")


def _straighten(text: str) -> str:
    """Undo autocorrect. A straight quote shows that it was off, and that curly ones are meant."""
    if '"' in text or text.isascii():
        return text
    return re.sub("‘([^‘’]*)’", r"'\1'", text).translate(_STRAIGHT)


def _sentence(text: str) -> str:
    return re.sub(r"(?<!\w)–(?=\d)", "-", text.translate(_STRAIGHT).replace("’", "'"))
