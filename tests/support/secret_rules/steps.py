"""Steps that work on secrets. A writer takes an `Author` and returns a list of steps.

A writer that holds a secret under a name puts a decision before its use, since a world is only
imagined at a decision, and then makes the score depend on it.
"""

VERBS = {}
HOLDERS = {}  # ways to hold a secret that are not one verb's


def writes(table, *words):
    def register(writer):
        for word in words:
            table[word] = lambda author, word=word: writer(author, word)
        return writer

    return register


def scored(number):
    """A step that mixes a number into the score, out of everyone's sight."""
    return {"set": {"tally": f"(tally * 7 + {number}) % 101"}}


def guess(a, number):
    """A decision whose best answer is a secret, so that a bot that knew it would give it away."""
    name, prize = a.new_name(), a.pick("points", "unseen_points")
    if number == "secret":  # the guesser may be its owner, who would only be asked what they know
        number = "sum(all_players.secret)"
    judged = {"add": {prize: 1}, "if": f"{name} == ({number}) % 2"}
    step = {"choose": 1, "from": "0-1", "as": name, "do": [judged]}
    return step | a.pick({}, {"by": "next_player"})


def held(a, number):
    """A decision, during which whatever this number reads is held."""
    return [guess(a, number), scored(number)]


def worth(cards):
    """A number that depends on which cards these are, and on where they lie. None is allowed."""
    return f"sum(c.value + 3 * position(c) for c in [{cards}])"


def episode(a, word):
    """Steps about this word, which now and then a secret decides whether, or by whom, are done."""
    steps = (VERBS | HOLDERS)[word](a)
    keys = a.pick({}, {}, {}, {"by": "next_player"}, {"if": a.truth()}, {"by": a.player()})
    return [{"do": steps} | keys] if keys else steps


def _placing(a):
    keys = {"face": a.pick("down", "down", "up", "same"), "at": a.pick("bottom", "1 + <small>")}
    return {"to": a.place()} | a.some(keys)


def _quiet(a):
    """A step with no decision in it."""
    return a.pick(
        scored(a.number()),
        scored(a.number()),
        {"move": a.pick("top(<zone>)"), "to": a.pick("pile", "row")},
        {"set": {"secret": a.small()}},
    )


# Moving cards


@writes(VERBS, "shuffle", "cut")
def _mix(a, verb):
    zone, name = a.zone(), a.new_name()
    marked = [{"let": {name: f"top({zone})"}}, a.pick({"peek": name}, {"show": name})]
    return [*marked[: a.pick(1, 2)], {verb: zone}, *held(a, worth(name))]


@writes(VERBS, "draw")
def _draw(a, verb):
    name = a.new_name()
    step = {"draw": a.pick(1, 2, "<small>"), "from": a.zone(), "as": name} | _placing(a)
    step |= a.some({"pick": a.pick("bottom", "random"), "where": a.fits()})
    return [step, *held(a, worth(name))]


@writes(VERBS, "draw_up_to")
def _draw_up_to(a, verb):
    name = a.new_name()
    step = {verb: a.pick(3, "1 + <small>"), "from": a.zone(), "to": a.place(), "as": name}
    return [step, *held(a, worth(name))]


@writes(VERBS, "search")
def _search(a, verb):
    name = a.new_name()
    step = {verb: a.zone(), "to": a.place(), "as": name} | a.some({"where": a.fits()})
    return [step, *held(a, worth(name))]


@writes(VERBS, "deal")
def _deal(a, verb):
    return [{"deal": a.pick(1, "all", "<small>"), "from": "deck"} | _placing(a)]


@writes(VERBS, "move")
def _move(a, verb):
    return [{"move": a.subject()} | _placing(a)]


@writes(VERBS, "pass_on")
def _pass_on(a, verb):
    cards = a.pick("<own>", "top(<own>)", "highest(<own>.value)", "c for c in <own> if c.value > 2")
    return [{"pass_on": cards, "to": a.player()}]


@writes(VERBS, "swap")
def _swap(a, verb):
    return [{"swap": a.pick("top(<zone>)", "<card>"), "with": a.pick("bottom(<zone>)", "<card>")}]


@writes(VERBS, "sort")
def _sort(a, verb):
    zone = a.zone()
    step = {"sort": zone, a.pick("lowest_first", "highest_first"): "card.value"}
    return [{"show": f"top({zone})"}, step][a.pick(0, 1) :]


# Who sees what


@writes(VERBS, "reveal", "peek")
def _look(a, verb):
    return [{verb: a.subject()}, _quiet(a)]


@writes(VERBS, "conceal")
def _conceal(a, verb):
    zone = a.zone()
    return [{"reveal": zone}, {"conceal": a.pick(zone, f"top({zone})", "<sifted>")}, _quiet(a)]


@writes(VERBS, "show")
def _show(a, verb):
    return [{"show": a.subject()} | a.pick({}, {"to": a.player()}, {"seconds": 2})]


@writes(VERBS, "tell")
def _tell(a, verb):
    """The log leaves out what a `tell` tells, so a `say` repeats it. No step changes a suit."""
    cards = a.pick("<zone>", "<zone>", "[top(<zone>)]")
    said = {"say": "{you}: {position(card)} is {order(card.suit)}"}
    return [{"tell": cards, "whether": "card.suit == red"}, {"for_each": cards, "do": [said]}]


@writes(VERBS, "say", "recap")
def _say(a, verb):
    name = a.new_name()
    return [{"let": {name: a.pick("<card>", "<small>", "<player>")}}, {verb: f"It is {{{name}}}"}]


# Values


@writes(VERBS, "set", "add", "subtract")
def _change(a, verb):
    name = a.pick("unranged", "unshown", "next_player.unranged", "<card>.mark", "<zone>.mark")
    return [{verb: {name: a.small()}}]


@writes(VERBS, "let")
def _let(a, verb):
    name = a.new_name()
    value, use = a.pick(
        ("<cards>", worth(name)),
        ("<sifted>", f"count({name})"),
        ("<zone>.value", f"first({name})"),
        ("<card>", f"{name}.value + position({name})"),
        ("<card>.suit", f"order({name})"),
        ("<card>.value", f"60 // {name}"),  # no card is worth 0
        ("<truth>", f"(1 if {name} else 0)"),
        ("<secret_player>", f"{name}.seat"),
    )
    return [{"let": {name: a.pick(value)}}, *a.pick([], [_quiet(a)]), *held(a, use)]


@writes(VERBS, "roll")
def _roll(a, verb):
    name = a.pick("secret", "secret", "unshown", a.new_name())
    among = a.pick("0-2", "numbers(0, <small>)", "c.value % 3 for c in <zone> + hand")
    return [{"roll": among, "as": name}, *held(a, name)]


# Turns


def _round(a):
    return {"take_turns": "clockwise", "rounds": 1, "do": [guess(a, a.number())]}


@writes(VERBS, "give_turn", "skip")
def _change_turn(a, verb):
    step = {verb: a.player()}
    within = {"take_turns": "clockwise", "until": "turn > 2", "do": [step, *held(a, "seat")]}
    return a.pick([step, _round(a)], [within])


@writes(VERBS, "eliminate", "restore")
def _bench(a, verb):
    back = [{"restore": a.player()}] if verb == "restore" else []
    return [{"eliminate": a.player()}, *back, _round(a), {"restore": "all_players"}]


@writes(VERBS, "reverse")
def _reverse(a, verb):
    turn = [{"reverse": None, "if": a.truth()}, *held(a, "next_player.seat")]
    return [{"take_turns": "clockwise", "until": "turn > 2", "do": turn}]


@writes(VERBS, "take_turns")
def _take_turns(a, verb):
    limit = a.pick({"rounds": 1}, {"until": f"turn > 1 + {a.small()}"})
    step = {"take_turns": a.pick("clockwise", "counterclockwise"), "do": held(a, a.number())}
    return [step | limit | a.some({"starting_with": a.player()})]


# Order


@writes(VERBS, "do")
@writes(HOLDERS, "if")
def _branch(a, word):
    """The two branches ask the same question, so nobody can tell which was taken."""
    first, second = (
        {"either": [{"option": "High", "do": [scored(n)]}, {"option": "Low"}]} for n in (1, 2)
    )
    first["either"][0]["do"].append({"add": {"points": 1}})
    second["either"][1]["do"] = [{"add": {"points": 1}}]
    bodies = a.pick(([first], [second]), ([first], [second]), ([_quiet(a)], [_quiet(a)]))
    return [{"if": a.truth(), "do": bodies[0], "else": bodies[1]}]


@writes(VERBS, "repeat")
def _repeat(a, verb):
    body = held(a, "round")
    return [
        a.pick(
            {"repeat": f"1 + {a.small()}", "do": body},
            {"repeat": a.small(), "do": [_quiet(a)]},
            {"repeat": body, "until": f"round > 1 or {a.truth()}"},
            {"repeat": body, "while": f"round <= {a.small()}"},
        )
    ]


@writes(VERBS, "for_each")
def _for_each(a, verb):
    name = a.new_name()
    items, use = a.pick(
        ("<zone>", f"{name}.value"),
        ("<sifted>", worth(name)),
        ("<zone>.value", f"60 // {name}"),
        ("numbers(0, <small>)", name),
        ("p for p in players if sum(p.<own>.value) > 2", f"{name}.seat"),
    )
    order = a.some({a.pick("lowest_first", "highest_first"): f"({use}) % 3"})
    return [{"for_each": a.pick(items), "as": name, "do": held(a, use)} | order]


@writes(VERBS, "phase", "end")
def _phase(a, verb):
    name = f"Part {a.new_name()}"
    stop = {"end": a.pick(name, name, "game") if verb == "end" else name, "if": a.truth()}
    return [{"phase": name, "do": [guess(a, a.number()), stop, scored(1)]}]


# Deciding


def _choice_of_one(a, cards):
    step = {"choose": 1, "from": cards} | a.pick({}, _placing(a), {"to": a.pick("pile", "row")})
    return step | a.pick({}, {}, {"where": a.fits()}, {"prefer": a.fits()}, {"optional": True})


@writes(VERBS, "choose")
def _choose(a, verb):
    name = a.new_name()
    several = {"choose": a.pick(2, "0-2", "any", "1 + <small>"), "from": a.own()} | _placing(a)
    upto = "numbers(0, sum(players.<own>.value) % 3)"
    step, use = a.pick(
        (_choice_of_one(a, a.own()) | {"as": name}, worth(name)),
        (_choice_of_one(a, a.cards()) | {"as": name}, worth(name)),
        (several | {"as": name}, worth(name)),
        ({"choose": 1, "from": a.pick("0-2", upto), "as": "secret"}, "secret"),
        ({"choose": 1, "from": a.pick("<own>.value"), "as": name}, name),
    )
    return a.pick([step, *held(a, use)], [step | {"do": held(a, use)}])


def _options(a):
    option = {"option": "Go", "do": held(a, a.number())}
    # Not on the deck: what is offered cannot hang on the order of cards that are still shuffled.
    test = a.pick("top(<own>.value) > 2", "top(next_player.<own>.value) > 2")
    option |= a.some({"if": test, "limit": "1 per game"})
    other = _choice_of_one(a, a.own()) | {"do": held(a, worth("card"))}
    other.pop("optional", None)
    return {"either": [option, a.pick({"option": "Stay"}, other)]}


@writes(VERBS, "either", "option")
def _either(a, verb):
    return [_options(a)]


@writes(VERBS, "may")
def _may(a, verb):
    step = {"may": "Do it", "do": [_quiet(a), *held(a, a.number())]}
    return [step | a.some({"if": a.truth(), "limit": "1 per game"})]


@writes(VERBS, "together")
def _together(a, verb):
    name = a.new_name()
    card = _choice_of_one(a, a.own()) | {"do": held(a, worth("card"))}
    cards = {"choose": "1-2", "from": a.own(), "to": a.place(), "as": name}
    number = {"choose": 1, "from": "0-2", "as": a.pick("secret", name)}
    steps = a.pick(
        [card], [cards, *held(a, worth(name))], [number, *held(a, number["as"])], [_options(a)]
    )
    return [{"together": steps}]


@writes(VERBS, "race")
def _race(a, verb):
    step = {"race": a.pick("players.<own>", "first_player.<own>"), "right_if": a.fits()}
    return [step | {"right": held(a, "count(finders)"), "wrong": held(a, "card.value")}]


# Abilities


@writes(VERBS, "resolve")
def _resolve(a, verb):
    a.moments.add("dawn")
    step = {"resolve": "dawn", "from": a.pick("<own>", "<cards>"), "order": a.pick("any", "listed")}
    return [step | a.some({"about": a.card(), "by": "everyone"})]


@writes(VERBS, "resolve_waiting", "stop_waiting")
def _waiting(a, verb):
    a.moments.add("dawn")
    own = a.own()
    put_off = {"resolve": "dawn", "from": a.pick(own, "<cards>"), "waits": True}
    put_off |= a.some({"order": "any", "by": "everyone"})
    stopped = [{"stop_waiting": "dawn", "from": a.subject()}] * (verb == "stop_waiting")
    return [
        {"reveal": f"top({own})"} if a.chance(0.3) else _quiet(a),
        put_off,
        *stopped,
        *held(a, a.number()),
        {"resolve_waiting": "dawn", "from": a.pick(own, "anywhere", "<sifted>")},
    ]


@writes(HOLDERS, "blanks", "copies_ability", "ability")
def _override(a, key):
    """Abilities change in a row where some cards are seen, and are then read and resolved."""
    a.moments.add("dawn")
    if key == "ability":
        given = a.pick("none", "<card>.ability")
        change = {"set": {a.pick("top(row)", "top(<zone>)") + ".ability": given}}
    else:
        cards = a.pick("adjacent(this)", "c for c in row if c.value > 2", "next_player.<own>")
        a.overrides += [{"text": "Overrides.", key: cards}]
        a.overrides += [{"text": "Scores.", "bonus": "this.value"}] * a.pick(0, 1)
        change = _quiet(a)
    read = a.pick("sum(row.bonus)", "count(c for c in row if c.ability)")
    return [
        {"choose": 1, "from": a.own(), "to": "row", "face": "up"},
        {"draw": 2, "from": "deck", "to": "row", "face": a.pick("up", "down")},
        change,
        {"choose": 1, "from": "row", "where": a.pick("card.ability", "card.bonus > 0")},
        {"resolve": "dawn", "from": "row"} | a.some({"order": "any"}),
        *held(a, read),
    ]


@writes(VERBS, "copy")
def _copy(a, verb):
    """A `copy` belongs in an ability, and needs a face-up card, so this sets the scene."""
    a.moments.add("dusk")
    return [{"move": "top(deck)", "to": "table"}, {"resolve": "dusk", "from": a.own()}]


def abilities(a):
    """The abilities that cards can have."""
    bodies = [[scored(f"this.value + {worth('that')}")], held(a, "this.value")]
    bodies += [[{"copy": "table"}]] if "dusk" in a.moments else []
    return [[_ability(a, moment, do) for moment in sorted(a.moments)] for do in bodies]


def _ability(a, moment, steps):
    if moment != "cast":
        return {"text": "Acts.", "when": moment, "do": steps}
    among = a.pick("<own>", "next_player.<own>", "c for c in <own> if c.value > 2", "table")
    return {"text": "Aims.", "when": moment, "target": among, "do": [scored("target.value")]}


# Other ways to hold a secret


@writes(HOLDERS, "by")
def _by(a, word):
    who = a.pick("<secret_player>", "p for p in players if sum(p.<own>.value) > 2")
    asked = guess(a, "seat") | {"by": "first_player"}
    return [{"by": who, "do": [*a.pick([], [asked]), scored("seat"), _quiet(a)]}]


@writes(HOLDERS, "counts")
def _counts(a, word):
    """A secret count, with a decision while it is being counted out."""
    count = f"1 + {a.small()}"
    a.triggers.append({"enters": "pile", "do": held(a, "card.value")})
    return [{a.pick("draw", "choose"): count, "from": a.zone(), "to": "pile"}]


@writes(HOLDERS, "such_that")
def _such_that(a, word):
    test = a.pick("sum(chosen.value) % 2 == 0", "sum(chosen.value) > sum(next_player.<own>.value)")
    step = {"choose": a.pick(2, "1-2"), "from": a.own(), "such_that": test}
    return [step | a.some({"to": a.place()}) | {"do": held(a, worth("chosen"))}]


@writes(HOLDERS, "card variable")
def _card_variable(a, word):
    name = a.pick("kept", "secret_card", "unshown_card")
    step = a.pick({"set": {name: a.card()}}, _choice_of_one(a, a.own()) | {"as": name})
    return [step, *a.pick([], [{"shuffle": a.zone()}], [_quiet(a)]), *held(a, worth(name))]


@writes(HOLDERS, "played_by")
def _played_by(a, word):
    name = a.pick("secret_card", a.new_name())
    chooser = a.new_name()
    card = f"{chooser}.{name}" if name == "secret_card" else name
    use = [{"let": {chooser: "you"}}, *held(a, f"{card}.played_by.seat")]
    chosen = {"choose": 1, "from": a.own(), "to": a.pick("table", "pile"), "as": name, "do": use}
    moved = {"move": a.pick("top(<own>)"), "to": "pile", "by": a.pick("everyone", "<player>")}
    mixed = a.pick([], [{"cut": "pile"}], [{"sort": "pile", "lowest_first": "card.value"}])
    return a.pick([chosen], [moved, *mixed, *held(a, "count(c.played_by == you for c in pile)")])


@writes(HOLDERS, "old")
def _old(a, word):
    name, target = a.pick(("unranged",) * 2, ("mark", "<card>.mark"), ("value", "<card>.value"))
    target = a.pick(target)
    a.triggers.append({"changes": name, "do": held(a, "old")})
    return [{"set": {target: f"1 + {a.small()}"}}, {"add": {target: 1}}]


@writes(HOLDERS, "trigger")
def _trigger(a, word):
    cause = a.pick({"enters": "pile"}, {"leaves": a.own()}) | a.some({"if": a.fits()})
    a.triggers.append(cause | {"do": held(a, worth("card"))})
    return [{"move": a.pick("top(<own>)", "<own>"), "to": "pile"}]


@writes(HOLDERS, "changed trait")
def _changed_trait(a, word):
    name = a.new_name()
    seen = a.pick([], [{"reveal": name}])
    change = {"set": {f"{name}.value": a.pick(9, "1 + <small>")}}
    return [{"let": {name: a.card()}}, *seen, change, {"conceal": name}, *held(a, f"{name}.value")]


@writes(HOLDERS, "hand order")
def _hand_order(a, word):
    """Everyone knows a card in a hand, and then its owner picks from the hand in private."""
    known = a.pick({"show": "hand"}, {"show": "top(hand)"}, {"reveal": "top(hand)"})
    picked = {"choose": 1, "from": "hand", "to": a.pick("pile", "row")}
    return [{"draw": 1, "from": "deck", "to": "hand"}, known, picked, *held(a, "first(hand.value)")]


@writes(HOLDERS, "between changes")
def _between_changes(a, word):
    """A value in view is read between two steps, either of which could have made the log's line."""
    name, test, before = a.new_name(), a.truth(), a.new_name()
    target = a.pick("points", "points", "next_player.points", "top(table).mark", "top(table).value")
    scene = [{"move": "top(deck)", "to": "table", "if": "not table"}] if "table" in target else []
    more, one_more = {"add": {target: 1}}, {"set": {target: f"{before} + 1"}}
    first, second = a.pick(
        (more | {"if": test}, more | {"if": f"not ({test})"}),
        (more | {"if": test}, more | {"if": f"{name} == {before}"}),
        (more | {"if": test}, one_more),
        ({"set": {target: 9}, "if": test}, {"set": {target: 9}}),
        ({"set": {target: f"{before} + (1 if {test} else 0)"}}, one_more),
    )
    steps = [{"let": {before: target}}, first, {"let": {name: target}}, second, *held(a, name)]
    return [*scene, {"do": steps, "if": "table"}] if scene else steps


@writes(HOLDERS, "shown")
def _shown(a, word):
    """Writes to values in view that log alike, and reads between them that choose what is asked."""

    def write():
        name = a.pick("pot", "pot", "pot", "flag")
        return a.pick(*({verb: {name: 1}} for verb in ("set", "set", "add")), {"set": {name: 0}})

    def question():
        answers = [{"option": "High", "do": [scored(a.pick(1, 2, 3))]}, {"option": "Low"}]
        return a.pick(*[{"either": answers}] * 3, {"choose": 1, "from": "box"})

    def way():
        steps = (write(), write(), question(), question(), scored(a.pick("pot", "flag", 5)))
        return [*a.rng.sample(steps, a.pick(1, 1, 2))]

    def read():
        test = f"{a.pick('pot', 'pot', 'flag')} == {a.pick(0, 1)}"
        return a.pick(
            {"if": test, "do": way(), "else": way()},
            {"if": test, "do": way()},
            {"repeat": "min(pot, 1)", "do": way()},
        )

    def secretly():
        rolled = {"roll": "0-1", "as": "pot"}
        return a.pick(*[write() | {"if": a.truth()}] * 3, {"set": {"pot": a.small()}}, rolled)

    more = [a.pick(secretly, write, read)() for _ in range(a.pick(0, 1, 2))]
    return [secretly(), *more, read(), write(), question()]
