"""The slips that people make in YAML, put in their words instead of the parser's."""

from __future__ import annotations

import re
from dataclasses import replace

from tabletop.errors import Problem, Span

QUOTE_IT = 'put the whole text in quotes: "…"'
CURLY_QUOTES = "“”„‘’‚"

_CURLY_OPENING = re.compile(f"(?:^\\s*|[:,-] +|[\\[{{] *)([{CURLY_QUOTES}])")
_BRACKETED_TEXT = re.compile(r"[:-] +([{\[])[^{}\[\]]*[}\]] *[^\s,#}\]]")
_QUOTED_START = re.compile(r"""[:-] +(["'])(?:(?!\1).)*\1 *[^\s,:#}\]]""")
_SIGN_START = re.compile(r"[:-] +([@`%*&!|>?,-])")
_LONGEST_EXPLAINED = 2000  # the patterns above are not linear, and no one types a longer line


def explain_syntax(problem: str, context: str, span: Span, opened: Span | None) -> Problem:
    """Reword a parser's complaint. `opened` is where the thing that it was reading began."""
    if "quoted scalar" in context and opened and "escape" not in problem and "hex" not in problem:
        return Problem("yaml-syntax", opened, "this quote is never closed", "add the closing quote")
    if "escape" in problem or "hexdecimal" in problem:
        return Problem(
            "yaml-syntax", span, "a backslash has a special meaning in double quotes", "write \\\\"
        )
    if "simple key" in context and opened:
        return _odd_character(opened) or Problem(
            "yaml-syntax",
            opened,
            "this line has no colon",
            'write "name: value", with a space after the colon',
        )
    found = _odd_character(span) or _unquoted_text(span)
    return found or _structure(problem, context, span, opened)


def curly_quotes(span: Span) -> Problem:
    """The problem of a word processor's quotes around a value."""
    hint = 'use straight quotes: "…" (around the curly ones, if those belong to the text)'
    return Problem("yaml-syntax", span, "typographic quotes do not work as quotes", hint)


def odd_space(span: Span) -> Problem:
    """The problem of a no-break space, as pasted from a web page."""
    return Problem(
        "yaml-syntax", span, "this is a no-break space", "type an ordinary space instead"
    )


def split_by_comma(span: Span) -> Problem:
    """The problem of a text or an expression that a comma cut in two inside brackets."""
    return Problem(
        "yaml-syntax", span, "a comma splits this text, because it is inside {…} or […]", QUOTE_IT
    )


def lone_key(key: str, span: Span, before: Span | None) -> Problem:
    """Explain an entry of `{…}` with no colon. `before` is the unquoted value ahead of it."""
    if re.match(r"\w+:\S", key):
        fixed = key[:60].replace(":", ": ", 1)
        return Problem("yaml-syntax", span, "a colon needs a space after it", f'write "{fixed}"')
    if before is None:
        hint = f'write "{key[:60]}: …", or if the {{ starts a text, {QUOTE_IT}'
        return Problem("yaml-syntax", span, f'"{key[:60]}" has no value', hint)
    if before.line == span.line:
        before = replace(before, width=span.column + span.width - before.column)
    problem = split_by_comma(before)
    return replace(problem, advice=f'{problem.hint}, or give "{key[:60]}" a colon and a value')


def _at(span: Span, index: int) -> Span:
    return replace(span, column=index + 1, width=1)


def _odd_character(span: Span) -> Problem | None:
    line = span.source[:_LONGEST_EXPLAINED]
    indent = line[: len(line) - len(line.lstrip())]
    if "\t" in indent or line[span.column - 1 : span.column] == "\t":
        tab = _at(span, line.index("\t"))
        return Problem(
            "yaml-syntax", tab, "a tab cannot be used to line things up", "use spaces instead"
        )
    if space := re.search("(?:^ *|[:-])(\xa0)", line):
        return odd_space(_at(span, space.start(1)))
    if curly := _CURLY_OPENING.search(line[: span.column]):
        return curly_quotes(_at(span, curly.start(1)))
    return None


def _unquoted_text(span: Span) -> Problem | None:
    line = span.source[:_LONGEST_EXPLAINED]
    for pattern in (_BRACKETED_TEXT, _QUOTED_START, _SIGN_START):
        for start in pattern.finditer(line):
            if not start.start(1) < span.column <= start.end() + 1:
                continue
            if pattern is _QUOTED_START:
                hint = "put the other kind of quotes around the whole text"
                return Problem(
                    "yaml-syntax", span, "the text goes on after its closing quote", hint
                )
            message = f'a text that starts with "{start[1]}" needs quotes'
            return Problem("yaml-syntax", _at(span, start.start(1)), message, QUOTE_IT)
    if line[span.column - 1 : span.column] == ":" and ": " in line[: span.column - 1]:
        hint = f"{QUOTE_IT}, or if a new entry starts here, give it its own line or a comma"
        return Problem("yaml-syntax", span, 'a text with ": " in it needs quotes', hint)
    return None


def _structure(problem: str, context: str, span: Span, opened: Span | None) -> Problem:
    if "flow" in context and opened and opened.source[opened.column - 1 :][:1] in ("{", "["):
        bracket = opened.source[opened.column - 1]
        closing = "}" if bracket == "{" else "]"
        if opened.line != span.line or not span.source[span.column - 1 :].strip():
            hint = f'add "{closing}", or look for a missing comma up to line {span.line}'
            return Problem("yaml-syntax", opened, f'this "{bracket}" is not closed', hint)
        hint = f"if this is part of a text or an expression, {QUOTE_IT}"
        return Problem("yaml-syntax", span, f'a comma or "{closing}" is needed here', hint)
    if "mapping values" in problem:
        hint = 'check its indent, and that the line above has ": " after its name'
        return Problem("yaml-syntax", span, "this entry does not fit with the line above", hint)
    starts_line = not span.source[: span.column - 1].strip()
    if starts_line and ("block" in context or "document start" in problem):
        hint = "indent it exactly as far as the entries that it belongs with"
        return Problem("yaml-syntax", span, "this line does not line up with those above", hint)
    return Problem(
        "yaml-syntax", span, f"this cannot be read as YAML: {problem}", f"if it is text, {QUOTE_IT}"
    )
