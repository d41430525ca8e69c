"""What `present` has worked out for a viewer, spelt for the page."""

from __future__ import annotations

from tabletop.engine.game import State
from tabletop.engine.view_types import View
from tabletop.present.actions import actions_of, how_to_point, keys_for_numbers
from tabletop.present.gestures import Gesture
from tabletop.present.standing import Standing
from tabletop.present.table_text import result_in_words
from tabletop.server.messages import Json


def question(state: State, seat: int | None) -> Json:
    """The seat's `moves`, and a `hint` on how to point at them."""
    actions = [] if seat is None else actions_of(state, seat)
    keys = keys_for_numbers([action.move for action in actions])
    moves = [
        {
            "key": move.key,
            "label": move.label,
            "target": move.target,
            "kind": move.kind,
            "value": move.value,
            "use": use,
            "words": words + note,
            "pile": pile,
            "number": keys[move] if keys.get(move) == str(move.value) else None,
        }
        for move, use, words, note, pile in actions
    ]
    return {"moves": moves, "hint": how_to_point(state, actions) if actions else ""}


def picks(gesture: Gesture) -> Json:
    return {
        "keys": [move.key for move in gesture.moves],
        "places": gesture.places(),
        "summary": gesture.summary,
        "complete": gesture.is_complete,
    }


def standing(found: Standing, view: View) -> Json:
    """A fact is a list: its label, its value, and whether it is a resource."""
    return {
        "progress": found.progress,
        "facts": found.facts,
        "seats": [{"roles": seat.roles, "facts": seat.facts} for seat in found.seats],
        "orders": {_place(*place): slots for place, slots in found.orders.items()},
        "notes": {
            f"{_place(*place[:2])}/{place[2]}": note._asdict()
            for place, note in found.notes.items()
        },
        "result": result_in_words(view) if view["result"] else "",
    }


def _place(zone: str, owner: int | None) -> str:
    return f"{zone}/{'' if owner is None else owner}"
