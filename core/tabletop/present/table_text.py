"""The table in words, for pipes, screen readers and the details of a card."""

from __future__ import annotations

from collections.abc import Iterator

from tabletop.engine.game import Game
from tabletop.engine.moves import Move, Target
from tabletop.engine.view_types import CardView, Place, View, picks_in
from tabletop.faces import Card, Look, spoken
from tabletop.faces.card_content import is_seen, parts_of, written
from tabletop.present.view_model import ZoneModel, marks_of, model_of


def card_at(view: View, target: Target | Place | None) -> Card | None:
    """The card in this place, as the view has it."""
    if target is None:
        return None
    name, owner, slot = target
    zones = (z["cards"] for z in view["zones"] if (z["name"], z["owner"]) == (name, owner))
    cards: list[CardView | None] = next(zones, [])
    return cards[slot] if slot < len(cards) else None


def described(look: Look, card: Card | None, *, held: bool = True) -> str:
    """All that the viewer sees of a card. One that is not `held` says if it lies face down."""
    hidden = card is not None and is_seen(card) and not card["face_up"] and not held
    extra = ", ".join(filter(None, ["face down" * hidden, marks_of(card)]))
    return spoken(look, card) + (f" [{extra}]" if extra else "")


def move_in_words(look: Look, view: View, move: Move) -> str:
    """A move's label, with whatever more the card says for itself."""
    card, label = card_at(view, move.target), written(move.label)
    if card is None:
        return label
    parts = parts_of(look, card) if is_seen(card) else None
    named = parts is None or (parts.symbols and not parts.text and not parts.footer)
    more = marks_of(card) if named else described(look, card)
    more = more.removeprefix(written(card.get("name"))).lstrip(",: ")
    return f"{label} — {more}" if more else label


def sealed_picks(look: Look, view: View) -> str:
    """What the viewer has put aside in a sealed choice that is not yet complete."""
    return "; ".join(
        spoken(look, card_at(view, pick["target"]), text=False)
        if pick["target"]
        else written(pick["value"])
        for pick in picks_in(view)
    )


def heading(game: Game, view: View) -> str:
    return " · ".join(filter(None, [written(game.name), written(view["phase"])]))


def table_in_words(game: Game, view: View) -> Iterator[str]:
    model = model_of(game, view, tidy=False)  # in the order of the numbered moves
    if model.notes:
        yield ", ".join(model.notes)
    for zone_model in model.zone_models:
        yield from _zone_model(game.look, zone_model, "")
    for seat_model in model.seat_models:
        bare = not seat_model.notes and not any(
            zone_model.cards for zone_model in seat_model.zone_models
        )
        notes = f"no {game.look.outline}s" if bare else ", ".join(seat_model.notes)
        yield f"{seat_model.name}: {notes}".rstrip()
        for zone_model in seat_model.zone_models:
            if zone_model.cards:
                yield from _zone_model(game.look, zone_model, "  ")


def _zone_model(look: Look, zone_model: ZoneModel, indent: str) -> Iterator[str]:
    count = len(zone_model.cards)
    size = f"{count} {look.outline}{'s' * (count != 1)}" if count else "empty"
    if zone_model.group in ("", "backs") or not count:
        yield f"{indent}{zone_model.title}: {size}"
    elif zone_model.layout == "pile":
        yield f"{indent}{zone_model.title}: {size}, on top {described(look, zone_model.cards[-1])}"
        for item in zone_model.items[:-1]:
            where = "at the bottom" if item.places[0][2] == 0 else "further down"
            yield f"{indent}  - {where}: {described(look, item.card)}"
    else:
        yield f"{indent}{zone_model.title}: {size}"
        for item in zone_model.items:
            copies = f"{len(item.places)} × " if len(item.places) > 1 else ""
            held = zone_model.layout == "hand"
            yield f"{indent}  - {copies}{described(look, item.card, held=held)}"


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
        verdict = f"{', '.join(winners[:-1])} and {winners[-1]} share the win."
    return f"The game was stopped unfinished. {verdict}" if result["unfinished"] else verdict


def sentence(refusal: object) -> str:
    said = written(refusal)
    return f"{said[:1].upper()}{said[1:]}."
