"""A stranger's sheet prints with no game, and becomes one."""

import openpyxl
import pytest

import tabletop
from support.printed import printed
from support.terminal_driver import run
from tabletop.any_sheet.reading import read_any_sheet

THREE_TYPES = """Card Name,Qty,Type,Wood,Clay,VP,Effect,Flavour Text,ID,Artist
Mill,2,Building,2,0,1,Gain 1 [wheat].,It turns.,1,Pat
Mason,3,Worker,0,1,,**Build** twice.,,2,Sam
Storm,1,Event,,,,Everyone discards a card.,,3,Pat
"""


def sheet(folder, text, name="cards.csv"):
    (folder / name).write_text(text, "utf-8")
    return folder / name


def roles(folder, text):
    found = read_any_sheet(sheet(folder, text), "cards.csv")
    return " ".join(column.role for column in found.columns)


def numbered(row):
    return "\n".join(map(row.format, range(1, 20)))


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (THREE_TYPES, "name copies type cost cost number text flavor out out"),
        ("Nome Carta;Tipo;Costo;Effetto\nA;x1;2;Pesca.\nB;x1;3;Scarta.", "name type cost text"),
        ("card_id,card_type,title,mana_cost\n0,cave,A,2\n1,cave,B,3", "out type name cost"),
        ("#,Name,Attack\n1,A,2\n2,B,X\n3,C,1d4", "out name number"),
        ("Name,#,Rare\nA,3,x\nB,3,\nC,1,x", "name copies flag"),
        ("Name,# in deck,Wood,Herbs,HP\nA,3,1,2,4\nB,2,1,1,4", "name copies cost cost number"),
        ("Name,Print qty,Wood,Health cost,HP\nA,3,1,2,4", "name copies cost cost number"),
        ("Name,Cost,Wood,Stone\nA,3,1,2", "name cost number number"),
        ("Name,Card\nA,1\nB,2\nC,3", "name out"),
        ("text,value\nAnother bedroom,15\nA pool,20", "text number"),
        ("Creature,Habitat\nOwl,wood\nEel,sea\nElk,wood\nCod,sea", "name type"),
        ("LP,Nazwa,Ilość w talii\n" + numbered("{0},K{0},2"), "out name copies"),
        ("Rank,Name\n" + numbered("{0},K{0}"), "number name"),
        ("Name,Card Quantity,Wood quantity\nA,2,1", "name copies number"),
        ("Nom,Nb de cartes,Cout,Effets\nA,2,1,Piochez une carte.", "name copies cost text"),
        ("Nombre,Mazo,Precio\nSol,azul,2\nMar,azul,3", "name type cost"),
        ("Name,Wax cost,Pollen cost,Jam cost,VP\nA,1,2,3,4", "name cost cost cost number"),
        ("Name,Wax,Nectar,VP\nA,1,2,4", "name cost cost number"),
        ("Name,Description,Ability\nA,A small boat.,Draw 1.", "name flavor text"),
        ("Name,Description,Ability\nA,Draw 2 cards.,Flying", "name text text"),
        ("Name,Good effect,Bad effect\nA,Take one more turn.,Miss a turn.", "name line line"),
        ("Name,Credits,Status effect,Prompt\nA,3,Stunned for now,Jump", "name number text type"),
        ('Name,Text,Effect\nA,Hit.,"[[""hit"", 2]]"', "name text out"),
        ("Name,Power,\nA,1,0.25\nB,2,0.5", "name number out"),
        (",Name,Text\n20,Soup,Eat.\n3,Axe,Chop.", "copies name text"),
        (
            "Title,Unique,Subtitle,Set no,Font size,Tint\nA,T,The Old,4,12,#F1CB50",
            "name flag label out out out",
        ),
        ("Name,Ability1,Ability2\nA,Flies.,Swims.", "name text text"),
        ("Name,QT,Row Number\nA,2,7\nB,1,8\nC,1,9", "name copies out"),
        ("Name,illu,Step\nA,x,Hit.\nB,https://example.org/a.png,Run.", "name out type"),
        (
            "Name,Type,Front bonus,Rear bonus,Aura\nA,Ship,fast,slow,+1 speed",
            "name type line line line",
        ),
        (
            "Name,Típus,TypeText,RuleTop,RuleBottom\nA,x1,Play at once,Hit.,Run.",
            "name type label text text",
        ),
        ("Name,Image,Link\nA,a.png,https://example.org/a", "name out out"),
    ],
)
def test_what_each_column_is_taken_for(tmp_path, text, wanted):
    assert roles(tmp_path, text) == wanted


def test_it_prints_with_icons_and_says_how_it_was_read(tmp_path):
    words, said = printed(sheet(tmp_path, THREE_TYPES))
    assert (words.count("Mill"), words.count("Mason"), words.count("Storm")) == (2, 3, 1)
    assert "Build twice." in words and "wheat" in words and "[" not in words and "Pat" not in words
    assert words.count("wood") == 2 and words.count("clay") == 3  # no cost of 0 is shown
    assert "Cost: Wood, Clay" in said and "Left out: ID, Artist" in said


@pytest.mark.parametrize(
    "text",
    [
        "Name,Qty,Value,Shield,Rules\nTin Cap,2,40,1,Ignore a hit.",
        "name,cost,points,text\nTin Cap,2,1,Ignore a hit.",
        "name,color,value,attack,text\nTin Cap,red,1,7,Ignore a hit.",
    ],
)
def test_a_few_shared_columns_are_no_evidence_of_a_game(tmp_path, text):
    words, said = printed(sheet(tmp_path, text))
    assert "Ignore a hit." in words and "No game is named" in said


def test_a_set_that_really_fits_a_game_finds_it(tmp_path):
    text = "Name,Count,Color,Value,Ability,Artist\nImp,8,red,1,+3 for each adjacent red card.,Pat"
    words, said = printed(sheet(tmp_path, text))
    assert words.count("Imp") == 8 and "cards for Draft" in said and "notes: Artist" in said


def test_a_yaml_set_prints_with_no_game(tmp_path):
    text = 'tabletop: 1\ncards: [{name: "Imp {might}", every: {might: 1-2}, mood: sly}]'
    assert "Imp 2" in printed(sheet(tmp_path, text, "set.yaml"))[0]


def test_each_tab_is_a_type_and_a_failed_formula_is_warned_of(tmp_path):
    book = openpyxl.Workbook()
    for title, rows in {
        "Cards": [["Name", "Count"], ["Imp", 2]],
        "Omens": [["Title", "Qty", "Doom"], ["Rust", 3, "#REF!"]],
    }.items():
        tab = book.create_sheet(title)
        for row in rows:
            tab.append(row)
    book.save(tmp_path / "cards.xlsx")
    words, said = printed(tmp_path / "cards.xlsx")
    assert words.count("Imp") == 2 and words.count("Rust Omen") == 3
    assert "[Omens]:2:3" in said and "#REF!" in said and "#REF!" not in words


@pytest.mark.parametrize(
    ("text", "cause"), [("Imp,3,25\nYak,2,20", "no headings"), ("id,a,b\n1,2,3", "names or texts")]
)
def test_what_is_no_list_of_cards_gets_its_cause(tmp_path, text, cause):
    code, _, errors = run("print", sheet(tmp_path, text), "--output", tmp_path / "a.pdf")
    assert code == 1 and cause in errors and not (tmp_path / "a.pdf").exists()


def test_a_new_game_keeps_its_cards_in_the_sheet_and_prints_the_same(tmp_path):
    path = sheet(tmp_path, THREE_TYPES)
    before = printed(path)[0]
    assert run("new", "game", "--from", path)[0] == 0
    assert printed(path)[0] == before and "No game" not in printed(path)[1]
    sheet(tmp_path, THREE_TYPES + "Barn,4,Building,1,1,2,,,4,\n")
    assert [design.copies for design in tabletop.load(tmp_path / "cards.yaml").cards] == [
        2,
        3,
        1,
        4,
    ]
    code, out, _ = run("check", tmp_path / "cards.yaml")
    assert code == 0 and "ok" in out


def test_a_sheet_that_no_game_can_use_is_copied_and_left_alone(tmp_path):
    path = sheet(tmp_path, text := "Name,Power\nImp,1\nImp,2\n")
    code, out, _ = run("new", "game", tmp_path / "duel", "--from", path)
    assert code == 0 and 'two cards are called "Imp"' in out and path.read_text() == text
    assert [one.traits["power"] for one in tabletop.load(tmp_path / "duel.yaml").cards] == [1, 2]


def test_a_word_that_is_no_icon_is_warned_of_once(tmp_path):
    text = "Name,Text\nA,Lose 1 [hart].\nB,**Gain [hart]** [wood] \\[aside] [1]."
    said = printed(sheet(tmp_path, text))[1]
    assert said.count("no icon is called") == 1 and "cards.csv:2:2" in said and "heart" in said


def test_a_new_column_is_said_to_be_left_out_and_prints_once_it_is_declared(tmp_path):
    run("new", "game", "--from", sheet(tmp_path, "Name,Power\nImp,1\nYak,2"))
    sheet(tmp_path, "Name,Power,Upkeep\nImp,1,77\nYak,2,")
    game = tmp_path / "cards.yaml"
    assert "Left out, as notes: Upkeep" in printed(game)[1]
    game.write_text(game.read_text().replace("traits:\n", "traits:\n  upkeep: number\n"))
    assert "`upkeep: {values: …, default: none}`" in run("check", game)[1] + run("check", game)[2]
    game.write_text(game.read_text().replace("p: number", "p: {values: number, default: none}"))
    assert "Upkeep: 77" in printed(game)[0]


def test_a_new_tab_is_told_to_be_added_to_the_types(tmp_path):
    book = openpyxl.Workbook()
    for title in "Imps", "Yaks", "Relics":
        if title == "Relics":
            run("new", "game", "--from", tmp_path / "cards.xlsx")
        tab = book.create_sheet(title)
        tab.append(["Name", "Count"])
        tab.append([f"Old {title}", 2])
        book.save(tmp_path / "cards.xlsx")
    assert 'add "Relic" under `types`' in run("print", tmp_path / "cards.yaml")[2]
