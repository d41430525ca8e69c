"""An SVG from a stranger, rewritten with nothing in it but drawing."""

from __future__ import annotations

import re
from functools import cache
from xml.etree import ElementTree

MOST_BYTES, MOST_ELEMENTS, DEEPEST = 2_000_000, 20_000, 60
_SVG = "http://www.w3.org/2000/svg"
_DRAWING = frozenset(
    "svg g defs symbol use path rect circle ellipse line polyline polygon text tspan style "  # noqa: SIM905
    "linearGradient radialGradient stop clipPath mask".split()
)
_WITHOUT_INK = frozenset(("title", "desc", "metadata"))
_REFERENCE = re.compile(r"""url\(\s*['"]?#([^)'"\s]+)""", re.IGNORECASE)
_REACHES_OUT = re.compile(r"""url\s*\((?!\s*['"]?#)|[@\\]|image-set|src\s*\(""", re.IGNORECASE)


class BadSvg(ValueError):
    """The message ends a sentence that starts with the file's name."""


def cleaned(content: bytes) -> tuple[bytes, list[str]]:
    """The drawing, and the kinds of element that were left out of it."""
    if len(content) > MOST_BYTES or content.count(b"<") > 2 * MOST_ELEMENTS:
        raise BadSvg(
            f"is beyond the limit of {MOST_BYTES // 10**6} MB and {MOST_ELEMENTS:,} shapes"
        )
    if b"<!ENTITY" in content or b"\0" in content:
        raise BadSvg("declares entities or is not UTF-8; save it as a plain SVG")
    try:
        root = ElementTree.fromstring(content)
    except (ElementTree.ParseError, ValueError, LookupError):
        raise BadSvg("is not a whole SVG picture") from None
    if root.tag not in ("svg", f"{{{_SVG}}}svg"):
        raise BadSvg("is not an SVG picture")
    dropped: set[str] = set()
    _clean(root, dropped, 0)
    _check_size(root)
    root.set("xmlns", _SVG)
    return ElementTree.tostring(root, "unicode").encode(), sorted(dropped)


def _clean(element: ElementTree.Element, dropped: set[str], depth: int) -> None:
    if depth > DEEPEST:
        raise BadSvg(f"is nested more than {DEEPEST} deep")
    element.tag = element.tag.rpartition("}")[2]
    given, element.attrib = element.attrib, {}
    for key, value in given.items():
        name = "href" if key.endswith("}href") else key
        is_safe = value.startswith("#") if name == "href" else not _REACHES_OUT.search(value)
        if is_safe and not name.lower().startswith(("on", "{")):
            element.set(name, value)
    kept = []
    for child in element if element.tag != "style" else ():
        space, _, tag = child.tag.rpartition("}")
        if space not in ("", f"{{{_SVG}") or tag in _WITHOUT_INK:
            continue
        # A style sheet may colour things, but not refer to them: that would hide from the count.
        if tag in _DRAWING and not (
            tag == "style" and re.search(r"[@\\]|url|image-set|src", child.text or "", re.I)
        ):
            _clean(child, dropped, depth + 1)
            kept.append(child)
        else:
            dropped.add(tag)
    element[:] = kept


def _check_size(root: ElementTree.Element) -> None:
    """Count the shapes as they are drawn, since each `use` can double them."""
    by_id = {element.get("id"): element for element in reversed(list(root.iter()))}

    @cache
    def size(element: ElementTree.Element, depth: int) -> int:
        if depth > DEEPEST:
            raise BadSvg(f"refers to itself, or is nested more than {DEEPEST} deep")
        names = [
            *_REFERENCE.findall(" ".join(element.attrib.values())),
            element.get("href", "")[1:],
        ]
        inner = (*element, *(by_id[name] for name in names if name in by_id))
        if (count := 1 + sum(size(one, depth + 1) for one in inner)) > 5 * MOST_ELEMENTS:
            raise BadSvg(f"draws more than {5 * MOST_ELEMENTS:,} shapes")
        return count

    size(root, 0)
