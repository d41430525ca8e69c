"""The draft's "Before Scoring" choices: make the change to the rows that adds most to the lead."""

from itertools import permutations

from .draft_rows import lead

COLORS = ("black", "white", "yellow", "red", "blue")


def put(row, place, card):
    return [*row[:place], card, *row[place + 1 :]]


def changes(prompt, mine, theirs, hand):
    """What may be done: the answers to the ability's two questions, and both rows afterwards."""
    if prompt.startswith(("Swap two", "Choose a card to swap")):
        for one, other in permutations(range(len(mine)), 2):
            yield one, other, put(put(mine, one, mine[other]), other, mine[one]), theirs
        return
    if prompt.endswith("-2?"):
        for place, card in enumerate(theirs):
            yield place, None, mine, put(theirs, place, card._replace(value=card.value - 2))
        return
    for place, card in enumerate(mine):
        rest = mine[:place] + mine[place + 1 :]
        if prompt.startswith("Swap"):
            for slot, other in enumerate(theirs):
                yield place, slot, put(mine, place, other), put(theirs, slot, card)
        elif prompt.startswith(("Replace", "Put")):
            for slot, other in enumerate(hand):
                yield place, slot, put(mine, place, other), theirs
        elif prompt.startswith("Move"):
            for slot in range(len(mine)):
                yield place, slot + 1, [*rest[:slot], card, *rest[slot:]], theirs
        elif "color" in prompt:
            for color in COLORS:
                yield place, color, put(mine, place, card._replace(color=color)), theirs
        elif prompt.startswith("Discard"):
            yield place, None, rest, theirs
        else:
            yield place, None, put(mine, place, card._replace(value=card.value + 3)), theirs


def before_scoring(glance, mine, theirs, hand):
    prompt = glance.prompt
    plans = [
        (lead(*rows, 0), one, other) for one, other, *rows in changes(prompt, mine, theirs, hand)
    ]
    answers = {m.target[2] if m.kind == "card" else m.value: m for m in glance.moves}
    named = [place for place, card in enumerate(mine) if f" {card.name} " in prompt]
    if prompt.startswith("Put"):
        askers = [p for p, card in enumerate(mine) if card.name in ("Understudy", "Mimic")]
        named = [p for p in range(len(mine)) if p - 1 in askers or p + 1 in askers]
    elif prompt.startswith("Choose"):
        named = [place for place in range(len(mine)) if place not in answers]
    if named:  # the second question
        worth = [(gain, other) for gain, one, other in plans if one in named and other in answers]
    else:
        worth = [(gain, one) for gain, one, _ in plans if one in answers or "two" in prompt]
    best, answer = max(worth, key=lambda pair: pair[0], default=(0, None))
    decline = next((move for move in glance.moves if move.kind == "pass"), None)
    if decline and best - prompt.startswith("Replace") <= lead(mine, theirs, 0):
        return decline  # replacing costs the point for a card in hand
    return answers.get(answer, glance.moves[0])
