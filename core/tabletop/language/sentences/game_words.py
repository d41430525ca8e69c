"""The words that a game adds to English: its traits, zones, resources, moments and phrases."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from tabletop.did_you_mean import suggest
from tabletop.errors import mistake
from tabletop.ir import NUMBER, TRUTH, Array
from tabletop.language.sentences.deeds import Deed
from tabletop.language.sentences.english import english
from tabletop.language.sentences.lexicon import Lexicon, expanded, words_of
from tabletop.language.sentences.meanings import (
    CARD,
    EVERYONE,
    THE_HOLDER,
    Measure,
    Place,
    Players,
    Said,
    Setting,
    Test,
    Things,
    Trait,
    Verb,
    quoted,
)
from tabletop.language.symbols.symbols import EARNED, Definition, Symbols
from tabletop.source.nodes import Node

_MEANINGS = ("means", "is", "number", "if", "do", "moment", "zone")
_FOLLOW_THE_NOUN = ("with", "without", "that", "which", "in", "on", "of", "from", "at")
_ROLES = {
    "hand": "hand",
    "deck": "deck | draw (pile|deck)",
    "discard pile": "discard (pile|piles) | discards | discard",
}
_IN_PLAY = "play (area|areas) | tableau | tableaus | row | rows | area"
_MOVES = {
    "draw": "draw | draws",
    "discard": "discard | discards | throw (away|out)",
    "destroy": "destroy | destroys",
    "sacrifice": "sacrifice | sacrifices | remove | removes",
    "steal": "steal | steals",
    "take": "take | takes | grab | grabs",
    "give": "give | gives | pass | passes",
    "move": "move | moves | shift | slide",
    "put": "put | puts | place | places | add | adds",
    "return": "return | returns",
    "play": "play | plays",
    "shuffle": "shuffle | shuffles",
}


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


def _forms(name: str) -> list[tuple[str, ...]]:
    phrase = key(name)
    return list(dict.fromkeys([phrase, singular_of(phrase), plural_of(singular_of(phrase))]))


def _text(name: str) -> str:
    return re.sub("[\0-\x1f]", "", name.replace("_", " "))


def _steps_in(node: Node) -> Iterator[Node]:
    if node.entries:
        yield node
    for item in node.value if isinstance(node.value, list) else node.entries.values():
        yield from _steps_in(item)


class GameWords:
    """A game's lexicon, and what its sentences leave unsaid."""

    def __init__(
        self, symbols: Symbols, places: Mapping[str, Node], phrases: Mapping[str, Node]
    ) -> None:
        self.symbols, self.lexicon, self.setting = symbols, Lexicon(english()), Setting()
        self.wordings: dict[str, list[tuple[str, ...]]] = {}  # of each phrase
        self.zones: dict[str, Place] = {}
        rules = [file.entries for file in symbols.files]
        keys = ("setup", "play", "procedures", "triggers")
        self._steps = [
            step for file in rules for k in keys if k in file for step in _steps_in(file[k])
        ]
        self._score = " ".join(str(file["score"].plain()) for file in rules if "score" in file)
        terms = " ".join(str(term.body.plain()) for term in symbols.terms.values())
        read = " ".join([self._score, terms, *(str(step.plain()) for step in self._steps)])
        self.setting.reads_bonus = bool(re.search(r"\bbonus\b", read))
        self._traits()
        self._players()
        self._all_zones()
        self._stocks()
        self._moments()
        self._verbs()
        for name, node in phrases.items():
            self._phrase(name, node)
        self._roles()
        for name, node in places.items():
            self._place(name, node)

    def _traits(self) -> None:
        symbols, traits = self.symbols, []
        marks = [a for a in symbols.variables.values() if a.per == "card" and a.shown]
        for array in (*symbols.traits.values(), *marks):
            if (
                array.name in ("name", "ability")
                or not array.name.isidentifier()
                or symbols.is_cost(array.type)
            ):
                continue
            on_face = array.role == "trait"
            if array.type == TRUTH:
                test = Test(f"{CARD}.{array.name}", _text(array.name), on_face=on_face)
                self.lexicon.add("ADJ", key(array.name), test)
            elif array.type == NUMBER or array.type.words:
                traits.append(Trait(array.name, _text(array.name), array.type.words, on_face))
                self._trait(traits[-1])
        numbers = [trait for trait in traits if trait.on_face and not trait.values]
        scored = [trait for trait in numbers if re.search(rf"\.{trait.name}\b", self._score)]
        self.setting.traits = tuple(traits)
        self.setting.worth = scored[0] if len(scored) == 1 else None
        if worth := self.setting.worth:
            self.lexicon.teach("TRAIT", "value | points value", (worth, False))
            self.lexicon.teach("TRAIT", "values | points values", (worth, True))
        up = Test(f"{CARD}.face_up", "face up", on_face=False)
        self.lexicon.teach("ADJ", "face up", up)
        self.lexicon.teach("ADJ", "face down", Test(f"not {up.code}", "face down", on_face=False))

    def _trait(self, trait: Trait) -> None:
        for form in _forms(trait.name):
            self.lexicon.add(
                "TRAIT", form, (trait, form != key(trait.name) and form[-1][-1] == "s")
            )
        for value in trait.values[:2000]:
            code = f"{trait.of(CARD)} == {quoted(value)}"
            test = Test(code, _text(value), "", trait.on_face, trait, (value,))
            for form in _forms(value):
                self.lexicon.add("ADJ", form, test)
            if len(phrase := key(value)) == 1:
                self.lexicon.equate([f"non{phrase[0]}"], ["non", *phrase])

    def _players(self) -> None:
        """With more than two players, "your opponent" can be read in two ways."""
        one = "(your|the) (opponent|rival|enemy) | the other player"
        self.lexicon.teach("PLAYERS", one, Players("next_player", "the next player"))
        if self.symbols.most_players > 2:
            self.lexicon.teach("PLAYERS", one, Players("opponents", "an opponent", "any"))
        if self.symbols.teams:
            self.lexicon.teach(
                "PLAYERS", "your (partner|teammate)", Players("partner", "your partner")
            )

    def _all_zones(self) -> None:
        for zone in self.symbols.zones[1:]:
            name = zone.family or zone.name
            if name.isidentifier() and name not in self.zones:
                title = _text(zone.family or zone.title)
                self.zones[name] = place = Place(
                    name, title, "shared" if zone.per == "game" else "own"
                )
                for form in (*_forms(name), *_forms(title)):
                    self._zone(form, place)

    def _zone(self, phrase: tuple[str, ...], place: Place) -> None:
        for more in ((), ("pile",), ("piles",)) if phrase else ():
            self.lexicon.add("ZONE", (*phrase, *more), place)

    def _roles(self) -> None:
        """The hand, the deck and the discard pile are the zones that are called so."""
        g, words = self.setting, self.lexicon
        for role, pattern in _ROLES.items():
            names = list(expanded(pattern))
            found = {place for name in names for place in words.meanings("ZONE", name)}
            if len(found) == 1:
                g.zones[role] = place = found.pop()
                words.teach("ZONE", pattern, place)
        for side in ("left", "right"):
            said = words.rewritten(words_of(f"the player on your {side}"))
            for players in words.meanings("PLAYERS", [word.text for word in said]):
                g.sides[side] = players
        g.rivals_for_play = tuple(place for place in self.zones.values() if place.kind == "own")
        if (place := g.in_play or self._scored_zone()) is None:
            return
        g.in_play = place
        zone = self.symbols.zones[self.symbols.kinds_named(place.code)[0]]
        turned_up = any(
            step["reveal"].value == place.code for step in self._steps if "reveal" in step
        )
        g.hidden_in_play = turned_up and zone.seen_by != "everyone"
        for name in expanded(_IN_PLAY):
            if not words.meanings("ZONE", name):
                words.add("ZONE", name, place)
        words.teach("IN_PLAY", "in play | out", Things(place=place._replace(usual=EVERYONE)))
        anywhere = Things(place=place, owner=EVERYONE if place.kind == "own" else None)
        words.teach("IN_PLAY", "in front of you", Things(place=place, owner=THE_HOLDER))
        words.teach("IN_PLAY", "on the table | anywhere in play", anywhere)

    def _scored_zone(self) -> Place | None:
        """The player's zone whose bonuses are scored; or else the only one that is open to all."""
        own = self.setting.rivals_for_play
        reads = r"\b{0}\.bonus\b|\b(\w+)\.bonus\b[^']*\bfor \1 in {0}\b"
        scored = [place for place in own if re.search(reads.format(place.code), self._score)]
        zones = {zone.family or zone.name: zone for zone in self.symbols.zones}
        open_ = [
            p for p in own if zones[p.code].seen_by == "everyone" and zones[p.code].layout != "pile"
        ]
        return next((found[0] for found in (scored, open_, own) if len(found) == 1), None)

    def _stocks(self) -> None:
        symbols, g = self.symbols, self.setting
        numbers = [a for a in symbols.variables.values() if a.type == NUMBER and a.per != "card"]
        numbers = [array for array in numbers if array.name.isidentifier()]
        points = [
            a.name for a in numbers if a.per != "game" and key(a.name) in (("points",), ("score",))
        ]
        g.points = points[0] if len(points) == 1 else EARNED
        g.resources = frozenset(resource.held.name for resource in symbols.resources)
        g.variables = frozenset(array.name for array in numbers)
        g.unshown = frozenset(array.name for array in numbers if not array.shown)
        for array in (array for array in numbers if array.name != g.points and array.shown):
            for form in _forms(array.name):
                self.lexicon.add("MEASURE", form, _stock(array))

    def _moments(self) -> None:
        named = [step["resolve"] for step in self._steps if "resolve" in step]
        named += (step["when"] for step in self._steps if "propose" in step and "when" in step)
        for name in dict.fromkeys(str(node.value) for node in named if isinstance(node.value, str)):
            if not (phrase := " ".join(word for word in key(name) if word.isalnum())):
                continue
            is_said = phrase.split()[0] in ("before", "after", "when", "on", "at", "during")
            self.setting.moments[name] = phrase if is_said else f"when {phrase}"
            this = "(this|this card|this one|it)"
            pattern = f"{phrase} | (when|whenever|once|on|at) {phrase}"
            pattern += f" | (when|whenever|once|as soon as) {this} [is|gets] {phrase}"
            for stem in {phrase[:-1], phrase[:-2]} if phrase.endswith("ed") else ():
                pattern += f" | (when|whenever|after|if|as|once|as soon as) you {stem} {this}"
                pattern += (
                    f" | (on|upon) ({stem}|{stem}ing) [{this}] | whoever {stem}s {this} | {stem} :"
                )
            self.lexicon.teach("MOMENT", phrase if is_said else pattern, name)

    def _verbs(self) -> None:
        words = self.lexicon
        for verb, pattern in _MOVES.items():
            words.teach("MOVE", pattern, verb)
        words.teach("VERB", "reveal | reveals", Verb("reveal", {"reveal": CARD}))
        words.teach("VERB", "conceal | conceals", Verb("conceal", {"conceal": CARD}))
        words.teach("VERB", "(look|looks|peek|peeks) at", Verb("look at", {"peek": CARD}))
        for step, particle in (("reveal", "face up"), ("conceal", "face down")):
            words.teach(
                "VERB",
                "turn | turns | flip | flips",
                Verb("turn", {step: CARD}, particle, particle),
            )
            words.teach("PARTICLE", f"{particle} | {particle.split()[1]}", particle)

    def _place(self, name: str, node: Node) -> None:
        """One that only names what English has words for adds none."""
        usual = ["adjacent(this)", "before(this)", "after(this)"]
        usual += (
            f"{whose}{zone}" for zone in self.zones for whose in ("", "next_player.", "players.")
        )
        text = node.get("text")
        wordings = [item.text for item in (text.entries.values() or [text])] if text else []
        if node["is"].value in usual and self._is_games(node):
            return
        place = Place(name, f"among the {_text(name)}", "list")
        for lead in ("in", "among", "in the", "among the", "on the", "from the"):
            self.lexicon.add("PLACE", key(f"{lead} {name}"), Things(place=place))
        for wording in (key(w) for w in wordings if "{" not in w):
            while wording and wording[0] in ("the", "all", "a", "an", "any"):
                wording = wording[1:]
            if wording[:1] in (("card",), ("cards",)):
                self.lexicon.add("PLACE", wording[1:], Things(place=place))
            elif wording[-1:] in (("card",), ("cards",)):
                self.lexicon.add("NEAR", wording[:-1], place)
            else:
                self.lexicon.add("NOUN", wording, Things(place=place, named=True, plural=True))

    def _is_games(self, place: Node) -> bool:
        """Whether English already has all its wordings, as the rules' own library must."""
        text = place.get("text")
        wordings = [item.text for item in (text.entries.values() or [text])] if text else []
        words = {word for wording in wordings if "{" not in wording for word in key(wording)}
        return bool(words) and words <= self.lexicon.known

    def _phrase(self, name: str, node: Node) -> None:
        node = node if node.entries else Node({"means": node}, node.span, node.key_span)
        given = [meaning for meaning in _MEANINGS if meaning in node]
        if len(given) != 1:
            message = f"a phrase needs just one of {', '.join(f'`{m}`' for m in _MEANINGS)}"
            raise mistake("misplaced", node.named_at, message)
        kind, meaning = given[0], node[given[0]]
        patterns = [name, *(item.text for item in (node["also"].items if "also" in node else ()))]
        wordings = [" ".join(words) for text in patterns for words in expanded(text[:300])]
        text = _text(wordings[0]) if wordings else ""
        self.wordings[name] = [key(wording.partition("{card}")[0]) for wording in wordings]
        if kind == "do" and "{card}" in name:
            return self._verb(text, wordings, meaning)
        for phrase in filter(None, map(key, wordings)):
            self._define(kind, phrase, text, meaning)
        return None

    def _define(self, kind: str, phrase: tuple[str, ...], text: str, meaning: Node) -> None:
        words, g = self.lexicon, self.setting
        if kind == "means":
            words.equate(phrase, key(meaning.text))
        elif kind == "moment":
            words.define("MOMENT", phrase, _known(meaning, "moment", g.moments))
        elif kind == "zone" and phrase == ("play",):
            g.in_play = self.zones[_known(meaning, "zone", self.zones)]
        elif kind == "zone":
            self._zone(phrase, self.zones[_known(meaning, "zone", self.zones)])
        elif kind == "is":
            code = f"{self._named(text, meaning, 'card')}({CARD})"
            read = "|".join([r"\(", *(rf"\.{name}\b" for name in self.symbols.traits)])
            on_face = bool(re.search(read, str(meaning.plain())))
            follows = key(text)[0] in _FOLLOW_THE_NOUN
            test = Test(code, "" if follows else text, text if follows else "", on_face)
            words.define("AFTER" if phrase[0] in _FOLLOW_THE_NOUN else "ADJ", phrase, test)
        elif kind == "number":
            if meaning.value in g.variables:
                measure = _stock(self.symbols.variables[meaning.text])._replace(text=text)
            else:
                measure = Measure("number", code=self._named(text, meaning), text=text)
            for form in dict.fromkeys((phrase, plural_of(phrase))):
                words.define("MEASURE", form, measure)
        elif kind == "if":
            words.define("FACT_PHRASE", phrase, Said(self._named(text, meaning), text))
        else:
            step = {"do": [self._named(text, meaning, steps=True)]}
            words.define("DEED_PHRASE", phrase, Deed(text, steps=(step,)))

    def _verb(self, text: str, wordings: list[str], steps: Node) -> None:
        """It takes the place of a verb that has the same words around the card."""
        step = {self._named(text, steps, "card", steps=True): CARD}
        own, _, last = (" ".join(key(part)) for part in text.partition("{card}"))
        for wording in wordings:
            before, _, after = (key(part) for part in wording.partition("{card}"))
            known = self.lexicon.meanings("PARTICLE", after)
            particle = known[0] if known else " ".join(after)
            self.lexicon.add("PARTICLE", after, particle)
            others = [v for v in self.lexicon.meanings("VERB", before) if v.particle != particle]
            self.lexicon.define("VERB", before, Verb(own, step, particle, last))
            for verb in others:
                self.lexicon.add("VERB", before, verb)
            if not after:
                self.lexicon.define("MOVE", before, "")

    def _named(self, text: str, body: Node, *params: str, steps: bool = False) -> str:
        """Make it a term or a procedure, so that a mistake in it is shown where it was written."""
        known = self.symbols.procedures if steps else self.symbols.terms
        name = "_" + "_".join(re.findall("[a-z0-9]+", text.replace("{card}", "").lower()))[:40]
        while known.setdefault(name, Definition(params, body)).body is not body:
            name += "_"
        return name


def _stock(array: Array) -> Measure:
    return Measure(
        "number" if array.per == "game" else "stock", code=array.name, text=_text(array.name)
    )


def _known(node: Node, kind: str, names: Mapping[str, object]) -> str:
    if node.text not in names:
        message = f'no {kind} is called "{node.text}"'
        raise mistake("unknown-name", node.span, message, suggest(node.text, names))
    return node.text
