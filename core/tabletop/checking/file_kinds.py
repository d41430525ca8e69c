"""What kind of file something is, and which game it belongs to."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from tabletop.errors import LoadError, Problem, Span
from tabletop.language.game_files import Sources
from tabletop.language.includes import Documents
from tabletop.language.schema import definitions
from tabletop.plugins.api import Vocabulary
from tabletop.sheets.headings import fold
from tabletop.source.nodes import Node
from tabletop.source.text_files import read_text

RULESET, CARD_SET, LIBRARY, SCENARIOS = "ruleset", "card set", "library", "scenarios"

_ONLY_RULESETS = definitions.RULESET["properties"].keys() - definitions.LIBRARY["properties"].keys()
_ONLY_LIBRARIES = (
    definitions.LIBRARY["properties"].keys() - definitions.CARD_SET["properties"].keys()
)
_DEFINITIONS = {"abilities", "places", "terms", "procedures", "variables", "traits", "look"}
_MOST_NEIGHBOURS = 200


class NoGameFound(LoadError):
    """There is no telling which game a card set is for."""


@dataclass(frozen=True, slots=True)
class Subject:
    """A file that was named, by the name that errors show, and as it was parsed."""

    name: str
    kind: str
    root: Node
    sources: Sources


def identify(reference: str, words: Vocabulary) -> Subject:
    """Find and parse a file, given by its path or bundled name."""
    sources = Sources(words)
    name = sources.find(reference)
    root = sources.read(name)
    return Subject(name, _kind(root), root, sources)


def _kind(root: Node) -> str:
    keys = root.entries.keys()
    if "scenarios" in keys or ("game" in keys and not keys & {"play", "cards"}):
        return SCENARIOS
    if "play" in keys or len(keys & _ONLY_RULESETS) > ("cards" in keys and "zones" not in keys):
        return RULESET
    if keys & _ONLY_LIBRARIES or ("cards" not in keys and keys & _DEFINITIONS):
        return LIBRARY
    return CARD_SET


def games_of(subject: Subject, given: str | None = None, beside: Sequence[str] = ()) -> list[str]:
    """The games that a card set or a library is for. Only a library can have none.

    They are those that it says it is `for`, else the `given` one, else one that uses it, else the
    one whose traits fit. Games that were named `beside` it come before the bundled ones.
    """
    sources, words = subject.sources, subject.sources.words
    if named := (subject.root["for"].items if "for" in subject.root else ()):
        return [sources.find(node.text, node.span, subject.name, game=True) for node in named]
    if given is not None:
        return [given]
    near, path = _read(beside, words), sources.files[subject.name].path
    if user := _user(path, near):
        return [user]
    if len(beside) != 1 and (user := ruleset_beside(subject.name, words)):
        return [user]
    bundled = _read([str(entry.word) for entry in words.rulesets.values()], words)
    if user := _user(path, bundled):
        return [user]
    if len(beside) == 1 or subject.kind == LIBRARY:
        return list(beside) if len(beside) == 1 else []
    return [_fitting(subject, near or bundled)]


def ruleset_beside(file: str, words: Vocabulary) -> str | None:
    """The first ruleset in a file's folder that uses it."""
    found: list[str] = []
    for path in sorted(Path(file).parent.glob("*.y*ml"))[:_MOST_NEIGHBOURS]:
        with suppress(LoadError):
            text = read_text(path, path.name)
            found += [str(path)] * (Path(file).name in text and "play" in text)
    games = {name: game for name, game in _read(found, words).items() if Path(name) != Path(file)}
    return _user(Path(file).resolve(), games)


def _read(rulesets: Iterable[str], words: Vocabulary) -> dict[str, Documents]:
    games = {name: Documents(Sources(words), checked=False) for name in rulesets}
    for name, documents in games.items():
        with suppress(LoadError):
            documents.read_game(documents.sources.find(name), None)
    return games


def _user(path: Path | None, games: dict[str, Documents]) -> str | None:
    return next((name for name, game in games.items() if path in game.sources.paths), None)


def _fitting(subject: Subject, games: dict[str, Documents]) -> str:
    cards = subject.root["cards"].items[:200] if "cards" in subject.root else []
    traits = {name: _traits(documents) for name, documents in games.items()}
    fits = {name: _fit(cards, own) for name, own in traits.items() if _is_evidence(cards, own)}
    most = max(fits.values(), default=0)
    best = [name for name, fit in fits.items() if fit == most]
    if len(best) == 1 and most > 0:
        return best[0]
    names = [Path(name).stem for name in best] if most > 0 else []
    which = f"several games: {', '.join(names)}" if names else "no game at hand"
    message = f"this does not say which game it is for, and its traits fit {which}"
    hint = "say which with `for: GAME` in the file, or with --game GAME"
    raise NoGameFound([Problem("no-game", subject.root.span, message, hint)])


def _traits(documents: Documents) -> dict[str, Node]:
    """The traits that all of a game's cards have."""
    traits = documents.section("traits")
    types = list(documents.section("types"))
    return traits | ({"type": Node.of(types, Span(""))} if types else {})


def _is_evidence(cards: list[Node], traits: dict[str, Node]) -> bool:
    """Cards must share two traits with a game, and either use its words or lack nothing."""
    given: dict[str, set[str]] = {}
    for card in cards:
        for key, node in (
            card.entries | (card["every"].entries if "every" in card else {})
        ).items():
            given.setdefault(fold(key), set()).add(fold(str(node.value)))
    kinds = {fold(name): (trait.get("values") or trait).plain() for name, trait in traits.items()}
    words = (
        given.get(name, set()) & {"all", *(fold(str(word)) for word in kind)}
        for name, kind in kinds.items()
        if isinstance(kind, list)
    )
    return len(kinds.keys() & given.keys()) > 1 and (any(words) or kinds.keys() <= given.keys())


def _fit(cards: list[Node], traits: dict[str, Node]) -> int:
    """How well cards suit some traits. It is a score, so that a slip does no harm."""
    score = 0
    for card in cards:
        given = card.entries | (card["every"].entries if "every" in card else {})
        values = {fold(key): node.value for key, node in given.items()}
        for name, trait in traits.items():
            kind = (trait.get("values") or trait).plain()
            if fold(name) not in values:
                score -= "default" not in trait and kind not in ("truth", "text", "resources")
            elif isinstance(kind, list):
                score += 1 + (fold(str(values[fold(name)])) in [fold(str(word)) for word in kind])
            else:
                score += 1 + (kind == "number" and isinstance(values[fold(name)], int))
    return score
