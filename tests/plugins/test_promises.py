"""What a plugin's author, and someone with a bad plugin, can rely on."""

import json
import random
import sys
import textwrap

import pytest

import tabletop
from tabletop.loading import plugins_with
from tabletop.match.match import Match
from tabletop.testing import position

HEAD = "from tabletop import *\nTABLETOP_API = 1\n"
DOUBLE = """
@hookimpl
def tabletop_functions():
    return [Function("double", ("number",), lambda table, number: {result})]
"""
WATCHER = """
seen = []
@hookimpl
def tabletop_game_started(state): seen.append("started")
@hookimpl
def tabletop_phase_began(phase): seen.append(phase)
@hookimpl
def tabletop_move_played(state, seat, move):
    seen.append("move")
    if not state.over:
        state.play(state.waiting[0], state.moves(state.waiting[0])[0])
@hookimpl
def tabletop_scored(sheet): seen.append([entry["total"] for entry in sheet])
@hookimpl
def tabletop_game_ended(state): seen.append("ended")
"""


@pytest.fixture
def plugin(tmp_path):
    def write(name, body=DOUBLE, head=HEAD, result="2 * number"):
        path = tmp_path / f"{name}.py"
        path.write_text(head + textwrap.dedent(body).replace("{result}", result))
        return path

    return write


@pytest.fixture
def cards(tmp_path):
    def write(ability="{text: Doubles., bonus: double(this.value)}", more=""):
        card = f"{{name: Card, color: red, value: 3, copies: 16, ability: {ability}}}"
        (tmp_path / "set.yaml").write_text(f"tabletop: 1\n{more}\ncards: [{card}]\n")
        return [tmp_path / "set.yaml"]

    return write


def scored(game):
    return position(game, {"play_area": {0: ["Card"]}}, phase="scoring").points("Card")


def play_out(state):
    chance = random.Random(1)
    while not state.over:
        state.play(state.waiting[0], chance.choice(state.moves(state.waiting[0])))
    return state


def test_a_local_file_adds_a_function(plugin, cards):
    assert scored(tabletop.load("draft", cards(), plugins=[plugin("twice")])) == 3 + 6


def test_a_function_reads_the_table_in_the_games_words(plugin, cards):
    file = plugin("reader", result="sum(c.value for c in table.zone('play_area', table.you)) + 10")
    assert scored(tabletop.load("draft", cards(), plugins=[file])) == 3 + 13


@pytest.mark.parametrize(
    ("ability", "bonus"),
    [("{shine: 2}", 2), ("{shine: 2, times: 3}", 6), ("'Shines by 2, 3 times over.'", 6)],
)
def test_an_ability_can_have_several_forms(plugin, cards, ability, bonus):
    body = """
    once = {"takes": {"shine": "number"}, "text": "Shines by {shine}.", "bonus": "shine"}
    often = {
        "takes": {"shine": "number", "times": "number"},
        "text": "Shines by {shine}, {times} times over.",
        "bonus": "shine * times",
    }
    @hookimpl
    def tabletop_abilities(): return [Ability("shine", [once, often])]
    """
    game = tabletop.load("draft", cards(ability), plugins=[plugin("shiny", body)])
    assert scored(game) == 3 + bonus


def test_a_call_is_checked_before_any_card_is_dealt(plugin, cards):
    with pytest.raises(tabletop.LoadError, match=r'set\.yaml:3:.*double needs "number"'):
        tabletop.load("draft", cards("{text: x, bonus: double(this)}"), plugins=[plugin("twice")])


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("raise RuntimeError('no luck')", "no luck"),
        ("def (", "SyntaxError"),
        ("import a_module_that_is_not_there", "a_module_that_is_not_there"),
        ("raise SystemExit(3)", "SystemExit"),
        ("@hookimpl\ndef tabletop_steps(): return 1 // 0", "ZeroDivisionError"),
        ("@hookimpl\ndef tabletop_steps(): return ['jump']", "Step"),
        ("@hookimpl\ndef tabletop_abilities(): return [Ability('x', 'bonus: 1')]", "a dict"),
        ("@hookimpl\ndef tabletop_stepz(): return []", "tabletop_stepz"),
        ("@hookimpl\ndef tabletop_scored(points): pass", "points"),
        (DOUBLE + "@hookimpl\ndef tabletop_bots(): raise OSError('half way')", "half way"),
    ],
)
def test_a_broken_plugin_fails_alone_and_by_name(plugin, cards, caplog, body, reason):
    files = [plugin("bad", body, result="0"), plugin("good")]
    game = tabletop.load("draft", cards(), plugins=files)
    assert scored(game) == 3 + 6
    assert list(game.plugins.words.broken) == ["bad"]
    assert '"bad"' in caplog.text
    assert reason in caplog.text


@pytest.mark.parametrize("head", ["", "TABLETOP_API = 2\n", "TABLETOP_API = '1'\n"])
def test_a_plugin_must_declare_the_version_that_we_speak(plugin, head):
    words = plugins_with([plugin("other", head=f"from tabletop import *\n{head}")]).words
    assert "TABLETOP_API = 1" in words.broken["other"]
    assert "double" not in words.functions


@pytest.mark.parametrize("step", [1, -1])
def test_in_a_clash_the_first_in_sorted_order_wins_and_both_are_named(plugin, cards, step):
    files = [plugin("alpha"), plugin("beta", result="100")][::step]
    game = tabletop.load("draft", cards(), plugins=files)
    assert scored(game) == 3 + 6
    (warning,) = game.plugins.warnings
    assert all(name in warning for name in ('"double"', '"alpha"', '"beta"'))


def test_phrases_are_collected_and_clash_like_any_other_word(plugin):
    body = "@hookimpl\ndef tabletop_phrases(): return [Phrase('very odd', {'of': {result}})]"
    host = plugins_with([plugin("alpha", body, result="1"), plugin("beta", body, result="2")])
    assert host.words.phrases["very odd"] == (tabletop.Phrase("very odd", {"of": 1}), "alpha")
    assert host.added_by("alpha") == {"phrases": ["very odd"]}
    assert all(name in host.warnings[0] for name in ('"very odd"', '"alpha"', '"beta"'))


def test_built_in_words_come_through_the_same_hooks_and_cannot_be_replaced(plugin):
    host = plugins_with([plugin("usurper", DOUBLE.replace("double", "count"))])
    assert host.words.functions["count"].plugin == "tabletop"
    assert '"usurper"' in host.warnings[0]
    assert {"steps", "functions", "bots", "rulesets", "card_sets"} <= set(host.added_by("tabletop"))


def test_a_missing_plugin_is_named_and_code_beside_the_file_is_not_run(plugin, cards, tmp_path):
    plugin("twice", f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    with pytest.raises(tabletop.LoadError, match=r'set\.yaml:2:10: the plugin "twice" is needed'):
        tabletop.load("draft", cards(more="plugins: twice"))
    assert not (tmp_path / "ran").exists()


def test_a_set_that_needs_a_broken_plugin_says_why(plugin, cards):
    with pytest.raises(tabletop.LoadError, match="no luck"):
        file = plugin("twice", "raise RuntimeError('no luck')")
        tabletop.load("draft", cards(more="plugins: twice"), plugins=[file])


def test_a_record_names_the_plugin_that_it_lacks(plugin, cards):
    file = plugin("twice")
    state = play_out(tabletop.load("draft", cards(), plugins=[file]).start(2, 1))
    record = json.loads(json.dumps(state.record()))
    for _ in range(2):  # whatever has been loaded or replayed before
        with pytest.raises(tabletop.RecordError, match='"twice"'):
            tabletop.replay(record)
        assert tabletop.replay(record, plugins=[file]).scores == state.scores


@pytest.mark.parametrize("result", ["1 // 0", "'six'", "2 ** 70", "None"])
def test_a_failing_function_leaves_the_state_as_it_was(plugin, cards, result):
    steps = "[{add: {this.value: 1}}, {move: hand, to: discards}, {add: {this.value: double(1)}}]"
    ability = f"{{text: x, when: before_scoring, do: {{may: Try, do: {steps}}}}}"
    game = tabletop.load("draft", cards(ability), plugins=[plugin("twice", result=result)])
    table = position(
        game, {"play_area": {0: ["Card"]}, "hand": {0: ["Card"]}}, phase="Before Scoring"
    )

    def everything():
        return table.state.view("all"), table.state.log(0), table.state.record(), table.moves()

    before = everything()
    with pytest.raises(tabletop.PlayError, match='double, from the plugin "twice", failed'):
        table.play("Try")
    assert everything() == before
    assert table.play("No").state.scores == [3 + 1, 0]


def test_a_macro_is_expanded_at_load_and_its_question_survives_a_copy(plugin, cards):
    body = """
    calls = []
    def grow(step):
        calls.append(step)
        return [{"may": "Grow", "do": {"add": {"this.value": step["grow"]}}}]
    @hookimpl
    def tabletop_steps(): return [Step("grow", grow)]
    """
    ability = "{text: x, when: before_scoring, do: {grow: 4}}"
    game = tabletop.load("draft", cards(ability), plugins=[plugin("grower", body)])
    calls = sys.modules["tabletop_local_grower"].calls
    assert calls.pop() == {"grow": 4}
    calls.clear()
    state = position(game, {"play_area": {0: ["Card"]}}, phase="Before Scoring").state
    copy = state.copy()
    copy.play(0, "Grow")
    assert (copy.scores, state.scores, calls) == ([7, 0], [3, 0], [])


def test_a_failing_macro_is_a_located_error(plugin, cards):
    body = "@hookimpl\ndef tabletop_steps(): return [Step('grow', lambda step: 1 // 0)]"
    with pytest.raises(tabletop.LoadError, match=r'set\.yaml:3:.*plugin "grower", failed'):
        ability = "{text: x, when: before_scoring, do: {grow: 4}}"
        tabletop.load("draft", cards(ability), plugins=[plugin("grower", body)])


def test_a_plugin_adds_a_bot_and_a_ruleset(plugin, tmp_path):
    (tmp_path / "one-card.yaml").write_text(
        "tabletop: 1\nname: One\nplayers: 1\ncards: [{name: Ace}]\n"
        "zones: {pile: {seen_by: everyone, starts_with: cards}}\nvariables: {pick: 0}\n"
        "play: [{choose: 1, from: 1-5, as: pick}]\nscore: pick\n"
    )
    body = """
    import pathlib
    class Last(Bot):
        def choose(self, seat): return seat.moves()[-1]
    @hookimpl
    def tabletop_bots(): return [BotKind("last", lambda seed: Last())]
    @hookimpl
    def tabletop_rulesets(): return [pathlib.Path(__file__).with_name("one-card.yaml")]
    """
    match = Match(tabletop.load("one-card", plugins=[plugin("extra", body)]).start(), ["last"])
    match.run_bots()
    assert match.state.scores == [5]


def test_observers_fire_for_a_match_only_and_cannot_change_it(plugin):
    game = tabletop.load("draft", plugins=[plugin("watcher", WATCHER)])
    seen = sys.modules["tabletop_local_watcher"].seen
    state = game.start(2, 1)
    for other in (state.copy(), state.resample(0, 1), game.start(2, 2)):
        tabletop.replay(play_out(other).record())
    assert seen == []

    matches = [Match(g.start(2, 1), ["random"] * 2) for g in (game, tabletop.load("draft"))]
    for match in matches:
        match.run_bots()
    watched, unwatched = (match.state for match in matches)
    events = ["started", "Offers", "Before Scoring", watched.scores, "ended"]
    assert [event for event in seen if event != "move"] == events
    assert seen.count("move") == len(watched.record()["moves"])
    assert watched.log(0) == unwatched.log(0)


def test_a_failing_observer_is_named_once_and_the_game_goes_on(plugin):
    file = plugin("clumsy", "@hookimpl\ndef tabletop_move_played(): raise KeyError('oops')")
    match = Match(tabletop.load("draft", plugins=[file]).start(2, 1), ["random"] * 2)
    match.run_bots()
    assert match.state.over
    (warning,) = match.state.game.plugins.warnings
    assert '"clumsy"' in warning
