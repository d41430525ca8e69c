"""Sheets that are laid out for people: parts, upper headings, placeholders and pictures."""

import openpyxl
import pytest
from PIL import Image

import tabletop
from support.terminal_driver import run
from tabletop import faces
from tabletop.checking.cards_to_print import cards_to_print
from tabletop.checking.game_for_file import Request
from tabletop.faces.card_content import card_of
from tabletop.faces.colors import NAMED
from tabletop.faces.rich_text import in_words
from tabletop.faces.styled_content import content_of
from tabletop.publish.card_art import art_file


def saved(folder, content):
    """A CSV file from a text, or a workbook from its tabs' texts."""
    if isinstance(content, str):
        (path := folder / "cards.csv").write_text(content, "utf-8")
        return path
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, text in content.items():
        tab = book.create_sheet(title)
        for line in text.splitlines():
            tab.append(line.split(","))
    book.save(path := folder / "cards.xlsx")
    return path


def read(folder, content):
    return cards_to_print(str(saved(folder, content)), Request())


def shown(cards):
    """Each card as "copies | name | cost | subtitle | text | badges", less what is empty."""
    found = []
    for design in cards.designs:
        on = content_of(cards.look, cards.look.styling, card_of(design), design.flavor, False)
        parts = map(in_words, (on.name, on.cost, on.subtitle, on.text, *on.stats))
        found.append(" | ".join([str(design.copies), *filter(None, parts)]).replace("\xa0", " "))
    return found


UPPER = ",,Gives,,Needs,\nName,Qty,Speed,Luck,Speed,Luck\nCab,2,x,x,,x\nBus,1,,x,x,"
LOWER = "Name,Cost,,Gives,,Text\n,Wood,Jam,Wood,Jam,\nHut,2,1,0,3,Rest.\nInn,1,2,1,1,Eat."
STACKED = """Deck,Name of the hero,Level
Hero,Ida,low

Deck,Name of the foe,Description,Qty
Foe,Rat,It bites your ankles.,3
"""
SECTIONS = """Name,Qty,Text
-- Spells --
Zap,2,Hit.
Nap,1,Rest.
Map,1,Look.

Relics
Cup,1,Sip.
Orb,1,Peer.
Rod,3,Poke.
"""


@pytest.mark.parametrize(
    ("content", "wanted"),
    [
        (
            UPPER,
            ["2 | Cab | Gives: Speed, Luck\nNeeds: Luck", "1 | Bus | Gives: Luck\nNeeds: Speed"],
        ),
        (
            LOWER,
            [
                "1 | Hut | 2 wood, 1 jam | Rest.\nGives: 3 Jam",
                "1 | Inn | 1 wood, 2 jam | Eat.\nGives: 1 Wood, 1 Jam",
            ],
        ),
        (",Stats,\nName,Attack,AP\nImp,1,2", ["1 | Imp | attack 1 | AP 2"]),
        ("My cards,,\nName,Attack,AP\nImp,1,-", ["1 | Imp | attack 1"]),
        (STACKED, ["1 | Ida | Hero · low", "3 | Rat | Foe | It bites your ankles."]),
        (SECTIONS, ["2 | Zap | Spell | Hit.", *[...] * 4, "3 | Rod | Relic | Poke."]),
        ("Name,Qty,Text\nZap,2,Hit.\nBlank\nNap,1,Rest.", [..., "1 | Blank", ...]),
        ("Name,Text\nName Thief,Text\nNap,Rest.", ["1 | Name Thief | Text", ...]),
        (
            "Name,slot1_place,slot1_type,slot2_place,slot2_type\nArk,deck,gun,hold,oar",
            ["1 | Ark | Slot 1: deck, gun\nSlot 2: hold, oar"],
        ),
        (
            {"Monk": "Name,Type,Qty\nJab,Move,2", "Bard": "Name,Type,Card Quantity\nHum,Move,3"},
            ["2 | Jab | Move · Monk", "3 | Hum | Move · Bard"],
        ),
        (
            {"Moves": "Name,Type,Qty\nJab,Move,2", "Items": "Name,Type,Qty\nCup,Item,3"},
            ["2 | Jab | Move", "3 | Cup | Item"],
        ),
        ("Name,K💰,K🤝,DUR\nHut,1,2,3", ["1 | Hut | K💰 1 | K🤝 2 | DUR 3"]),
        ("Name,Aim,Luck\nHal,1,2\n,3,x", ["1 | Hal | aim 1 | luck 2", "1 | aim 3 | luck x"]),
        (
            {"Jobs": "Name,Gold\nDig,5", "Gear": "Name,Wood cost\nAxe,2"},
            ["1 | Dig | Job | gold 5", "1 | Axe | 2 wood | Gear"],
        ),
        (
            "Name,Text\nA,<sup>They may</sup>Play <small>H<sub>2</sub>O</small>",
            ["1 | A | They may Play H2O"],
        ),
        (
            "Name,Wound,hit1cost,hit1,hit2cost,hit2\nBot,~,2,10 damage,0,~\nCog,Limp,1,Hex,2,Zap",
            ["1 | Bot | Hit 1: cost 2, 10 damage", ...],
        ),
        (
            "Name,Type,Text\nA,9/11,_Do_ @[wood] a_b_c ___\nB,Myth,",
            ["1 | A | 9/11 | Do wood a_b_c ___", "1 | B | Myth"],
        ),
        ({"Sheet1": "Name,Qty\nA,1", "Elves": "Name,Qty\nB,1"}, ["1 | A", ...]),
        ("Name,Type,Class,Qty\nJab,Move,Move,2", ["2 | Jab | Move"]),
        ("Name,Attack,Damage,Sword\nAxe,1,2,3", ["1 | Axe | attack 1 | damage 2 | sword 3"]),
        (
            "Name,Text\nA,You&#39;re <strong>it</strong>:<ul><li>run</li><li>hide</li></ul>",
            ["1 | A | You're it:\n• run\n• hide"],
        ),
        ("Name,Text\nA,R&D &lt;b&gt;x&lt;/b&gt; &no; <a>", ["1 | A | R&D <b>x</b> &no; <a>"]),
    ],
)
def test_what_each_card_shows(tmp_path, content, wanted):
    found = shown(read(tmp_path, content))
    assert [... if one is ... else card for card, one in zip(found, wanted, strict=True)] == wanted


def test_no_two_numbers_of_a_card_have_one_icon(tmp_path):
    cards = read(tmp_path, "Name,Iron,Stone,Attack,Damage\nAxe,1,2,3,4")
    on = content_of(cards.look, cards.look.styling, card_of(cards.designs[0]), "", False)
    icons = [run.icon for runs in (on.cost, *on.stats) for run in runs if run.icon]
    assert icons == ["icon:iron", "icon:stone"]


def test_a_colour_that_is_named_is_that_colour(tmp_path):
    palette = read(tmp_path, "Name,Color\nA,Gray\nB,Grün\nC,Cyan").look.palette
    assert [one.fill for one in palette.values()] == [
        NAMED[n][0] for n in ("silver", "green", "teal")
    ]


def test_a_long_cost_leaves_the_name_its_room(tmp_path):
    cards = read(tmp_path, "Name,Wax cost,Nectar cost,Pollen cost,Text\nQueen,2,3,2,Win.")
    items = faces.face(cards.look, card_of(cards.designs[0]))["items"]
    boxes = {item["text"][0]: item["box"] for item in items if item["kind"] == "text"}
    assert (
        boxes["Q"][2] > 0.8 and boxes["2"][2] > 0.7 and boxes["2"][1] > sum(boxes["Q"][1::2]) - 0.01
    )


@pytest.mark.parametrize(
    ("content", "names", "warning"),
    [
        ("Name,Rarity,Text\nZap,B,Hit.\n,B,\n,C,\n,C,Rest.", ["Zap", ""], "1 more are skipped"),
        ({"Cards": "Name,Qty\nZap,2\nTOTAL,=SUM(B2:B2)"}, ["Zap"], "a total"),
        ("Name,Power\nZap,2\nNap,3\nAverage,2.5", ["Zap", "Nap"], "a total"),
        ("Name,Power,,Means,\nZap,2,,all,2\nNap,3\n,,,rest,1", ["Zap", "Nap"], "another table"),
        ("Name,Power\nZap,#REF!\nNap,#REF!", ["Zap", "Nap"], "empty (and 1 more below)"),
        (
            dict.fromkeys(["v2", "v1"], "Name,Qty\nA,1\nB,1\nC,1"),
            [*"ABCABC"],
            'repeats cards of "v2"',
        ),
        (
            {
                "Deck": "Name,Qty\nZap,1",
                "Layout": "box,1,2\nbox,3,4\nbox,4,4\ntext,5,title\ntext,6,x",
            },
            ["Zap"],
            'the tab "Layout" is left out',
        ),
        (
            "Name,Qty,Deck\nA,1\nTotal War,1\nB,1\nC,1\nElf Total,3,Elves\nTotal of all,4",
            ["A", "Total War", "B", "C"],
            "a total",
        ),
        ("Name,Text\nZap,Gain 1 :strike: at 10:30:00.", ["Zap"], 'called "strike"'),
        ("Name,Qty\nZap,2\nDeck total,7", ["Zap", "Deck total"], "may be a total"),
        ("Name,Text\nA,Not {{ name }}.\nB,A \\emph{bug}.", [*"AB"], "as are marks in 1 more"),
        ({"Deck": "Name,Text\nZap,Hit,then draw"}, ["Zap"], '"then draw" is left out'),
        ("Name,Qty\nN/A,2\nZap,3\nNap,n/a", ["N/A", "Zap", "Nap"], "not a number of copies"),
        ("Name,Power,,,\nZap,2,a,1,2", ["Zap"], "may not be one list of cards"),
    ],
)
def test_what_is_no_card_is_skipped_and_said_to_be(tmp_path, content, names, warning):
    cards = read(tmp_path, content)
    assert [design.name for design in cards.designs] == names
    assert [one for one in cards.warnings if warning in one.message]


def test_the_art_is_the_column_that_differs_and_is_found_in_a_usual_folder(tmp_path):
    (tmp_path / "Images").mkdir()
    for name in "frame", "Images/a", "Images/b":
        Image.new("RGB", (9, 9)).save(tmp_path / f"{name}.png")
    path = saved(tmp_path, "Name,Base,Picture\nA,frame.png,a\nB,frame.png,images\\B.PNG")
    cards = cards_to_print(str(path), Request())
    assert [art_file(one).name for one in cards.designs] == ["a.png", "b.png"]
    items = faces.face(cards.look, card_of(cards.designs[0]), art=True)["items"]
    assert [item["fit"] for item in items if item["kind"] == "art"] == ["contain"]
    code, out, errors = run("print", path, "--output", tmp_path / "out.pdf")
    assert code == 0 and "Base (a card has one picture)" in out + errors
    assert "warning" not in out + errors


@pytest.mark.parametrize(
    ("content", "is_copied"),
    [
        (UPPER, True),
        (STACKED, True),
        (SECTIONS, True),
        ("Name,slot1_place,slot1_type,slot2_place,slot2_type\nArk,deck,gun,hold,oar", False),
        ({"Monk": "Name,Type,Qty\nJab,Move,2", "Bard": "Name,Type,Qty\nHum,Move,3"}, False),
        ({"Cards": "Name,Type,Qty\nZap,Spell,2\nTOTAL,,=SUM(C2:C2)"}, False),
    ],
)
def test_a_new_game_has_the_same_cards(tmp_path, content, is_copied):
    def essence(designs):
        return [(d.name, d.copies, d.traits.get("type"), d.traits.get("tab")) for d in designs]

    before = read(tmp_path, content)
    code, out, _ = run("new", "game", tmp_path / "duel", "--from", before.paths[0])
    assert code == 0 and ("were copied" in out) == is_copied
    assert essence(tabletop.load(tmp_path / "duel.yaml").cards) == essence(before.designs)


def test_a_copy_keeps_the_notes(tmp_path):
    run("new", "game", "--from", saved(tmp_path, "Name,Notes to self\nImp,too weak\nImp,"))
    assert tabletop.load(tmp_path / "cards.yaml").cards[0].notes == {"Notes to self": "too weak"}
