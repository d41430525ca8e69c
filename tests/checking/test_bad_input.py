"""Each kind of bad file gets a located message and exit 1."""

import re
from pathlib import Path

import pytest

import tabletop
from support.commands import GAME, HEADING, card_set
from tabletop.source.yaml_parser import parse_yaml

CARD = "- {name: A, color: red, value: 1}\n"
PAIR = "- name: A\n  copies: 2\n"
ROW = f"- &a [{'1,' * 9000}]\n"
BOMB = "".join(f" a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(40))
BAD = {
    "unknown key": (card_set(more="colour: red"), 5, 'has no key "colour"'),
    "unknown card key": (card_set().replace("copies", "copeis"), 4, 'did you mean "copies"'),
    "misspelt name key": (card_set().replace("{name", "{nmae"), 4, 'did you mean "name"'),
    "unknown name": (card_set("{text: x, bonus: count(yuors)}"), 5, 'did you mean "yours"'),
    "unknown color": (card_set().replace("white", "green"), 4, 'no color is called "green"'),
    "wrong type": (card_set().replace("value: 2", "value: two"), 4, "is not a number"),
    "missing include": (card_set(more="include: gone.yaml"), 5, 'no file called "gone.yaml"'),
    "circular include": (GAME + "include: f.yaml", 13, "include each other"),
    "missing plugin": (card_set(more="plugins: moon"), 5, 'the plugin "moon" is needed'),
    "missing game": (card_set().replace("draft", "daft"), 2, 'did you mean "draft"'),
    "too few cards": (f"{HEADING}cards:\n{CARD}", 3, "too few for 2 players"),
    "empty": ("", 1, "empty"),
    "binary": (b"\x89PNG\r\n\x1a\n\0\0", 1, "not a text file"),
    "Windows-1252": (card_set(more="name: Café").encode("cp1252"), 5, "with the encoding UTF-8"),
    "not a map": ("- 1", 1, "tabletop: 1"),
    "newer format": (card_set().replace(": 1", ": 3", 1), 1, "upgrade"),
    "huge copies": (card_set().replace("16", "9" * 15), 4, "at most 10,000"),
    "too many cards": (f"{HEADING}cards:\n{CARD * 10_001}", 10_004, "at most 10,000 cards"),
    "one copy over": (f"{HEADING}cards:\n{PAIR * 5000}{CARD}", 10_004, "at most 10,000 cards"),
    "late alias": (f"{HEADING}notes:\n{ROW * 29}" + "- *a\n" * 30, 59, "500,000"),
    "tiny values": (f"{HEADING}cards: [{'1,' * 5_000_000}]", 1, "500,000"),
    "too large": ("#" * 11_000_000, 1, "10 MB"),
    "too deep": (f"{HEADING}cards: {'[' * 101}", 3, "limit of 100"),
    "alias bomb": (f"{HEADING}notes:\n a0: &a0 [x, x]\n{BOMB}", 15, "500,000"),
    "Python": (card_set("{text: x, bonus: \"__import__('os')\"}"), 5, "no function is called"),
    "Python's insides": (card_set("{text: x, bonus: this.__class__}"), 5, "a card has no"),
    "power": (card_set("{text: x, bonus: 9 ** 9 ** 9}"), 5, "not part of the language"),
}


@pytest.mark.parametrize("kind", BAD)
def test_a_bad_file_gets_a_located_lesson(run, kind):
    content, line, lesson = BAD[kind]
    result = run("check f.yaml", {"f.yaml": content})
    assert result.status == 1
    assert re.match(rf"f\.yaml:{line}:\d+: ", result.err)
    assert lesson in result.err.split("\n\n")[0]


def test_mending_one_use_of_an_alias_leaves_the_others_alone(run):
    # The zone and the variable are one map, and each must get its own error.
    text = GAME.replace("  hand:", "  odd: &odd {seen_by: nobody, sise: 1}\n  hand:")
    result = run("check f.yaml", {"f.yaml": text + "variables: {v: *odd}"})
    assert '"odd" has no key "sise"' in result.err
    assert '"v" has no key "sise"' in result.err


def test_one_set_s_definitions_do_not_change_another_s_cards(run):
    own = (
        "abilities: {gain: {takes: {gain: number, per: color, among: place}, text: Nil., bonus: 0}}"
    )
    ability = "{gain: 2, per: white, among: neighbors}"
    Path("a.yaml").write_text(card_set(ability))
    Path("b.yaml").write_text(card_set(ability, more=own).replace("name: ", "name: B "))
    texts = {card.name: card.text for card in tabletop.load("draft", ["a.yaml", "b.yaml"]).cards}
    assert (texts["Card 1"], texts["B Card 1"]) == ("+2 for each adjacent white card.", "Nil.")


def test_a_misspelt_heading_is_not_taken_for_a_note(run):
    rows = "name,color,value,copies,Abilty,Artist\nA,red,1,16,+2 for each adjacent red card.,Jo"
    result = run("check f.csv", {"f.csv": rows})
    assert 'f.csv:1:5: row 1, column E: a card has no "Abilty"' in result.err
    assert "1 error" in result.out


def test_too_many_rows_are_refused_at_the_first_that_is_over(run):
    result = run("check f.csv", {"f.csv": "name,color,value\n" + "A,red,1\n" * 10_001})
    assert "row 10002, column A: a game can have at most 10,000 cards" in result.err


def test_too_many_copies_are_refused_at_the_row_that_is_over(run):
    rows = "name,color,value,copies\nA,red,1,9999\nB,red,1\nC,red,1,0\n"
    Path("full.csv").write_text(rows)
    assert len(tabletop.load("draft", ["full.csv"]).cards) == 3
    result = run("check f.csv", {"f.csv": rows + "D,red,1,1\n"})
    assert "row 5, column D: a game can have at most 10,000 cards" in result.err


def test_every_way_to_type_a_table_gives_the_same_cards(run):
    clean = "name,color,value,ability\nCafé,red,-3,-2 for each red card the next player has.\n"
    typed = "My set\n\nName;Colour;Value;Ability\n;;;\n"
    typed += "Café;RED;–3.0;“–2 for each red card the next player has.”\n"
    Path("clean.csv").write_text(clean, "utf-8")
    expected = tabletop.load("draft", ["clean.csv"]).cards
    assert expected[0].traits == {"color": "red", "value": -3}
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        for delimiter in ";\t":
            Path("typed.csv").write_text(typed.replace(";", delimiter), encoding)
            assert tabletop.load("draft", ["typed.csv"]).cards == expected
    Path("typed.csv").write_text(clean.replace("-3", "-3.00E+00"), "utf-8")
    assert tabletop.load("draft", ["typed.csv"]).cards == expected


BAD_CELLS = """name,color,value,Copeis,ability
A,red,1,16,#NAME?
B,rde,1,1,
#REF!,red,seven,1,
D,#N/A,#VALUE!,1,Win the game.
E,red,1,1,{gain: 2
F,red,1,1,Before Scoring, swap two cards.
"""


@pytest.mark.parametrize("command", ["check f.csv", "convert f.csv f.yaml"])
def test_a_bad_cell_gets_one_error_and_hides_no_other(run, command):
    result = run(command, {"f.csv": BAD_CELLS})
    cells = [column + row for row, column in re.findall(r"row (\d), column (\w):", result.err)]
    assert cells == ["D1", "E2", "B3", "A4", "C4", "B5", "C5", "E5", "E6", "F7"]
    assert (result.status, Path("f.yaml").exists()) == (1, False)


@pytest.mark.parametrize("command", ["check f.csv", "convert f.csv f.yaml"])
@pytest.mark.parametrize("card", ["color,value,ability\nA,red,1", "smell,ability\nA,sweet"])
def test_a_bad_cell_alone_is_refused_with_or_without_a_game(run, command, card):
    result = run(command, {"f.csv": f"name,{card},#NAME?"})
    assert "a formula that failed" in result.err
    assert (result.status, Path("f.yaml").exists()) == (1, False)


def test_a_formula_without_a_result_hides_no_other_error(run):
    book = pytest.importorskip("openpyxl").Workbook()
    for row in (["name", "color", "value"], ["A", "red", "=1+1"], ["B", "rde", 1]):
        book.active.append(row)
    book.save("f.xlsx")
    result = run("check f.xlsx")
    assert "row 2, column C: this formula has no saved result" in result.err
    assert "2 errors" in result.out


def test_too_many_cards_are_refused_before_any_is_read(run):
    half = card_set("Win the game.").replace("16", "5000")
    files = {"a.yaml": half, "b.yaml": half, "c.yaml": half.replace("5000", "10000")}
    for line in ("check draft --cards a.yaml --cards b.yaml", "check c.yaml"):
        result = run(line, files)
        assert "at most 10,000 cards" in result.err
        assert "1 error" in result.out


def test_only_the_cards_own_dashes_count_as_cards():
    card = "- name: A\n  tags:\n  - a\n"
    root = parse_yaml(f"cards:\n{card * 10_000}notes:\n- b\n", "f.yaml")
    assert len(root["cards"].items) == 10_000
