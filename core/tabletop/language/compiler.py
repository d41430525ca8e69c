"""From a game's files to a checked `Ruleset`."""

from __future__ import annotations

from collections.abc import Mapping

from tabletop import ir
from tabletop.did_you_mean import suggest
from tabletop.errors import LoadError, Problem, mistake
from tabletop.faces.look import Look, read_look
from tabletop.gc_pause import collector_paused
from tabletop.ir import passes
from tabletop.language.cards.card_sets import Deck
from tabletop.language.game_files import Sources
from tabletop.language.includes import Documents
from tabletop.language.lower.builder import Builder, CheckingStopped
from tabletop.language.ruleset import Ruleset
from tabletop.language.sections import gauges, overrides, procedures, scoring, targets, triggers
from tabletop.language.sections.declarations import Declarations
from tabletop.language.sections.extra_points import with_extra_lines
from tabletop.language.sections.lay_out import lower_lay_out
from tabletop.language.sections.readouts import lower_readouts
from tabletop.language.sections.traps import note_direction_traps
from tabletop.language.symbols.literals import ends_of
from tabletop.language.symbols.symbols import Edition, Symbols
from tabletop.source.nodes import Node


@collector_paused()
def compile_game(
    sources: Sources,
    ruleset: str,
    card_sets: list[str] | None,
    options: Mapping[str, object],
    edition: Edition = Edition.LATEST,
) -> Ruleset:
    """Check a game. Raises `LoadError` with every problem found, in the order of the files."""
    documents = Documents(sources)
    b = Builder(Symbols(sources.words, edition))
    try:
        root = documents.read_game(ruleset, card_sets)
        found = _compile(b, documents, root, options)
        if b.needed:
            b = Builder(Symbols(sources.words, edition, frozenset(b.needed)))
            found = _compile(b, documents, root, options)
    except LoadError as error:
        b.problems += error.problems
    unread = {problem.span for problem in sources.bad_cells}  # one error is enough for each
    later = [p for p in (*documents.problems, *b.problems) if p.span not in unread]
    if problems := [*sources.bad_cells, *later]:
        files = list(dict.fromkeys(problem.span.file for problem in problems))
        raise LoadError(
            sorted(problems, key=lambda p: (files.index(p.span.file), p.span.line, p.span.column))
        )
    passes.finish(found.program, b.label())
    for readout in found.readouts:
        passes.finish_apart(found.program, readout.proc)
    return found


def _compile(
    b: Builder, documents: Documents, root: Node, options: Mapping[str, object]
) -> Ruleset:
    symbols = b.symbols
    symbols.format = 1 + (root.word("tabletop") == "2")
    symbols.directed = symbols.format > 1 or "direction" in root
    if root.word("direction") == "counterclockwise":
        symbols.internals["direction"].start = (-1,)
    symbols.plugins_used.update(node.text for node in documents.listed("plugins"))
    players, look = range(0), Look()
    with b.recovering():
        players = _players(root["players"], root.get("teams"))
    with b.recovering():
        symbols.teams = _teams(root["teams"], players) if "teams" in root else {}
    declarations = Declarations(b, documents)
    declarations.declare(options)
    with b.recovering():
        traits = {  # a cost is labelled as a number is
            name: None if symbols.is_cost(array.type) else array.type.words or None
            for name, array in symbols.traits.items()
        }
        look = read_look(
            next((file["look"] for file in reversed(documents.files) if "look" in file), None),
            traits,
            [name for name, held in symbols.variables.items() if held.per == "card" and held.shown],
        )
    deck = Deck(b, documents, declarations.traits.defaults, declarations.traits.fields)
    symbols.most_players = max(players, default=1)
    deck.read()
    cards_span = (
        documents.cards[0][1]["cards"].named_at if documents.cards else documents.files[-1].span
    )
    if not (symbols.card_count or b.problems or documents.problems or documents.sources.bad_cells):
        raise CheckingStopped(
            [Problem("too-few-cards", cards_span, "there are no cards", "list some under `cards`")]
        )
    root = with_extra_lines(symbols, root)
    triggers.declare(b, list(documents.listed("triggers")))
    targets.declare(b)
    overrides.declare(b)
    procedures.lower_formulas(b)
    home, lay_out = lower_lay_out(b)
    b.directions.outside_turns = True
    main, stages = procedures.lower_main(b, root)
    judge = scoring.lower_judge(b, root)
    b.directions.outside_turns = False
    gauges.check_advice(b, root)
    readouts = tuple(lower_readouts(b, documents))
    procedures.lower_called(b)
    triggers.check_periods(b)
    note_direction_traps(b)
    _check_moments(b)
    _check_order(b)
    program = _program(b, root, home, lay_out, main, judge)
    _count_cards_with_abilities(symbols, program)
    lines = tuple(scoring.score_lines(root))
    return Ruleset(
        root,
        symbols,
        program,
        tuple(deck.designs),
        look,
        players,
        lines,
        stages,
        cards_span,
        readouts,
    )


def _players(node: Node, always: Node | None) -> range:
    teams = always.value if always and isinstance(always.value, int) else 0
    low, high = ends_of(node)
    if low < 1 or high > ir.MAX_PLAYERS:
        raise mistake("bad-value", node.span, f"a game has from 1 to {ir.MAX_PLAYERS} players")
    step = teams or 1
    counts = range(low + -low % step, high + 1, step)
    if not counts:
        raise mistake("bad-value", node.span, f"that many players cannot make {teams} equal teams")
    return counts


def _teams(node: Node, players: range) -> dict[int, int]:
    """How many teams each number of players makes."""
    if isinstance(node.value, int):
        return dict.fromkeys(players or [node.value], node.value)
    teams = {count: count for count in players}
    for key, given in node.entries.items() if players else ():
        if key not in map(str, players):
            hint = f"it is for {players[0]} to {players[-1]}"
            raise mistake("bad-value", given.named_at, f"this game is not for {key} players", hint)
        if int(key) % int(given.text):
            message = f"{key} players cannot make {given.text} equal teams"
            raise mistake("bad-value", given.span, message)
        teams[int(key)] = int(given.text)
    return teams


def _program(
    b: Builder, root: Node, home: int, lay_out: ir.Proc, main: ir.Proc, judge: ir.Proc
) -> ir.Program:
    symbols = b.symbols
    arrays = [*symbols.traits.values(), *symbols.variables.values(), *symbols.internals.values()]
    arrays += (moment.has for moment in symbols.moments.values())
    symbols.internals["stage"].fixed = symbols.internals["active"].fixed = (
        False  # a position sets these
    )
    symbols.internals["first_player"].fixed = False
    for array in symbols.variables.values():
        array.fixed = False
    tables = [formula.table for formula in symbols.formulas.values()]
    tables += (formula.probes for formula in symbols.formulas.values() if formula.probes.procs)
    tables += (moment.table for moment in symbols.moments.values())
    tables += (table for _, table in symbols.triggers)
    tables += (table for one in symbols.replacements for table in (one.test, one.steps))
    tables += (*symbols.expiries.values(), *(aim.table for aim in symbols.aims.values()))
    if symbols.overrides:
        tables += (*symbols.overrides.of_cards, *symbols.overrides.in_force.values())
    if shuffled := symbols.internals.get("table of shuffled"):
        shuffled.start = tuple(int(kind in b.shuffled) for kind in range(len(symbols.zones)))
    squares = (len(zone.grid.cells) for zone in symbols.zones if zone.grid)
    return ir.Program(
        zones=symbols.zones,
        arrays=arrays,
        card_count=symbols.card_count,
        most_slots=max(symbols.card_count, b.most_slots, *squares),
        teams=symbols.teams,
        max_moves=int(root.word("max_moves", "10000")),
        home=home,
        lay_out=lay_out,
        main=main,
        judge=judge,
        tables=tables,
        texts=list(b.texts),
        history_full=b.site(
            "limit",
            "too much has happened in this game to keep its log and record",
            "repeat this step less often, or end the game sooner with `until` or `max_moves`",
            root["play"].named_at,
        ),
        sites=list(b.sites),
        shuffled=frozenset(b.shuffled),
    )


def _count_cards_with_abilities(symbols: Symbols, program: ir.Program) -> None:
    ability = symbols.traits["ability"]
    steps = (stmt for proc in program.procs for stmt in ir.walk(proc.body))
    changes = symbols.moments and any(
        isinstance(stmt, ir.Store) and stmt.array is ability for stmt in steps
    )
    copiers = symbols.overrides.copiers if symbols.overrides else frozenset()
    for moment in symbols.moments.values():
        printed = sum(moment.has.start[index] for index in ability.start)
        printed += sum(index in copiers for index in ability.start) if printed else 0
        moment.most.start = (symbols.card_count if printed and changes else printed,)


def _check_moments(b: Builder) -> None:
    if b.problems and not b.resolved:  # the step that resolves them may be the broken one
        return
    parts = (part for parts in b.symbols.abilities for part in parts)
    for when in (*(part.body.get("when") for part in parts), *b.moments_named):
        if when and when.text not in b.resolved:
            hint = suggest(when.text, sorted(b.resolved)) or "the ruleset needs a `resolve` step"
            b.report(
                mistake("unknown-name", when.span, f'the rules never resolve "{when.text}"', hint)
            )


def _check_order(b: Builder) -> None:
    """A shuffled zone has no order until cards are drawn, and a question or a score draws none."""
    for kinds, span in b.needs_order:
        for kind in sorted(kinds & b.shuffled):
            message = (
                f'the order of "{b.symbols.zones[kind].name}" is not known here, as it is shuffled'
            )
            b.report(
                mistake(
                    "unknown-order",
                    span,
                    message,
                    "name the card with `let` in an earlier step, or draw it",
                )
            )
