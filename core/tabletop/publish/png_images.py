"""Cards as PNGs, drawn from the same PDF pages as print so that the two cannot differ."""

from __future__ import annotations

import io
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import TYPE_CHECKING

from tabletop.card_design import Design
from tabletop.errors import Problem
from tabletop.extras import require
from tabletop.faces import Look, card_of
from tabletop.faces.card_content import style_of, written
from tabletop.faces.card_sizes import INCH
from tabletop.publish.card_pages import CardPages, in_print
from tabletop.publish.output_files import Edition, slug
from tabletop.publish.sizes import BLEED, cut_of
from tabletop.publish.typesetter import Typesetter, typesetter

if TYPE_CHECKING:
    from PIL.Image import Image

DPI = 300


def print_shop_images(
    title: str,
    look: Look,
    designs: Sequence[Design],
    *,
    size: str | None = None,
    bleed: bool = True,
    low_ink: bool = False,
) -> Edition:
    """Make a 300 dpi PNG of each design, and `back.png`: 825 by 1125 pixels for poker with bleed.

    A face is named by its place in the set, its name and its copies, as in `001-name-x2.png`.
    """
    designs = in_print(designs)
    backs = backs_of(look, designs)
    sides = [*((design, False) for design in designs), *((one, True) for one in backs.values())]
    images, warnings = rendered(title, look, sides, size, None, BLEED * bleed, low_ink)
    names = [
        f"{number:03}-{slug(design.name, 'card')}-x{design.copies}.png"
        for number, design in enumerate(designs, 1)
    ]
    names += (f"{name}.png" for name in backs)
    return Edition(dict(zip(names, map(png, images), strict=True)), warnings)


def deck_of(look: Look, design: Design) -> object:
    """What the cards of one deck share: their back, size and outline."""
    style = style_of(look, card_of(design))
    return style.back, style.size, style.outline


def backs_of(look: Look, designs: Sequence[Design]) -> dict[str, Design]:
    """A card of each deck, by the name for its back."""
    firsts = list({deck_of(look, design): design for design in reversed(designs)}.values())
    if len(firsts) == 1 or look.styling is None:
        return {"back": firsts[0]}
    firsts.sort(key=designs.index)
    kinds = (slug(written(one.traits.get(look.styling.split_by)), "other") for one in firsts)
    return {
        f"back-{n}-{kind}": one for n, (kind, one) in enumerate(zip(kinds, firsts, strict=True), 1)
    }


def rendered(
    title: str,
    look: Look,
    sides: Sequence[tuple[Design, bool]],
    size: str | None = None,
    pixels: int | None = None,
    bleed: float = 0,
    low_ink: bool = False,
) -> tuple[Iterator[Image], tuple[Problem, ...]]:
    """Draw each design, or if it is turned its back, `pixels` wide or else at 300 dpi.

    Images are made one at a time.
    """
    with typesetter(look) as setter:
        content, warnings = one_to_a_page(setter, title, sides, size, bleed, low_ink)
    return images_of(content, pixels), warnings


def one_to_a_page(
    setter: Typesetter,
    title: str,
    sides: Sequence[tuple[Design, bool]],
    size: str | None = None,
    bleed: float = 0,
    low_ink: bool = False,
) -> tuple[bytes, tuple[Problem, ...]]:
    pages = CardPages(setter, (design for design, turned in sides if not turned), low_ink=low_ink)
    for design, turned in sides:
        (width, height), _ = cut_of(setter.look, design, size)
        pages.add_page((width + 2 * bleed, height + 2 * bleed))
        # A disc's ground fills its square too: whoever cuts it out may miss by a little.
        pages.card(design, (bleed, bleed, width, height), bleed, turned=turned, square=True)
    return pages.finish(written(title))


def images_of(content: bytes, pixels: int | None) -> Iterator[Image]:
    with closing(require("pypdfium2", "print").PdfDocument(content)) as document:
        for page in document:
            with closing(page):
                # The renderer rounds sizes up, so a hair too much would add a pixel.
                wanted = pixels or round(page.get_width() * DPI / INCH)
                yield page.render(scale=(wanted - 0.001) / page.get_width()).to_pil()


def png(image: Image) -> bytes:
    """The image as a PNG file."""
    file = io.BytesIO()
    image.save(file, "PNG", dpi=(DPI, DPI), compress_level=1)
    return file.getvalue()


def thumbnails(look: Look, designs: Sequence[Design], pixels: int) -> dict[str, bytes]:
    """A small JPEG of each design, by its name."""
    images, _ = rendered("", look, [(design, False) for design in designs], pixels=pixels)
    return {design.name: jpeg(image) for design, image in zip(designs, images, strict=True)}


def jpeg(image: Image) -> bytes:
    image.convert("RGB").save(file := io.BytesIO(), "JPEG", quality=85, subsampling=0)
    return file.getvalue()
