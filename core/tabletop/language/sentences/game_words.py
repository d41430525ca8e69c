"""The words that a game adds to English: its traits, zones, resources, moments and phrases."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from tabletop.ir import NUMBER, TRUTH
from tabletop.language.sentences.english import english
from tabletop.language.sentences.grid_words import teach_grid
from tabletop.language.sentences.inflections import forms_of, in_words, key, plural_of, singular_of
from tabletop.language.sentences.lexicon import Lexicon, expanded
from tabletop.language.sentences.meanings import (
    CARD,
    EVERYONE,
    THE_HOLDER,
    Place,
    Players,
    Setting,
    Test,
    Things,
    Trait,
    Verb,
    quoted,
)
from tabletop.language.sentences.phrases import Phrases, stock_of
from tabletop.language.symbols.symbols import EARNED, Symbols
from tabletop.source.nodes import Node

_ROLES = {
    "hand": "hand",
    "deck": "deck | draw (pile|deck) | library",
    "discard pile": "discard (pile|piles) | discards | discard | graveyard",
}
_IN_PLAY = "play (area|areas) | tableau | tableaus | area"
_MOVES = {
    "draw": "draw | draws",
    "discard": "discard | discards | throw (away|out)",
    "destroy": "destroy | destroys",
    "sacrifice": "sacrifice | sacrifices | remove | removes",
    "steal": "steal | steals | (gain|gains|take|takes) control of",
    "exile": "exile | exiles | trash | trashes | banish",
    "take": "take | takes | grab | grabs",
    "give": "give | gives | pass | passes",
    "move": "move | moves | shift | slide",
    "put": "put | puts | place | places | add | adds",
    "return": "return | returns",
    "play": "play | plays",
    "shuffle": "shuffle | shuffles",
}


_PRESENT = {"built": "build", "bought": "buy", "drawn": "draw", "taken": "take", "won": "win"}
_PRESENT |= {"lost": "lose", "sold": "sell", "cast": "cast", "spent": "spend", "given": "give"}


def _steps_in(node: Node) -> Iterator[Node]:
    if node.entries:
        yield node
    for item in node.value if isinstance(node.value, list) else node.entries.values():
        yield from _steps_in(item)


def _optional_traits(file: Node) -> Iterator[str]:
    for own in file["types"].entries.values() if "types" in file else ():
        yield from own.entries
    for name, trait in file["traits"].entries.items() if "traits" in file else ():
        if "default" in trait and trait["default"].text.lower() in ("none", ""):
            yield name


class GameWords:
    """A game's lexicon, and what its sentences leave unsaid."""

    def __init__(
        self, symbols: Symbols, places: Mapping[str, Node], phrases: Mapping[str, Node]
    ) -> None:
        self.symbols, self.lexicon, self.setting = symbols, Lexicon(english()), Setting()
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
        self._rules = " ".join(
            [
                read,
                *(
                    str(file[k].plain())
                    for file in rules
                    for k in ("play", "direction")
                    if k in file
                ),
            ]
        )
        self._traits()
        self._players()
        self._all_zones()
        self._stocks()
        self._moments()
        self._verbs()
        own = Phrases(symbols, self.lexicon, self.setting, self.zones)
        self.wordings = own.wordings
        for name, node in phrases.items():
            own.add(name, node)
        self._roles()
        for name, node in places.items():
            self._place(name, node)
        for node in phrases.values():
            own.check(node.get("means") or node)

    def _traits(self) -> None:
        symbols, traits = self.symbols, []
        optional = {name for file in symbols.files for name in _optional_traits(file)}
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
                test = Test(f"{CARD}.{array.name}", in_words(array.name), on_face=on_face)
                self.lexicon.add("ADJ", key(array.name), test)
            elif array.type == NUMBER or array.type.words:
                words, lacked = array.type.words, array.name in optional and array.type == NUMBER
                traits.append(Trait(array.name, in_words(array.name), words, on_face, lacked))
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
        for form in forms_of(trait.name):
            self.lexicon.add(
                "TRAIT", form, (trait, form != key(trait.name) and form[-1][-1] == "s")
            )
        for value in trait.values[:2000]:
            code = f"{trait.of(CARD)} == {quoted(value)}"
            test = Test(code, in_words(value), "", trait.on_face, trait, (value,))
            if key(value) in (
                ("other",),
                ("one",),
            ):  # as an adjective, it would be read in two ways
                test = test._replace(before="", after=f"with {trait.text} {in_words(value)}")
            for form in forms_of(value):
                self.lexicon.add("ADJ", form, test)
            if not value.isdigit() and len(value) > 2:
                several = Things((test,), named=True, plural=True)
                self.lexicon.add("NOUN", plural_of(singular_of(key(value))), several)
            if len(phrase := key(value)) == 1:
                self.lexicon.equate([f"non{phrase[0]}"], ["non", *phrase])

    def _players(self) -> None:
        """With more than two players, "your opponent" can be read in two ways."""
        one = "(your|the) (opponent|rival|enemy) | the other player"
        self.lexicon.teach("PLAYERS", one, Players("next_player", "the next player"))
        if self.symbols.most_players > 2:
            self.lexicon.teach("PLAYERS", one, Players("opponents", "an opponent", "any"))
        if not re.search("counterclockwise|reverse|turn_order", self._rules):
            for side, name in (("left", "next"), ("right", "previous")):
                players = self.setting.sides[side] = Players(f"{name}_player", f"the {name} player")
                said = f"[the] (player|opponent) (on|to) your {side}"
                self.lexicon.teach(
                    "PLAYERS", f"{said} | your {side} [hand] (opponent|player)", players
                )
        if self.symbols.teams:
            self.lexicon.teach(
                "PLAYERS", "your (partner|teammate)", Players("partner", "your partner")
            )

    def _all_zones(self) -> None:
        for zone in self.symbols.zones[1:]:
            name = zone.family or zone.name
            if name.isidentifier() and name not in self.zones:
                title = in_words(zone.family or zone.title)
                self.zones[name] = place = Place(
                    name, title, "shared" if zone.per == "game" else "own"
                )
                for form in (*forms_of(name), *forms_of(title)):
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

        g.rivals_for_play = tuple(place for place in self.zones.values() if place.kind == "own")
        if (place := g.in_play or self._scored_zone()) is None:
            return
        g.in_play = place
        zone = self.symbols.zones[self.symbols.kinds_named(place.code)[0]]
        turned_up = any(
            step["reveal"].value == place.code for step in self._steps if "reveal" in step
        )
        g.hidden_in_play = turned_up and zone.seen_by != "everyone"
        if zone.grid:
            g.on_grid = True
            teach_grid(words)
        for name in expanded(_IN_PLAY + " | row | rows" * (not zone.grid)):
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
        costs = [array.name for array in symbols.traits.values() if symbols.is_cost(array.type)]
        for name in sorted(g.resources) if len(costs) == 1 and costs[0].isidentifier() else ():
            test = Test(f"{CARD}.{costs[0]}[{name}] > 0", after=f"that costs {in_words(name)}")
            for verb in ("that costs", "that cost", "costing"):
                self.lexicon.add("AFTER", key(f"{verb} {name}"), test)
        for array in (array for array in numbers if array.name != g.points and array.shown):
            for form in forms_of(array.name):
                self.lexicon.add("MEASURE", form, stock_of(array))

    def _moments(self) -> None:
        named = [step["resolve"] for step in self._steps if "resolve" in step]
        named += (step["when"] for step in self._steps if "propose" in step and "when" in step)
        for name in dict.fromkeys(str(node.value) for node in named if isinstance(node.value, str)):
            if not (phrase := " ".join(word for word in key(name) if word.isalnum())):
                continue
            is_said = phrase.split()[0] in ("before", "after", "when", "on", "at", "during")
            verb = phrase.split()[0]
            is_done = verb.endswith("ed") or verb in _PRESENT
            self.setting.moments[name] = f"when {phrase}" if is_done and not is_said else phrase
            this = "(this|this card|this one|it)"
            pattern = f"{phrase} | (when|whenever|once|on|at) {phrase}"
            pattern += f" | (when|whenever|once|as soon as) {this} [is|gets] {phrase}"
            pattern += f" | (during|at [the (start|beginning) of]) [your|the|each] {phrase} [phase]"
            stems = {phrase[:-1], phrase[:-2]} if phrase.endswith("ed") else {_PRESENT.get(phrase)}
            for stem in filter(None, stems):
                pattern += f" | (when|whenever|after|if|as|once|as soon as) you {stem} {this}"
                pattern += (
                    f" | (on|upon) ({stem}|{stem}ing) [{this}] | whoever {stem}s {this} | {stem} :"
                )
            self.lexicon.teach("MOMENT", phrase if is_said else pattern, name)
        for trigger in self._steps:
            inner = [step for step in _steps_in(trigger) if "resolve" in step and "by" not in step]
            for key_, words in (("starts", "(start|beginning)"), ("ends", "end")):
                if key_ in trigger and trigger[key_].value == "turn" and len(inner) == 1:
                    said = f"at the {words} of [each of] your (turn|turns)"
                    self.lexicon.teach("MOMENT", said, str(inner[0]["resolve"].value))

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
        place = Place(name, f"among the {in_words(name)}", "list")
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
