"""A reading as an ability that is written out, the way a designer could have."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

from tabletop.language.sentences.clause_scopes import Timed
from tabletop.language.sentences.deeds import filled, mentions
from tabletop.language.sentences.meanings import (
    DOER,
    DOERS,
    DOING,
    IT,
    SEEN,
    SEEN_END,
    TESTED,
    THAT,
    THEM,
    THEY,
    YOU,
    Place,
    Said,
    Setting,
)
from tabletop.language.sentences.parser import Misfit
from tabletop.language.symbols.symbols import TOLL
from tabletop.phrases import capital

_IN_TEXT = {IT: "this card", DOERS: "your", DOER: "you"}
_IN_CODE = {IT: "this", f"{DOING}.": "", f"{YOU}.": "", YOU: "you"}
_AT_THE_END = _IN_CODE | {SEEN: "", SEEN_END: ""}
# So that what an ability does in play tells nothing of a card that is not yet turned up.
_IN_PLAY = _IN_CODE | {SEEN: "(s for s in ", SEEN_END: " if s.face_up)"}
_UNNAMED = {THEM: "them", THEY: "they", THAT: "that"}


class Written(NamedTuple):
    """An ability's keys, and our own words for it."""

    keys: dict[str, Any]
    text: str


class NoMoment(Misfit):
    """The text says what is done, and not when."""

    def __init__(self, g: Setting, text: str) -> None:
        super().__init__("this game has no moment at which an ability can act")
        self.choices = [
            _sentence(f"{words}: {filled(text, _IN_TEXT)}") for words in g.moments.values()
        ]


def _sentence(text: str) -> str:
    return f"{capital(text)}."


def condition(said: Said, *, in_play: bool) -> Said:
    code = filled(said.code, _IN_PLAY if in_play else _AT_THE_END)
    return Said(code, filled(said.text, _IN_TEXT))


def written(g: Setting, timed: Timed) -> Written:
    moment, deed = timed
    for hole, word in _UNNAMED.items():
        if hole in deed.text:
            raise Misfit(f'nothing was named for "{word}" to mean')
    if g.on_grid and mentions(deed[1:5], "position(", "before(", "after(", "first(", "last("):
        raise Misfit("a grid has no first or last; say which row, column or side is meant")
    if mentions(deed, TESTED):
        raise Misfit('"that same card" belongs in a comparison of cards')
    text = filled(deed.text, _IN_TEXT)
    text += " (ties do not count)" if g.ties is False and re.search("(high|low)est-", text) else ""
    must_act = not g.reads_bonus and len(g.moments) == 1
    if not moment and deed.points is not None and not (must_act and deed.steps):
        keys = {"bonus": deed.points} if deed.points != "0" or not deed.toll else {}
        if deed.toll:
            keys |= {TOLL: deed.toll, "tolls_from": _all_in_play(g.play())}
        return Written(filled(keys, _AT_THE_END), _sentence(text))
    if not moment and deed.lasting:
        key, cards = deed.lasting[0], filled(deed.lasting[1], _AT_THE_END)
        return Written({key: f"w for w in ({cards}) if {_in_play(g)}"}, _sentence(text))
    if not deed.steps:
        raise Misfit(
            "that is settled at the end, so leave the moment out"
            if moment
            else "write each as a sentence of its own"
        )
    if not moment and len(g.moments) != 1:
        raise NoMoment(g, deed.text)
    moment = moment or next(iter(g.moments))
    steps = filled(list(deed.steps), _IN_PLAY)
    keys = {"when": moment, "do": steps}
    if mentions(steps, "adjacent(this)", "before(this)", "after(this)") and g.in_play:
        keys["if"] = _in_play(g)  # it has no neighbors anywhere else
    return Written(keys, _sentence(f"{g.moments[moment]}: {text}"))


def _in_play(g: Setting) -> str:
    return f"this in {_all_in_play(g.in_play)}" if g.in_play else "true"


def _all_in_play(place: Place) -> str:
    return f"players.{place.code}" if place.kind == "own" else place.code


def same_code(reading: tuple[Written, ...]) -> str:
    """What two readings must share to be one: prompts, and a sum's brackets, do not count."""
    return re.sub(
        r"""'(ask|may|option)': ('[^']*'|"[^"]*")""", "", repr([one.keys for one in reading])
    )
