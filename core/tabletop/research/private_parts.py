"""What a seat sees and is told beyond what an onlooker is."""

from __future__ import annotations

import json
import re
from collections import Counter
from typing import Any

from tabletop.engine.game import State, referee_of
from tabletop.engine.shown_order import shown_order
from tabletop.engine.view_types import LogEntry, View, picks_in
from tabletop.ir import ONLOOKER

_ABOUT_A_PERSON = (
    "your?|yourself|their|them|themselves|(?:was|were|is|are|has|have|does|do)(?:n't)?"
)
_VERB_ENDINGS = r"(?<=[a-z])(?:ies|y|s*es?|s+)\b"


def private_view(state: State, seat: int) -> View:
    """The seat's view, with every card, variable and pick that is public blanked out."""
    view, public = state.view(seat), state.view(None)
    machine = referee_of(state).machine
    for index, (zone, shown) in enumerate(zip(view["zones"], public["zones"], strict=True), 1):
        # The two may be shown a hand in different orders.
        by_card = dict(zip(shown_order(machine, index, ONLOOKER), shown["cards"], strict=True))
        alongside = [by_card[card] for card in shown_order(machine, index, 1 << seat)]
        zone["cards"] = _beyond(zone["cards"], alongside)
    for name, value in view["variables"].items():
        view["variables"][name] = _beyond(value, public["variables"].get(name))
    if decision := view["decision"]:
        in_public = {pick["seat"] for pick in picks_in(public)}
        decision["picks"] = [pick for pick in picks_in(view) if pick["seat"] not in in_public]
    return view


def private_facts(state: State, seat: int) -> dict[str, Any]:
    """The `cards`, `variables` and `picks` of the private view, each only if there are any."""
    view = private_view(state, seat)
    facts = {
        "cards": [
            [zone["name"], zone["owner"], slot, card]
            for zone in view["zones"]
            for slot, card in enumerate(zone["cards"])
            if card
        ],
        "variables": {name: value for name, value in view["variables"].items() if _known(value)},
        "picks": picks_in(view),
    }
    return {name: found for name, found in facts.items() if found}


def private_log(state: State, seat: int) -> list[LogEntry]:
    """The entries of the seat's log that tell it more than the public log does."""
    # The same news is worded differently for the seat that it is about.
    name = re.escape(state.names[seat])
    words = rf"(?i)\b(?:{name}(?:'s)?|{_ABOUT_A_PERSON})\b|{_VERB_ENDINGS}"

    def news(entry: LogEntry) -> str:
        told = entry.get("cards") or re.sub(words, "", entry["text"])
        return json.dumps([entry["event"], entry["seat"], told])

    public, found = Counter(map(news, state.log(None))), []
    for entry in state.log(seat):
        public[key := news(entry)] -= 1
        if public[key] < 0:
            found.append(entry)
    return found


def _beyond(own: Any, public: Any) -> Any:
    if isinstance(own, list) and isinstance(public, list):
        return [_beyond(*pair) for pair in zip(own, public, strict=True)]
    return None if own == public else own


def _known(value: Any) -> bool:
    return any(map(_known, value)) if isinstance(value, list) else value is not None
