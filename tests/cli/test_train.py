"""`tabletop train`, and `advice` as `check` reads it."""

import json
from pathlib import Path

import pytest

from support.commands import GAME, run  # noqa: F401
from support.learning import needs_compiler
from tabletop.bots.learning import training

FILES = {"tiny.yaml": GAME}


def games_after(run, arguments):  # noqa: F811
    result = run(f"train tiny.yaml --json {arguments}", FILES)
    assert result.status == 0, result.err
    return json.loads(result.out)["games"]


@needs_compiler
class TestTraining:
    def test_it_shows_the_curve_and_goes_on_from_where_it_was(self, run):  # noqa: F811
        first = games_after(run, "--effort 0.2 --fresh")
        assert games_after(run, "--effort 0") == first
        lines = run("train tiny.yaml --effort 0.2").out.splitlines()
        assert lines[2].split()[:2] == ["Games", "Score"]
        assert int(lines[-1].split()[0].replace(",", "")) > first

    def test_a_file_is_the_same_for_any_jobs_and_can_be_taken_up(self, run):  # noqa: F811
        games = games_after(run, "--effort 0.2 --fresh --seed 4 --jobs 1 --output a.policy")
        games_after(run, "--effort 0.2 --fresh --seed 4 --jobs 3 --output b.policy")
        assert Path("a.policy").read_bytes() == Path("b.policy").read_bytes()
        games_after(run, "--effort 0.1 --fresh")
        assert games_after(run, "--effort 0 --from a.policy") == games
        assert games_after(run, "--effort 0") == games
        edited = {"other.yaml": GAME.replace("Tiny", "Other")}
        assert "only a start" in run("train other.yaml --effort 0 --from a.policy", edited).err
        assert run("train tiny.yaml --output a.policy").status != 0

    def test_ctrl_c_keeps_what_was_learned(self, run, monkeypatch):  # noqa: F811
        def teach(room, policy, teach=training.teach):
            yield next(teach(room, policy))
            raise KeyboardInterrupt

        monkeypatch.setattr(training, "teach", teach)
        result = run("train tiny.yaml --fresh --output cut.policy --json", FILES)
        assert (result.status, json.loads(result.out)["games"]) == (130, 4)
        assert "is kept" in result.err and Path("cut.policy").exists()

    @pytest.mark.parametrize(
        ("arguments", "status", "words"),
        [
            ("--from tiny.yaml", 1, "not a policy file"),
            ("--from nowhere", 1, "cannot read nowhere"),
            ("--from .", 1, "not an ordinary file"),
            ("--from tiny.yaml --fresh", 2, "one of them"),
            ("--effort nan", 2, "--effort"),
            ("--players 3", 2, "2 players"),
            ("--output tiny.yaml/a.policy", 1, "cannot write"),
        ],
    )
    def test_a_bad_command_line_is_explained(self, run, arguments, status, words):  # noqa: F811
        result = run(f"train tiny.yaml {arguments}", FILES)
        assert (result.status, words in result.err) == (status, True), result.err


@pytest.mark.parametrize(
    ("advice", "words"),
    [("count(hnad)", 'did you mean "hand"'), ("{Cards: hand}", "number"), ("[1, 2]", "advice")],
)
def test_a_mistake_in_advice_is_located(run, advice, words):  # noqa: F811
    result = run("check tiny.yaml", {"tiny.yaml": f"{GAME}advice: {advice}\n"})
    assert result.status == 1
    assert "tiny.yaml:13:" in result.out + result.err
    assert words in result.out + result.err


def test_advice_that_fails_in_play_is_a_warning(run):  # noqa: F811
    def check(advice):
        return run("check tiny.yaml", {"tiny.yaml": f"{GAME}advice: {advice}\n"})

    assert "advice" not in check("12 // count(hand)").err
    result = check("12 // count(deck)")
    assert (result.status, "tiny.yaml:13:" in result.err) == (0, True)
    assert "cannot always use this advice" in result.err
