"""Hypothesis strategies for cards made from the draft's library of named abilities."""

import json

from hypothesis import strategies as st

from tabletop.bundled_data import folder
from tabletop.source.yaml_parser import parse_yaml

LIBRARY = parse_yaml((folder("cards") / "abilities.yaml").read_text("utf-8"), "abilities").plain()
FORMS = [
    form
    for forms in LIBRARY["abilities"].values()
    for form in (forms if isinstance(forms, list) else [forms])
]
COLORS = ["black", "white", "yellow", "red", "blue"]
CHOICES = {
    "number": [2, -3, 0, 1, 5, 8, 18],
    "color": COLORS,
    "trait": ["color", "value"],
    "place": list(LIBRARY["places"]),
}


def choices(kind):
    """What can go in a blank of this kind."""
    return kind if isinstance(kind, list) else CHOICES[kind]


def filled(form):
    """One form of an ability, with anything in its blanks."""
    blanks = {blank: st.sampled_from(choices(kind)) for blank, kind in form["takes"].items()}
    return st.fixed_dictionaries(blanks)


def abilities(forms=FORMS):
    """Any named ability. Half act Before Scoring, as those get in each other's way."""
    halves = [[form for form in forms if ("when" in form) == acts] for acts in (False, True)]
    return st.one_of([st.sampled_from(half).flatmap(filled) for half in halves if half])


@st.composite
def card_sets(draw, cards=48, forms=FORMS):
    """A draft card set as plain data, with at least this many cards."""
    design = st.fixed_dictionaries(
        {
            "color": st.sampled_from(COLORS),
            "value": st.integers(-2, 9),
            "ability": st.lists(abilities(forms), min_size=1, max_size=3),
        }
    )
    designs = draw(st.lists(design, min_size=2, max_size=10))
    copies = -(-cards // len(designs))
    named = [{"name": f"Card {n}", "copies": copies, **entry} for n, entry in enumerate(designs)]
    return {"tabletop": 1, "for": "draft", "cards": named}


def write(card_set, path):
    """Write a card set where `tabletop.load` can read it, and return the path."""
    path.write_text(json.dumps(card_set, indent=1), "utf-8")
    return path
