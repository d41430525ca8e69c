"""`tabletop new`: a small start that passes `check` and plays at once."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from tabletop.atomic_write import write_together
from tabletop.errors import UsageError, printable
from tabletop.shell_words import quote
from tabletop_cli import options, print_options

command = typer.Typer(no_args_is_help=True, help="Start a card set, a game or a plugin.")


def _path(name: str, suffixes: tuple[str, ...]) -> Path:
    path = Path(name)
    if path.name in ("", "..") or not name.isprintable():
        raise UsageError(f'"{name}" cannot be the name of a file')
    if path.suffix[1:].isalpha() and path.suffix.lower() not in suffixes:
        raise UsageError(f"cannot write {name}: end it in {', '.join(suffixes)}, or in nothing")
    return path if path.suffix.lower() in suffixes else path.with_name(f"{path.name}.yaml")


def _announce(path: Path, *commands: list[object]) -> None:
    lines = [f"  {' '.join(map(quote, words))}" for words in commands]
    print(printable("\n".join([f"Wrote {path}. Next:", *lines])))


@command.command()
def cards(
    name: Annotated[str, typer.Argument(help="NAME or NAME.yaml; NAME.csv or NAME.xlsx.")],
    game: Annotated[
        str | None, typer.Option("--game", metavar="GAME", help="Start from this game's own cards.")
    ] = None,
    plugin: options.Plugins = None,
    force: options.Force = False,
) -> None:
    """Write a card set, as YAML or as a spreadsheet."""
    from tabletop.checking.game_for_file import Request
    from tabletop.language.cards.converting import FORMATS
    from tabletop.starters.new_files import new_cards

    options.refuse_to_replace(path := _path(name, FORMATS), force)
    game = new_cards(path, Request(game, plugins=plugin or ()), replace=force)
    _announce(path, ["tabletop", "check", path], ["tabletop", "play", game, "--cards", path])


@command.command("game")
def ruleset(
    name: Annotated[str | None, typer.Argument(help="NAME or NAME.yaml.")] = None,
    sheet: Annotated[
        Path | None,
        typer.Option("--from", metavar="SHEET", help="Build it around a spreadsheet of cards."),
    ] = None,
    plugin: options.Plugins = None,
    force: options.Force = False,
) -> None:
    """Write a small, complete ruleset."""
    from tabletop.checking.game_for_file import Request
    from tabletop.starters.new_files import new_game

    if name is None and sheet:
        name = str(sheet.with_suffix(".yaml"))
    if name is None:
        raise UsageError("name the game, as in `tabletop new game my-game`, or give --from SHEET")
    options.refuse_to_replace(path := _path(name, (".yaml", ".yml")), force)
    text = _around(sheet, path, force) if sheet else ""
    new_game(path, Request(plugins=plugin or ()), replace=force, text=text)
    _announce(path, ["tabletop", "preview" if sheet else "check", path], ["tabletop", "play", path])


def _around(source: Path, path: Path, force: bool) -> str:
    from tabletop.any_sheet.reading import read_any_sheet
    from tabletop.starters.game_from_sheet import first_mistake, ruleset_for, write_tidy_copy

    sheet = read_any_sheet(source, str(source), for_a_game=True)
    print_options.tell(sheet.account(), sheet.warnings)
    if (fault := first_mistake(sheet, source)) is None:
        return ruleset_for(sheet, source, path)
    options.refuse_to_replace(copy := source.with_name(f"{path.stem}-cards.csv"), force)
    write_tidy_copy(sheet, copy)
    where = f" (row {fault.line})" * fault.file.lower().endswith((".csv", ".tsv", "]"))
    print(printable(f"A game cannot use {source} as it is: {fault.message}{where}."))
    print(printable(f"So its cards were copied to {copy}. Edit that one from now on."))
    return ruleset_for(sheet, copy, path, is_copy=True)


@command.command("plugin")
def package(
    name: Annotated[Path, typer.Argument(metavar="FOLDER", help="The folder to make.")],
    force: options.Force = False,
) -> None:
    """Write an installable Python package that adds an ability, with a card set and a test."""
    from tabletop.starters.new_files import plugin_files, plugin_word

    files, word = plugin_files(name), plugin_word(name)
    for path in files:
        options.refuse_to_replace(path, force)
    write_together(files)
    install: list[object] = ["pip", "install", "-e", name if name.is_absolute() else f"./{name}"]
    _announce(name, install, ["tabletop", "check", word], ["pytest", name])
