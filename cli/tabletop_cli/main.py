"""The `tabletop` command: finds the subcommand, and turns errors into messages and exit codes."""

from __future__ import annotations

import importlib
import pkgutil
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from typing import Annotated, Any

import typer

from tabletop.bots.learning import training_watch
from tabletop.errors import TabletopError, UsageError, printable
from tabletop.plugins.installed import installed_plugins
from tabletop_cli import commands, help_pages, plugin_output, streams
from tabletop_cli.error_messages import explain
from tabletop_cli.progress_bars import training_progress
from tabletop_cli.typer_shortcut import take_plain_values


class _Command(help_pages.Command):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        take_plain_values(self.get_params(ctx))
        return super().parse_args(ctx, args)


class _Group(help_pages.Group):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        take_plain_values(self.get_params(ctx))
        return super().parse_args(ctx, args)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"tabletop {version('tabletop-engine')}")
        raise typer.Exit


Version = Annotated[
    bool,
    typer.Option(
        "--version", callback=_print_version, is_eager=True, help="Show the version and exit."
    ),
]


def _about(version: Version = False) -> None:
    """A card game is a YAML file: play it, test it with bots, balance it and print it."""


def build(wanted: str | None = None) -> typer.Typer:
    """The application. Only the wanted command is imported, if there is one, to start quickly."""
    app = typer.Typer(
        cls=_Group,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    app.callback()(_about)
    modules = {
        module.name.rstrip("_"): module.name for module in pkgutil.iter_modules(commands.__path__)
    }
    for name in [wanted] if wanted in modules else sorted(modules):
        command = importlib.import_module(f"{commands.__name__}.{modules[name]}").command
        if isinstance(command, typer.Typer):
            for subcommand in command.registered_commands:
                subcommand.cls = _Command
            app.add_typer(command, name=name, cls=_Group)
        else:
            app.command(name, cls=_Command)(command)
    return app


def main(arguments: Sequence[str] | None = None) -> None:
    """Exit with 0 when done, 1 if the files or the game are at fault, 2 if the command line is."""
    words = sys.argv[1:] if arguments is None else list(arguments)
    has_plugins = any(word.startswith("--plugin") for word in words) or installed_plugins()
    training_watch.shown = training_progress
    with streams.guarded():
        try:
            app = build(next(iter(words), None))
            with plugin_output.kept_apart() if has_plugins else nullcontext():
                # Given None, Typer reads the command line itself, and on Windows expands *.yaml.
                app(None if arguments is None else words, prog_name="tabletop")
        except Exception as error:
            if streams.output_failed(error):
                raise
            sys.exit(_report(error))


def _report(error: Exception) -> int:
    """Say what went wrong, and return the exit code. A fault of ours keeps its traceback."""
    # An import that is interrupted, and before Python 3.13 a path that loops, raise a stand-in.
    real = error.__context__ if isinstance(error, RuntimeError | ImportError) else error
    if isinstance(real, KeyboardInterrupt):
        raise real from None
    if not isinstance(real, TabletopError | OSError):
        raise error
    print(printable(explain(real)), file=sys.stderr)
    return 2 if isinstance(real, UsageError) else 1
