"""Far Trails: begin routes that will pay, climb in small steps, and leave them nothing useful."""


def choose(glance):
    turns = (len(glance.cards("deck")) + 1) // 2

    def route(card, owner=glance.me):
        return [laid["value"] for laid in glance.cards(f"route[{card['trail']}]", owner)]

    def fits(card, owner=glance.me):
        return card["value"] >= max(route(card, owner), default=0)

    def held(card):
        return [own["value"] for own in glance.hand if own["trail"] == card["trail"] and fits(own)]

    def prospect(card, low, high):
        """The points between two values that we hold, or may yet draw in time."""
        camp = [left["value"] for left in glance.cards(f"camp[{card['trail']}]")]
        gone, luck = route(card, glance.next) + camp, min(turns / 45, 0.4)
        return sum(v * (1 if v in held(card) else luck * (v not in gone)) for v in range(low, high))

    def travel(card):
        laid, value = route(card), card["value"]
        stake, ahead = 1 + laid.count(0), prospect(card, max(value, 2), 11)
        if value == 0:
            return (ahead - 16) / 3 if turns > 6 else -99
        if not laid and ahead < 13:
            return -99
        skipped = prospect(card, max([1, *laid]) + 1, value)
        waiting = sum(fits(own) and bool(route(own)) for own in glance.hand)
        if waiting >= turns:  # no time is left to wait for better cards
            return stake * (value - skipped / 2) - 10 * (not laid)
        return 2 - stake * skipped - (not laid)

    def leave(card):
        theirs = route(card, glance.next)
        gift = fits(card, glance.next) * (1 + theirs.count(0)) * (0.6 if theirs else 0.2)
        loss = fits(card) * (1 + route(card).count(0)) * (1 if route(card) else 0.6 * (turns > 3))
        return -1 - (gift + loss) * (card["value"] or 4)

    def take(card):
        stake = 1 + route(card).count(0)
        return fits(card) * card["value"] * (stake if route(card) else 0.6 * (turns > 6))

    if draw := glance.offer("Draw"):
        best = max(glance.offers("Take"), key=lambda move: take(glance.card(move)))
        return best if take(glance.card(best)) >= 4 else draw
    return max(
        glance.moves,
        key=lambda m: (leave if m.label.startswith("Leave") else travel)(glance.card(m)),
    )
