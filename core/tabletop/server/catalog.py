"""The games that a server offers. A visitor picks from them by name, and never names a file."""

from __future__ import annotations

import hashlib
import re
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path, PurePath
from weakref import WeakValueDictionary

from tabletop import faces, sheets
from tabletop.card_design import Design
from tabletop.engine.game import Game
from tabletop.errors import LoadError, TabletopError, UsageError
from tabletop.faces import icons
from tabletop.loading import load, plugins_with
from tabletop.presets import DEFAULTS, preset_in_use, preset_named, presets_of, usual_preset
from tabletop.server.face_cache import FaceCache, file_key
from tabletop.server.limits import RateLimit, Refusal
from tabletop.server.messages import Json, decode, encode
from tabletop.server.seats import bots_for
from tabletop.source.named_files import UnusableArt, file_beside
from tabletop.source.outside_sheets import SHEET_SUFFIXES
from tabletop.source.yaml_parser import parse_yaml, read_text

OWN_CARDS = "The game's own"
_KEPT = 64
_SERVED = (".png", ".jpg", ".jpeg", ".webp", ".svg", ".ttf", ".otf")
_FOLDERS = re.compile(r"(?<= at )\S.*[/\\](?=[^/\\]+:\d)")  # in a hint that names a place

Stamp = list[tuple[int, int] | None]


@dataclass(frozen=True, slots=True)
class CatalogEntry:
    """A game as the command line gave it. Its cards, options and players are the defaults."""

    ruleset: str
    cards: Sequence[str] = ()
    options: Mapping[str, str] = field(default_factory=dict)
    players: int | None = None
    preset: str | None = None


class Catalog:
    """Loads games on demand, and again when their files change. Use it from one thread.

    `on_load` is given each game that is loaded, before any table can have it. The mistakes in the
    games that were offered are kept in `broken`, for the caller to decide whether to go on.
    """

    def __init__(
        self,
        offers: Sequence[CatalogEntry] = (),
        plugins: Sequence[Path] = (),
        on_load: Callable[[Game], object] = lambda game: None,
    ) -> None:
        self._on_load = on_load
        self.plugins, self._words = tuple(plugins), plugins_with(plugins).words
        self.art_files = {
            f"{icons.BUILT_IN}{name}": icons.FOLDER / f"{name}.svg" for name in icons.NAMES
        }
        self.broken: list[LoadError] = []
        self._offers: dict[str, CatalogEntry] = {}
        self._loaded: dict[str, tuple[Game, Stamp]] = {}
        self._art: dict[str, dict[str, str]] = {}
        self._face_caches: WeakValueDictionary[str, FaceCache] = WeakValueDictionary()
        self._compiles = RateLimit(1, 60 + len(self._words.rulesets))
        for offer in offers:
            name = PurePath(offer.ruleset).stem
            if self._offers.setdefault(name, offer) is not offer:
                raise UsageError(f'two of the games are called "{name}"; rename one file')
            try:
                game = self._load(offer.ruleset, offer.cards, offer.options)
                game.start(offer.players, 0)  # a wrong count, or too few cards, is said at once
                preset_named(game, offer.preset or DEFAULTS)
            except LoadError as error:
                self.broken.append(error)
        if not offers:
            self._offers = {
                name: CatalogEntry(str(e.word)) for name, e in self._words.rulesets.items()
            }

    @property
    def names(self) -> list[str]:
        return list(self._offers)

    def game(self, name: str, cards: str = "", options: Json | None = None) -> Game:
        """The game as its files are now. Raises `LoadError` if an edit has broken them."""
        offer, sets = self._offer(name), self._card_sets(name)
        if cards and cards not in sets:
            raise Refusal(f"choose cards from: {', '.join(sets)}")
        files = sets[cards or next(iter(sets))]
        usual = self._load(offer.ruleset, files, offer.options)
        changed = {k: v for k, v in (options or {}).items() if usual.options.get(k, ...) != v}
        if not all(isinstance(value, str | int) for value in changed.values()):
            raise Refusal("an option is a word, a whole number, true or false")
        game = self._load(offer.ruleset, files, {**offer.options, **changed}) if changed else usual
        if not game.players:
            game.start(None, 0)  # raises what `check` would say
        return game

    def look_for_art(self, choice: Json) -> None:
        """Pictures are not stored with a table, but its game's files may be as they were."""
        with suppress(TabletopError):
            self.game(choice["game"], choice["cards"], choice["options"])

    def describe(self, name: str, cards: str = "") -> Json:
        """What the page needs to show a game's box and to set a table for it."""
        game = self.game(name, cards)
        face_cache, designs = self.face_cache(game), game.cards
        samples = dict.fromkeys(designs[(len(designs) - 1) * n // 5].name for n in (1, 3, 5))
        offer = self._offer(name)
        fixed = {key: game.options[key] for key in offer.options}  # by the command line
        presets = [
            {"name": label, "about": preset.about, "options": preset.options | fixed}
            for label, preset in presets_of(game).items()
        ]
        return cover(game, face_cache) | {
            "presets": presets,
            "usual_preset": preset_named(game, offer.preset or usual_preset(game) or DEFAULTS),
            "players": game.players,
            "usual_players": offer.players,
            "card_sets": list(self._card_sets(name)),
            "samples": {key: decode(face) for key, face in map(face_cache.printed, samples)},
        }

    def face_cache(self, game: Game) -> FaceCache:
        new = self._face_caches.get(game.fingerprint)
        new = new or FaceCache(game, self._art.get(game.fingerprint, {}))
        return self._face_caches.setdefault(game.fingerprint, new)

    def _offer(self, name: str) -> CatalogEntry:
        if name not in self._offers:
            raise Refusal("this server has no such game", 404)
        return self._offers[name]

    def _card_sets(self, name: str) -> dict[str, Sequence[str]]:
        """The command line's cards, the game's own, and each bundled set that is `for` it."""
        offer = self._offer(name)
        given = " + ".join(PurePath(path).stem for path in offer.cards)
        sets: dict[str, Sequence[str]] = {given: offer.cards} if given else {}
        sets[OWN_CARDS] = ()
        used = self._load(offer.ruleset, offer.cards, offer.options).paths
        for label, entry in self._words.card_sets.items():
            if entry.word.resolve() not in used and name in _meant_for(entry.word):
                sets.setdefault(label, [str(entry.word)])
        return sets

    def _load(self, ruleset: str, cards: Sequence[str], options: Mapping[str, object]) -> Game:
        key = encode({"ruleset": ruleset, "cards": cards, "options": sorted(options.items())})
        found = self._loaded.pop(key, None)
        if found is None or found[1] != _stamp(found[0].paths):
            if not self._compiles.spend():
                raise Refusal("too many different games at once; try again in a moment", 429)
            began = time.time_ns()
            game = load(ruleset, cards, options, self.plugins)
            stamp = _stamp(game.paths)
            edited_meanwhile = any(file and began < file[0] < time.time_ns() for file in stamp)
            found = game, [] if edited_meanwhile else stamp
            game.players  # noqa: B018  (compiles every count here, away from the running tables)
            self._find_art(game)
            self._on_load(game)
        self._loaded[key] = found
        if len(self._loaded) > _KEPT:
            del self._loaded[next(iter(self._loaded))]
        return found[0]

    def _find_art(self, game: Game) -> None:
        """A card is drawn without what cannot be used; `print` says what is wrong."""
        named = game.look.styling.files if game.look.styling else {}
        wanted = {file_key(source): (span, source) for source, span in named.items()}
        wanted |= {design.name: (design.span, design.art) for design in game.cards if design.art}
        for name, place in wanted.items():
            with suppress(UnusableArt):
                if (path := file_beside(*place)).suffix.lower() in _SERVED:
                    key = hashlib.sha256(bytes(path)).hexdigest()[:24]
                    self.art_files[key] = path
                    self._art.setdefault(game.fingerprint, {})[name] = f"art/{key}"


def cover(game: Game, face_cache: FaceCache) -> Json:
    """What anyone may know of a game."""
    symbols, look = game.ruleset.symbols, game.look
    directions = symbols.word_lists.get("direction")
    return {
        "name": game.name,
        "about": game.about,
        "credit": game.credit,
        "rules": game.rules,
        "memory": game.memory,
        "preset": preset_in_use(game),
        "holds": {name: variable.type.kind for name, variable in symbols.variables.items()},
        "resources": [
            {"name": held.name, "supply": supply and supply.name}
            for held, supply, _ in symbols.resources
        ],
        "costs": [name for name, trait in symbols.traits.items() if symbols.is_cost(trait.type)],
        "attached": None if symbols.attached is None else symbols.zones[symbols.attached].name,
        "sides": [name for name in symbols.traits if directions and name in directions.words],
        "wordy": not look.symbols,
        "die": look.die,
        "only_dice": bool(look.die) and all(_is_blank(design, look) for design in game.cards),
        "options": [option._asdict() for option in symbols.options.values()],
        "bots": bots_for(game),
        "back": face_cache.back(),
    }


def _is_blank(design: Design, look: faces.Look) -> bool:
    """Whether it has nothing to read, but for a colour."""
    return not design.text and design.traits.keys() <= {look.color}


def for_visitors(error: LoadError) -> str:
    """The first problems in a game's files, without the server's folders."""
    problems = (
        replace(problem, span=replace(problem.span, file=PurePath(problem.span.file).name))
        for problem in error.problems[:3]
    )
    return f"the game's files have a mistake:\n\n{_FOLDERS.sub('', str(LoadError(problems)))}"


@cache
def _meant_for(card_set: Path) -> list[str]:
    try:
        if card_set.suffix.lower() in SHEET_SUFFIXES:
            root = sheets.read_sheet(card_set, card_set.name)
        else:
            root = parse_yaml(read_text(card_set, card_set.name), card_set.name)
    except LoadError:
        return []
    return [game.text for game in root["for"].items] if "cards" in root and "for" in root else []


def _stamp(paths: Iterable[Path]) -> Stamp:
    def of(path: Path) -> tuple[int, int] | None:
        try:
            found = path.stat()
        except OSError:
            return None
        return found.st_mtime_ns, found.st_size

    return [of(path) for path in paths]
