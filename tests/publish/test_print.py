"""Print-and-play pages, measured as a PDF reader draws them."""

from __future__ import annotations

import io
from dataclasses import replace
from pathlib import Path
from typing import Any

import pypdfium2  # type: ignore[import-untyped]
import pytest
from PIL import Image, ImageChops, ImageStat

from support.sample_looks import DECK, DISC_LOOK, EVERY_DISC, PIP_LOOK, SUMMIT, TEXT_LOOK
from support.symlinks import symlink_or_skip
from tabletop.card_design import Design
from tabletop.errors import Span, TabletopError, UsageError
from tabletop.publish import Edition, card_list, print_and_play, print_shop_images
from tabletop.publish.card_art import art_file
from tabletop.source.named_files import UnusableArt

DPI = 200
RED, BACK, MAGENTA = (0xD6, 0x2F, 0x3A), (0x27, 0x40, 0x6B), (255, 0, 255)


def page(edition: Edition, number: int = 0) -> Image.Image:
    image: Image.Image = pypdfium2.PdfDocument(edition.content)[number].render(DPI / 72).to_pil()
    return image


def words(edition: Edition) -> list[str]:
    pages = pypdfium2.PdfDocument(edition.content)
    return [" ".join(each.get_textpage().get_text_range().split()) for each in pages]


def patch(image: Image.Image, color: tuple[int, int, int]) -> list[float]:
    """Left, top, right and bottom of all that has the colour, in inches."""
    off = ImageChops.difference(image, Image.new("RGB", image.size, color)).convert("L")
    return [pixels / DPI for pixels in off.point(lambda n: 255 * (n < 3)).getbbox() or ()]


def inches(*values: float) -> Any:
    return pytest.approx(values, abs=2.5 / DPI)


@pytest.mark.parametrize("bleed", [False, True])
@pytest.mark.parametrize(
    ("size", "width", "height"), [("poker", 2.5, 3.5), ("bridge", 2.25, 3.5), ("mini", 1.75, 2.5)]
)
def test_a_card_measures_its_size(size: str, width: float, height: float, bleed: bool) -> None:
    edition = print_and_play("T", TEXT_LOOK, [SUMMIT], size=size, bleed=bleed)
    left, top, right, bottom = patch(page(edition), RED)
    assert (right - left, bottom - top) == inches(width + bleed / 4, height + bleed / 4)


def test_a_disc_is_round() -> None:
    look = replace(TEXT_LOOK, outline="disc")
    image = page(print_and_play("T", look, [SUMMIT], size="mini", cut_marks=False))
    left, top, right, bottom = patch(image, RED)
    assert (right - left, bottom - top) == inches(1.75, 1.75)
    assert image.getpixel((int((left + 0.1) * DPI), int((top + 0.1) * DPI))) == (255, 255, 255)


def test_cut_marks_point_at_the_cut_and_not_at_the_bleed() -> None:
    image = page(print_and_play("T", TEXT_LOOK, [SUMMIT], bleed=True))
    left, top, right, _ = patch(image, RED)
    above = image.crop((0, 0, image.width, int(top * DPI) - 2))
    first, _, last, _ = ImageChops.invert(above).getbbox() or (0, 0, 0, 0)
    assert (first / DPI, last / DPI) == inches(left + 1 / 8, right - 1 / 8)


@pytest.mark.parametrize("bleed", [False, True])
@pytest.mark.parametrize("outline", ["card", "disc"])
@pytest.mark.parametrize(("paper", "width"), [("a4", 210 / 25.4), ("letter", 8.5)])
def test_a_back_lies_behind_its_face(paper: str, width: float, outline: str, bleed: bool) -> None:
    look = replace(TEXT_LOOK, outline=outline)
    edition = print_and_play("T", look, [SUMMIT], paper=paper, bleed=bleed, backs=True)
    front, behind = patch(page(edition, 0), RED), patch(page(edition, 1), BACK)
    middle = ((front[0] + front[2]) / 2, (front[1] + front[3]) / 2)
    assert (width - (behind[0] + behind[2]) / 2, (behind[1] + behind[3]) / 2) == inches(*middle)
    assert middle[0] < width / 2 - 1
    assert behind[2] - behind[0] >= front[2] - front[0] - 2 / DPI


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_every_copy_is_printed_nine_to_a_page(paper: str) -> None:
    edition = print_and_play("T", TEXT_LOOK, [replace(SUMMIT, copies=10)], paper=paper, backs=True)
    assert [text.count("Summit") for text in words(edition)] == [9, 0, 1, 0]


def test_every_font_is_embedded() -> None:
    content = print_and_play("T", TEXT_LOOK, [SUMMIT]).content
    assert content.count(b"/Type/FontDescriptor") == content.count(b"/FontFile") > 0


def test_low_ink_uses_under_a_third() -> None:
    def ink(low: bool) -> float:
        image = page(print_and_play("T", TEXT_LOOK, [SUMMIT], low_ink=low))
        return 255 - ImageStat.Stat(image.convert("L")).mean[0]

    assert ink(True) < ink(False) / 3


def test_a_long_text_shrinks_and_is_all_there() -> None:
    text = "Żółw gains −2 ♥ for each card. " * 15 + "End."
    edition = print_and_play("T", TEXT_LOOK, [replace(SUMMIT, text=text)])
    assert edition.warnings == ()
    assert text in words(edition)[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [("word " * 600, "does not fit"), ("\U00016fe4 \U00018b00", "U+18B00")],
)
def test_a_text_that_cannot_be_printed_names_its_card(text: str, message: str) -> None:
    design = replace(SUMMIT, text=text, copies=3, span=Span("set.yaml", 14))
    (warning,) = print_and_play("T", TEXT_LOOK, [design]).warnings
    assert str(warning).startswith('set.yaml:14:1: warning: "Summit"')
    assert message in warning.message


@pytest.mark.parametrize("size", ["poker", "bridge", "mini"])
def test_ordinary_cards_give_no_warnings(size: str) -> None:
    for look, designs in ((TEXT_LOOK, [SUMMIT]), (DISC_LOOK, EVERY_DISC[:2]), (PIP_LOOK, DECK)):
        assert print_and_play("T", look, designs, size=size).warnings == ()


def with_art(folder: Path, path: str) -> Design:
    (folder / "set").mkdir()
    for name in ("set/in.png", "out.png"):
        Image.new("RGB", (40, 90), MAGENTA).save(folder / name)
    if path == "link.png":
        symlink_or_skip(folder / "set/link.png", folder / "out.png")
    (folder / "set/broken.png").write_bytes((folder / "out.png").read_bytes()[:60])
    return replace(SUMMIT, art=path, span=Span(str(folder / "set/cards.yaml")))


def test_art_on_a_network_share_is_refused_before_it_is_looked_for(tmp_path, monkeypatch) -> None:
    design, resolved = with_art(tmp_path, "//localhost/share/art.png"), []
    monkeypatch.setattr(Path, "resolve", lambda path: resolved.append(path.name) or path)
    with pytest.raises(UnusableArt, match="relative path"):
        art_file(design)
    assert resolved == ["set"]


def test_art_is_printed(tmp_path: Path) -> None:
    edition = print_and_play("T", TEXT_LOOK, [with_art(tmp_path, "in.png")])
    left, _, right, _ = patch(page(edition), MAGENTA)
    assert edition.warnings == ()
    assert 2 < right - left < 2.5


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("../out.png", "stays in the folder"),
        ("link.png", "stays in the folder"),
        ("{folder}/out.png", "stays in the folder"),
        ("absent.png", "is not there"),
        ("broken.png", "is not a whole"),
        ("a\0b", "can be read"),
    ],
)
def test_art_that_cannot_be_used_is_left_out(tmp_path: Path, path: str, message: str) -> None:
    edition = print_and_play("T", TEXT_LOOK, [with_art(tmp_path, path.format(folder=tmp_path))])
    assert message in edition.warnings[0].message
    assert b"/Subtype /Image" not in edition.content


@pytest.mark.parametrize("limit", ["source.named_files.MOST_BYTES", "publish.card_art.MOST_PIXELS"])
def test_art_is_limited(tmp_path: Path, monkeypatch: pytest.MonkeyPatch, limit: str) -> None:
    monkeypatch.setattr(f"tabletop.{limit}", 50)
    (warning,) = print_and_play("T", TEXT_LOOK, [with_art(tmp_path, "in.png")]).warnings
    assert " than " in warning.message


@pytest.mark.parametrize(
    ("size", "bleed", "pixels"),
    [("poker", True, (825, 1125)), ("poker", False, (750, 1050)), ("mini", True, (600, 825))],
)
def test_print_shop_images_are_300_to_the_inch(
    size: str, bleed: bool, pixels: tuple[int, int]
) -> None:
    design = replace(SUMMIT, name="../Summit", copies=2)
    files = print_shop_images("T", TEXT_LOOK, [design], size=size, bleed=bleed).files
    assert list(files) == ["001-summit-x2.png", "back.png"]
    for content, ground in zip(files.values(), (RED, BACK), strict=True):
        image = Image.open(io.BytesIO(content))
        assert image.size == pixels
        assert image.getpixel((0, 0)) == image.getpixel((pixels[0] - 1, pixels[1] - 1)) == ground


def test_the_card_list_is_one_page_or_says_so() -> None:
    designs = [replace(SUMMIT, name=f"Card {number}") for number in range(400)]
    (text,) = words(card_list("T", TEXT_LOOK, designs[:100]))
    assert text.count(SUMMIT.text) == 100
    long = card_list("T", TEXT_LOOK, designs)
    assert "runs on" in long.warnings[0].message
    assert "Card 399" in words(long)[-1]


def test_a_wrong_request_is_a_usage_error() -> None:
    with pytest.raises(UsageError, match='did you mean "letter"'):
        print_and_play("T", TEXT_LOOK, [SUMMIT], paper="leter")
    with pytest.raises(UsageError, match="0 cards"):
        print_and_play("T", TEXT_LOOK, [])


def test_nothing_is_overwritten_unasked(tmp_path: Path) -> None:
    edition = Edition({"a": b"new", "b": b"new"})
    (tmp_path / "b").write_bytes(b"old")
    with pytest.raises(TabletopError, match="already exists"):
        edition.save(tmp_path)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]
    assert [path.read_bytes() for path in edition.save(tmp_path, overwrite=True)] == [b"new"] * 2


def test_art_is_cropped_from_its_middle_and_not_stretched(tmp_path):
    design, art = with_art(tmp_path, "wide.jpg"), Image.new("RGB", (900, 100), "white")
    art.paste((0, 0, 0), (425, 25, 475, 75))
    art.save(tmp_path / "set/wide.jpg", quality=100)
    edition = print_and_play("T", TEXT_LOOK, [design], cut_marks=False)
    left, top, right, bottom = patch(page(edition), (0, 0, 0))
    assert (right - left, bottom - top) == pytest.approx((0.525, 0.525), abs=0.03)
