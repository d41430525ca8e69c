"""Run these with the plugin installed."""

import tabletop
from tabletop.testing import position


def test_a_nudge_closes_the_gap_in_a_run():
    game = tabletop.load("draft", cards=["surveyors"])
    row = ["Surveyor", "Leveller", "Lookout"]  # values 1, 2, 4
    table = position(game, {"play_area": {0: row}}, phase="Before Scoring")
    assert table.points("Surveyor") == 1 + 2 * 2, table.explain()
    table.play("Lookout", -1)
    assert table.points("Surveyor") == 1 + 2 * 3, table.explain()
