"""The log's line for an answer. Its words are an order, "End your turn", and the line tells it."""

from __future__ import annotations

import re
from itertools import product

from tabletop.ir import CARD, PLAYER
from tabletop.language.lower import own_words, texts
from tabletop.language.lower.builder import Builder
from tabletop.language.lower.changeables import set_by_as
from tabletop.language.lower.first_deeds import moves_its_pick
from tabletop.language.lower.texts import Phrase
from tabletop.language.symbols.scopes import One, Scope
from tabletop.source.nodes import Node
from tabletop.tenses import PREPOSITIONS, past_of

_FIRST_WORD = re.compile(r"\s*([^\W\d]+)(?=$|[\s.])")
_SECOND_VERB = re.compile(r"(?<= and )[a-z]+|(?<= then )[a-z]+")
_MOST_ROUTES = 100
_PARTICLES = frozenset(("away", "back", "down", "in", "off", "out", "over", "up"))
_OPEN_ENDS = PREPOSITIONS | {"a", "an", "the"}  # words that wait for what is picked
_PRONOUNS = {"your": "their", "you": "them", "yourself": "themselves"}
_VAGUE = ("choose", "name", "pick", "select")  # these say nothing of where a card goes


def log_option(b: Builder, label: Node, scope: Scope, draws: bool) -> None:
    """Log a named answer. One that only says that it `draws` leaves that to the draw's line."""
    with b.tracked_only(), b.quietly(draws and _verb_in(label.text) in ("draw", "take")):
        texts.say(b, "chose", _answered(One(PLAYER, scope.you), texts.phrase(b, label, scope)))


def log_pass(b: Builder, step: Node, scope: Scope) -> None:
    """Log that the player took nothing, or said no."""
    you = One(PLAYER, scope.you)
    with b.tracked_only():
        if "pass" in step:
            words = _answered(you, texts.phrase(b, step["pass"], scope))
        elif "may" in step:
            words = _declined(you, texts.phrase(b, step["may"], scope))
        else:
            words = [you, " passed"]
        texts.say(b, "passed", words)


def log_pick(b: Builder, step: Node, item: One, scope: Scope) -> None:
    """Log a pick, unless its move to another zone will say it."""
    you, array = One(PLAYER, scope.you), set_by_as(b, step)
    label = texts.phrase(b, step["label"], scope) if "label" in step else []
    if array and array.seen_by != "everyone":
        return texts.say(b, "chose", [you, " chose in secret"])
    if not label and "to" in step:
        return None
    words: Phrase = _picked(you, label, item) if label else [you, " chose ", item]
    if array and not label and tells_the_variable(b, step):
        owner: Phrase = ["the"] if array.per == "game" else [(you, "their")]
        words += [" as ", *owner, f" {array.label}"]
    is_order = item.type == CARD and _verb_of(label) and moves_its_pick(b, step)
    return texts.say(b, "chose", texts.marking(words, item), role="order" if is_order else "pick")


def tells_the_variable(b: Builder, step: Node) -> bool:
    """Whether the line for a pick makes one for the variable that it sets needless."""
    array = set_by_as(b, step)
    if own_words.replaces_lines(step) or array is None:
        return array is not None
    is_plain = "[" not in array.name and not {"label", "to"} & step.entries.keys()
    return is_plain and array.shown and array.seen_by == "everyone"


def note_question(b: Builder, step: Node, origins: frozenset[int], goals: frozenset[int]) -> None:
    """Keep the verb that asks for a card to go this way: "Offer a card" has it "offered"."""
    if "label" in step or own_words.replaces_lines(step):
        return
    verb = _verb_in(step.word("ask"))
    if verb and verb not in _VAGUE and len(origins) * len(goals) <= _MOST_ROUTES:
        for route in product(origins, goals):
            b.symbols.asked_with.setdefault(route, set()).add(verb)


def _verb_in(words: str) -> str | None:
    """The verb with which an order begins, if it is a known one."""
    found = _FIRST_WORD.match(words)
    return found[1].lower() if found and past_of(found[1]) else None


def _answered(you: One, label: Phrase) -> Phrase:
    """As in "Ann ended their turn"."""
    whole = _plainly(label).strip()
    if whole.endswith("!"):
        return [you, ' called "', *label, '"']
    if whole.lower() == "go":  # alone, it is what a player says, and nobody goes anywhere
        return [you, ' said "', *label, '"']
    return _told(you, label) or [you, ' chose "', *label, '"']


def _declined(you: One, label: Phrase) -> Phrase:
    """As in "Ann chose not to draw a card"."""
    if not (verb := _verb_of(label)):
        return [you, ' said no to "', *label, '"']
    return [you, f" chose not to {verb}", *_about(you, _after_verb(label))]


def _picked(you: One, label: Phrase, item: One) -> Phrase:
    """As in "Ann struck with Recruit", or "Ann added a card to a set"."""
    words = _plainly(label).lower().split()
    if not (verb := _verb_of(label)):
        is_noun = len(words) == 1 and words[0].isalpha() and words[0] not in PREPOSITIONS
        if is_noun and item.type != CARD:
            return [you, f" chose {words[0]} ", item]
        return [you, " chose ", item, " (", *label, ")"]
    head: Phrase = [you, f" {past_of(verb)}"]
    rest = _about(you, _after_verb(label))
    if len(words) == 1 or words[-1] in _OPEN_ENDS or set(words[1:]) <= _PARTICLES:
        return [*head, *rest, " ", item]
    if words[1] in PREPOSITIONS | _PARTICLES or words[1] == "face":
        return [*head, " ", item, *rest]
    return [*head, *rest, ": ", item]


def _told(you: One, label: Phrase) -> Phrase | None:
    if not (verb := _verb_of(label)):
        return None
    rest = [
        _SECOND_VERB.sub(lambda found: past_of(found[0]) or found[0], part)
        if isinstance(part, str)
        else part
        for part in _after_verb(label)
    ]
    return [you, f" {past_of(verb)}", *_about(you, rest)]


def _plainly(label: Phrase) -> str:
    return "".join(part if isinstance(part, str) else "{}" for part in label)


def _verb_of(label: Phrase) -> str | None:
    return _verb_in(_plainly(label))


def _after_verb(label: Phrase) -> Phrase:
    first, *rest = label
    assert isinstance(first, str)
    parts: Phrase = [_FIRST_WORD.sub("", first, 1), *rest]
    return [*parts[:-1], last.rstrip("?. ")] if isinstance(last := parts[-1], str) else parts


def _about(you: One, words: Phrase) -> Phrase:
    """Words that were said to the player, said about them."""
    found: Phrase = []
    for part in words:
        pieces = re.split(r"\b(your|you|yourself)\b", part) if isinstance(part, str) else [part]
        found += (
            (you, _PRONOUNS[piece]) if at % 2 and isinstance(piece, str) else piece
            for at, piece in enumerate(pieces)
        )
    return found
