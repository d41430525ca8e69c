"""Go Fish: ask for what they have shown, or else for what they have had most draws to find."""

from collections import Counter, defaultdict


def choose(glance):
    held = Counter(card["name"] for card in glance.hand)
    shown, fished = recall(glance, held)

    def promise(player, rank):
        return (player, rank) in shown, fished[player, rank] * (4 - held[rank]) ** 0.5, held[rank]

    if glance.moves[0].kind == "player":
        return max(glance.moves, key=lambda move: max(promise(move.value, rank) for rank in held))
    names = glance.view["names"]
    target = next(s for s, name in enumerate(names) if glance.prompt == f"Ask {name} for")
    return max(glance.moves, key=lambda move: promise(target, move.value))


def recall(glance, ranks):
    """Who is known to hold which rank, and each player's draws since they last had none of it."""
    shown, fished, asked = set(), defaultdict(int), None
    for entry in glance.log():
        for card in entry.get("cards", ()):
            (zone, owner, _), rank = card["from"], card["name"]
            if entry["event"] == "showed":
                shown.add((owner, rank))
                asked = rank
            elif entry["event"] == "moved" and zone == "pond":
                for other in ranks:
                    fished[card["to"][1], other] += 1
            elif entry["event"] == "moved":
                shown.discard((owner, rank))
                fished[owner, rank] = 0
        for player, name in enumerate(glance.view["names"]):
            if entry["text"].startswith(f"{name} had none"):
                fished[player, asked] = 0
    return shown, fished
