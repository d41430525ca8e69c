"""The numbers that a designer marks as free, and changing them in the text of their file."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from tabletop.did_you_mean import suggest
from tabletop.engine.game import Game
from tabletop.errors import Span, UsageError, mistake, unknown
from tabletop.lab.tuning.cost_numbers import written_amounts
from tabletop.lab.tuning.sentence_numbers import SaidNumber, said_numbers
from tabletop.language.game_files import SHEET_SUFFIXES
from tabletop.language.symbols import expression_parser
from tabletop.loading import load_stored
from tabletop.source.nodes import Node
from tabletop.source.yaml_parser import parse_yaml

WIDEST = 10**6

_LEADING = re.compile(r"[-+]?\d+(?= *$| +if | *\*)")
_LINE_END = re.compile("(\r\n|[\r\n\u2028\u2029])")
_NOT_FREE = ("name", "text", "notes", "flavor", "art", "tags", "every", "where")


@dataclass(frozen=True, slots=True)
class Parameter:
    """One number of one card. `span` is where it is written, and `echo` where its text says it.

    If it stands in an ability's sentence, that is how it is `said`. If it is a trait's, or an
    amount in a cost, that is its `trait`. It can also be an action's, or an option's default.
    """

    card: str
    key: str
    start: int
    low: int
    high: int
    span: Span
    echo: Span | None = None
    said: SaidNumber | None = None
    trait: str = ""
    is_option: bool = False


class _Entry(NamedTuple):
    """A card as it is written, the numbers in its sentences, and the amounts in its costs."""

    node: Node
    said: list[SaidNumber]
    amounts: list[Parameter]

    @property
    def keys(self) -> list[str]:
        own = [key for key, _, _ in _numbers(self.node)]
        own += [key for amount in self.amounts for key in (amount.trait, amount.key)]
        return list(dict.fromkeys(own + [key for number in self.said for key in number.keys]))


Settings = Mapping[Parameter, int]


def find_parameters(game: Game, flags: Sequence[str]) -> list[Parameter]:
    """Those in cards' `notes: {tune: …}`, and those given as `[CARD.]KEY=LOW..HIGH`.

    Their spans are in the game's stored files.
    """
    entries = dict(_entries(game))
    parameters: dict[tuple[str, Span], Parameter] = {}  # a sentence's number has several names
    for name, entry in entries.items():
        marks = entry.node["notes"].get("tune") if "notes" in entry.node else None
        if marks and not marks.entries:
            raise mistake(
                "bad-value", marks.span, "`tune` takes numbers with ranges", "as in {value: 1..6}"
            )
        for key, node in marks.entries.items() if marks else ():
            if not (ends := _range(node)):
                raise mistake("bad-value", node.span, "a range is needed here", "as in 1..6")
            if not (found := _named(name, entry, key, ends)):
                hint = suggest(key, entry.keys)
                raise mistake(
                    "unknown-name", node.named_at, f'this card has no number called "{key}"', hint
                )
            parameters |= {(name, parameter.span): parameter for parameter in found}
    for flag in flags:
        parameters |= {(one.card, one.span): one for one in _flagged(flag, entries, game)}
    if not parameters:
        raise UsageError(
            "no number is marked as free: give --free value=1..9 for every card's value, "
            "or write `notes: {tune: {value: 1..9}}` on a card"
        )
    _refuse_shared(parameters.values(), entries)
    return list(parameters.values())


def every_parameter(game: Game) -> list[Parameter]:
    """All that a report may try by itself. None changes its sign, or becomes 0."""
    entries, found = dict(_entries(game)), dict[tuple[str, Span], Parameter]()
    for name, entry in entries.items():
        for key in (key for key in entry.keys if key != "copies"):
            for one in _named(name, entry, key, (-WIDEST, WIDEST)):
                least = min(one.start, 1)
                signed = replace(one, low=least) if least >= 0 else replace(one, high=-1)
                found.setdefault((name, one.span), signed)
    users = Counter(span for _, span in found)
    return [one for one in found.values() if users[one.span] == 1]


def _entries(game: Game) -> Iterator[tuple[str, _Entry]]:
    """Each card that has an entry of its own, so not those made by `every`."""
    # A replaced set is stored too, so a name is not enough: the line must be the card's own.
    lines = {(design.name, design.span.line, design.span.source) for design in game.cards}
    sheets = {d.name for d in game.cards if d.span.file.lower().endswith(SHEET_SUFFIXES)}
    stored: dict[str, Any] = game.stored
    chosen = stored["cards"] or []
    for file in sorted(stored["files"], key=lambda file: file in chosen):
        text = stored["files"][file]["text"]
        root, rows = parse_yaml(text, file), _LINE_END.split(text.removeprefix("\ufeff"))[::2]
        for entry in root["cards"].items if "cards" in root else ():
            if "name" in entry and "every" not in entry:
                name, at = entry.word("name").strip(), entry["name"].span
                in_sheet = name in sheets and file.lower().endswith(SHEET_SUFFIXES)
                if in_sheet or (name, at.line, at.source) in lines:
                    abilities = entry["ability"].items if "ability" in entry else []
                    amounts = list(_amounts(game, name, entry))
                    yield name, _Entry(entry, said_numbers(abilities, rows), amounts)


def _amounts(game: Game, name: str, entry: Node) -> Iterator[Parameter]:
    """Each is called by its resource."""
    symbols = game.ruleset.symbols
    for trait, array in symbols.traits.items():
        if symbols.is_cost(array.type) and (node := entry.get(trait)):
            for resource, value, span in written_amounts(node, symbols.word_lists["resource"]):
                yield Parameter(name, resource, value, 0, WIDEST, span, trait=trait)


def _numbers(entry: Node) -> Iterator[tuple[str, Node, Node | None]]:
    """A card's own numbers, then its abilities', each with the text that may repeat it."""
    for holder in (entry, *(entry["ability"].items if "ability" in entry else ())):
        for key, node in holder.entries.items():
            is_sentence = key == "ability" or " " in key
            if key not in _NOT_FREE and not is_sentence and _written(node):
                yield key, node, holder.get("text") if holder is not entry else None


def _written(node: Node) -> re.Match[str] | None:
    """A number, or the one that begins `4 if …` or `2 * …`, as it stands in the file."""
    if isinstance(node.value, bool) or not isinstance(node.value, int | str):
        return None
    if not (number := _LEADING.match(str(node.value))):
        return None
    found = re.match(r"[-+−–]?\d+", node.span.source[node.span.column - 1 :])
    return found if found and abs(int(number[0])) == int(found[0].lstrip("-+−–")) else None


def _named(name: str, entry: _Entry, key: str, ends: tuple[int, int]) -> list[Parameter]:
    """A cost's name stands for each of its amounts."""
    amounts = [one for one in entry.amounts if key in (one.key, one.trait)]
    if amounts:
        return [replace(one, low=max(ends[0], 0), high=max(ends[1], 0)) for one in amounts]
    return [parameter] if (parameter := _parameter(name, entry, key, ends)) else []


def _parameter(name: str, entry: _Entry, key: str, ends: tuple[int, int]) -> Parameter | None:
    for found, node, text in _numbers(entry.node):
        if found == key and (written := _written(node)):
            start = int(str(node.value).split()[0].partition("*")[0])
            at = node.span
            span = Span(at.file, at.line, at.column, len(written[0]), at.source)
            echo, trait = _echo(text, start) if text else None, key * (entry.node.get(key) is node)
            return Parameter(name, key, start, *ends, span, echo, trait=trait)
    for said in (said for said in entry.said if key in said.keys):
        low, high = ends if said.is_signed else (max(ends[0], 0), ends[1])
        if high < low:
            message = f"this number of {name} has no sign, so it cannot go below 0"
            raise mistake("bad-value", said.span, message, "write it as in +2 or -2")
        return Parameter(name, key, said.value, low, high, said.span, said=said)
    return None


def _echo(text: Node, number: int) -> Span | None:
    """Where a text states the number, if it does so exactly once, in its first line."""
    at = text.span
    line = at.source[at.column - 1 :][: len(text.text)]
    found = list(re.finditer(rf"(?<![\w.])[-+−]?{abs(number)}(?!\w)", line))
    if len(found) != 1 or not text.text.startswith(line.rstrip()):
        return None
    return Span(at.file, at.line, at.column + found[0].start(), len(found[0][0]), at.source)


def _range(node: Node) -> tuple[int, int] | None:
    ends = [item.value for item in node.items]
    if len(ends) == 2 and isinstance(ends[0], int) and isinstance(ends[1], int):
        found: tuple[int, int] | None = ends[0], ends[1]
    else:
        found = expression_parser.number_range(node)
    return found if found and found[0] <= found[1] else None


def _flagged(flag: str, entries: Mapping[str, _Entry], game: Game) -> list[Parameter]:
    target, _, span = flag.rpartition("=")
    card, _, key = target.strip().rpartition(".")
    if not key or not (ends := _range(Node(span, Span("")))):
        raise UsageError(f'--free takes KEY=LOW..HIGH or CARD.KEY=LOW..HIGH, not "{flag}"')
    chosen = {n: entry for n, entry in entries.items() if card.casefold() in ("", n.casefold())}
    if not chosen:
        hint = suggest(card, entries) or "a card made by `every` has no numbers of its own"
        raise UsageError(f'no card with an entry of its own is called "{card}"; {hint}')
    parameters = [one for name, entry in chosen.items() for one in _named(name, entry, key, ends)]
    if not (parameters or card) and (option := _option(game, key, ends)):
        return [option]
    if not parameters:
        known = (key for entry in chosen.values() for key in entry.keys)
        raise unknown("number there", key, known)
    return parameters


def _option(game: Game, name: str, ends: tuple[int, int]) -> Parameter | None:
    """The default of a ruleset's option."""
    options, option = stored_root(game).get("options"), game.ruleset.symbols.options.get(name)
    node = options and options.get(name)
    node = node and (node.get("default") or node)
    if not (option and node and type(node.value) is int and (written := _written(node))):
        return None
    if option.value != option.default:
        raise UsageError(f'"{name}" cannot be both tuned and set: leave out --option {name}=…')
    span = replace(node.span, width=len(written[0]))
    return Parameter("the option", name, node.value, *ends, span, is_option=True)


def stored_root(game: Game) -> Node:
    """The ruleset's own file, with spans in its stored text."""
    stored: dict[str, Any] = game.stored
    return parse_yaml(stored["files"][stored["ruleset"]]["text"], stored["ruleset"])


def _refuse_shared(parameters: Iterable[Parameter], entries: Mapping[str, _Entry]) -> None:
    """An alias lets two cards read one number."""
    users: dict[str, list[str]] = {}
    for name, entry in entries.items():
        spans = [node.span for _, node, _ in _numbers(entry.node)]
        for span in (*spans, *(said.span for said in entry.said)):
            users.setdefault(str(span), []).append(name)
    for parameter in parameters:
        if len(names := users.get(str(parameter.span), [])) > 1:
            message = f"{names[0]} and {names[1]} share this number, so it cannot be tuned for one"
            raise mistake("misplaced", parameter.span, message, "write it out on each card")


def edited(text: str, file: str, settings: Settings) -> str:
    """A file's text with the numbers changed, and every other character as it was."""
    changes = []
    for parameter, value in settings.items():
        if parameter.span.file == file and value != parameter.start:
            said = parameter.said
            changes += said.rewritten(value) if said else [(parameter.span, str(value))]
            if parameter.echo:
                changes.append((parameter.echo, _said(parameter, value)))
    mark = "\ufeff" * text.startswith("\ufeff")
    parts = _LINE_END.split(text.removeprefix(mark))
    for span, new in sorted(changes, key=lambda change: -change[0].column):
        line, at = parts[2 * span.line - 2], span.column - 1
        parts[2 * span.line - 2] = line[:at] + new + line[at + span.width :]
    return mark + "".join(parts)


def _said(parameter: Parameter, value: int) -> str:
    assert parameter.echo
    if parameter.echo.source[parameter.echo.column - 1] in "-+−":
        return f"{value:+}"
    return str(-value if parameter.start < 0 else value)  # as in "Lose 3"


def turned(game: Game, settings: Settings) -> Game:
    """The game with these numbers."""
    stored: dict[str, Any] = game.stored
    files = {
        name: file | {"text": edited(file["text"], name, settings)}
        for name, file in stored["files"].items()
    }
    options = {one.key: value for one, value in settings.items() if one.is_option}
    changed = stored | {"files": files, "options": stored["options"] | options}
    return load_stored(changed, game.plugins.files)
