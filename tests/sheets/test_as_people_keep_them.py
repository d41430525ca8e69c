"""Tabs, merged cells, totals, charts and old encodings: nothing is lost or changed in silence."""

import re
import shutil
import subprocess
import zipfile

import openpyxl
import pytest
from openpyxl.chart import BarChart, Reference

from support.terminal_driver import run
from tabletop.errors import LoadError
from tabletop.sheets import read_sheet

TRAITS = {"color": ("red", "blue"), "value": "number", "type": ("hero", "foe"), "cost": "text"}
HEAD = ["name", "value"]


def read(path, **more):
    remarks = []
    cards = read_sheet(path, path.name, TRAITS, remarks=remarks, **more)["cards"].plain()
    return cards, "\n".join(map(str, remarks))


def book_of(**tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in tabs.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def saved(folder, book, change=lambda part, xml: xml):
    book.save(folder / "plain.xlsx")
    with (
        zipfile.ZipFile(folder / "plain.xlsx") as old,
        zipfile.ZipFile(folder / "set.xlsx", "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for part in old.namelist():
            new.writestr(part, change(part, old.read(part)))
    return folder / "set.xlsx"


def text_file(folder, content, name="set.csv"):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / name


def untidy_book():
    book = book_of(
        Heroes=[["My heroes"], [*HEAD, "copies"], ["Imp", 1, 4], ["Yak", 2], ["Total", 3, 4]],
        Foes=[["Name", "Value", "Cost"], ["Hag", 5, 0.25]],
        Old=[HEAD, ["Gone", 9]],
        Sums=[["average", "spread"], [1, 2]],
    )
    book["Heroes"].merge_cells("C3:C4")
    book["Heroes"]["C5"] = 8
    book["Foes"]["C2"].number_format = "0%"
    book["Old"].sheet_state = "hidden"
    (chart := BarChart()).add_data(Reference(book["Heroes"], 2, 3, 2, 4))
    book.create_chartsheet("Curve").add_chart(chart)
    return book


UNTIDY = [
    {"name": "Imp", "value": 1, "copies": 4, "type": "hero"},
    {"name": "Yak", "value": 2, "copies": 4, "type": "hero"},
    {"name": "Hag", "value": 5, "cost": "25%", "type": "foe"},
]


def test_every_visible_tab_of_cards_is_read_and_the_rest_is_said(tmp_path):
    cards, remarks = read(saved(tmp_path, untidy_book()))
    assert cards == UNTIDY
    assert '"Old" is left out: hidden' in remarks and "[Heroes]:5:1" in remarks


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_an_open_document_reads_as_its_workbook_does(tmp_path):
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = [
        "soffice",
        profile,
        "--headless",
        "--convert-to",
        "ods",
        saved(tmp_path, untidy_book()),
    ]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    cards, remarks = read(tmp_path / "set.ods")
    assert cards == UNTIDY and '"Old" is left out' in remarks


@pytest.mark.parametrize(
    ("xml", "lesson"),
    [
        (
            '<table-row number-rows-repeated="999999999"><table-cell>{}',
            "limit",
        ),
        (
            '<table-row><table-cell number-columns-repeated="999999999">{}',
            "limit",
        ),
        ("<table-row", "not a workbook"),
    ],
)
def test_a_bad_open_document_is_refused(tmp_path, xml, lesson):
    with zipfile.ZipFile(path := tmp_path / "set.ods", "w") as archive:
        head = "<table-row><table-cell><p>name</p></table-cell></table-row>"
        rest = xml.format("<p>a</p></table-cell></table-row>")
        archive.writestr("content.xml", f'<table name="A">{head}{rest}</table>')
    with pytest.raises(LoadError, match=lesson):
        read(path)


def test_a_tab_called_cards_is_still_the_only_one_and_says_so(tmp_path):
    path = saved(tmp_path, book_of(Cards=[HEAD, ["Imp", 1]], Ideas=[HEAD, ["Yak", 2]]))
    cards, remarks = read(path)
    assert len(cards) == 1 and '"Ideas" is left out' in remarks
    assert len(read(path, columns={"Name": "name"})[0]) == 2


def test_an_empty_last_row_and_a_huge_unrelated_tab_do_no_harm(tmp_path):
    def swell(part, xml):
        more = {
            "xl/worksheets/sheet1.xml": b'<row r="1048576"><c r="XFD1048576" s="0"/></row>',
            "xl/worksheets/sheet2.xml": b"<row><c><v>1</v></c></row>" * 70_000,
        }
        return xml.replace(b"</sheetData>", more.get(part, b"") + b"</sheetData>")

    book = book_of(Deck=[HEAD, ["Imp", 1]], Rolls=[["roll"]])
    assert read(saved(tmp_path, book, swell)) == ([{"name": "Imp", "value": 1}], "")
    book["Rolls"]["A1"] = "name"
    with pytest.raises(LoadError, match=r"\[Rolls\].*50,000 rows"):
        read(saved(tmp_path, book, swell))


@pytest.mark.parametrize("is_stale", [True, False])
def test_a_formulas_zero_counts_only_if_it_was_worked_out(tmp_path, is_stale):
    def with_zero(part, xml):
        xml = re.sub(rb"</f><v ?/>|</f><v></v>", b"</f><v>0</v>", xml)
        return xml if is_stale else xml.replace(b'fullCalcOnLoad="1"', b"")

    path = saved(tmp_path, book_of(Cards=[HEAD, ["Imp", "=1-1"]]), with_zero)
    if is_stale:
        with pytest.raises(LoadError, match="no saved result"):
            read(path)
    else:
        assert read(path)[0] == [{"name": "Imp", "value": 0}]


@pytest.mark.parametrize(
    ("name", "codec"),
    [
        ("Café crème", "cp1252"),
        ("Größenwahn für Bären", "cp1252"),
        ("Niño – año", "cp1252"),
        ("Pszczoła", "cp1250"),
        ("Příliš žluťoučký kůň", "cp1250"),
        ("Café crème brûlée", "mac_roman"),
        ("Пчела собирает мёд", "cp1251"),
        ("Η μέλισσα παίρνει μια κάρτα", "cp1253"),
        ("蜂はカードを引く", "cp932"),
        ("蜜蜂抽一张牌", "gbk"),
        ("꿀벌이 카드를 뽑는다", "cp949"),
    ],
)
def test_an_old_encoding_is_worked_out_and_named(tmp_path, name, codec):
    cards, remarks = read(text_file(tmp_path, f"name;value\n{name};2\n".encode(codec)))
    assert cards[0]["name"] == name and "not UTF-8" in remarks


@pytest.mark.parametrize(
    ("content", "card", "remark"),
    [
        ('name\tflavor\nA\t"Buzz," it said.', {"flavor": '"Buzz," it said.'}, ""),
        ("name,cost\nA,{2}{R}", {"cost": "{2}{R}"}, ""),
        ("name,cost\nA,[G]", {"cost": "[G]"}, ""),
        ("name,cost\nA,{}", {"cost": "{}"}, ""),
        ("name,Count\nA,8", {"copies": 8}, '"Count" is read as `copies`'),
        ("name,Count\nA,high", {"notes": {"Count": "high"}}, ""),
        ("Title,Description\nA,Hit.", {"text": "Hit."}, "read as `text`"),
        (
            "name,value,no\nA,2,1\n,,2\n,,3\n,2,",
            {"value": 2, "notes": {"no": 1}},
            "rows 3 to 5 are skipped",
        ),
    ],
)
def test_cells_and_rows_as_they_are_typed(tmp_path, content, card, remark):
    cards, remarks = read(text_file(tmp_path, content))
    assert cards == [{"name": "A", **card}] and remark in remarks and bool(remarks) == bool(remark)


def test_a_card_called_total_and_a_card_with_no_name_are_not_skipped(tmp_path):
    cards, _ = read(text_file(tmp_path, "name,color,value\nA,red,1\nTotal,,5\n,blue,2"))
    assert len(cards) == 3


GAME = """tabletop: 1
name: Sample
players: 2
traits: {might: number}
cards: set.csv
zones: {deck: {seen_by: nobody, starts_with: cards}}
play: [{may: Shuffle, do: {shuffle: deck}}]
score: sum(deck.might)
"""


def test_a_sheet_is_converted_for_the_game_beside_it(tmp_path):
    text_file(tmp_path, GAME, "game.yaml")
    assert (
        run("convert", text_file(tmp_path, "Name,Might,Artist\nImp,2,Pat"), tmp_path / "a.yaml")[0]
        == 0
    )
    assert run("check", tmp_path / "game.yaml", "--cards", tmp_path / "a.yaml")[0] == 0


def test_an_empty_text_is_no_text(tmp_path):
    text = "tabletop: 1\nfor: draft\ncards:\n- {name: A, color: red, value: 1, copies: 16, text: }"
    assert run("check", text_file(tmp_path, text, "a.yaml"))[0] == 0
