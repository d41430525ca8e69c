"""Card faces as data: a ruleset's `look`, and the picture and the words that follow from it."""

from tabletop.faces.look import LOOK_SCHEMA, Look, read_look
from tabletop.faces.parts import Card, card_of, spoken
from tabletop.faces.pictures import back, face
from tabletop.faces.sketch import Picture

__all__ = [
    "LOOK_SCHEMA",
    "Card",
    "Look",
    "Picture",
    "back",
    "card_of",
    "face",
    "read_look",
    "spoken",
]
