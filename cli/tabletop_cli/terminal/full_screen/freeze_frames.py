"""The end of a race, which no view shows: it is the view before, with the verdicts since."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

from tabletop.engine.moves import Target
from tabletop.faces.card_content import written
from tabletop.present.narration import of_that_race
from tabletop_cli.terminal.full_screen.painter import badge
from tabletop_cli.terminal.full_screen.scene import Scene

LINGER = 1.4  # seconds
_VERDICTS = {"right": "✓", "wrong": "✗"}


@dataclass(frozen=True, slots=True)
class FreezeFrame:
    """A past moment that is kept on the screen, while the clock stands."""

    scene: Scene
    until: float


def after_race(scene: Scene, hits: Mapping[int, Target], now: float) -> FreezeFrame:
    """The race's table with each hand's verdict. The scene has the old view and the new log."""
    news = of_that_race(list(scene.log[scene.fresh :]))
    judged = [entry for entry in news if entry["event"] in _VERDICTS]
    signs = {entry["seat"]: _VERDICTS[entry["event"]] for entry in judged}
    hands = {target: [badge(seat, signs.get(seat, ""))] for seat, target in hits.items()}
    prompt = ". ".join(written(entry["text"]) for entry in judged) or "Nobody hit"
    log = scene.log[: scene.fresh + len(news)]
    shown = replace(scene, log=log, hands=hands, prompt=f"{prompt}.", open=())
    return FreezeFrame(shown, now + LINGER * (1 if judged else 0.5))
