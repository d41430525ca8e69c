"""A game's names as the lexicon spells them, and their plurals."""

from __future__ import annotations

import re

from tabletop.language.sentences.english import english
from tabletop.language.sentences.lexicon import words_of


def key(phrase: str) -> tuple[str, ...]:
    """A game's word, as the lexicon spells it."""
    return tuple(word.text for word in english().rewritten(words_of(phrase.replace("_", " "))))


def plural_of(phrase: tuple[str, ...]) -> tuple[str, ...]:
    if not phrase:
        return ()
    last = phrase[-1]
    if re.search("[^aeiou]y$", last):
        return (*phrase[:-1], f"{last[:-1]}ies")
    return (*phrase[:-1], last + ("es" if re.search("(s|x|ch|sh)$", last) else "s"))


def singular_of(phrase: tuple[str, ...]) -> tuple[str, ...]:
    if not phrase or len(phrase[-1]) < 4:
        return phrase
    return (*phrase[:-1], re.sub("(?<![su])s$", "", re.sub("ies$", "y", phrase[-1])))


def forms_of(name: str) -> list[tuple[str, ...]]:
    phrase = key(name)
    return list(dict.fromkeys([phrase, singular_of(phrase), plural_of(singular_of(phrase))]))


def in_words(name: str) -> str:
    return re.sub("[\0-\x1f]", "", name.replace("_", " "))
