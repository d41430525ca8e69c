"""A game from the cache is the game that its files, options and plugins say now."""

import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

import tabletop
from support.commands import GAME
from support.user_folders import variables_for
from tabletop import checksums, game_cache
from tabletop.language import compiler
from tabletop.loading import plugins_with

RULES = GAME.replace('[{name: "{size}", every: {size: 1-4}}]', "set.yaml")
PLUGIN = """
from pathlib import Path
from tabletop import Ability, Step, hookimpl
TABLETOP_API = 1
@hookimpl
def tabletop_steps():
    return [Step("greet", lambda step: [{"say": Path("greeting.txt").read_text()}])]
@hookimpl
def tabletop_abilities():
    return [Ability("shine", {"text": "TEXT", "bonus": 1})]
"""


@pytest.fixture
def checks(tmp_path, monkeypatch):
    """An empty cache and folder. It gives a list that grows whenever a game is checked."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(game_cache, "folder", lambda: tmp_path / "cache")
    monkeypatch.delenv("TABLETOP_GAME_CACHE", raising=False)
    made, compile_game = [], compiler.compile_game

    def counted(*given):
        made.append(given)
        return compile_game(*given)

    monkeypatch.setattr(compiler, "compile_game", counted)
    Path("game.yaml").write_text(RULES)
    write_set("set.yaml", 1)
    return made


def write_set(name, size, more=""):
    Path(name).write_text(f"tabletop: 1\ncards: [{{name: A, size: {size}, copies: 4{more}}}]\n")


def size(*given, **named):
    return tabletop.load(*given or ["game.yaml"], **named).cards[0].traits["size"]


def story(game):
    state, chance, told = game.start(game.players[0], seed=1), random.Random(1), []
    while not state.over and len(told) < 60:
        seat = state.waiting[0]
        told.append((state.view(seat), state.moves(seat)))
        state.play(seat, chance.choice(state.moves(seat)))
    return told, state.log("all"), state.score_sheet(), state.record(), game.cards, game.paths


@pytest.mark.parametrize("name", sorted(plugins_with().words.rulesets))
def test_a_bundled_game_plays_the_same_from_the_cache(checks, name):
    fresh, kept = tabletop.load(name), tabletop.load(name)
    assert len(checks) == 1
    assert story(kept) == story(fresh)


def test_an_edit_shows_even_with_the_same_size_and_time(checks):
    assert size() == 1
    before = os.stat("set.yaml")
    write_set("set.yaml", 2)
    os.utime("set.yaml", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert (size(), size(), len(checks)) == (2, 2, 2)


def test_an_edit_to_a_spreadsheet_shows(checks):
    for number in (5, 6):
        Path("set.csv").write_text(f"name,size,copies\nA,{number},4\n")
        assert [size(cards=["set.csv"]) for _ in range(2)] == [number, number]
    assert len(checks) == 2


def test_a_new_file_takes_the_place_of_a_bundled_one(checks):
    rules = RULES.replace("set.yaml", "standard").replace("sum(hand.size)", "count(hand)")
    Path("game.yaml").write_text(rules.replace("{size: number}", "{size: text}"))
    assert len(tabletop.load("game.yaml").cards) == 52
    write_set("standard.yaml", 7)
    assert [design.name for design in tabletop.load("game.yaml").cards] == ["A"]


def test_the_same_name_in_another_folder_is_another_game(checks, monkeypatch):
    assert size() == 1
    os.mkdir("other")
    monkeypatch.chdir("other")
    Path("game.yaml").write_text(RULES)
    write_set("set.yaml", 9)
    assert size() == 9


def test_a_file_that_is_gone_or_broken_is_an_error(checks):
    size()
    Path("set.yaml").write_text("tabletop: 1\ncards: [")
    with pytest.raises(tabletop.LoadError, match=r"set\.yaml:2"):
        size()
    os.remove("set.yaml")
    with pytest.raises(tabletop.LoadError, match="there is no file"):
        size()


def test_options_and_the_order_of_card_sets_count(checks):
    Path("game.yaml").write_text(RULES + "options: {bonus_round: 1}\n")
    for value in (2, 3, 2):
        assert tabletop.load("game.yaml", options={"bonus_round": value}).options == {
            "bonus_round": value
        }
    assert len(checks) == 2
    Path("b.yaml").write_text("tabletop: 1\ncards: [{name: B, size: 2}]\n")
    assert [size(cards=sets) for sets in (["set.yaml", "b.yaml"], ["b.yaml", "set.yaml"])] == [1, 2]


def test_what_a_plugin_expands_a_step_to_counts_wherever_it_comes_from(checks):
    Path("game.yaml").write_text(RULES.replace("play:\n", "play:\n  - greet\n"))
    Path("polite.py").write_text(PLUGIN)
    for greeting in ("Hello", "Hello", "Welcome"):
        Path("greeting.txt").write_text(greeting)
        state = tabletop.load("game.yaml", plugins=["polite.py"]).start()
        assert state.log(None)[0]["text"] == greeting
    assert len(checks) == 2
    with pytest.raises(tabletop.LoadError, match='no step is called "greet"'):
        tabletop.load("game.yaml")


def test_an_edit_to_a_plugins_ability_shows(checks):
    write_set("set.yaml", 1, ", ability: shine")
    for text in ("Shines.", "Shines brightly."):
        Path("bright.py").write_text(PLUGIN.replace("TEXT", text))
        assert tabletop.load("game.yaml", plugins=["bright.py"]).cards[0].text == text


def test_a_plugins_own_kind_of_number_is_kept_as_a_plain_one(checks):
    Path("game.yaml").write_text(RULES.replace("play:\n", "play:\n  - greet\n"))
    odd = '{"draw": type("Odd", (int,), {})(1), "from": "deck", "to": "hand"}'
    Path("odd.py").write_text(PLUGIN.replace('{"say": Path("greeting.txt").read_text()}', odd))
    assert [size(plugins=["odd.py"]) for _ in range(2)] == [1, 1]
    assert len(checks) == 1


def test_another_release_checks_again(checks, monkeypatch):
    size()
    monkeypatch.setattr(game_cache, "code_checksum", lambda *folders: "another")
    size()
    assert len(checks) == 2


def test_an_edit_to_our_own_code_is_another_release(tmp_path, monkeypatch):
    monkeypatch.setattr(checksums, "__file__", str(tmp_path / "checksums.py"))
    (module := tmp_path / "language" / "words" / "new.py").parent.mkdir(parents=True)
    found = set()
    for text in ("a = 1", "a = 12"):
        module.write_text(text)
        found.add(checksums.code_checksum.__wrapped__("language"))
    assert len(found) == 2


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: content[: len(content) // 2],
        # In the game itself, and not in the copy of its file, which comes first.
        lambda content: content.replace(b"Tiny", b"Tidy").replace(b"Tidy", b"Tiny", 1),
        lambda content: os.urandom(len(content)),
    ],
)
def test_a_damaged_entry_is_made_again(checks, damage):
    size()
    (entry,) = game_cache.folder().iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert [tabletop.load("game.yaml").name for _ in range(2)] == ["Tiny", "Tiny"]
    assert len(checks) == 2


def test_it_works_without_a_folder_and_can_be_switched_off(checks, monkeypatch):
    Path("cache").write_text("a file in the folder's way")
    assert (size(), size(), len(checks)) == (1, 1, 2)
    os.remove("cache")
    monkeypatch.setenv("TABLETOP_GAME_CACHE", "off")
    assert size() == 1 and not Path("cache").exists()


def test_the_folder_keeps_the_games_that_were_used_last(checks, monkeypatch):
    monkeypatch.setattr(game_cache, "MAX_FILES", 4)
    for number in range(9):
        write_set(f"{number}.yaml", number)
        size(cards=[f"{number}.yaml"])
        for entry in game_cache.folder().iterdir():  # a minute passes
            os.utime(entry, (0, entry.stat().st_mtime - 60))
        size()
    assert len(list(game_cache.folder().iterdir())) <= 4
    assert len(checks) == 9 + 1


def test_a_second_start_imports_neither_the_parser_nor_the_checker(tmp_path):
    script = (
        "import sys; from tabletop_cli.main import main\n"
        "try: main(['play', 'kuhn-poker', '--plain', '--seed', '1', '--seats', 'human,random'])\n"
        "finally: print('imported', *sys.modules)"
    )
    heavy = {"yaml", "jsonschema", "pydantic", "tabletop.language.lower"}
    first, second = (
        subprocess.run(
            [sys.executable, "-c", script],
            env=os.environ | variables_for(tmp_path) | {"TABLETOP_GAME_CACHE": "on"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            check=True,
        ).stdout.partition("imported")
        for _ in range(2)
    )
    assert first[0] == second[0] != ""
    assert not heavy & set(second[2].split())
