"""A designer's spreadsheet, however it was typed and saved, gives the cards that they meant."""

import sys
import zipfile
from pathlib import Path
from typing import Any

import openpyxl
import pytest

from tabletop.errors import LoadError, TabletopError
from tabletop.sheets import read_sheet

CLEAN = 'name,color,value,ability\nCafé,red,-3,"{gain: 2, per: white}"\n'
CAFE = {"name": "Café", "color": "red", "value": -3, "ability": {"gain": 2, "per": "white"}}
TRAITS = {"color": ["red", "white"], "value": "number"}


def saved(folder: Path, content: str | bytes) -> Path:
    path = folder / "set.csv"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def workbook(folder: Path, **sheets: list[list[Any]]) -> Path:
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(folder / "set.xlsx")
    return folder / "set.xlsx"


def cards(path: Path, traits: Any = TRAITS) -> Any:
    return read_sheet(path, path.name, traits)["cards"].plain()


def refusal(path: Path) -> str:
    with pytest.raises(LoadError) as caught:
        cards(path)
    return str(caught.value)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n").encode("cp1252"),
        "sep=,\n" + CLEAN,
        "My set, draft 2\n\n" + CLEAN + ",,,\n\n",
        "name;color;value;ability\nCafé;red;-3,0;{gain: 2, per: white}",
        "name\tcolor\tvalue\tability\nCafé\tred\t-3.0\tgain: 2, per: white",
        "Card Name; COLOUR ;Value;Ability\nCafé;RED; −3 ;{gain: +2, per: “white”}",
        'name,color,value,ability\nCafé,red,-3,"gain: 2\nper: white"',
    ],
)
def test_every_way_to_save_a_table_reads_alike(tmp_path: Path, content: str | bytes) -> None:
    assert read_sheet(saved(tmp_path, content), "s", TRAITS).plain() == {
        "tabletop": 1,
        "cards": [CAFE],
    }


@pytest.mark.parametrize(
    ("cell", "sentence"),
    [
        ("'+2 for each red card.", "+2 for each red card."),
        ("−1 for each red card.", "-1 for each red card."),
        ("Before Scoring: swap two cards.", "Before Scoring: swap two cards."),
    ],
)
def test_a_sentence_stays_text(tmp_path: Path, cell: str, sentence: str) -> None:
    assert cards(saved(tmp_path, f"name,ability\nA,{cell}"))[0]["ability"] == sentence


def test_extra_columns_are_notes_once_the_traits_are_known(tmp_path: Path) -> None:
    path = saved(tmp_path, 'name,Inside Colour,Artist,Notes,tags\nA,red,Jo,weak?,"x, y"')
    card = {"name": "A", "inside_color": "red", "tags": ["x", "y"]}
    assert cards(path, ["inside_color"]) == [card | {"notes": {"Artist": "Jo", "notes": "weak?"}}]
    assert cards(path, None) == [card | {"artist": "Jo", "notes": {"notes": "weak?"}}]


def test_a_set_may_declare_a_trait_of_its_own(tmp_path: Path) -> None:
    path = saved(tmp_path, "name,Cost,file settings\nA,2,\n,,traits: {cost: number}")
    assert cards(path) == [{"name": "A", "cost": 2}]


def test_a_workbook_names_sheet_row_and_column(tmp_path: Path) -> None:
    path = workbook(tmp_path, Deck=[["My set"], [], ["Name", "Value"], ["A", 3.0], ["B", "4"]])
    first, second = read_sheet(path, "set.xlsx")["cards"].items
    assert (first["value"].value, second["value"].value) == (3, 4)
    assert str(second["value"].span) == "set.xlsx[Deck]:5:2: row 5, column B"


def test_every_bad_cell_is_reported_at_once(tmp_path: Path) -> None:
    text = refusal(saved(tmp_path, "name,ability\nA,{gain: 2\nB,#NAME?\nC,one, two\nD\x1b,"))
    for place in (
        "2, column B: this",
        "3, column B: this cell",
        "4, column C: this row",
        "5, column A",
    ):
        assert f"row {place}" in text


@pytest.mark.parametrize(
    ("content", "lesson"),
    [
        ("color,value\nred,1", 'heading "name"'),
        ("name,color,Colour\nA,red,red", '1:3: row 1, column C: column 2 is already for "color"'),
        ('name,flavor\nA,"open\nB,x', "2:1: row 2, column A: a cell in this row has a stray quote"),
        ("name\n" + "a\n" * 50_000, "50,000 rows"),
        ("name,a\n" + "," * 2_000_000, "500,000 cells"),
        (b"PK\x03\x04junk", "not a workbook"),
    ],
    ids=range(6),
)
def test_a_broken_table_gets_a_lesson(tmp_path: Path, content: str | bytes, lesson: str) -> None:
    assert lesson in refusal(saved(tmp_path, content))


def test_a_formula_with_no_result_is_not_taken_for_an_empty_cell(tmp_path: Path) -> None:
    unsolved = workbook(tmp_path, Cards=[["name", "value"], ["A", "=1+1"]])
    assert "set.xlsx[Cards]:2:2: row 2, column B: this formula has no saved" in refusal(unsolved)


@pytest.mark.parametrize(
    ("piece", "times", "lesson"),
    [(b" ", 40 << 20, "32 MB"), (b"<a/>", 40_000, "limit"), (b"<!DOCTYPE a>", 1, "not a workbook")],
)
def test_a_bomb_is_refused(tmp_path: Path, piece: bytes, times: int, lesson: str) -> None:
    path = workbook(tmp_path, Cards=[["name"], ["A"]])
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/bomb.xml", piece * times)
    assert lesson in refusal(path)


def test_only_workbooks_need_the_extra(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    path = workbook(tmp_path, Cards=[["name"]])
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    assert cards(saved(tmp_path, CLEAN)) == [CAFE]
    with pytest.raises(TabletopError, match=r'pip install "\.\[sheets\]"'):
        cards(path)
