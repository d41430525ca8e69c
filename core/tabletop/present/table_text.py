"""The table in words, for pipes, screen readers and the details of a card."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from tabletop.engine.game import Game
from tabletop.engine.moves import Move, Target
from tabletop.engine.view_types import CardView, Place, View, picks_in
from tabletop.engine.wording import noun_of
from tabletop.faces import Card, Look, spoken
from tabletop.faces.card_content import is_seen, parts_of, written
from tabletop.phrases import capital, listed, plural
from tabletop.present.marks import holders, marks_of
from tabletop.present.signs import signs_of
from tabletop.present.squares import map_of
from tabletop.present.standing import Standing
from tabletop.present.view_model import Item, ZoneModel, model_of
from tabletop.presets import preset_in_use


def card_at(view: View, target: Target | Place | None) -> Card | None:
    """The card in this place, as the view has it."""
    if target is None:
        return None
    name, owner, slot = target
    zones = (z["cards"] for z in view["zones"] if (z["name"], z["owner"]) == (name, owner))
    cards: list[CardView | None] = next(zones, [])
    return cards[slot] if 0 <= slot < len(cards) else None


def described(look: Look, card: Card | None, *, held: bool = True) -> str:
    """All that the viewer sees of a card. One that is not `held` says if it lies face down."""
    hidden = card is not None and is_seen(card) and not card["face_up"] and not held
    extra = ", ".join(filter(None, ["face down" * hidden, marks_of(card, _die(look, card))]))
    return spoken(look, card) + (f" [{extra}]" if extra else "")


def _die(look: Look, card: Card | None) -> str:
    """The mark that goes without saying, as the card's face shows it."""
    return look.die if is_seen(card or {}) else ""


def square_at(view: View, target: Target | Place | None) -> str:
    """The name of this place, if it is a square of a grid."""
    for zone in view["zones"]:
        if target and "grid" in zone and [zone["name"], zone["owner"]] == [*target[:2]]:
            names = [name for row in zone["grid"]["rows"] for name in row["squares"]]
            return names[target[2]] if 0 <= target[2] < len(names) else ""
    return ""


def move_in_words(look: Look, view: View, move: Move) -> str:
    """A move's label, with whatever more the card says for itself. Give it a `named` view."""
    card, label = card_at(view, move.target), written(move.label)
    if card is None:
        return label
    parts = parts_of(look, card) if is_seen(card) else None
    if move.kind == "square":
        return f"{label} — {described(look, card)}"
    if " [" in label and "marks" in card and parts and " [" not in parts.name:
        card = {**card, "marks": {k: v for k, v in card["marks"].items() if k == look.die}}
    plain = parts is None or (parts.symbols and not parts.text and not parts.footer)
    more = marks_of(card, _die(look, card)) if plain else described(look, card)
    name = f"{parts.name} {parts.die}".strip() if parts else ""
    more = more.removeprefix(name).lstrip(",: ")
    return f"{label} — {more}" if more else label


def sealed_picks(look: Look, view: View) -> str:
    """What the viewer has put aside in a sealed choice that is not yet complete."""
    return "; ".join(
        spoken(look, card_at(view, pick["target"]), text=False)
        if pick["target"] and pick["value"] is None
        else written(pick["value"])
        for pick in picks_in(view)
    )


def heading(game: Game, view: View, standing: Standing) -> str:
    parts = game.name, preset_in_use(game), view["phase"], standing.progress
    return " · ".join(filter(None, map(written, parts)))


def table_in_words(
    game: Game, view: View, standing: Standing, moves: Collection[Move] = ()
) -> Iterator[str]:
    """Every zone and seat. The empty squares that `moves` point at are marked."""
    squares = {move.target for move in moves if move.target and move.kind == "square"}
    model = model_of(game, view, standing, squares, tidy=False)  # in the moves' order
    if model.notes:
        yield ", ".join(model.notes)
    for zone_model in model.zone_models:
        yield from _zone_model(game, zone_model, "", squares)
    for seat_model in model.seat_models:
        bare = not seat_model.notes and not any(
            zone_model.cards or zone_model.wanted for zone_model in seat_model.zone_models
        )
        notes = f"no {plural(noun_of(game.ruleset))}" if bare else ", ".join(seat_model.notes)
        has_zones = seat_model.notes or seat_model.zone_models
        yield f"{seat_model.name}: {notes}".rstrip() if has_zones else seat_model.name
        for zone_model in seat_model.zone_models:
            if zone_model.cards or zone_model.wanted:
                yield from _zone_model(game, zone_model, "  ", squares)


def _zone_model(
    game: Game, zone_model: ZoneModel, indent: str, squares: Collection[Target]
) -> Iterator[str]:
    look, count, noun = game.look, len(zone_model.cards), noun_of(game.ruleset)
    size = f"{count} {noun if count == 1 else plural(noun)}" if count else "empty"
    if zone_model.grid:
        yield f"{indent}{zone_model.title}: {size}" + ", hexagons" * (zone_model.grid == "hex")
        yield from (f"{indent}  {line}" for line in _grid(game, zone_model, squares))
    elif zone_model.group in ("", "backs") or not count:
        yield f"{indent}{zone_model.title}: {size}"
    elif zone_model.layout == "pile":
        yield f"{indent}{zone_model.title}: {size}, on top {described(look, zone_model.cards[-1])}"
        yield from _attachments(look, zone_model.items[-1], f"{indent}  ")
        for item in zone_model.items[:-1]:
            where = "at the bottom" if item.places[0][2] == 0 else "further down"
            yield f"{indent}  - {where}: {described(look, item.card)}"
    elif zone_model.family and not any(map(_says_more, zone_model.items)):
        cards = "; ".join(_counted(look, item, True) for item in zone_model.items)
        yield f"{indent}{zone_model.title}: {cards}"
    else:
        yield f"{indent}{zone_model.title}: {size}"
        for item in zone_model.items:
            yield f"{indent}  - {_counted(look, item, zone_model.layout == 'hand')}"
            yield from _attachments(look, item, f"{indent}    ")


def _says_more(item: Item) -> bool:
    card = item.card or {}
    return bool(item.attached or card.get("text") or (is_seen(card) and not card["face_up"]))


def _counted(look: Look, item: Item, held: bool) -> str:
    copies = f"{len(item.places)} × " if len(item.places) > 1 else ""
    return copies + described(look, item.card, held=held)


def _attachments(look: Look, host: Item, indent: str) -> Iterator[str]:
    for item in host.attached:
        yield f"{indent}- attached: {described(look, item.card, held=False)}"


def _grid(game: Game, zone_model: ZoneModel, wanted: Collection[Target]) -> Iterator[str]:
    """A map, and then each card in full, with the squares on which its like lie."""
    signs, cells, lying = signs_of(game), {}, dict[tuple[str, ...], list[str]]()
    for item in zone_model.items:
        assert item.square
        if item.card is None:
            cells[item.square] = "*" if item.places[0] in wanted else "."
            continue
        tags = "".join(f":{who.tag}" for who in holders(item.card)[:1])
        cells[item.square] = signs.brief(item.card)[:10].strip().replace(" ", "_") + tags
        said = described(game.look, item.card, held=False), *_attachments(game.look, item, "  ")
        lying.setdefault(said, []).append(item.square.name)
    yield from map_of(cells)
    for (card, *attached), names in lying.items():
        yield f"- {' '.join(names)}: {card}"
        yield from attached
    if "*" in cells.values():
        yield "* is a square that you can choose"


def rules_of(game: Game) -> list[str]:
    """The paragraphs that tell a player what the game is."""
    options = ", ".join(f"{name} = {written(value)}" for name, value in game.options.items())
    rules = game.rules.split("\n\n") if game.rules else ["This ruleset has no `rules` in words."]
    paragraphs = [game.about, *rules, options and f"Options: {options}", game.credit]
    return [_unwrapped(paragraph) for paragraph in paragraphs if paragraph.strip()]


def _unwrapped(paragraph: str) -> str:
    """Join the lines that the file's width broke, but not those of a list."""
    lines = [written(line) for line in paragraph.strip().splitlines()]
    joints = ("\n" if line[:2] in ("- ", "* ") or line[1:3] == ". " else " " for line in lines)
    return "".join(joint + line for joint, line in zip(joints, lines, strict=True)).strip()


def result_in_words(view: View) -> str:
    result = view["result"]
    assert result, "the game is not over"
    winners = [written(view["names"][seat]) for seat in result["winners"]]
    if not winners:
        verdict = "Nobody wins."
    elif len(winners) == 1:
        verdict = "You win!" if result["winners"] == [view["seat"]] else f"{winners[0]} wins."
    else:
        if view["seat"] in result["winners"]:
            winners.pop(result["winners"].index(view["seat"]))
            winners.insert(0, "You")
        verdict = f"{listed(winners)} share the win."
    return f"The game was stopped unfinished. {verdict}" if result["unfinished"] else verdict


def sentence(refusal: object) -> str:
    return f"{capital(written(refusal))}."
