"""What `--help` prints. Typer's own pages show Python's types, and change between its versions."""

from __future__ import annotations

import inspect
from typing import Any

from typer.core import TyperCommand, TyperGroup

Parameter = Any  # Typer keeps the classes of its parameters and contexts private
Rows = list[tuple[str, str]]


class Command(TyperCommand):
    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return ["[OPTIONS]", *map(_argument, _of_kind("argument", self, ctx))]

    def format_help(self, ctx: Any, formatter: Any) -> None:
        arguments = [(_argument(each), each.help) for each in _of_kind("argument", self, ctx)]
        _print_page(self, ctx, {"Arguments": arguments, "Options": _options(self, ctx)})


class Group(TyperGroup):
    def format_help(self, ctx: Any, formatter: Any) -> None:
        commands = [(name, _paragraphs(self.commands[name])[0]) for name in sorted(self.commands)]
        _print_page(self, ctx, {"Options": _options(self, ctx), "Commands": commands})


def _of_kind(kind: str, command: Any, context: Any) -> list[Parameter]:
    return [each for each in command.get_params(context) if each.param_type_name == kind]


def _argument(argument: Parameter) -> str:
    word: str = argument.metavar or argument.name.upper()
    return word if argument.required or word.startswith("[") else f"[{word}]"


def _options(command: Any, context: Any) -> Rows:
    return [
        (_spelling(option), f"{option.help} {_default(option)}".strip())
        for option in _of_kind("option", command, context)
    ]


def _spelling(option: Parameter) -> str:
    names = ", ".join([*option.opts, *option.secondary_opts])
    return names if option.is_flag else f"{names} {option.metavar or option.opts[0][2:].upper()}"


def _default(option: Parameter) -> str:
    if isinstance(option.show_default, str):
        shown = option.show_default
    elif not option.show_default or option.default in (None, ""):
        shown = ""
    elif option.secondary_opts:
        shown = (option.opts if option.default else option.secondary_opts)[0]
    else:
        shown = "" if option.is_flag else str(option.default)
    return shown and f"[default: {shown}]"


def _paragraphs(command: Any) -> list[str]:
    return [" ".join(part.split()) for part in inspect.cleandoc(command.help or "").split("\n\n")]


def _print_page(command: Any, context: Any, sections: dict[str, Rows]) -> None:
    from rich.console import Console
    from rich.panel import Panel
    from rich.table import Table

    console = Console(markup=False, emoji=False, highlight=False)
    console.print("Usage:", context.command_path, *command.collect_usage_pieces(context))
    console.print("", "\n\n".join(_paragraphs(command)), "", sep="\n")
    for title, rows in sections.items():
        table = Table.grid(padding=(0, 2))
        table.add_column(style="bold cyan", no_wrap=True)
        table.add_column(overflow="fold")
        for row in rows:
            table.add_row(*row)
        if rows:
            console.print(Panel(table, title=title, title_align="left", border_style="dim"))
