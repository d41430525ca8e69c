"""A gesture on the full screen: its picks ticked, and buttons to confirm it or go back."""

from __future__ import annotations

from dataclasses import replace

from tabletop.engine.view_types import picks_in
from tabletop.faces.card_content import written
from tabletop.present.actions import Action, actions_of
from tabletop.present.gestures import Gesture
from tabletop_cli.terminal.canvas import inked
from tabletop_cli.terminal.full_screen.focus import BACK, CONFIRM
from tabletop_cli.terminal.full_screen.palette import NUMBER
from tabletop_cli.terminal.full_screen.scene import Scene
from tabletop_cli.terminal.session import Session


def with_gesture(scene: Scene, session: Session, gesture: Gesture) -> Scene:
    """The table as it would be after the picks so far, with the question that is open."""
    view = gesture.state.view(gesture.seat)
    actions, prompt = actions_of(gesture.state, gesture.seat), written(view["prompt"])
    sealed = [tuple(pick["target"]) for pick in picks_in(view) if pick["target"]]
    ticks = {place: [inked("✓", NUMBER)] for place in (*sealed, *gesture.places()) if place}
    if gesture.is_complete:
        prompt = gesture.summary
        actions = [action for action in actions if action.move.target]
        actions.append(Action(CONFIRM, "", CONFIRM.label))
    if gesture:
        actions.append(Action(BACK, "", BACK.label))
    standing = session.standing(view, gesture.state)
    return replace(scene, view=view, standing=standing, prompt=prompt, actions=actions, hands=ticks)
