"""The fixed sets of words that the IR uses. Those that a ruleset can write are spelt as there."""

from typing import Literal

TypeKind = Literal[
    "number", "truth", "card", "player", "word", "none", "ability", "combination",
    "zone", "square", "text",
]  # fmt: skip
# There is one for the game, or one each. A `table` is a fixed list of numbers.
Per = Literal["game", "player", "team", "card", "table"]
SeenBy = Literal["nobody", "owner", "others", "team", "everyone"]
ZoneLayout = Literal["pile", "hand", "row", "two_rows", "grid"]
GridShape = Literal["square", "hex"]
# How well those who do not see a zone's cards can follow which of them lies where.
ZoneOrder = Literal["private", "stacked", "open"]
# A trait belongs to the card's identity, a variable is the ruleset's, and the rest are ours.
Role = Literal["trait", "variable", "internal"]
# How a decision is put: to one seat, to several in secret, against the clock, or only to look.
Mode = Literal["turn", "sealed", "race", "show"]
GroupKind = Literal["option", "pass", "value"]
LogEvent = Literal[
    "moved", "swapped", "revealed", "concealed", "peeked", "showed", "shuffled", "cut",
    "said", "set", "phase", "chose", "passed", "hit", "right", "wrong",
    "rolled", "resolved", "copied", "out", "in", "skipped", "reversed", "recap",
]  # fmt: skip
# A text that tells of a pick. With an `order`, its label is a verb that can tell the card's move
# too. A step's `own words` for that move are no line of their own.
TextRole = Literal["", "pick", "order", "own words"]
# How a card was come by, which says who can follow where it lies.
Found = Literal["zone", "about", "earlier"]
Told = Literal["log", "later", "never", "seen"]
