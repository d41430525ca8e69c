"""Templates, placed fields, icons, fonts, sizes and backs, as they come out on paper."""

import io
import json
import shutil
from dataclasses import replace

import pypdfium2
import pytest
from PIL import Image

import tabletop
from support.printed import text_of
from support.tiny_games import refused, tiny
from tabletop.faces import card_of, face, spoken
from tabletop.faces.styles import TEMPLATES
from tabletop.publish import print_and_play, print_shop_images, saved_object
from tabletop.publish.clean_svg import BadSvg, cleaned
from tabletop.publish.fonts import our_fonts

MAGENTA = (255, 0, 255)
SQUARE = '<svg viewBox="0 0 9 9">{}<path d="M0 0h9v9H0Z" fill="#f0f"/></svg>'
CARDS = """
traits: {type: [unit, spell], cost: text, attack: {values: number, default: none}}
cards:
  - {name: Imp, type: unit, cost: "2 wood, 1 gem", attack: 3, flavor: Small.,
     text: "**Flying**. Gain [coin] or *2* :wood:, not [G] or 2*3*4."}
  - {name: Zap, type: spell, cost: nothing}
"""


def designed(folder, look):
    return tiny(folder, f"{CARDS}look: {look}")


def images(game, **more):
    edition = print_shop_images("T", game.look, game.cards, **more)
    return {name: Image.open(io.BytesIO(png)).convert("RGB") for name, png in edition.files.items()}


def share_of(image, color=MAGENTA):
    return dict(map(reversed, image.getcolors(1 << 24))).get(color, 0) / image.width / image.height


def test_marks_become_icons_and_emphasis_and_their_words_are_spoken(tmp_path):
    game = designed(tmp_path, "{template: banner, cost: cost, stats: attack, keywords: [gain]}")
    picture = face(game.look, card := card_of(game.cards[0]))
    runs = [run for item in picture["items"] for run in item.get("runs", ())]
    assert [run["icon"][5:] for run in runs if run["icon"]] == [
        "wood",
        "mana",
        "coin",
        "wood",
        "sword",
    ]
    assert {"Flying", "Gain"} <= {run["text"] for run in runs if run["bold"]}
    assert spoken(game.look, card).endswith("Flying. Gain coin or 2 wood, not [G] or 2*3*4.")
    assert "2 wood, 1 gem" in picture["label"]


def test_a_look_of_the_first_release_has_no_marks(tmp_path):
    game = designed(tmp_path, "{corner: attack, back: red}")
    assert game.cards[0].text in text_of(print_and_play("T", game.look, game.cards).content)


def test_an_amount_that_is_no_number_keeps_its_label(tmp_path):
    game = tiny(
        tmp_path, "traits: {attack: text}\ncards: [{name: A, attack: 2}, {name: B, attack: X}]"
    )
    assert spoken(game.look, card_of(game.cards[1])) == "B, attack X"


@pytest.mark.parametrize("size", ["mini", "tarot", "square", "poker landscape", "60x100mm"])
def test_every_template_holds_every_part_at_every_size(tmp_path, size):
    for template in TEMPLATES[1:-1]:
        parts = "cost: cost, stats: attack, subtitle: type, emblem: sun"
        game = designed(tmp_path, f"{{template: {template}, size: {size}, {parts}}}")
        edition = print_and_play("T", game.look, game.cards)
        assert not edition.warnings
        assert all(
            word in text_of(edition.content) for word in ("Imp", "Flying", "Small.", "Unit", "gem")
        )


@pytest.mark.parametrize("template", ["banner", "parchment", "clean"])
def test_an_empty_field_takes_no_room(tmp_path, template):
    game = designed(tmp_path, f"{{template: {template}, footer: []}}")
    pictures = (face(game.look, card_of(design), art=True) for design in game.cards)
    full, bare = (next(i["box"][3] for i in p["items"] if i["kind"] == "art") for p in pictures)
    assert bare > full + 0.2


def test_placed_fields_lie_where_they_are_put_and_go_when_empty(tmp_path):
    layout = """[{box: [0, 0, 100, 25], fill: "#f0f", words: "Hits for {attack}"},
        {box: [10, 50, 80, 40], show: [name, flavor]}]"""
    game = designed(tmp_path, f"{{layout: {layout}}}")
    imp, zap, _ = images(game).values()
    assert imp.getpixel((0, 0)) == imp.getpixel((20, 290)) == MAGENTA != imp.getpixel((20, 310))
    assert share_of(zap) == 0
    assert "Hits for 3 Imp Small." in text_of(print_and_play("T", game.look, game.cards).content)


def test_each_deck_has_its_own_size_and_back(tmp_path):
    Image.new("RGB", (9, 9), MAGENTA).save(tmp_path / "back.png")
    game = designed(tmp_path, "{styles: {spell: {size: tile, template: token, back: back.png}}}")
    made = images(game, bleed=False)
    assert [image.size for image in made.values()] == [(750, 1050), (600, 600)] * 2
    assert [share_of(made[f"back-{name}.png"]) for name in ("1-unit", "2-spell")] == [0, 1]
    assert (
        len(pypdfium2.PdfDocument(print_and_play("T", game.look, game.cards, backs=True).content))
        == 4
    )
    decks = json.loads(saved_object("T", game.look, game.cards, location=tmp_path).content)[
        "ObjectStates"
    ]
    assert len({sheet["BackURL"] for deck in decks for sheet in deck["CustomDeck"].values()}) == 2


def test_full_bleed_art_reaches_the_edge_and_a_frame_lies_over_it(tmp_path):
    (tmp_path / "art.svg").write_text(SQUARE.format(""))
    frame = Image.new("RGBA", (100, 140))
    frame.paste((0, 255, 0, 255), (0, 0, 100, 30))
    frame.save(tmp_path / "frame.png")
    game = designed(tmp_path, "{template: poster, frame: frame.png}")
    edition = print_shop_images("T", game.look, [replace(game.cards[1], art="art.svg")])
    image = Image.open(io.BytesIO(edition.content)).convert("RGB")
    assert [image.getpixel(at) for at in ((0, 0), (400, 100), (400, 500))] == [
        MAGENTA,
        (0, 255, 0),
        MAGENTA,
    ]


@pytest.mark.parametrize("template", ["banner", "poster", "parchment", "clean", "token"])
def test_wide_art_keeps_its_edges_only_if_it_is_not_cropped(tmp_path, template):
    def shows_the_edge(crop):
        game = designed(tmp_path, f"{{template: {template}, crop: {crop}}}")
        edition = print_shop_images("T", game.look, [replace(game.cards[1], art="wide.png")])
        colors = Image.open(io.BytesIO(edition.content)).convert("RGB").getcolors(10**6)
        return any(red < 9 and green > 245 and blue < 9 for _, (red, green, blue) in colors)

    art = Image.new("RGB", (800, 100), MAGENTA)
    art.paste((0, 255, 0), (0, 0, 100, 100))
    art.save(tmp_path / "wide.png")
    assert shows_the_edge("false") and not shows_the_edge("true")


def test_sixteen_bits_of_grey_stay_grey(tmp_path):
    Image.new("I;16", (9, 9), 128 * 257).save(tmp_path / "grey.png")
    game = designed(tmp_path, "{template: poster}")
    edition = print_shop_images("T", game.look, [replace(game.cards[1], art="grey.png")])
    assert Image.open(io.BytesIO(edition.content)).convert("L").getpixel((400, 300)) == 128


def test_a_games_own_icon_and_font_are_used(tmp_path):
    (tmp_path / "gem.svg").write_text(SQUARE.format(""))
    (tmp_path / "mine.ttf").write_bytes(our_fonts()["cascadia.ttf"])
    game = designed(tmp_path, "{cost: cost, icons: {gem: gem.svg}, fonts: {title: mine.ttf}}")
    edition = print_and_play("T", game.look, game.cards)
    assert not edition.warnings and b"Cascadia" in edition.content
    assert share_of(images(game)["001-imp-x1.png"]) > 0


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("icons: {gem: absent.svg}", "is not there"),
        ("icons: {gem: ../out.svg}", "stays in the folder"),
        ("icons: {gem: broken.svg}", "not a whole SVG"),
        ("frame: broken.png", "not a whole PNG"),
        ("fonts: {text: broken.png}", "not a TTF"),
        ("fonts: {text: ../out.ttf}", "stays in the folder"),
    ],
)
def test_a_file_that_cannot_be_used_is_a_located_warning_and_the_rest_prints(tmp_path, keys, cause):
    (folder := tmp_path / "game").mkdir()
    (tmp_path / "out.svg").write_text(SQUARE.format(""))
    for name in ("broken.svg", "broken.png"):
        (folder / name).write_text("<svg")
    game = designed(folder, f"{{cost: cost, {keys}}}")
    edition = print_and_play("T", game.look, game.cards)
    (warning,) = edition.warnings
    assert cause in warning.message and warning.file.endswith("tiny.yaml") and warning.line > 1
    assert "gem" in text_of(edition.content)


@pytest.mark.parametrize(
    ("keys", "says"),
    [
        ("template: baner", "banner"),
        ("size: tarrot", '"tarot"'),
        ("size: 1x900mm", "from 10 to 280 mm"),
        ("stats: atack", '"attack"'),
        ("emblem: skul", '"skull"'),
        ("styles: {unti: {}}", '"unit"'),
        ("layout: [{box: [0, 0, 0, 9]}]", "above 0"),
        ('layout: [{box: [0, 0, 9, 9], words: "{atack}"}]', '"attack"'),
    ],
)
def test_a_mistake_in_a_design_says_what_was_meant(tmp_path, keys, says):
    (problem,) = refused(tmp_path, f"{CARDS}look: {{{keys}}}")
    assert says in problem


@pytest.mark.parametrize(
    "text",
    [
        '#read("data.json") $x$ @a <b c> = _d_ `e` // f',
        '"}] #panic() \\u{41}',
        "<script>1</script>",
    ],
)
def test_a_cells_text_is_never_markup(tmp_path, text):
    game = designed(tmp_path, "{template: clean, footer: []}")
    design = replace(game.cards[1], name=text[:9], text=text)
    assert text in text_of(print_and_play(text, game.look, [design]).content)


@pytest.mark.parametrize(
    "part",
    [
        "<script>alert(1)</script>",
        '<g onload="alert(1)"/>',
        '<image href="secret.png"/>',
        '<use xmlns:x="http://www.w3.org/1999/xlink" x:href="secret.svg#a"/>',
        '<g fill="url(secret.svg#a)"/>',
        '<g style="fill: u\\72l(secret)"/>',
        "<style>@import 'secret.css';</style>",
        "<foreignObject><p>secret</p></foreignObject>",
        '<a href="javascript:alert(1)"/>',
        '<set attributeName="href" to="secret"/>',
    ],
)
def test_an_svg_keeps_only_its_drawing(part):
    svg = cleaned(SQUARE.format(part).encode())[0].decode()
    assert "#f0f" in svg and "secret" not in svg and "alert" not in svg


@pytest.mark.parametrize(
    "svg",
    [
        '<!DOCTYPE svg [<!ENTITY a "b">]><svg>&a;</svg>',
        '<svg><g id="a"><use href="#a"/></g></svg>',
        "<svg>" + "<g>" * 99 + "</g>" * 99 + "</svg>",
        '<svg><g id="0"/>'
        + "".join(f'<g id="{n + 1}"><use href="#{n}"/><use href="#{n}"/></g>' for n in range(25))
        + "</svg>",
    ],
    ids=range(4),
)
def test_an_svg_that_would_blow_up_is_refused(svg):
    with pytest.raises(BadSvg):
        cleaned(svg.encode())


def test_right_to_left_text_begins_on_the_right(tmp_path):
    game = designed(tmp_path, "{template: clean, footer: []}")
    edition = print_and_play("T", game.look, [replace(game.cards[1], name="אב", text="مرحبا")])
    page = pypdfium2.PdfDocument(edition.content)[0].get_textpage()
    lefts = {
        page.get_text_range(at, 1): page.get_charbox(at)[0] for at in range(page.count_chars())
    }
    assert not edition.warnings and lefts["א"] > lefts["ב"] > 150


@pytest.mark.skipif(not shutil.which("fc-list"), reason="needs the system's fonts")
def test_chinese_wraps_and_emoji_print_from_the_systems_fonts(tmp_path):
    game = designed(tmp_path, "{template: clean, footer: []}")
    edition = print_and_play("T", game.look, [replace(game.cards[1], text="抽一张牌" * 20 + "🐝")])
    if any("the fonts have no" in warning.message for warning in edition.warnings):
        pytest.skip("needs a Chinese font and one of emoji")
    assert not edition.warnings and text_of(edition.content).count("抽") == 20


def test_viewers_are_asked_to_print_at_full_size_on_both_sides():
    game = tabletop.load("false-colours")
    edition = print_and_play("T", game.look, game.cards, backs=True)
    raw = (document := pypdfium2.PdfDocument(edition.content)).raw
    assert not edition.warnings and len(document) == 4
    assert not pypdfium2.raw.FPDF_VIEWERREF_GetPrintScaling(raw)
    assert pypdfium2.raw.FPDF_VIEWERREF_GetDuplex(raw) == pypdfium2.raw.DuplexFlipLongEdge
