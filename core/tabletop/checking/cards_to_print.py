"""The cards that a file stands for: a game's, a set's with its game, or a sheet's with none."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from tabletop.any_sheet.first_look import look_of
from tabletop.any_sheet.reading import Sheet, read_any_sheet
from tabletop.card_design import Design
from tabletop.checking.file_kinds import (
    NoGameFound,
    Subject,
    games_of,
    identify,
    ruleset_beside,
)
from tabletop.checking.game_for_file import Opened, Request, load_with, open_cards
from tabletop.checking.idle_marks import idle_marks
from tabletop.engine.game import Game
from tabletop.errors import LoadError, Problem
from tabletop.faces import Look
from tabletop.faces.styles import Style, Styling
from tabletop.language.compiler import compile_game
from tabletop.language.game_files import SHEET_SUFFIXES, File, Sources
from tabletop.language.includes import traits_in
from tabletop.language.schema.definitions import CARD
from tabletop.loading import plugins_with
from tabletop.phrases import capital
from tabletop.sheets.headings import fold
from tabletop.source.outside_sheets import sheet_and_tab

_NO_GAME = "(no game)"


@dataclass(frozen=True, slots=True)
class Cards:
    """The `account` says how a sheet was read. `paths` are the files that were."""

    title: str
    look: Look
    designs: Sequence[Design]
    paths: Sequence[Path]
    warnings: Sequence[Problem] = ()
    account: Sequence[str] = ()
    game: Game | None = None

    def in_template(self, template: str | None) -> Cards:
        if template is None:
            return self
        look = self.look
        styling = look.styling or Styling(Style(subtitle=(look.color,) * bool(look.color)))
        usual, *own = (
            replace(style, template=template, layout=())
            for style in (styling.usual, *styling.styles.values())
        )
        styling = replace(styling, usual=usual, styles=dict(zip(styling.styles, own, strict=True)))
        return replace(self, look=replace(look, styling=styling))


def cards_to_print(reference: str, request: Request) -> Cards:
    cards = _of_a_file(reference, request)
    return replace(cards, warnings=[*cards.warnings, *idle_marks(cards.look, cards.designs)])


def _of_a_file(reference: str, request: Request) -> Cards:
    is_sheet = Path(reference).suffix.lower() in SHEET_SUFFIXES
    if request.game or request.cards:
        return _of_a_game(open_cards(reference, request))
    if not is_sheet:
        try:
            return _of_a_game(open_cards(reference, request))
        except NoGameFound:
            return _of_a_set(identify(reference, plugins_with(request.plugins).words))
    return _of_a_sheet(reference, request)


def title_of(path: Path) -> str:
    words = " ".join(re.split(r"[\W_]+", path.stem)).strip() or "Cards"
    return capital(words)


def _of_a_game(opened: Opened) -> Cards:
    game, sources = opened.game, opened.sources
    from_sheets = (one for one in game.cards if sheet_and_tab(one.span.file))
    notes = dict.fromkeys(heading for design in from_sheets for heading in design.notes)
    account = [f"These are cards for {game.name}."] * bool(opened.sets and notes)
    account += [f"Left out, as notes: {', '.join(notes)}"] * bool(notes)
    warnings = sources.quotable(sources.remarks)
    return Cards(opened.title, game.look, game.cards, game.paths, warnings, account, game)


def _of_a_sheet(reference: str, request: Request) -> Cards:
    """A game that is only guessed at must load, and must have a use for every column."""
    words, subject = plugins_with(request.plugins).words, None
    with suppress(LoadError):  # it need not be a card set at all
        subject = identify(reference, words)
    if subject and "for" in subject.root:
        return _of_a_game(open_cards(reference, request))
    if user := ruleset_beside(reference, words):
        return _of_a_game(open_cards(user, request))
    is_ours = subject and (
        subject.root.entries.keys() - {"tabletop", "cards"}
        or any("every" in card for card in subject.root["cards"].items)
    )
    if subject and is_ours:
        with suppress(NoGameFound):
            return _of_a_game(open_cards(reference, request))
        return _of_a_set(subject)
    sheet, title = read_any_sheet(path := Path(reference), reference), title_of(Path(reference))
    with suppress(LoadError):
        opened = subject and load_with(subject, games_of(subject)[0], request, Sources(words))
        if opened and _uses_it_all(opened.game, sheet):
            return _of_a_game(opened)
    return Cards(
        title, look_of(sheet, title), sheet.designs, [path], sheet.warnings, sheet.account()
    )


def _uses_it_all(game: Game, sheet: Sheet) -> bool:
    notes = {fold(heading) for design in game.cards for heading in design.notes}
    wanted = {fold(column.heading) for column in sheet.columns if column.role != "out"}
    return not notes & wanted and len(game.cards) >= len(sheet.designs)


def _of_a_set(subject: Subject) -> Cards:
    """Read a card set under rules that say nothing, but declare the traits that it does not."""
    root, sources = subject.root, Sources(subject.sources.words)
    known = {*CARD["properties"], *dict(traits_in(root)), *["type"] * ("types" in root)}
    traits: dict[str, str] = {}
    for card in root["cards"].items if "cards" in root else ():
        every = card["every"].entries if "every" in card else {}
        for key, node in (card.entries | every).items():
            is_number = type(node.value) is int or bool(
                re.fullmatch(r"\d+-\d+", str(node.value)) and key in every
            )
            if key not in known and traits.get(key) != "text":
                traits[key] = "number" if is_number else "text"
    lacking = {
        name: {"values": "number", "default": "none"} for name in traits if traits[name] == "number"
    }
    rules = {"tabletop": 2, "name": "Cards", "players": 1, "traits": traits | lacking, "play": []}
    rules |= {"zones": {"deck": {"seen_by": "nobody", "starts_with": "cards"}}, "score": 0}
    sources.adopt(subject.name, subject.sources)
    sources.files[_NO_GAME] = File(json.dumps(rules))
    with sources.discreet():
        ruleset = compile_game(sources, _NO_GAME, [subject.name], {})
    title = root.word("name") or title_of(Path(subject.name))
    return Cards(title, ruleset.look, ruleset.designs, sorted(sources.paths), sources.remarks)
