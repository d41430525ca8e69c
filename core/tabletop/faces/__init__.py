"""Card faces as data: a ruleset's `look`, and the picture and the words that follow from it."""

from tabletop.faces.card_content import Card, card_of, spoken
from tabletop.faces.face_layout import back, face
from tabletop.faces.look import LOOK_SCHEMA, Look, read_look
from tabletop.faces.picture import Picture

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
