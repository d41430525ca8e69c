"""A stranger's game can name any file on the machine, and must not get to show or pass it on."""

import json
import os
import sys
from pathlib import Path
from unittest import mock

import pytest

from support import terminal_driver, user_folders
from support.commands import GAME
from support.symlinks import symlink_or_skip
from tabletop.server.catalog import Catalog, CatalogEntry
from tabletop_cli.commands import play
from tabletop_cli.terminal import autosave

HEAD = "tabletop: 1\nname: T\nplayers: 2\nzones: {deck: {seen_by: nobody, starts_with: cards}}\n"
PLAY = "play: [{may: Go, do: {say: hi}}]\n"
FAILS = "variables: {n: 0}\nplay: [{may: Go, do: {say: hi}}, {set: {n: 1 // n}}]\n"
GUESTS = "name,room\nGuest A,zebra\nGuest B,14\n"
UNQUOTED = "which is not quoted"
WARNING = "guests.csv is outside both the game's folder and the current one"


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Writes files, and runs a command in the folder `game`, which is beside `private`."""
    for folder in ("game", "private"):
        (tmp_path / folder).mkdir()
    monkeypatch.chdir(tmp_path / "game")
    monkeypatch.setenv("TABLETOP_BACKEND", "python")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    user_folders.move(monkeypatch, tmp_path, "state")

    def run(line, files=None):
        for name, text in (files or {}).items():
            Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
        code, out, err = terminal_driver.run(*line.split())
        return code, out + err

    return run


def naming(other):
    """Each way in which the file a.yaml can name another, with the command that follows it."""
    scenarios = "scenarios: [{name: One, expect: {over: false}}]\n"
    return {
        "include": ("check", f"{HEAD}{PLAY}cards: standard\ninclude: ['{other}']"),
        "cards": ("check", f"{HEAD}{PLAY}cards: ['{other}']"),
        "play": ("play", f"{HEAD}{PLAY}cards: ['{other}']"),
        "for": ("check", f"tabletop: 1\nfor: '{other}'\ncards: [{{name: A}}]"),
        "a scenario's game": ("test", f"tabletop: 1\ngame: '{other}'\n{scenarios}"),
        "a scenario's cards": ("test", f"tabletop: 1\ngame: draft\ncards: '{other}'\n{scenarios}"),
    }


FOREIGN = {
    "json": '{"zebra": "zebra",\n "page": 3}',
    "a list": "- zebra",
    "not yaml": "zebra: [zebra\nzebra: {",
    "a key twice": "zebra: 1\nzebra: 2",
    "our keys": "cards: [{name: zebra, zebra: 1}]\nplay: zebra\ngame: zebra",
    "another encoding": "zebra: café".encode("latin-1"),
    "a control character": "zebra: \x01",
    "our name, otherwise meant": "tabletop: zebra\nzebra: 1",
    "our name, further in": '{"zebra": {"tabletop": 1}, zebra: [}',
}


@pytest.mark.parametrize("way", naming(""))
@pytest.mark.parametrize("content", FOREIGN.values(), ids=FOREIGN)
def test_a_file_that_does_not_say_it_is_ours_is_not_quoted(run, way, content):
    command, text = naming("../private/notes.json")[way]
    files = {"a.yaml": text, "../private/notes.json": content}
    for flag in ("",) if command == "play" else ("", "--json"):
        code, said = run(f"{command} a.yaml {flag}", files)
        assert code == 1 and "this is not a Tabletop file" in said
        assert "zebra" not in said


@pytest.mark.parametrize("command", ["check", "play", "test", "print"])
def test_nor_is_it_quoted_through_a_symlink(run, command):
    symlink_or_skip(Path("a.yaml"), Path("../private/notes"))
    code, said = run(f"{command} a.yaml", {"../private/notes": "game: zebra"})
    assert code == 1 and "this is not a Tabletop file" in said and "zebra" not in said


@pytest.mark.parametrize(
    "text",
    [
        "# Mine\ntabletop: 1\nzebra: [",
        "name: T\ntabletop: '1'  # so\nzebra: [",
        "tabletop:1\nzebra: 1",
        '{\n "name": "T",\n "tabletop": 1,\n "zebra": ]',
        "tabletop: 1\nzebra: café".encode("latin-1"),
    ],
)
def test_a_file_that_says_it_is_ours_is_quoted_though_it_cannot_be_parsed(run, text):
    code, said = run("check a.yaml", {"a.yaml": text})
    assert code == 1 and "zebra" in said and "not a Tabletop file" not in said


def test_a_card_set_in_another_folder_is_used_without_a_word(run):
    cards = "tabletop: 1\ncards: [{name: Ace}]"
    files = {"a.yaml": f"{HEAD}{PLAY}cards: ../private/base.yaml", "../private/base.yaml": cards}
    code, said = run("play a.yaml --seats random,random", files)
    assert code == 0 and "warning:" not in said


@pytest.mark.parametrize("way", naming(""))
@pytest.mark.parametrize("path", ["//host/share/x", r"\\host\share\x", r"\??\UNC\host\share\x"])
def test_a_network_path_is_refused_before_the_system_is_asked(run, way, path, monkeypatch):
    def only_here(real):
        def ask(path, *more, **options):
            assert "host" not in Path(str(path)).parts
            return real(path, *more, **options)

        return ask

    for name in ("stat", "lstat", "scandir", "listdir"):
        monkeypatch.setattr(os, name, only_here(getattr(os, name)))
    command, text = naming(path)[way]
    code, said = run(f"{command} a.yaml", {"a.yaml": text})
    assert code == 1 and "cannot name a network path" in said


def sheet_game(play=PLAY, more=""):
    return {
        "a.yaml": f"{HEAD}{play}{more}cards: [../private/guests.csv]",
        "../private/guests.csv": GUESTS,
    }


def test_an_outside_spreadsheet_is_named_before_it_goes_into_a_save(run, monkeypatch):
    said_by_then, write = [], autosave.Autosave.write

    def noting(*given):
        said_by_then.append(sys.stderr.getvalue())
        write(*given)

    monkeypatch.setattr(autosave.Autosave, "write", noting)
    for _ in ("checked", "from the cache"):
        said_by_then.clear()
        assert run("play a.yaml", sheet_game())[0] == 0
        assert WARNING in said_by_then[0]


def test_a_full_screen_waits_until_the_warning_has_been_read(run, monkeypatch):
    monkeypatch.setattr("tabletop_cli.terminal.line_printer.has_full_screen", lambda: True)
    interrupt = mock.Mock(**{"readline.side_effect": KeyboardInterrupt})
    run("list", sheet_game())
    with mock.patch("sys.stdin", interrupt), pytest.raises(KeyboardInterrupt):
        play.command("a.yaml", output=Path("ours.json"))
    assert not Path("ours.json").exists()


def test_a_card_set_or_a_symlink_does_not_get_round_the_warning(run):
    files = sheet_game() | {"b.yaml": "tabletop: 1\nfor: a.yaml\ncards: [{name: Ace}]"}
    assert WARNING in run("play b.yaml", files)[1]
    symlink_or_skip(Path("near.csv"), Path("../private/guests.csv"))
    assert WARNING in run("play a.yaml", {"a.yaml": f"{HEAD}{PLAY}cards: near.csv"})[1]


def test_there_is_no_warning_below_the_current_folder_or_the_games(run, monkeypatch):
    run("list", sheet_game() | {"b.yaml": f"{HEAD}{PLAY}cards: near.csv", "near.csv": GUESTS})
    for folder, game in (("..", "game/a.yaml"), ("private", "../game/b.yaml")):
        monkeypatch.chdir(folder)
        code, said = run(f"play {game}")
        assert code == 0 and "warning:" not in said


@pytest.mark.parametrize("command", ["simulate", "balance --bots random"])
def test_the_save_of_a_failed_game_gets_the_warning_too(run, command):
    line = f"{command} a.yaml --games 20 --jobs 1"
    assert WARNING in run(line, sheet_game(FAILS))[1]
    assert WARNING not in run(line, sheet_game())[1]


def test_the_server_warns_before_it_listens(run, monkeypatch):
    monkeypatch.setattr("tabletop.server.startup.listen", mock.Mock(side_effect=OSError("stop")))
    assert WARNING in run("serve a.yaml", sheet_game())[1]


def test_the_server_hears_of_a_spreadsheet_that_an_edit_brings_in(run):
    run("list", {"a.yaml": GAME})
    loaded = []
    catalog = Catalog([CatalogEntry("a.yaml")], on_load=loaded.append)
    run("list", sheet_game())
    assert catalog.game("a") is loaded[1]


@pytest.mark.parametrize("way", sorted(naming("").keys() - {"for", "a scenario's game"}))
def test_errors_do_not_quote_an_outside_spreadsheet(run, way):
    command, text = naming("../private/guests.csv")[way]
    sheet = "name,copies,ability\nA,zebra,\nzebra,1,zebra\nzebra,1,{zebra\n"
    for flag in ("",) if command == "play" else ("", "--json"):
        code, said = run(
            f"{command} a.yaml {flag}", {"a.yaml": text, "../private/guests.csv": sheet}
        )
        assert code == 1 and UNQUOTED in said and "zebra" not in said


def test_nor_do_they_name_its_tabs(run):
    book = pytest.importorskip("openpyxl").Workbook()
    book.active.title = "zebra"
    for row in (["name", "copies"], ["A", "zebra"]):
        book.active.append(row)
    book.create_sheet("other")
    book.save("../private/guests.xlsx")
    said = run("check a.yaml", {"a.yaml": f"{HEAD}{PLAY}cards: ../private/guests.xlsx"})[1]
    assert UNQUOTED in said and "zebra" not in said


@pytest.mark.parametrize("way", ["for", "a scenario's game"])
def test_a_spreadsheet_is_not_taken_for_a_game(run, way):
    command, text = naming("../private/guests.csv")[way]
    code, said = run(f"{command} a.yaml", sheet_game() | {"a.yaml": text})
    assert code == 1 and "is not a game file" in said


def test_the_place_is_told_and_naming_the_spreadsheet_shows_the_rest(run):
    files = sheet_game(more="traits: {room: number}\n")
    said = run("check a.yaml", files)[1]
    assert "row 2, column B" in said and "zebra" not in said
    assert "zebra" in run("check a.yaml --cards ../private/guests.csv")[1]


def test_check_gives_no_record_that_holds_an_outside_spreadsheet(run):
    (problem,) = json.loads(run("check a.yaml --json", sheet_game(FAILS))[1])["problems"]
    assert (problem["code"], problem["record"]) == ("arithmetic", None)
