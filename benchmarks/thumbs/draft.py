"""Draft, for two: take what suits your row, offer what suits yours better, and peek when unsure."""

from itertools import permutations

from .draft_endings import before_scoring
from .draft_rows import Card, lead

# What a "Before Scoring" card usually brings.
ACTS = {
    "Peddler": 7,
    "Tutor": 3,
    "Mimic": 3,
    "Usher": 3,
    "Porter": 3,
    "Understudy": 3,
    "Heckler": 2,
    "Dyer": 2,
    "Gardener": 0.5,
}


def read(card, concealed=None):
    concealed = card.get("marks", {}).get("concealed", False) if concealed is None else concealed
    return (
        Card(card["name"], card["color"], card["value"], concealed)
        if "name" in card
        else Card(concealed=1)
    )


def choose(glance):
    mine, theirs = (list(map(read, glance.cards("play_area", s))) for s in (glance.me, glance.next))
    if glance.view["phase"] != "Offers":
        if glance.prompt.startswith(("Resolve", "Use the ability")):
            return max(glance.moves, key=lambda move: ACTS.get(move.value, 0))
        return before_scoring(glance, mine, theirs, list(map(read, glance.hand)))
    offer = list(map(read, glance.cards("offer")))

    def edge(one, other):
        """How we stand if we get one card, and they the other."""
        return (
            lead([*mine, one], [*theirs, other]) + ACTS.get(one.name, 0) - ACTS.get(other.name, 0)
        )

    def gain(up, down):
        """They are likelier to take the face-up card, the more it does for them."""
        unseen = Card(concealed=1)
        taken = 1 / (1 + 1.5 ** (edge(unseen, up) - edge(up, unseen)))
        return taken * edge(down, up) + (1 - taken) * edge(up, down)

    if glance.prompt == "Offer a card face up":
        pairs = [(read(up), read(down, True)) for up, down in permutations(glance.hand, 2)]
        return glance.valued(max(pairs, key=lambda pair: gain(*pair))[0].name)
    if glance.prompt == "Offer a card face down":
        return max(glance.moves, key=lambda move: gain(offer[0], read(glance.card(move), True)))
    if glance.prompt == "Discard a card":
        return min(glance.moves, key=lambda move: edge(read(glance.card(move)), Card()))
    margin = edge(*offer) - edge(*offer[::-1])
    if peek := glance.offer("Discard a card to peek"):
        return peek if abs(margin) < 2 else glance.offer("No")
    return glance.moves[margin < 0]
