"""All that a table works out for a seat beside its view, log and moves."""

from tabletop.engine.foresight import is_forced
from tabletop.engine.game import referee_of
from tabletop.present.actions import actions_of, how_to_point
from tabletop.present.gestures import Gesture
from tabletop.present.narration import Narrator, told
from tabletop.present.standing import standing_of


def followed(state, moves, seat):
    """What a seat's table shows when these (seat, key) moves have been played from `state`."""
    state, recaps = state.copy(), []
    narrator = Narrator(state, seat)
    for mover, key in moves:
        state.play(mover, key)
        recaps += narrator.follow(state)
    return {"recaps": recaps, **scene(state, seat, narrator)}


def scene(state, seat, narrator=None):
    actions = actions_of(state, seat)
    return {
        "lines": told(state.log(seat)),
        "standing": standing_of(state, state.view(seat), narrator)._asdict(),
        "actions": actions,
        "hint": how_to_point(state, actions) if actions else "",
    }


def gesture_from(state, seat, key):
    """What a seat is shown, pick by pick, of a gesture that it has not sent."""
    gesture, shown = Gesture(state, seat), []
    while not gesture.is_complete:
        gesture.pick(gesture.state.moves(seat)[0] if gesture else key)
        picks = [gesture.moves, gesture.places(), gesture.summary, gesture.speaks_for_itself]
        shown.append(
            {"picks": picks, "view": gesture.state.view(seat), **scene(gesture.state, seat)}
        )
    return shown


def skipped(state):
    """The seats that are not asked."""
    return [seat for seat in state.waiting if is_forced(referee_of(state), seat)]
