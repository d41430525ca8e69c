"""A plugin's bot and its words, as the commands meet them."""

import json
from pathlib import Path

import pytest

from support.commands import run  # noqa: F401 - a fixture

HEAD = "from tabletop import *\nTABLETOP_API = 1\n"
BOT = """
class Odd(Bot):
    def choose(self, seat): return CHOICE
    def reaction(self, seat, move): return None
@hookimpl
def tabletop_bots(): return [BotKind("Odd", lambda seed: Odd())]
"""
WORDS = """
@hookimpl
def tabletop_steps(): return [Step("grow", lambda step: [], {"twice": {"type": "boolean"}})]
@hookimpl
def tabletop_abilities():
    form = {"takes": {"shine": "color"}, "text": "Shines on {shine} cards.", "bonus": 1}
    return [Ability("shine", form)]
"""


@pytest.mark.parametrize(
    ("command", "choice", "message"),
    [
        ("play draft", "1 // 0", "failed: ZeroDivisionError"),
        ("play draft", "None", "chose a move that it does not have"),
        ("simulate inside-out --jobs 1", "seat.moves()[0]", "failed: TypeError"),
    ],
)
def test_a_bot_that_goes_wrong_is_named(run, command, choice, message):  # noqa: F811
    files = {"odd.py": HEAD + BOT.replace("CHOICE", choice)}
    result = run(f"{command} --seats Odd,random --plugin odd.py", files)
    assert result.status == 1
    assert f'the bot "Odd" {message}' in result.err


def test_an_editor_is_offered_its_words_even_beside_an_older_schema(run):  # noqa: F811
    run("new cards before")
    assert run("new cards after --plugin shiny.py", {"shiny.py": HEAD + WORDS}).status == 0
    named = Path("after.yaml").read_text("utf-8").splitlines()[0].partition("$schema=")[2]
    schema = json.loads(Path(named).read_text("utf-8"))
    ability = schema["properties"]["cards"]["items"]["properties"]["ability"]
    assert "red" in ability["properties"]["shine"]["examples"]
    assert any(example.startswith("Shines on") for example in ability["examples"])
    assert schema["$defs"]["grow"]["properties"]["twice"] == {"type": "boolean"}
