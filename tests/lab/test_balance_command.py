"""`tabletop balance` and `tabletop compare`, as a designer runs them."""

import csv
import json
from html.parser import HTMLParser
from pathlib import Path

import pytest

import tabletop
from support.lab_games import PARADE, card_set, found, parade, run, write_parade
from tabletop.match.saves import read_save, write_save
from tabletop.simulation import Simulation

QUICK = "--bots", "random", "--jobs", 1, "--players", 2, "--games"


def test_the_summary_opens_with_the_findings_and_names_the_bots(tmp_path, capsys):
    game = write_parade(tmp_path, "{name: Giant, value: 12}")
    code, out, _ = run(capsys, "balance", game, *QUICK, 150)
    lines = [line for line in out.splitlines() if line]
    assert code == 0 and lines[0].startswith("Parade: 1 finding")
    after_the_headline = out.strip().split("\n\n")[1]
    assert after_the_headline.startswith(" 1. Giant is too strong")
    assert "played by random bots" in out


def test_names_stay_text_in_the_page_and_the_spreadsheet(tmp_path, capsys):
    names = ['<img src=x id="planted">', "=1+1", "</title><script>"]
    game = write_parade(tmp_path, *(f"{{name: '{name}', value: 12}}" for name in names))
    assert (
        run(capsys, "balance", game, *QUICK, 150, "--output", "r.html", "--output", "r.csv")[0] == 0
    )
    tags, texts, parser = [], [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.handle_data = texts.append
    parser.feed(Path("r.html").read_text("utf-8"))
    assert set(names) <= set(texts) and [tag for tag, _ in tags].count("script") == 1
    assert not any({"href", "id"} & attributes.keys() for _, attributes in tags)
    sources = [attributes["src"] for _, attributes in tags if "src" in attributes]
    assert sources and all(source.startswith("data:image/jpeg;base64,") for source in sources)
    rows = {r["name"]: r for r in csv.DictReader(Path("r.csv").read_text("utf-8-sig").splitlines())}
    assert float(rows["'=1+1"]["points"]) == 12 and float(rows["Ant"]["effect_low"]) < 0


def test_a_game_that_fails_is_counted_reported_and_saved(tmp_path, capsys):
    bomb = "{name: Bomb, value: 3, ability: {text: Boom., when: end, do: {add: {luck: 1 // luck}}}}"
    code, out, _ = run(capsys, "balance", write_parade(tmp_path, bomb), *QUICK, 40, "--json")
    report = json.loads(out)
    assert code == 1 and found(report)[0] == ("failure",)
    assert "cards.yaml:3" in report["findings"][0]["text"]
    assert report["failed"] > 0 and report["games"] + report["failed"] >= 40 > report["games"]
    with pytest.raises(tabletop.PlayError, match=r"cards\.yaml:3"):
        read_save(report["replays"][0]).state()


def test_a_failure_in_a_spreadsheet_names_its_cell(tmp_path, capsys):
    (tmp_path / "sets").mkdir()
    boom = '"{text: Boom., bonus: 1 // (this.value - 3)}"'
    rows = ["name,color,value,copies,ability", "Plain,red,2,15,", f"Bomb,red,3,5,{boom}"]
    (tmp_path / "sets" / "mine.csv").write_text("\n".join(rows))
    given = ("--cards", "sets/mine.csv", "--jobs", 1, "--json")
    _, out, _ = run(capsys, "balance", "draft", *given, *QUICK, 10)
    assert f"{Path('sets/mine.csv')}:3:5" in json.loads(out)["findings"][0]["text"]


def test_a_game_that_always_fails_still_gives_a_report(tmp_path, capsys):
    game = write_parade(tmp_path, rules=PARADE + "  Oops: 1 // (count(row) - 2)\n")
    code, out, _ = run(capsys, "balance", game, *QUICK, 5, "--output", "r.html")
    assert code == 1 and "The rules failed in 10 games" in out  # five of them for skill


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--output", "cards.yaml"], "ends in .html"),
        (["--output", "old.csv"], "already there"),
        (["--bots", "gready"], 'did you mean "greedy"'),
        (["--bots", "human"], "only bots"),
        (["--players", 9], "2 to 3 players"),
        (["--limit", "nan"], "--limit"),
        (["--games", 10**12], "--games"),
        (["--scheduler", "tcp://127.0.0.1:port"], "is written like"),
    ],
)
def test_a_wrong_command_line(tmp_path, capsys, arguments, message):
    Path("old.csv").write_text("kept")
    code, out, err = run(capsys, "balance", write_parade(tmp_path), *arguments)
    assert (code, out) == (2, "") and message in err
    assert Path("old.csv").read_text() == "kept"


def test_recorded_games_are_reported_on_and_unusable_saves_are_named(tmp_path, capsys):
    other = parade(tmp_path)
    game, seats = parade(tmp_path, "{name: Giant, value: 12, copies: 2}"), ["human", "human"]
    table = Simulation(game, ["greedy", "random"])
    for number in range(70):
        write_save(f"saves/{number}.json", table.play(number), seats)
    write_save("saves/again.json", table.play(0), seats)
    write_save("saves/open.json", game.start(2, 1), seats)
    write_save("saves/older.json", Simulation(other, ["random"] * 2).play(0), seats)
    Path("saves/torn.json").write_text('{"tabletop_save": 1, "che')
    code, out, _ = run(capsys, "balance", "parade.yaml", "--saves", "saves", "--json")
    report = json.loads(out)
    assert (code, report["games"], report["bots"]) == (0, 70, ["human"])
    assert ("strong", "Giant") in found(report)
    assert all(name in str(report["remarks"]) for name in ("again", "open.", "older", "torn"))
    code, _, err = run(capsys, "balance", "--saves", "saves/torn.json")
    assert code == 1 and "truncated" in err


def compared(capsys, *arguments):
    code, out, _ = run(capsys, "compare", *arguments, *QUICK, 120, "--json")
    assert code == 0
    return json.loads(out)


def test_a_set_compared_with_itself_has_no_change(tmp_path, capsys):
    game = write_parade(tmp_path, "{name: Giant, value: 12}")
    report = compared(capsys, game, "cards.yaml", "cards.yaml", "--output", "c.html")
    assert report["changes"] == [] and report["verdict"].startswith("No change found.")
    assert {figure["difference"]["value"] for figure in report["figures"]} == {0}


def test_a_changed_card_is_the_first_change(tmp_path, capsys):
    write_parade(tmp_path, "{name: Giant, value: 12}")
    Path("new.yaml").write_text(card_set("{name: Giant, value: 3}", heading="for: parade.yaml\n"))
    report = compared(capsys, "cards.yaml", "new.yaml", "--output", "c.csv")
    assert (report["changes"][0]["figure"], report["changes"][0]["card"]) == ("effect", "Giant")
    points = next(change for change in report["changes"] if change["figure"] == "points")
    assert points["difference"]["value"] == -9
    assert report["differences"] == ["Cards changed: Giant."]


def test_paired_seeds_show_a_change_that_is_small_beside_the_noise(tmp_path, capsys):
    report = compared(capsys, write_parade(tmp_path), "head_start=0", "head_start=1")
    seat = next(change for change in report["changes"] if change["figure"] == "seat")
    # One point turns 6 ties in 36 into wins, and 5 losses into ties.
    assert seat["difference"]["low"] < 5.5 / 36 < seat["difference"]["high"]
    widths = {key: seat[key]["high"] - seat[key]["low"] for key in ("before", "difference")}
    assert widths["difference"] < 0.7 * widths["before"]  # unpaired, it would be 1.4 times


RELEASED_KEYS = {
    "": "version game options verdict findings remarks games failed enough games_needed players "
    "bots seed method limits seats cards pairs tables skill lengths margins replays",
    "findings": "kind text size p cards players",
    "seats": "players place win_rate advantage",
    "cards": "name copies traits text effect lead dealt points taken played fires",
    "pairs": "cards unit extra",
    "tables": "players length score margin ties unfinished lead_changes choices",
}


def test_the_released_keys_stay(tmp_path, capsys):
    game = write_parade(tmp_path, "{name: Giant, value: 12}", names="ABCDEFGH")
    report = json.loads(run(capsys, "balance", game, *QUICK, 300, "--json")[1])
    for part, keys in RELEASED_KEYS.items():
        assert (report[part][0] if part else report).keys() >= set(keys.split())
