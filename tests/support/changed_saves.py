"""Changing real saves and records at random. Each must then open and play, or be refused."""

import contextlib
import copy
import gzip
import json
import os
import random
from functools import cache
from pathlib import Path
from unittest import mock

import tabletop
from support.terminal_driver import run
from tabletop.checksums import fingerprint

STORED = Path(__file__).parents[1] / "stored" / "format-1"
GAMES = sorted(path.name.removesuffix(".json.gz") for path in STORED.glob("*.json.gz"))
BOT = "search:iterations=4"
ODD = [
    *(None, True, False, 0, 1, 2, -1, -2, -100, 13, 255, 2**31, 2**62, 2**63, -(2**63), 10**30),
    *(0.5, 1.0, float("inf"), float("nan"), "", "0", "-1", "none", "²", "9" * 5000, "\x1b[2J"),
    *("\0", "\ud800", "../x.yaml", "human", "search:iterations=999999999999", "search:seconds=nan"),
    *([], [[]], [None], [0, 0], {}, {"0": []}, {"world": {}}, json.loads("[" * 40 + "]" * 40)),
]


def signed(save):
    """The text of a save, with the checksum that its seats and record now have."""
    checksum = fingerprint({"seats": save.get("seats"), "record": save.get("record")})
    return json.dumps(save | {"checksum": checksum})


@cache
def _released(name):
    return json.loads(gzip.decompress((STORED / f"{name}.json.gz").read_bytes()))["record"]


def _early(name, chance):
    """A released game, cut short so that a trial is quick."""
    record = _released(name)
    return record | {"moves": record["moves"][: chance.randrange(12)]}


def _from_a_position(record):
    """The same table laid out by hand, as a scenario would."""
    state = tabletop.replay(record)
    view, zones = state.view("all"), {}
    for zone in view["zones"]:
        cards = [{"name": card["name"]} for card in zone["cards"][:6] if "name" in (card or ())]
        if zone["owner"] is None:
            zones[zone["name"]] = cards
        else:
            zones.setdefault(zone["name"], {})[zone["owner"]] = cards
    variables = {
        name: dict(enumerate(value)) if isinstance(value, list) else value
        for name, value in view["variables"].items()
    }
    position = {"zones": zones, "variables": variables, "active": 0, "first_player": 0}
    for tried in (position, position | {"variables": {}}, {"active": 0}):
        with contextlib.suppress(tabletop.TabletopError):
            return state.game.start(state.players, 1, position=tried).record()
    return record


def _keys(data):
    return list(data) if isinstance(data, dict) else range(len(data))


def _change(data, chance):
    """Change one place, found by a random walk down, so that long lists get no more than others."""
    while keys := _keys(data):
        key = chance.choice(keys)
        value = data[key]
        if not (isinstance(value, dict | list) and value and chance.random() < 0.9):
            break
        data = value
    else:
        return
    way = chance.random()
    if way < 0.08:
        del data[key]
    elif way < 0.14 and isinstance(data, list):
        data.insert(key, copy.deepcopy(value))
    elif way < 0.3:
        other = chance.choice(keys)
        data[key], data[other] = data[other], value
    elif way < 0.65 and type(value) is int:
        data[key] = value + chance.choice([-3, -1, 1, 2, 7])
    elif way < 0.65 and isinstance(value, str) and value:
        at = chance.randrange(len(value))
        data[key] = value[:at] + chance.choice(["", "0", "9", ":", "\n", "{"]) + value[at + 1 :]
    else:
        data[key] = copy.deepcopy(chance.choice(ODD))


def try_save(seed, folder, games=GAMES):
    """Give a changed save to each command that takes one. Return whether `play` opened it."""
    chance = random.Random(seed)
    real = _early(chance.choice(games), chance)
    record = copy.deepcopy(_from_a_position(real) if seed % 3 == 0 else real)
    save = {"tabletop_save": 1, "seats": ["human"] + [BOT] * (len(record["names"]) - 1)}
    save["record"] = record
    # Most changes to its outer parts are refused at once, so more go where they can get further.
    inner = [record["start"]["position"]] * 3 if record["start"]["position"] else []
    inner += [record["moves"], record["chance"], record["start"], record["game"]["files"]]
    for _ in range(chance.choice([1, 1, 2])):
        _change(chance.choice([save, record, *inner]), chance)
    path, text = folder / "changed.json", signed(save)
    path.write_text(text)
    # Changed rules would each have to be compiled.
    backend = {} if record.get("game") == real["game"] else {"TABLETOP_BACKEND": "python"}
    with mock.patch.dict(os.environ, backend):
        results = [run("replay", path, "--plain"), run("balance", "--saves", path, "--json")]
        results.append(run("play", "--resume", path, "--plain", typed="1\n" * 3))
    for code, out, err in results:
        assert code == 0 or (code in (1, 2) and err), (code, err)
        assert "\x1b" not in out + err
    code, out, _ = results[-1]
    assert out or path.read_text() == text, "a save that is refused is left alone"
    return code == 0


def try_resampled_record(seed, games=GAMES):
    """Replay the changed record of a resampled state, and play on. Return whether that worked."""
    chance = random.Random(seed)
    record = tabletop.replay(_early(chance.choice(games), chance)).resample(0, seed).record()
    world = record["start"]["world"]
    parts = [record["start"], world, world["stack"], world["stack"], world["memory"]]
    for _ in range(chance.choice([1, 1, 2])):
        _change(chance.choice(parts), chance)
    try:
        state = tabletop.replay(record)
        bot = tabletop.make_bot(state.game, "search:iterations=1", seed)
        for number in range(6):
            json.dumps([(state.view(who), state.log(who)) for who in (0, None, "all")])
            if not state.waiting:
                break
            seat = tabletop.Seat(state, state.waiting[0])
            state.play(seat.number, chance.choice(seat.moves()) if number else bot.choose(seat))
        json.dumps([state.score_sheet(), state.record()])
    except tabletop.TabletopError:
        return False
    return True
