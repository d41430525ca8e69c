"""Comparing a game with what a scenario expects of it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from tabletop.engine.wording import Viewer
from tabletop.errors import Problem, UsageError, no_such_seat, unknown
from tabletop.source.nodes import Node
from tabletop.testing.playtest import Playtest

Problems = Iterator[Problem]


def unmet(test: Playtest, expect: Node) -> list[Problem]:
    """Every expectation that does not hold now."""
    state, view = test.state, test.state.view("all")
    checks: dict[str, Callable[[Node], Problems]] = {
        "over": lambda node: _equal(node, '"over"', state.over),
        "phase": lambda node: _equal(node, "the phase", view["phase"]),
        "waiting": lambda node: _seats(node, "the waiting seats", state.waiting),
        "winners": lambda node: _seats(node, "the winners", state.winners),
        "scores": lambda node: _equal(node, "the scores", state.scores),
        "moves": lambda node: _moves(test, node),
        "lines": lambda node: _each(node, lambda *entry: _line(test, *entry)),
        "points": lambda node: _each(node, lambda *entry: _points(test, *entry)),
        "variables": lambda node: _each(node, lambda *entry: _variable(test, *entry)),
        "zones": lambda node: _zones(test, "all", node),
        "seen_by": lambda node: _each(node, lambda key, item: _zones(test, _seat(test, key), item)),
    }
    return [problem for key, node in expect.entries.items() for problem in checks[key](node)]


def _shown(value: Any) -> str:
    """A value as it would be written in the scenario."""
    if isinstance(value, list):
        return f"[{', '.join(map(_shown, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{key}: {_shown(item)}' for key, item in value.items())}}}"
    return "null" if value is None else str(value).lower() if type(value) is bool else str(value)


def _folded(value: Any) -> str:
    return _shown(value).casefold()


def _differs(node: Node, what: str, found: Any) -> Problem:
    return Problem(
        "not-as-expected",
        node.span,
        f"expected {what} to be {_shown(node.plain())}",
        f"found {_shown(found)}",
    )


def _equal(node: Node, what: str, found: Any) -> Problems:
    if _folded(node.plain()) != _folded(found) and (found is not None or node.value != "none"):
        yield _differs(node, what, found)


def _seats(node: Node, what: str, found: list[int]) -> Problems:
    if sorted(node.plain()) != found:
        yield _differs(node, what, found)


def _each(node: Node, check: Callable[[str, Node], Problems]) -> Problems:
    """Check a map's entries, and blame the key for a name that the game does not have."""
    for key, item in node.entries.items():
        try:
            yield from check(key, item)
        except UsageError as error:
            yield error.at(item.named_at)


def _seat(test: Playtest, key: str) -> int:
    if key not in map(str, range(test.state.players)):
        raise no_such_seat(f'"{key}"', test.state.players)
    return int(key)


def _moves(test: Playtest, node: Node) -> Problems:
    meant = [test.fitting(item.text) for item in node.items]
    if not all(meant) or {move.label for moves in meant for move in moves} != set(test.moves()):
        yield _differs(node, "the moves", test.moves())


def _line(test: Playtest, line: str, node: Node) -> Problems:
    if line not in (lines := test.state.game.ruleset.score_lines):
        raise unknown("line of the score", line, lines)
    return _equal(node, f'"{line}"', [entry["lines"][line] for entry in test.state.score_sheet()])


def _points(test: Playtest, card: str, node: Node) -> Problems:
    def check(line: str | None, item: Node) -> Problems:
        found = test.points_of_copies(card, line)
        what = f"the points of {card}" + (f' for "{line}"' if line else "")
        alone = len(found) == 1 and not isinstance(item.value, list)
        return _equal(item, what, found[0] if alone else found or "no such card on the score sheet")

    if isinstance(node.value, dict):
        test.points_of_copies(card)  # so that a misspelt card is blamed, and not its line
        return _each(node, check)
    return check(None, node)


def _variable(test: Playtest, name: str, node: Node) -> Problems:
    variables = test.state.view("all")["variables"]
    if name not in variables:
        raise unknown("shown variable", name, variables)
    found = variables[name]
    if isinstance(found, list) and isinstance(node.value, dict):
        return _each(
            node, lambda key, item: _equal(item, f'"{name}" of seat {key}', found[_seat(test, key)])
        )
    return _equal(node, f'"{name}"', dict(enumerate(found)) if isinstance(found, list) else found)


def _zones(test: Playtest, viewer: Viewer, zones: Node) -> Problems:
    def zone(name: str, node: Node) -> Problems:
        known = [entry["name"] for entry in test.state.view(viewer)["zones"]]
        if name not in known:
            raise unknown("zone", name, known)
        if not isinstance(node.value, dict):
            return _zone(test, viewer, name, None, node)
        return _each(node, lambda key, item: _zone(test, viewer, name, _seat(test, key), item))

    return _each(zones, zone)


def _zone(test: Playtest, viewer: Viewer, name: str, owner: int | None, node: Node) -> Problems:
    faces = [face if face and "name" in face else None for face in test.faces(name, owner, viewer)]
    what = f'"{name}"' + ("" if owner is None else f" of seat {owner}")
    what += "" if viewer == "all" else f", as seat {viewer} sees it,"
    if isinstance(node.value, int):
        held = sum(face is not None for face in test.faces(name, owner))
        yield from _equal(node, f"the number of cards in {what}", held)
        return
    wanted = [(item.get("name") or item, item) for item in node.items]
    symbols = test.state.game.ruleset.symbols
    if grid := next((zone.grid for zone in symbols.zones if zone.name == name), None):
        there = test.faces(name, owner)
        faces = [face and {"square": at} | face for face, at in zip(faces, grid.names, strict=True)]
        if grid.grows or any("square" in item for item in node.items):
            faces = [face for face, card in zip(faces, there, strict=True) if card]
            slots = {square: at for at, square in enumerate(grid.names)}
            if all(item.word("square") in slots for _, item in wanted):
                wanted.sort(key=lambda pair: slots[pair[1].word("square")])
        else:  # the empty squares at the end need not be written
            del faces[max([len(wanted), *(at + 1 for at, card in enumerate(there) if card)]) :]
    names = [face and face["name"] for face in faces]
    if any(zone.name == name and zone.order == "private" for zone in symbols.zones):
        wanted.sort(key=lambda pair: _folded(pair[0].value))
        faces.sort(key=lambda face: _folded(face and face["name"]))
    if _folded([card.value for card, _ in wanted]) != _folded([f and f["name"] for f in faces]):
        yield _differs(node, what, names)
        return
    for (_, item), face in zip(wanted, faces, strict=True):
        yield from _traits(test, item, face) if face else ()


def _traits(test: Playtest, node: Node, face: dict[str, Any]) -> Problems:
    variables = test.state.game.ruleset.symbols.variables.items()
    # A view leaves out the marks that are as they started.
    marks = {k: a.type.plain(a.start[0]) for k, a in variables if a.per == "card" and a.shown}
    known = marks | face.get("marks", {}) | {k: v for k, v in face.items() if k != "marks"}
    if isinstance(host := face.get("host"), list):
        known["host"] = (test.faces(host[0], host[1])[host[2]] or {}).get("name")

    def check(key: str, item: Node) -> Problems:
        if key not in known:
            raise unknown("trait or mark", key, known)
        return _equal(item, f'"{key}" of {face["name"]}', known[key])

    return _each(node, check)
