"""Beacons, by one convention: a signal means "build with the newest card that it can mean".

Signals go to the next player. One that can mean no card that fits is a warning to keep the cards.
With nothing to build or say, discard a card that is known to be spent, or the oldest unmarked one.
"""

import re
from collections import Counter

COLORS, COPIES = ("red", "yellow", "green", "blue"), {1: 3, 2: 2, 3: 2, 4: 2, 5: 1}
MARKS = {"Colour": ("told_color", "color"), "Height": ("told_height", "height")}


def face(card):
    return card["color"], int(card["height"])


def choose(glance):
    built = Counter(card["color"] for card in glance.cards("towers"))
    gone = Counter(map(face, glance.cards("towers") + glance.cards("discards")))
    theirs, signals = glance.cards("hand", glance.next), glance.variables["signals"]
    seen = gone + Counter(face(card) for card in glance.cards("hand") if "name" in card)

    def fits(one):
        return one[1] == built[one[0]] + 1

    def may_be(card, known, **news):
        marks = card.get("marks", {}) | news
        colors = [marks["told_color"]] if "told_color" in marks else COLORS
        heights = [int(marks["told_height"])] if "told_height" in marks else COPIES
        return [(c, h) for c in colors for h in heights if known[c, h] < COPIES[h]]

    def meant(hand, signal):
        """The slot that a signal asks to be built, by what everyone knows."""
        kind, value = signal.split()
        mark, trait = MARKS[kind]
        for slot, card in reversed(list(enumerate(hand))):
            touched = value in (card.get(trait), card.get("marks", {}).get(mark))
            if touched and any(map(fits, may_be(card, gone, **{mark: value}))):
                return slot
        return None

    def best_signal():
        about = [(f"{kind} {c[trait]}", c) for kind, (_, trait) in MARKS.items() for c in theirs]
        asks = {s: theirs[slot] for s, _ in about if (slot := meant(theirs, s)) is not None}
        if good := [signal for signal, card in asks.items() if fits(face(card))]:
            return min(good, key=lambda signal: face(asks[signal])[1])
        oldest = next((card for card in theirs if "marks" not in card), None)
        if oldest and face(oldest)[1] > built[oldest["color"]]:
            precious = gone[face(oldest)] == COPIES[face(oldest)[1]] - 1
            warnings = [signal for signal, card in about if card is oldest and signal not in asks]
            if precious and warnings:
                return warnings[-1]
        harmless = [signal for signal, _ in about if signal not in asks]
        return (harmless or [*asks])[-1] if signals == 8 or choosing else None

    if choosing := glance.moves[0].kind == "word":
        return glance.offer(best_signal() or "")
    builds, mine = glance.offers("Build"), [may_be(card, seen) for card in glance.hand]
    said = " | ".join(entry["text"] for entry in glance.log() if entry["event"] == "chose")
    if signal := re.search(r"to you \|[^|]*\|[^|]* marked the (?:(\w+) cards|[^|]* (\d))$", said):
        slot = meant(glance.hand, f"Colour {signal[1]}" if signal[1] else f"Height {signal[2]}")
        if slot is not None and any(map(fits, mine[slot])):
            return builds[slot]
    odds = [sum(map(fits, faces)) / len(faces) for faces in mine]
    if max(odds) == 1:
        return builds[odds.index(1)]
    if signals and theirs and best_signal():
        return next(move for move in glance.offers("Signal") if move.value == glance.next)
    if signals == 8 or (not glance.cards("deck") and glance.variables["slips"] < 2):
        return builds[odds.index(max(odds))]
    spent = [all(height <= built[color] for color, height in faces) for faces in mine]
    return min(
        glance.offers("Discard"), key=lambda m: (not spent[m.target[2]], "marks" in glance.card(m))
    )
