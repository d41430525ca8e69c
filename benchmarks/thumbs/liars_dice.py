"""Liar's Dice: expect a third of the unseen dice, half believe the bidder, and play the odds."""

from math import comb


def choose(glance):
    own = [die["marks"]["pips"] for die in glance.cards("cup", glance.me)]
    unseen = len(glance.cards("cup")) - len(own)
    bid, named = glance.variables["bid"], glance.variables["face"]

    def odds(many, face):
        """That a bid is true. Players tend to name a face that they hold."""
        needed = many - sum(pips in (face, 6) for pips in own)
        each = (1 / 6 if face == 6 else 1 / 3) + (0.15 if face == named else 0)
        hits = range(max(needed, 0), unseen + 1)
        return sum(comb(unseen, n) * each**n * (1 - each) ** (unseen - n) for n in hits)

    def appeal(many, face):
        """Any bid that is nearly safe will do, and a higher one leaves them less room."""
        return min(odds(many, face), 0.8), many, face

    if glance.offer("Face"):
        many = int(glance.prompt.split()[0])
        return max(glance.moves, key=lambda move: appeal(many, move.value))
    bids = [(move.value, face) for move in glance.offers("Bid") for face in range(1, 7)]
    best = max((one for one in bids if one > (bid, named)), key=lambda one: appeal(*one))
    if bid and 1 - odds(bid, named) > odds(*best):
        return glance.offer("Liar")
    return glance.valued(best[0])
