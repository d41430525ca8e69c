"""Taking plain values directly changes nothing but the wait."""

import pytest
import typer

from tabletop_cli import main

VALUES = ("7", "007", "-1", "0", "1_0", " 3", "1.0", "x", "", "٣", "9" * 30, "a\udc80")


def outcome(name, words):
    """The values that a command would be called with, or how it refuses."""
    command = typer.main.get_command(main.build(name)).commands[name]
    try:
        params = command.make_context(name, list(words)).params
    except Exception as error:
        return type(error), str(error)
    # An absent list is None here from Typer 0.31 on, and was empty before.
    return {key: None if value == () else value for key, value in params.items()}


@pytest.mark.parametrize("name", ["play", "check", "simulate", "balance", "print", "serve"])
def test_every_option_gets_what_typer_would_give_it(name, monkeypatch):
    command = typer.main.get_command(main.build(name)).commands[name]
    valued = [p.opts[0] for p in command.params if p.param_type_name == "option" and not p.is_flag]
    lines = [[], ["draft"], *(["draft", flag, value] for flag in valued for value in VALUES)]
    quick = [outcome(name, line) for line in lines]
    monkeypatch.setattr(main, "take_plain_values", lambda parameters: None)
    assert quick == [outcome(name, line) for line in lines]
    assert {type(one) for one in quick} == {dict, tuple}
