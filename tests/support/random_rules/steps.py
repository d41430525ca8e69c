"""Steps made at random. Each verb has a writer, which takes an `Author` and returns some steps."""

from dataclasses import replace

from support.random_rules.expressions import FUNCTIONS

HAZARDS = ["overflow", "zero", "missing", "long", "endless"]
RESOLVING = ["copy", "resolve", "resolve_waiting", "stop_waiting"]
WRITERS = {}
NESTING = []  # the verbs that hold further steps
HOBBY = []  # those that need the table of hobby.py


def writes(*verbs, nests=False, hobby=False):
    def register(writer):
        for verb in verbs:
            WRITERS[verb] = lambda author, verb=verb: writer(author, verb)
        HOBBY.extend(verbs if hobby else ())
        NESTING.extend(verbs if nests else ())
        return writer

    return register


def steps(a, most=1):
    """Steps of any kind. Only a risky ability can set off another."""
    unfit = set(RESOLVING) if "ability" in a.exits and not a.risky else set()
    unfit |= {"propose"} if "ability" in a.exits else set()
    unfit |= set() if a.hobby else set(HOBBY)
    verbs = [v for v in WRITERS if v not in unfit and (a.depth > 0 or v not in NESTING)]
    return [s for _ in range(a.rng.randint(1, most)) for s in guarded(a, a.rng.choice(verbs))]


def guarded(a, verb):
    """Steps that use this verb, now and then with `if`, `else` or `by`."""
    written = WRITERS[verb](a)
    step = written[0]
    if "if" not in step and a.chance(0.2):
        step["if"] = a.likely()
        if a.depth > 0 and a.chance(0.4):
            step["else"] = steps(a.within())
    if "by" not in step and a.chance(0.12):
        step["by"] = a.pick("<players>", "<player>")
    if a.chance(0.2 if verb == "do" else 0.05):
        step["log"] = a.pick(False, "{you} did that")
    return written


def digested(number):
    """A step that mixes a number into `digest`, so that a wrong value shows for good."""
    return {"set": {"digest": f"(digest * 31 + {number} % 1009) % 1000003"}}


def call(a, function):
    """A step that makes the game depend on what a function gives."""
    return digested(a.pick(*FUNCTIONS[function]))


def hazard(a, name):
    """Steps that are sound at first, and go wrong some turns into the game."""
    late = f"turns_taken > {a.rng.randint(2, 9)}"
    return {
        "overflow": [digested(a.pick(f"(turns_taken * {2**60} + <number>)"))],
        "zero": [digested(a.pick(f"(<number> {a.pick('//', '%')} (1 - ({late})))"))],
        "missing": [digested(a.pick("nth(<zone> + shelf, turns_taken).value"))],
        "long": [{"let": {"many": "numbers(0, turns_taken * 200)"}}, digested("count(many)")],
        "endless": [{"repeat": [{"set": {"flag": "not flag"}}], "while": late}],
    }[name]


def _some(a, keys):
    return {key: value for key, value in keys.items() if a.chance(0.5)}


def _amount(a):
    """A number to store. Unless it is risky, it is kept small, so that it cannot snowball."""
    return a.number() if a.risky else f"{a.number()} % 23 - 7"


def _placing(a):
    where = {"face": a.pick("up", "down", "same"), "at": a.pick("top", "bottom", "<number>")}
    return {"to": a.pick("<zone>", "<zone>", "<zone>", "deck")} | _some(a, where)


def _subject(a):
    return a.pick("<cards>", "<cards>", "<card_or_none>", "top(deck)")


# Moving cards


@writes("shuffle", "cut")
def _mix(a, verb):
    return [{verb: a.pick("deck", "pile", "hand", "row")}]


@writes("draw")
def _draw(a, verb):
    count, name = a.pick(1, 1, 2, "<small> + 1"), a.new_name()
    step = {"draw": count, "from": a.pick("deck", "deck", "<zone>")} | _placing(a)
    fits = a.within(card="card").likely()
    step |= _some(a, {"pick": a.pick("top", "bottom", "random"), "where": fits, "as": name})
    return [step, digested(f"sum([{name}].value)")] if "as" in step else [step]


@writes("draw_up_to")
def _draw_up_to(a, verb):
    name = a.new_name()
    step = {verb: a.pick(4, "count(hand) + <small>"), "from": "deck", "to": "hand", "as": name}
    return [step, digested(f"sum({name}.value)")]


@writes("search")
def _search(a, verb):
    name, fits = a.new_name(), a.pick("card.value > 2", "card.suit != red")
    step = {verb: a.pick("deck", "pile"), "to": "hand", "as": name}
    return [step | _some(a, {"where": fits, "ask": "Which?"}), digested(f"sum([{name}].value)")]


@writes("deal")
def _deal(a, verb):
    count, source = a.pick((1, "deck"), (2, "deck"), (a.small(), "deck"), ("all", "pile"))
    return [{"deal": count, "from": source} | _placing(a) | _some(a, {"by": a.players()})]


@writes("move")
def _move(a, verb):
    if a.chance(0.3):  # C moves a whole zone at once
        return [{"move": a.zone(), "to": a.pick("pile", "deck", "<zone>")}]
    return [{"move": _subject(a)} | _placing(a)]


@writes("pass_on")
def _pass_on(a, verb):
    return [{"pass_on": a.pick("hand", "row", "top(hand)", "<few>"), "to": a.player()}]


@writes("swap")
def _swap(a, verb):
    first, second = a.card_or_none(), a.pick("<card_or_none>", "top(deck)")
    if a.chance(0.3):  # one face down and one face up
        first, second = "top(hand)", "top(row)"
    return [a.pick({"swap": first, "with": second}, {"swap": f"[{first}, {second}]"})]


@writes("sort")
def _sort(a, verb):
    key = a.pick("card.value", "card.suit", "<number card>")
    return [{"sort": a.pick("hand", "row", "pile"), a.pick("lowest_first", "highest_first"): key}]


# Who sees what


@writes("reveal", "conceal", "peek")
def _turn(a, verb):
    return [{verb: _subject(a)}]


@writes("show")
def _show(a, verb):
    timed = {"seconds": a.pick(2, "<small> + 1")} | _some(a, {"ask": "Look well"})
    return [{"show": _subject(a)} | a.pick(timed, _some(a, {"to": a.players()}))]


@writes("tell")
def _tell(a, verb):
    return [{"tell": a.cards(), "whether": a.pick("card.suit == trump", "card.value > 3")}]


@writes("say", "recap")
def _say(a, verb):
    """Playouts write no log, so a text must not be able to fail."""
    return [{verb: a.pick("{you} has {coins}", "On top are {top(hand)} and {top(pile)}", "Hello")}]


# Values


@writes("set", "add", "subtract")
def _change(a, verb):
    name = a.pick("pot", "coins", "secret", "shared", "others.coins", "<zone>.mark", "row.value")
    changes = {name: _amount(a)}
    if verb == "set":
        changes |= a.pick(
            {"flag": a.truth(), "kept": a.card_or_none()},
            {"trump": a.pick("shift(trump, <number>)"), "row.suit": "trump"},
            {"first_player": a.player()},
        )
    lasting = a.hobby and "first_player" not in changes and a.chance(0.7)
    return [
        {verb: changes}
        | ({"lasts": a.pick("turn", "round", "until your next turn")} if lasting else {})
    ]


@writes("let")
def _let(a, verb):
    number, items = a.new_name(), a.new_name()
    names = {number: a.number(), items: a.pick("(<number $c> for $c in <zone>)")}
    return [{"let": names}, *steps(a.within(number=number)), digested(f"({number} + max({items}))")]


@writes("roll")
def _roll(a, verb):
    name = a.new_name()
    if a.chance(0.2):
        return [{"roll": "1-6", "as": a.pick("<zone>.mark", "everyone.coins")}]
    if a.chance(0.4):
        return [
            a.pick({"roll": a.pick("1-6", "2d4"), "as": "secret"}, {"roll": "suit", "as": "trump"})
        ]
    return [{"roll": a.pick("<zone>.value", "<stretch>"), "as": name}, digested(name)]


# Turns


@writes("give_turn")
def _give_turn(a, verb):
    return [{"give_turn": a.player()}]


@writes("skip", "eliminate")
def _bench(a, verb):
    return [{verb: a.pick("<player>", "<player>", "opponents")}]


@writes("restore")
def _restore(a, verb):
    return [{"eliminate": a.player()}, {"restore": a.pick("all_players", "<player>")}]


@writes("reverse")
def _reverse(a, verb):
    return [{"reverse": None}]


@writes("take_turns", nests=True)
def _take_turns(a, verb):
    inner = a.within(number="turn", exits=("turn", "turns"))
    limit = a.pick({"rounds": 1}, {"until": f"turn > 3 or (turn > 1 and {inner.truth()})"})
    step = {"take_turns": a.pick("clockwise", "counterclockwise", "in_order"), "do": steps(inner)}
    step |= limit
    return [step | _some(a, {"starting_with": a.player()})]


# Order


@writes("do", nests=True)
def _do(a, verb):
    test = {"if": a.truth(), "else": steps(a.within())}
    return [{"do": steps(a.within(), 2)} | a.pick({}, test, test) | _some(a, {"by": a.players()})]


@writes("repeat", nests=True)
def _repeat(a, verb):
    named = _some(a, {"as": a.new_name()})
    lap = named.get("as", "round")
    inner = a.within(number=lap, exits=("round", "rounds"))
    body = steps(inner)
    step = a.pick(
        {"repeat": a.small(), "do": body},
        {"repeat": body, "while": f"{lap} < 3 and {inner.likely()}"},
        {"repeat": body, "until": f"{lap} > 1 or {inner.truth()}"},
    )
    return [step | named | _some(a, {"at_most": a.pick(1, 3) if a.risky else 3})]


@writes("for_each", nests=True)
def _for_each(a, verb):
    name = a.new_name()
    match a.pick("cards", "cards", "numbers", "numbers", "players", "zones"):
        case "cards":
            return [
                {
                    "for_each": a.few(),
                    "as": name,
                    "do": steps(a.within(card=name, exits=("for_each",))),
                }
            ]
        case "numbers":
            order = {a.pick("lowest_first", "highest_first"): f"{name} % 2"}
            step = {"for_each": a.stretch(), "as": name, "do": steps(a.within(number=name))}
            return [step | order]
        case "players":
            return [{"for_each": a.players(), "do": [{"do": steps(a.within()), "by": "player"}]}]
    return [{"for_each": "[hand, row]", "do": [{"move": "top(zone)"} | _placing(a)]}]


@writes("phase", nests=True)
def _phase(a, verb):
    name = a.pick("Dawn", "Noon", "Dusk")
    return [{"phase": name} | _some(a, {"do": steps(a.within(exits=(name,)), 2)})]


@writes("end")
def _end(a, verb):
    what = a.pick(*a.exits * 2, "game", "unfinished" if a.risky else "game")
    test = a.truth() if what in a.exits else f"turns_taken > 8 and {a.truth()}"
    return [{"do": [{"end": what}], "if": test}]


# Deciding


def _price(a, *prices):
    return {"pay": a.pick("1 clay", {"wood": 1}, *prices)} if a.hobby and a.chance(0.7) else {}


def _wording(a):
    return _some(a, {"ask": "Which one, {you}?", "label": "Take", "pass": "No more"})


def _choice_of_one(a, cards):
    """A `choose: 1` that can stand anywhere: alone, in `either` or in `together`."""
    kind = a.pick("card", "card", "card", "number", "suit", "player")
    inner = a.within(**{kind: kind} if kind in ("card", "number") else {})
    named = {} if "card" in a.card_names else {"as": "kept"}  # or `card` could mean either
    step = {"choose": 1} | {
        "card": {"from": cards} | a.pick({}, named, _placing(a), _placing(a)),
        "number": {"from": a.pick("0-4", "<stretch>", "<zone>.value")} | _some(a, {"as": "secret"}),
        "suit": {"from": a.pick("suit", "<zone>.suit"), "as": "trump"},
        "player": {"from": a.players(), "as": a.new_name()},
    }[kind]
    if a.chance(0.5):
        prefer = a.pick(inner.truth(), [inner.truth(), inner.truth()])
        step |= _some(a, {"where": inner.likely(), "prefer": prefer})
    return step | _wording(a) | {"do": steps(inner)}


def _choice_of_several(a, cards):
    """A `choose` of several. It has a `such_that` if it is given few enough cards to try."""
    numbers = a.chance(0.4)
    values = "chosen" if numbers else "chosen.value"
    step = {"choose": a.pick(2, 3, "1-3", "0-2", "any", "<small> + 1")}
    step |= {"from": "1-5"} if numbers else {"from": cards} | _placing(a)
    inner = a.within(**{"number": "number"} if numbers else {"card": "card"})
    step |= _some(a, {"at_least": a.pick(1, 2), "where": inner.likely(), "optional": a.truth()})
    if numbers and a.chance(0.6):
        step |= {"repeats": True, "choose": "1-3"}
    elif a.chance(0.7):
        step["such_that"] = a.pick(
            f"sum({values}) % 3 == <small> % 3",
            f"sum({values}) >= <number> % 9",
            f"count(distinct({values})) == count(chosen)",
            f"longest_run({values}) >= 2 or most_alike({values}) >= 2",
            f"max({values}) - min({values}) < 4 and <likely>",
        )
    return step | _wording(a) | {"do": [digested(f"sum({values})")]}


@writes("choose", nests=True)
def _choose(a, verb):
    if a.chance(0.25):
        step = {"choose": 1, "from": "hand", "to": "row", "face": a.pick("up", "down", "same")}
        return [step | {"at": a.pick("top", "bottom")}]
    if a.hobby and a.chance(0.25):
        step = {"choose": a.pick(1, 2), "from": "hand", "to": "row", "able_to": "cast"}
        return [step | _price(a, "card.cost"), {"resolve": "cast", "from": "top(row)"}]
    if a.chance(0.5):
        return [_choice_of_several(a, a.few())]
    return [_choice_of_one(a, a.cards()) | _some(a, {"optional": a.likely()})]


def _options(a, cards):
    keys = {"if": a.likely(), "limit": a.pick("1 per game", "3 per game", "1 per round")}
    option = {"option": "Go", "do": steps(a.within())} | _some(a, keys) | _price(a)
    others = a.pick([{"option": "Stay"}], [_choice_of_one(a, cards)])
    return {"either": [option, *others]} | _some(a, {"ask": "What now?"})


@writes("either", "option", nests=True)
def _either(a, verb):
    return [_options(a, a.cards())]


@writes("may", nests=True)
def _may(a, verb):
    keys = _some(a, {"limit": "2 per game", "pass": "Not now"})
    return [{"may": "Do it", "do": steps(a.within(), 2)} | keys | _price(a)]


@writes("together", nests=True)
def _together(a, verb):
    few = "(c for c in hand if position(c) <= 5)"
    first = a.pick(_choice_of_one(a, "hand"), _choice_of_several(a, few), _options(a, "hand"))
    rest = a.pick([], steps(a.within()))
    return [{"together": [first, *rest]} | _some(a, {"by": a.players()})]


@writes("race", nests=True)
def _race(a, verb):
    named = _some(a, {"as": a.new_name()})
    inner = a.within(card=named.get("as", "card"))
    step = {"race": a.pick("grid", "grid", "pile", "players.row"), "right_if": inner.truth()}
    step |= {"right": [digested("count(finders)"), *steps(inner)]} | named
    keys = {"wrong": steps(inner), "seconds": a.small(), "ask": "Quick!", "by": a.players()}
    return [step | _some(a, keys)]


# Abilities


@writes("resolve", "copy")
def _resolve(a, verb):
    """A `copy` belongs in an ability, so this sets off the one that `copying` wrote."""
    keys = {"order": a.pick("any", "listed"), "about": a.card_or_none(), "by": a.players()}
    source = a.pick("row", "row", "<few>", "top(row)")
    if a.chance(0.3):
        source, keys = "row + hand", keys | {"waits": True}
        del keys["about"]
    return [{"resolve": "event", "from": source} | _some(a, keys | {"ask": "Which first?"})]


@writes("resolve_waiting", "stop_waiting")
def _waiting(a, verb):
    whose = a.pick({}, {"by": "[you, next_player]"})
    return [
        {"resolve": "event", "from": "hand", "waits": True} | whose,
        {"stop_waiting": "event", "from": a.pick("top(hand)", "<few>")},
        {"resolve_waiting": ["event"], "from": a.pick("hand", "players.hand")},
    ]


def acting(a):
    """The steps of an ability."""
    a = replace(a, depth=1, card_names=("this",), exits=("ability",))
    return [*steps(a), digested("sum([that].value)")]


def copying(a):
    """The steps of an ability that copies another."""
    return [{"copy": a.pick("players.row", "grid + row")} | _some(a, {"ask": "Copy what?"})]
