"""Small pieces of English: counts, articles and signs.

Private: any release can change it.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

# "You" is the subject at the start of a clause, and a verb follows it or an adverb does.
_CLAUSE = re.compile(
    r"(?i)(^|[.,;:!?(—–]|\b(and|but|or|so|if|as|when|while|then|now|that|because|since|unless"
    r"|until|after|before|only|where))\s*$"
)
_ADVERBS = (
    r"(?: +(?:now|also|still|just|then|never|always|already|alone|too|again|first|\w{3,}ly))*"
)
_FIRST_VERB = re.compile(rf"({_ADVERBS} +)([a-z]+(?:n['’]t)?)\b(?![:'’-])")
_NEXT_VERB = re.compile(rf"((?:,? (?:and|or|but|then)|,){_ADVERBS} +)([a-z]+(?:n['’]t)?)\b")
_IRREGULAR = {"is": "are", "was": "were", "has": "have", "does": "do"}
_NO_VERBS = re.compile(r".*(ss|us)|as|this|his|its|yes|vs|always|perhaps|sometimes|\w+wards")
# After "and", a word in -s is more often a noun, so only these count as verbs there.
_USUAL_VERBS = re.compile(
    "is|was|has|does|goes|gets|gains|wins|loses|takes|gives|draws|plays|pays|passes|discards|keeps"
    "|scores|leads|deals|folds|calls|raises|makes|puts|buys|sells|builds|becomes|leaves|starts"
    "|steals|reveals|shows|rolls|picks|chooses|misses|skips|needs|holds|earns|stays|busts"
)
_PLURALS = (
    ("dice", "die"),
    ("lives", "life"),
    (r"(?<=\w\w)ies", "y"),
    ("(?<=[Hh]er|ech|can)oes", "o"),
    ("(?:(?<=l)|(?<=hie)|(?<=ar))ves", "f"),
)
_PRONOUNS = {"their": "your", "them": "you", "themselves": "yourself"}


def counted(count: int, noun: str) -> str:
    """As in "1 game" and "1,000 games"."""
    return f"{count:,} {noun if count == 1 else plural(noun)}"


def plural(noun: str) -> str:
    return "dice" if noun == "die" else f"{noun}s"


def is_plural(noun: str) -> bool:
    return noun == "dice" or bool(re.fullmatch(r"\w{2,}(?<![sui])s", noun))


def singular(noun: str) -> str:
    """A noun's singular; of several words, the last one's."""
    if not is_plural(noun.rpartition(" ")[2]):
        return noun
    for ending, single in _PLURALS:
        if re.search(f"{ending}$", noun):
            return re.sub(f"{ending}$", single, noun)
    return re.sub(r"(?:(?<=ss|sh|ch)e|(?<=x)e)?s$", "", noun)


def listed(words: Sequence[str]) -> str:
    """As in "a, b and c"."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def capital(text: str) -> str:
    """With a capital first letter. Unlike `str.capitalize`, it leaves the names in it alone."""
    return text[:1].upper() + text[1:]


def after_you(before: str, after: Sequence[str]) -> list[str]:
    """The words that follow "you", with the verbs of which it is the subject made to agree.

    `after` is the rest of a text that was written for a name, cut at each of its blanks.
    """
    found = _FIRST_VERB.match(after[0]) if after and _CLAUSE.search(before) else None
    if found is None:
        return list(after)
    head = found[1] + _agreeing(found[2])
    parts, ended = [after[0][found.end() :], *after[1:]], False
    for at, part in enumerate(parts):
        if not ended:
            clause, *rest = re.split(r"(?=[.;:!?])", part, maxsplit=1)
            parts[at], ended = "".join([_NEXT_VERB.sub(_next_verb, clause), *rest]), bool(rest)
    return [head + parts[0], *parts[1:]]


def _next_verb(found: re.Match[str]) -> str:
    usual = _USUAL_VERBS.fullmatch(re.sub("n['’]t$", "", found[2]))
    return found[1] + _agreeing(found[2]) if usual else found[0]


def _agreeing(verb: str) -> str:
    if re.search("n['’]t$", verb):
        return _IRREGULAR.get(verb[:-3], verb[:-3]) + verb[-3:]
    if verb in _IRREGULAR or not verb.endswith("s") or _NO_VERBS.fullmatch(verb):
        return _IRREGULAR.get(verb, verb)
    if re.fullmatch(r"(?!unties).{2,}ies", verb):
        return f"{verb[:-3]}y"
    return verb[:-2] if re.search("(ss|sh|ch|x|zz|o)es$", verb) else verb[:-1]


def styled(value: str | int, style: str) -> str:
    """Fill one blank: `+` signs a number, `a` adds the article, `'s` owns, `card|cards` counts,
    `change` is a difference in brackets, and `their` or `them` stands for a player.
    """
    if isinstance(value, int) and style == "+":
        return f"{value:+}"
    if isinstance(value, int) and style == "change":
        return f" ({value:+})" if value else ""
    if style in _PRONOUNS:
        return _PRONOUNS[style] if value == "you" else style
    if isinstance(value, int) and "|" in style:
        return f"{value} {style.split('|')[abs(value) != 1]}"
    if style == "'s":
        return "your" if value == "you" else f"{value}'s"
    if style == "a":
        return f"{'an' if re.match(r'(?i)[aeiou]|8|1[18]$', str(value)) else 'a'} {value}"
    return str(value)
