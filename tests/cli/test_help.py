"""`--help` and `--version`."""

import re
import tomllib
from pathlib import Path

import pytest
from typer.main import get_command

from support.terminal_driver import run
from tabletop_cli.main import build


def every_command(command, words=()):
    yield " ".join(words), command
    for name, inner in getattr(command, "commands", {}).items():
        yield from every_command(inner, (*words, name))


COMMANDS = dict(every_command(get_command(build())))


@pytest.fixture(autouse=True)
def wide_and_plain(monkeypatch):
    monkeypatch.setenv("COLUMNS", "300")
    monkeypatch.delenv("FORCE_COLOR", raising=False)


def page(line):
    code, out, errors = run(*line.split(), "--help")
    assert (code, errors) == (0, "")
    return out


@pytest.mark.parametrize("line", COMMANDS)
def test_a_page_explains_everything_and_shows_no_python_type(line):
    out = page(line)
    assert not re.search(r"[<>{}]|\[\[|\b(INTEGER|FLOAT|None)\b", out)
    for parameter in COMMANDS[line].params:
        assert parameter.help and parameter.help in out
        if parameter.param_type_name == "option":
            value = "" if parameter.is_flag else r" \S+"
            names = ", ".join(parameter.opts + parameter.secondary_opts)
            assert re.search(rf" {names}{value}  +{re.escape(parameter.help)}", out)


@pytest.mark.parametrize(
    ("line", "usage"),
    [
        ("play", "[GAME]"),
        ("convert", "SET [FILE]"),
        ("compare", "[GAME] BEFORE AFTER"),
        ("serve", "[GAME]..."),
        ("new game", "[NAME]"),
        ("new plugin", "FOLDER"),
    ],
)
def test_the_usage_line_brackets_what_may_be_left_out(line, usage):
    assert page(line).splitlines()[0] == f"Usage: tabletop {line} [OPTIONS] {usage}"


def test_defaults_are_given_as_numbers_words_or_flags():
    assert re.search(r"--games GAMES .*\[default: 1000\]", page("simulate"))
    assert re.search(r"--jobs JOBS .*\[default: every core\]", page("simulate"))
    assert re.search(r"--no-cut-marks .*\[default: --cut-marks\]", page("print"))
    assert re.search(r"--seed SEED .*\[default: 0\]", page("balance"))


def test_with_no_arguments_every_command_is_listed():
    out = run()[1]
    assert all(f" {name}  " in out for name in COMMANDS[""].commands)


def test_the_version_is_the_projects():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    assert run("--version") == (0, f"tabletop {project['project']['version']}\n", "")
