"""The English that every game shares, by kind of word. `a (b|c) [d]` is "a b", "a c d" and so on."""

from __future__ import annotations

from functools import cache

from tabletop.language.sentences import meanings as m
from tabletop.language.sentences.lexicon import Lexicon, expanded
from tabletop.language.sentences.meanings import CARD, IT, THEM, THEY, Place, Players, Test, Things
from tabletop.language.sentences.parser import GRAMMAR

NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905
PAUSES = ",:;-()"  # a second try reads a sentence as if any of these might be left out
_OPPONENT = "(opponent|rival|enemy|other player)"
_OPPONENTS = "(opponents|rivals|enemies|other players)"
_CARD = "[card|one]"

# Each is written out before anything else is read.
_SHORT = {
    "do not": "don't | dont",
    "does not": "doesn't | doesnt",
    "did not": "didn't | didnt",
    "have not": "haven't",
    "cannot": "can't | can not",
    "is not": "isn't | isnt",
    "are not": "aren't",
    "was not": "wasn't",
    "it is": "it 's",
    "there is": "there 's",
    "that is": "that 's",
    "you have": "you 've | i have",
    "you are": "you 're",
    "your": "my",
    "value of": "number (on|printed on)",
    "it": "he | she | him",
    "its": "his",
    "their": "his or her",
    "no cards in": "nothing in",
    "any card in": "anything in",
    "and": "&",
    "without": "w / o",
    "with": "w /",
    "color": "colored",
    "adjacent": "adj [.]",
    "opponent": "opp [.]",
    "opponents": "opps [.]",
    "each": "ea [.]",
    "maximum": "max [.]",
    "points": "pts | pt | point | vp | vps | victory (point|points)",
    "value": "val",
    "face up": "faceup",
    "face down": "facedown",
    "leftmost": "left most",
    "rightmost": "right most",
    "anyone": "anybody",
    "everyone": "everybody",
    "someone": "somebody",
    "nobody": "no one",
}

# Words that only hold a sentence together.
_PLAIN = {
    # No kind: these can be left out anywhere.
    "": "also | still | if (able|possible|any) | if (you|they) can | in total | of your choice"
    " | of their choice | of your choosing | once | as well | respectively | round down | rounded down"
    " | rounding down | ⟨ (round|rounded|rounding) down ⟩ | printed | base | already | exact | this game"
    " | ⟨ [in] any order ⟩ | in addition | from now on | whole | entire | ⟨ your (pick|choice) ⟩ | you (wish|like|want) | [,] no matter whose | ⟨ (all|any) (players|player) ⟩ | [,] in any order | instead of the right [end] | [,] counting from the left | for the (rest|remainder) of the game"
    " | permanently | currently | immediately | secretly | privately",
    "REMINDER": "(each|a) card (can|may) [only] (be|count) [used|counted] [only] once"
    " | (each|a) card (can|may) [only] be [used] in [only] one (pair|set)"
    " | each card counts [only] (once|(in|for|toward) [only] one (pair|set))",
    "DISCARDED": "discarded",
    "IN_ITS_PLACE": "in (its|that card 's|this card 's) (place|spot|position)",
    "AS_YOU_LIKE": "(however|as|any way) you (like|wish|want|choose) | freely",
    "SEP": ", | : | - | -> | --> | → | ⇒ | ? | = | , then | ;",
    "COMMA": ",",
    "STOP": ". | !",
    "AND": "[,] and",
    "OR": "[,] or | and / or",
    "IF": "[,] [but] [only] (if|when|while|as long as|so long as|provided [that])",
    "UNLESS": "[,] (unless|except (if|when))",
    "PER": "[,] (for (each|every) [of] | per [each] | / | × | x | * | times) | for all [of]",
    "EACH": "[,] (each|apiece)",
    "THE": "the",
    "A": "a | an",
    "NO": "no",
    "OF": "of",
    "IN": "in | among | amongst | from | on | within | (left|remaining) in | across",
    "AT": "at | in | on",
    "TO": "to | into | onto | back (to|into|in|on) | in | on",
    "THAN": "than",
    "WITH": "with | having | (that|which|who) (has|have)",
    "WITHOUT": "without | (that|which) (does|do) not have",
    "THAT": "that | which",
    "BE": "is | are | was | were | lies | lie | sits | ends up | ends the game",
    "DO": "do | does",
    "POSITION": "position | place | slot | spot",
    "NOT": "not | non",
    "DO_NOT": "(do|does) not",
    "HAVE": "(have|has) [got] | had | own | owns | control | controls | played | (have|has) played"
    " | gained | collected | (have|has) collected | (end|ends|ended|finish) [the game] with",
    "HOLD": "hold | holds | (are|is) [still] holding",
    "CONTAIN": "contains | contain | includes | include | has | have | holds",
    "INCLUDE": "include | contain",
    "BELONGING_TO": "belonging to | (owned|controlled) by",
    "THERE": "there (is|are)",
    "POSS": "'s | '",
    "ITS": "its",
    "POINTS": "points",
    "NUMBER_OF": "[the] [total] (number|amount) of",
    "TOTAL": "total | combined | (sum|total) of [the|all]",
    "TOTALS": "total | totals | (add|adds) up to | (sum|sums) to",
    "WORTH": "worth | valued [at] | numbered",
    "SAME": "[the] same | matching | identical | [an] equal | [any] one | a single",
    "SHARE": "(share|shares|sharing) [a|the same] | (match|matches|matching) in",
    "DIFFERENT": "different | distinct | unique | differently",
    "AS": "as | with | to | from | than",
    "EACH_OTHER": "(as|with|from|to) (each other|one another)",
    "MISSING": "missing | absent",
    "OF_ALL": "(of|among) (all [the] players|any player|anyone|everyone) | at the table | of all",
    "HOLDING": "holding | who (holds|is holding)",
    "WHOEVER": "whoever has | [the] (player|players) (with|who (has|have))",
    "FORCE": "force | forces | make | makes | have",
    "DIFFERENCE": "[the] (difference|gap) (between|of)",
    "LACKED": "[that is|that are] (missing|absent)"
    " | (that|which) (does|do) not appear | [that is|that are] not (present|represented)",
    "PRESENT": "represented | present | showing",
    "OTHER": "other",
    "ANOTHER": "another | any other | a different",
    "NOT_THIS": f"[,] (other than|except [for]|besides|excluding|not (counting|including)|apart from)"
    f" (this {_CARD}|itself) [,]",
    "THIS_TOO": f"[,] (including|counting) (this {_CARD}|itself|your own|yours|you|yourself) [,]"
    f" | [,] (this {_CARD}|itself) included [,]",
    "RANDOM": "random",
    "AT_RANDOM": "[,] (at random|randomly|without looking|blindly) [,]",
    "NEXT_TO": "[directly] (next to|beside|adjacent to|adjacent with|touching|neighboring|bordering"
    "|alongside|on either side of)",
    "BETWEEN": "[directly|in] between | (flanked|surrounded) by",
    "BOTH": "both",
    "EITHER": "either",
    "DIRECTLY": "directly | immediately | just | right",
    "RUN": "[longest] [unbroken|continuous|connected] (run|sequence|straight)",
    "STRETCH": "[longest] [unbroken|continuous|connected] (stretch|streak|chain|line)",
    "LARGEST": "(largest|biggest) (group|set)",
    "COMMONEST": "most (common|frequent|numerous) | commonest | majority",
    "CONSECUTIVE": "consecutive | sequential",
    "IN_A_ROW": "in a row | next to each other | side by side | adjacent to each other",
    "PAIR": "[separate|complete] (pair|pairs)",
    "SET": "[separate|complete|full] (set|sets|trio)",
    "OR_MORE": "or (more|higher|greater|above|over|up) | and (up|above|over) | +",
    "OR_LESS": "or (less|fewer|lower|below|under) | and (below|under)",
    "AS_MANY": "[exactly] (as many|the same number of|[an] equal (number|numbers) of)",
    "EMPTY": "empty",
    "GAIN": "gain | gains | get | gets | score | scores | earn | earns | receive | receives | add"
    " | adds | plus | give yourself | collect | take | (give|gives|earns|scores|gets) you | gives",
    "LOSE": "lose | loses | minus | subtract | subtracts | deduct | forfeit | costs you",
    "PAY": "pay | pays | spend | spends",
    "EXTRA": "extra | more | additional | bonus | an (extra|additional) | a bonus of",
    "TO_SCORE": "(to|from) your (score|total) | again | a second time",
    "EQUAL_TO": "equal to | equals",
    "INSTEAD": "instead",
    "CAP": "[,|⟨] [to a|up to a|to|up to|a] maximum [of] | [,|⟨] (up to|at most|capped at|no more than)",
    "ROUND_UP": "[,] (round|rounded|rounding) up | ⟨ (round|rounded|rounding) up ⟩",
    "COUNT": "count | count up | find | add up",
    "THAT_MANY": "that (many|much|number of)",
    "DOUBLE": "double | doubles",
    "DOUBLED": "(is|are) doubled | [is|are] worth (double|twice as much) | (count|counts|score|scores)"
    " [(its|their) (value|values)] (double|twice) | (x|×) 2",
    "NOTHING": "nothing | no points",
    "MAY": "may | can | optionally | may choose to",
    "MUST": "must | (have|has) to",
    "IF_DONE": "if (you|they) do [so]",
    "OTHERWISE": "otherwise | else | if not",
    "ENDING": "at [the] end [of [the] game] | at (game end|scoring|the game 's end) | (when|during)"
    " [final] scoring | when (scored|the game ends) | (end game|endgame|end of game|game end|scoring)",
    "LABEL": "(bonus|penalty) :",
    "CHOOSE_ONE": "choose one (:|-) | either",
    "CHOOSE": "choose | chooses | pick | picks | select | selects | name | names",
    "SWAP": "(swap|swaps|switch|switches|exchange|exchanges|trade|trades)"
    " [[the] (place|places|position|positions) (of|with)|places]",
    "SWAP_WITH": "with | for | and",
    "REPLACE": "replace | replaces",
    "KEEP": "keep | keeps",
    "THE_REST": "[,] [and] (discard|discarding) the (rest|other|others)",
    "DOWN_TO": "down to",
    "ANYWHERE": "anywhere | (to|at|in) any (position|place|spot) | to (any|a different|another|a new) (position|place|spot)",
    "INTO_PLAY": "into play | in play",
    "OUT_OF_GAME": "(from|out of) the game",
    "BECOME": "become | becomes | turn | turns | (is|are) now | (count|counts) as | (turn|turns) into",
    "CHANGE": "change | changes | set | sets | make | makes | turn | turns | paint",
    "INTO": "to | into",
    "ANY_VALUE": "any [other] | another | a [different|new]",
    "THAT_VALUE": "that | the (chosen|named)",
    "RAISE": "increase | increases | raise | raises",
    "REDUCE": "drop | drops | decrease | decreases | reduce | reduces | lower | lowers",
    "COPY": "copy | copies | use | uses | repeat | repeats | mimic | mimics | (gain|gains|has|takes|take) | (take|takes) on | (has|have) the same",
    "BLANK": "blank | blanks | ignore | ignores | cancel | cancels | negate | negates | disable"
    " | disables | nullify | nullifies",
    "BLANKED": "(is|are|become|becomes) (blank|blanked|ignored|cancelled|canceled|negated|disabled)"
    " | (do|does) (nothing|not (count|apply|work)) | (has|have) no effect",
    "UNABLE": "(has|have) no (ability|abilities) | (lose|loses) [its|their|all [of] [its|their]]"
    " (ability|abilities|text)",
    "ABILITY": "ability | abilities | text | effect",
}  # fmt: skip

_JOINS = {
    ".": ". | ! | ; | \n | . \n",
    ",": ", | ; | , but | but",
    "and": "[,] (and|plus)",
    "then": "[,|;|.] [and] then",
    "or": "[,|;] or",
    "to": "to | in order to",
}
_AMOUNTS = {
    "a": "a | an | a single | some | target",
    "any": "any [one]",
    "the": "the",
    "each": "each | every | all",
    "both": "both",
    "no": "no | none | neither",
    "only": "only | nothing but",
    "some": "any number of",
    "most": "[the] most",
    "fewest": "[the] (fewest|least)",
}
_SIGNS = {
    m.AT_LEAST: "at least | ≥ | >= | no (fewer|less) than | a minimum of",
    m.AT_MOST: "at most | ≤ | <= | no (more|higher|greater) than | up to",
    m.EQUAL: "exactly | equal to | equals | precisely | only | just | the same as",
    m.ABOVE: "over | above | >",
    m.BELOW: "under | below | <",
}
_PICKS = {
    "first": "first | leftmost | far left",
    "last": "last | rightmost | far right",
    "top": "top",
    "bottom": "bottom",
    "highest": "(highest|greatest|largest|biggest) [valued|numbered] | most valuable",
    "lowest": "(lowest|smallest) [valued|numbered] | least valuable",
    "only": "only | sole",
}
_PLAYERS = {
    m.THE_HOLDER: "you | yours",
    Players("next_player", "the next player"): "[the] next player | the player after you",
    Players("previous_player", "the previous player"): "[the] previous player | the player before you",
    Players("opponents", "each opponent", "each"): f"(each|every) {_OPPONENT} | everyone else"
    f" | (each of|all [of]) [your|the] {_OPPONENTS}",
    Players("opponents", "an opponent", "any"): f"(a|an|one|target|at least one) {_OPPONENT}"
    f" | another player | someone else | one of (your|the) {_OPPONENTS}",
    Players("opponents", "any opponent", "any"): f"any [one|single] {_OPPONENT} | anyone else"
    f" | any of (your|the) {_OPPONENTS}",
    Players("opponents", "no opponent", "no"): f"no {_OPPONENT} | nobody else"
    f" | none of (your|the) {_OPPONENTS}",
    Players("opponents", "your opponents", "all"): f"[your|the] {_OPPONENTS}"
    f" | [all] [your|the] {_OPPONENTS} (together|combined)",
    Players("players", "each player", "each"): "(each|every) player | everyone | all [the] players",
    Players("players", "any player", "any"): "(a|any|one|target) player | anyone | someone",
    Players("players", "no player", "no"): "no player | nobody",
    Players("[you, next_player]", "you and the next player", "each"): "[both] you and the next player",
    Players("distinct([next_player, previous_player])", "the neighboring players", "all"):
        "your [two] neighbors | [the|your] (neighboring|adjacent) (players|opponents) | the players (on either side of|next to|beside) you",
    Players("distinct([next_player, previous_player])", "each neighboring player", "each"):
        "(each|every) (neighboring|adjacent) (player|opponent)"
        " | (each of|both [of]) your neighbors | both neighboring players",
    Players("[you, next_player]", "you or the next player", "all"): "you or the next player",
    Players(THEY, THEY): "they | them | that (player|opponent) | the chosen (player|opponent)",
    Players("_picked.owner", "its owner"): "its owner | their owners",
}  # fmt: skip


def _near(function: str, text: str, anchor: str = "this", name: str = "this card") -> Place:
    return Place(f"{function}({anchor})", f"{text} {name}", "near")


def beside(side: str, anchor: str = "this", name: str = "this card") -> Place:
    """The cards on one `side` of a card, or on both."""
    if not side:
        return _near("adjacent", "next to", anchor, name)
    sign = "<" if side == "left" else ">"
    code = f"(n for n in adjacent({anchor}) if position(n) {sign} position({anchor}))"
    closest = Place(code, f"directly to the {side} of {name}", "near")
    place = _near("before" if side == "left" else "after", f"to the {side} of", anchor, name)
    return place._replace(closest=closest)


def _spot(code: str, text: str) -> Test:
    return Test(code, after=text, on_face=False)


AT_AN_END = _spot(f"not (before({CARD}) and after({CARD}))", "at either end")
LAST = _spot(f"not after({CARD})", "at the right end")
_MIDDLE = _spot(f"abs(count(before({CARD})) - count(after({CARD}))) <= 1", "in the very middle")
_SPOTS = {
    _spot(f"not before({CARD})", "at the left end"): "[the] [very|far] (left [hand] (end|edge)|start"
    "|beginning|front) | the far left | the (first|leftmost) (position|place|spot|slot)",
    LAST: "[the] [very|far] right [hand] (end|edge)"
    " | the far right | the (last|rightmost) (position|place|spot|slot)",
    AT_AN_END: "(either|an|one) (end|edge) | (the|one of the) (ends|edges) | the (edge|outside)",
    _spot(f"before({CARD}) and after({CARD})", "at neither end"): "neither end | the (middle|center|centre)",
    _MIDDLE: "the [very|exact] (middle|center|centre)",
    _spot(f"position({CARD}) % 2 == 1", "in an odd position"): "an odd [numbered] (position|slot)",
    _spot(f"position({CARD}) % 2 == 0", "in an even position"): "an even [numbered] (position|slot)",
    _spot(f"position({CARD}) == position(this)", "in the same position as this card"):
        f"the same (position|place|slot|column) [as (this {_CARD}|it)]",
}  # fmt: skip


@cache
def english() -> Lexicon:
    words = Lexicon()
    for long, pattern in _SHORT.items():
        for phrase in expanded(pattern):
            words.equate(phrase, long.split())
    for kind, pattern in _PLAIN.items():
        words.teach(kind, pattern)
    for word, kind in GRAMMAR.quoted_words.items():
        words.add(kind, [word])
    for kind, table in (("JOIN", _JOINS), ("AMOUNT", _AMOUNTS), ("PICK", _PICKS)):
        for value, pattern in table.items():
            words.teach(kind, pattern, value)
    for number, word in enumerate(NUMBER_WORDS):
        words.add("NUMBER", [word], number)
    for number, word in enumerate(_ORDINALS[1:], 2):
        words.add("NTH", [word], number)
    _teach_comparing(words)
    _teach_players(words)
    _teach_cards(words)
    return words


def _teach_comparing(words: Lexicon) -> None:
    for sign, pattern in _SIGNS.items():
        words.teach("SIGN", pattern, sign)
    words.teach("MORE", "more | higher | greater | bigger | larger", m.ABOVE)
    words.teach("MORE", "less | fewer | lower | smaller | lesser", m.BELOW)
    words.teach("PARITY", "odd", 1)
    words.teach("PARITY", "even", 0)
    words.teach("TIMES", "twice | double | (2|two) times", 2)
    words.teach("TIMES", "triple | (3|three) times", 3)
    ties = "[,|.] ({0}) | ⟨ ({0}) ⟩"
    no = "(ties|a tie) (do|does) not count | no ties | not (counting|including) ties | outright"
    words.teach("TIES", ties.format(f"{no} | ties (lose|score nothing)"), False)
    yes = "ties (count|included|allowed|win) | or (are|is|you are) tied [for [the] (most|fewest|lowest|highest|it)]"
    words.teach(
        "TIES",
        ties.format(
            f"{yes} | or tied | tied players all (lose|score|do) | (including|counting) ties | even if tied"
        ),
        True,
    )


def _teach_players(words: Lexicon) -> None:
    for players, pattern in _PLAYERS.items():
        words.teach("PLAYERS", pattern, players)
    words.teach("OWNING", "your [own]", m.THE_HOLDER)
    words.teach("OWNING", "their [own]", Players(THEY, THEY))
    words.teach(
        "OWNING", "enemy | opponent ['s] | opposing", Players("opponents", "your opponents", "all")
    )
    words.teach("SEATS", f"{_OPPONENT} | {_OPPONENTS}", Players("opponents", "opponent"))
    words.teach("SEATS", "player [in the game]", Players("players", "player"))


def _teach_cards(words: Lexicon) -> None:
    words.teach("LACKED", "[that] you (do not have|lack|are missing)", m.THE_HOLDER)
    words.teach("ADJ", "[two] (middle|center|centre|central)", _MIDDLE)
    words.teach("THE_END", "the [very] end")
    words.teach("TOP", "top", "top")
    words.teach("TOP", "bottom", "bottom")
    words.teach("CARD", f"this {_CARD} [does] | itself | me", m.THIS)
    words.teach(
        "CARD", "it [does] | that card | the (chosen|stolen|drawn|discarded) card", m.THAT_CARD
    )
    same = Things(place=Place(m.TESTED, "that same card", "one"), amount="the", named=True)
    words.teach("CARD", "that same card", same)
    several = Things(place=Place(THEM, THEM, "list"), amount="the", named=True, plural=True)
    words.teach("CARD", "them | those cards", several)
    words.teach("NOUN", "card | one | new card | target card", Things(named=True))
    words.teach("NOUN", "cards | ones | new cards", Things(named=True, plural=True))
    words.teach("NOUN", "neighbor", Things(place=beside(""), named=True))
    words.teach("NOUN", "neighbors", Things(place=beside(""), named=True, plural=True))
    words.teach("NEAR", "adjacent | neighboring", beside(""))
    around = Things(place=beside("", IT, IT))
    words.teach(
        "AROUND", "(on|to) either side [of it] | adjacent | on its left (or|and) right", around
    )
    both = around._replace(amount="both")
    words.teach("AROUND", f"on (both sides|each side) [of (it|this {_CARD})]", both)
    for side, other in (("left", "before"), ("right", "after")):
        words.teach("NEAR", f"{side} [hand]", beside(side).closest)
        words.teach(
            "SIDE_OF",
            f"[(to|on) the] {side} of | [that (comes|come)] {other} | {'preceding' if side == 'left' else 'following'}",
            side,
        )
        words.teach("SIDE_OF", f"[that] you (gained|got|took) {other} | gained {other}", side)
        words.teach("SIDE", f"(to|on) its {side}", beside(side, IT, IT))
        words.teach("SIDE", f"(to|on) [the|this card 's|this one 's] {side}", beside(side))
    for test, pattern in _SPOTS.items():
        words.teach("SPOT", pattern, test)
    ends = "(first|leftmost) (and|or) [the] (last|rightmost) | outer | outermost | end"
    words.teach("ADJ", ends, AT_AN_END)
    words.teach("TRAIT", "ability | effect | power | text", (m.ABILITY, False))
    words.teach("TRAIT", "abilities | effects | powers", (m.ABILITY, True))
    words.teach("TRAIT", "bonus | scoring ability", (m.BONUS, False))
    words.teach("TRAIT", "bonuses | scoring abilities", (m.BONUS, True))
