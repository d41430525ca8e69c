"""What a sentence does, and the ways in which such things are put together."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from tabletop.language.sentences.meanings import (
    DOER,
    DOERS,
    DOING,
    IT,
    THAT,
    THEM,
    THEY,
    YOU,
    Players,
    Said,
    Setting,
    bracketed,
    negated,
)
from tabletop.language.sentences.parser import Misfit
from tabletop.language.symbols.symbols import VICTIM

Step = dict[str, Any]
PICKED = "_picked"
OWNER_OR_YOU = "({0}.owner if {0}.owner != none else you)"
HOLDER = "_me"  # the card's player, while `you` is another
PRONOUNS = {
    IT: (PICKED, "that card"),
    THEM: ("_picks", "those cards"),
    THEY: ("_whom", "that player"),
    THAT: ("_named", "that"),
}


class Deed(NamedTuple):
    """It can give `points` at the end, be `steps` at a moment, or be a `lasting` key and its cards.

    With `points` can go a `toll`: the points that it gives each player, as `VICTIM`.
    Its last step names the pronoun that it `binds`. It can be done in full only if `able`.
    A `compound` text needs brackets inside another. `worth` tells two senses of that word apart.
    """

    text: str
    points: str | None = None
    steps: tuple[Step, ...] | None = None
    lasting: tuple[str, str] | None = None
    toll: str = ""
    binds: str = ""
    able: str = ""
    compound: bool = False
    worth: Literal["", "adds", "becomes"] = ""
    conditional: bool = False
    unplaced: bool = False  # it does not say where a card is picked from, or where others go
    to_pick_from: tuple[Step, ...] = ()  # its steps, if one of the cards is then picked


def filled(data: Any, holes: dict[str, str]) -> Any:
    """Code, text or steps with some holes filled."""
    if isinstance(data, str):
        for hole, words in holes.items():
            data = data.replace(hole, words)
        return data
    if isinstance(data, dict):
        return {filled(key, holes): filled(item, holes) for key, item in data.items()}
    if isinstance(data, list | tuple):
        return type(data)(filled(item, holes) for item in data)
    return data


def _with(deed: Deed, code: dict[str, str], text: dict[str, str]) -> Deed:
    parts = ("points", "steps", "lasting", "toll", "able")
    new = {part: filled(getattr(deed, part), code) for part in parts}
    return deed._replace(text=filled(deed.text, text), **new)


def _inner(deed: Deed) -> str:
    return f"({deed.text})" if deed.compound else deed.text


def question(text: str) -> str:
    """Our words for a deed as a prompt, in which braces would be blanks."""
    holes = {IT: "it", THEM: "them", THEY: "that player", THAT: "that", DOERS: "your", DOER: "you"}
    text = re.sub("[{}]", "", filled(text, holes))
    return text[:1].upper() + text[1:200]


def asked(text: str) -> str:
    """The same, after the name of the card that asks."""
    return f"{{this}}: {question(text)}"


def scoring(g: Setting, code: str, text: str) -> Deed:
    return Deed(text, code, ({"add": {g.points: code}},))


def when(test: Said, deed: Deed, otherwise: Deed | None = None) -> Deed:
    if test.names_a_card and IT in deed.text:
        raise Misfit('"it" could be either card; write "this card", or name the other')
    other = otherwise or Deed("", "0", ())
    text = f"{_inner(deed)} if {test.text}".replace("if it is not true that", "unless", 1)
    if otherwise:
        text = f"if {test.text}, {_inner(deed)}, otherwise {_inner(otherwise)}"
    points = steps = lasting = None
    if deed.points is not None and other.points is not None:
        points = f"({deed.points} if {test.code} else {other.points})"
    if deed.steps is not None and other.steps is not None:
        steps = ({"if": test.code, "do": list(deed.steps)},)
        steps[0].update({"else": list(other.steps)} if otherwise else {})
    if deed.lasting and not otherwise:
        lasting = deed.lasting[0], f"w for w in ({deed.lasting[1]}) if {test.code}"
    toll = ""
    if deed.toll or other.toll:
        toll = f"({deed.toll or 0} if {test.code} else {other.toll or 0})"
    return Deed(
        text, points, steps, lasting, toll, compound=True, worth=deed.worth, conditional=True
    )


def unless(test: Said) -> Said:
    return Said(
        negated(test.code), f"it is not true that {bracketed(test).text}", "", test.names_a_card
    )


def per(g: Setting, times: Said, deed: Deed) -> Deed | None:
    if deed.worth == "becomes" or deed.conditional or deed.toll:
        return None
    if IT in deed.text and deed.points is not None:
        raise Misfit('"it" could be either card; write "this card", or "the total value of …"')
    text = f"{_inner(deed)} for {times.text}"
    steps = deed.steps and ({"repeat": times.code, "do": list(deed.steps)},)
    if deed.points is None:
        return Deed(text, steps=steps) if steps else None
    code = times.code if deed.points == "1" else f"{deed.points} * {times.code}"
    scored = scoring(g, code, text)
    return (
        scored if deed.steps == scoring(g, deed.points, "").steps else scored._replace(steps=steps)
    )


def capped(g: Setting, deed: Deed, most: int) -> Deed | None:
    """Points that are won, or lost, up to a limit."""
    if deed.points is None or deed.toll:
        return None
    code = f"max({-most}, min({deed.points}, {most}))"
    return scoring(g, code, f"{_inner(deed)}, up to {most} points")._replace(compound=True)


def in_turn(deeds: Sequence[Deed]) -> Deed:
    """One after another. What refers to a pick is done only if one was made."""
    whole = deeds[-1]
    for deed in reversed(deeds[:-1]):
        if deed.text.startswith("discard ") and whole.text.startswith(f"replace {IT}"):
            raise Misfit('write only "replace … with …", which also discards it')
        if (
            deed.text.startswith(("look at", "reveal", "draw"))
            and whole.unplaced
            and THEM not in whole.text
        ):
            raise Misfit(
                'say where the card is chosen from, as in "one of them" or "a card you have"'
            )
        if deed.binds and deed.binds in whole.text:
            whole = if_done(deed, whole)
            continue
        if IT in whole.text and not deed.binds and "'choose'" in str(deed.steps):
            raise Misfit('"it" could be several cards; write "this card", or name the other')
        points = steps = None
        if deed.points is not None and whole.points is not None:
            points = f"({deed.points} + {whole.points})"
        if deed.steps is not None and whole.steps is not None:
            steps = deed.steps + whole.steps
        text = f"{_inner(deed)}{', then' if points is None else ' and'} {_inner(whole)}"
        toll = " + ".join(filter(None, (deed.toll, whole.toll)))
        whole = Deed(text, points, steps, toll=toll, binds=whole.binds, compound=True)
    return whole


def _followed(steps: Sequence[Step], more: Sequence[Step]) -> tuple[Step, ...]:
    """The steps, with more to follow if the last one did anything."""
    *earlier, last = steps
    if last.keys() & {"draw", "search"} and "as" in last:
        return (*steps, {"if": last["as"], "do": list(more)})
    if "do" not in last and "choose" not in last:
        return (*steps, *more)
    inner = last.get("do", [])
    deeper = inner and ("choose" in inner[-1] or ("as" in inner[-1] and "draw" in inner[-1]))
    return (*earlier, last | {"do": list(_followed(inner, more)) if deeper else [*inner, *more]})


def if_done(first: Deed, then: Deed) -> Deed:
    if not first.steps or then.steps is None:
        raise Misfit("only something that a player does can have a result")
    if first.text.startswith("look at the top") and then.text.startswith("keep "):
        if then.unplaced:
            raise Misfit('say what becomes of the others: "… and discard the rest"')
        first = first._replace(steps=first.to_pick_from)
    elif first.to_pick_from and "the top" not in first.text and THEM in then.text:
        first = first._replace(steps=first.to_pick_from)
    if first.binds:
        name, words = PRONOUNS[first.binds]
        then = _with(then, {first.binds: name}, {first.binds: words})
    steps = _followed(first.steps or (), then.steps or ())
    if first.able:
        steps = ({"if": first.able, "do": list(steps)},)
    text = f"{_inner(first)}, and if {DOER} do, {_inner(then)}"
    return Deed(text, steps=steps, binds=then.binds, compound=True, unplaced=first.unplaced)


def may(deed: Deed, first: str) -> Deed:
    """A deed that the player can decline. `first` has our words for how it begins."""
    if not deed.steps:
        raise Misfit('"may" needs something that a player does')
    steps, text = list(deed.steps), f"{DOER} may {_inner(deed)}"
    able = deed.able
    if len(steps) == 1 and steps[0].keys() == {"if", "do"} and not deed.conditional:
        able, steps = steps[0]["if"], steps[0]["do"]
    if len(steps) == 1 and steps[0].get("choose") == 1:
        step = steps[0] | {"optional": True}
    else:
        step = {"may": question(first), "do": steps}
    return Deed(
        text, steps=(step | {"if": able} if able else step,), binds=deed.binds, compound=True
    )


def by(g: Setting, players: Players, deed: Deed) -> Deed | None:
    """Other players do it. Inside, "you" is still the card's player."""
    if players.code == YOU:
        return deed
    if not deed.steps or players.how == "no":
        return None
    steps = filled(deed.steps, {YOU: HOLDER, f"{THEY}.": "", THEY: "you"})
    text = filled(_inner(deed), {DOERS: "their", DOER: "they", f"{THEY}'s": "their", THEY: "they"})
    text = text.replace("they has", "they have")
    step: Step = {"by": players.code} | _at_once(steps, players)
    if players.how == "any":
        step = with_player(players, [step | {"by": "_whom"}])
    mine = ({"let": {HOLDER: YOU}},) if YOU in _all_text(deed.steps) else ()
    found = Deed(f"{players.text} must {text}", steps=(*mine, step), compound=True)
    if deed.points is None or deed.toll or players.how == "any" or THEY in players.code:
        return found
    text = (
        f"{players.text} must {'lose' if text[0] == '-' else 'gain'} {text[1:]}"
        if text[0] in "+-"
        else found.text
    )
    test = f"{VICTIM} {'==' if players.how == 'one' else 'in'} {players.code}"
    points = filled(deed.points, {DOING: VICTIM, THEY: VICTIM})
    return found._replace(text=text, points="0", toll=f"({points} if {test} else 0)")


def _at_once(steps: Sequence[Step], players: Players) -> Step:
    """Cards that everyone passes on are picked together, so that none is passed twice."""
    match steps:
        case [{"choose": 1, "do": [{"move": _, "to": str(to)} as move]} as pick] if (
            players.how != "one" and to.startswith(("next_player.", "previous_player."))
        ):
            return {"together": {k: v for k, v in (pick | move).items() if k not in ("do", "move")}}
    return {"do": list(steps)}


def with_player(players: Players, steps: list[Step]) -> Step:
    """Steps about one of some players, who is called `whom`, or about each of them."""
    if players.how == "any":
        return {
            "choose": 1,
            "from": players.code,
            "as": "_whom",
            "ask": asked("which player?"),
            "do": steps,
        }
    return {"for_each": players.code, "as": "_whom", "do": steps}


def _possible(deed: Deed) -> str:
    """What must be true for it to be done, so that an empty option is no way out of another."""
    match deed.steps:
        case [{"choose": 1, "from": cards, "as": name} as step] if not deed.able:
            return f"any({step.get('where', 'true')} for {name} in {cards})"
        case [{"draw": int(count), "from": cards, "pick": "random"}]:
            return f"count({cards}) >= {count}"
    return deed.able


def one_of(deeds: Sequence[Deed]) -> Deed | None:
    if not all(deed.steps for deed in deeds) or all(deed.points for deed in deeds):
        return None
    options = [{"option": question(deed.text), "do": list(deed.steps or ())} for deed in deeds]
    for option, deed in zip(options, deeds, strict=True):
        option |= {"if": test} if (test := _possible(deed)) else {}
    text = " or ".join(map(_inner, deeds))
    return Deed(text, steps=({"either": options, "ask": asked("choose one")},), compound=True)


def _all_text(data: Any) -> str:
    if isinstance(data, dict):
        return " ".join(f"{key} {_all_text(item)}" for key, item in data.items())
    return " ".join(map(_all_text, data)) if isinstance(data, list | tuple) else str(data)


def mentions(data: Any, *holes: str) -> bool:
    text = _all_text(data)
    return any(hole in text for hole in holes)
