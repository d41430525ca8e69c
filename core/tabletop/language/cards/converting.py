"""A card set from one format to another, with abilities as sentences in a spreadsheet."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

from tabletop.atomic_write import write_atomically
from tabletop.errors import LoadError, Span, UsageError
from tabletop.language.cards.abilities import AbilityReader
from tabletop.sheets.grid import SUFFIXES
from tabletop.sheets.write import write_sheet
from tabletop.sheets.yaml_writer import dump_cards
from tabletop.source.nodes import Node
from tabletop.source.references import reference_to

FORMATS = (".yaml", ".yml", *SUFFIXES)
_NOWHERE = Span("")


def check_format(path: Path) -> None:
    if path.suffix.lower() not in FORMATS:
        raise UsageError(f"cannot write {path}: a card set ends in {', '.join(FORMATS)}")


def write_cards(
    data: dict[str, Any], path: Path, reader: AbilityReader | None, heading: str = ""
) -> None:
    """Write a set as the suffix says. `reader` knows its abilities; `heading` is for YAML."""
    check_format(path)
    in_sheet = path.suffix.lower() in SUFFIXES
    if reader:
        reword = _as_sentences if in_sheet else _as_forms
        cards = [
            card | {"ability": reword(reader, card["ability"])} if card.get("ability") else card
            for card in data["cards"]
        ]
        data = data | {"cards": cards}
    if in_sheet:
        write_sheet(data, path)
    else:
        write_atomically(path, heading + dump_cards(data))


def moved(data: dict[str, Any], origin: Path, target: Path) -> dict[str, Any]:
    """The set with its references to other files as they read from another folder."""

    def follow(reference: Any) -> Any:
        if isinstance(reference, list):
            return [follow(item) for item in reference]
        path = origin / str(reference)
        if not (os.path.isfile(path) or os.path.isfile(f"{path}.yaml")):
            return reference
        return reference_to(path, target)

    if origin.resolve() == target.resolve():
        return data
    return data | {key: follow(data[key]) for key in ("for", "include") if key in data}


def _as_sentences(reader: AbilityReader, ability: Any) -> Any:
    """The ability's text, if that reads back as exactly this ability."""
    try:
        items = Node.of(ability, _NOWHERE).items
        text = " ".join(part.text for item in items for part in reader.read(item))
        return text if _as_forms(reader, text) == ability else ability
    except LoadError:
        return ability


def _as_forms(reader: AbilityReader, ability: Any) -> Any:
    """The ability with each sentence as the named ability that it stands for."""
    forms = [form for item in Node.of(ability, _NOWHERE).items for form in _forms(reader, item)]
    return forms if isinstance(ability, list) or len(forms) != 1 else forms[0]


def _forms(reader: AbilityReader, item: Node) -> list[Any]:
    text = reader.sentence_in(item)
    forms: list[Any] = []
    for pattern, filling in (text and reader.sentences.read(text, _NOWHERE)) or ():
        takes = pattern.form["takes"].entries if "takes" in pattern.form else {}
        blanks = {key: filling[key] for key in takes if key in filling}
        form = blanks if pattern.name in blanks else {pattern.name: None} | blanks
        forms.append(form if blanks else pattern.name)
        if reader.read(Node.of(forms[-1], _NOWHERE))[0].body is not pattern.form:
            return [item.plain()]  # only the sentence tells this form from another
    ours = " ".join(reader.read(Node.of(form, _NOWHERE))[0].text for form in forms)
    return forms if forms and ours == text else [item.plain()]  # or the card would print otherwise
