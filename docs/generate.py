"""Write `schemas/` and `docs/reference.md` from the words' own declarations: `python
docs/generate.py`.
"""

import json
from collections.abc import Collection, Iterator
from pathlib import Path

from tabletop.atomic_write import write_atomically
from tabletop.language import words
from tabletop.language.lower import names
from tabletop.language.lower.macros import macro_schema
from tabletop.language.lower.registry import Builtin, Verb
from tabletop.language.published_schemas import published
from tabletop.language.schema import definitions
from tabletop.language.schema.keys import ANY_STEP, LOG, Schema
from tabletop.language.sentences import automaton
from tabletop.language.sentences.grammar.whole import GRAMMAR
from tabletop.plugins.api import BUILT_IN, Entry, Function, Step, Vocabulary
from tabletop.testing.schema import SCENARIOS

ROOT = Path(__file__).resolve().parent.parent
VERBS = sorted(words.VERBS, key=lambda word: word.name)
FUNCTIONS = sorted(words.FUNCTIONS, key=lambda word: word.name)
SECTIONS = {
    "A ruleset": definitions.RULESET,
    "A card set": definitions.CARD_SET,
    "A card": definitions.CARD,
    "An ability": {"properties": definitions.ABILITY_KEYS | definitions.FORM_KEYS},
    "A trait": definitions.TRAIT,
    "A zone": definitions.ZONE,
    "A variable": definitions.VARIABLE,
    "A resource": definitions.RESOURCE,
    "An option": definitions.OPTION,
    "A readout": definitions.READOUT,
    "A place": definitions.PLACE,
    "A phrase": definitions.PHRASE,
    "A trigger": definitions.TRIGGER,
}


def table(*rows: tuple[str, str]) -> str:
    head, *body = (" | ".join(cell.replace("|", "\\|") for cell in row) for row in rows)
    return "\n".join(f"| {line} |" for line in [head, "--- | ---", *body])


def keys(form: Schema, skip: Collection[str] | None = None) -> str:
    form = form.get("anyOf", [form])[0]
    rows = []
    for key, value in form["properties"].items():
        choices = (
            f" One of: {', '.join(f'`{c}`' for c in value['enum'])}." if "enum" in value else ""
        )
        if key not in (skip or {}):
            needed = " (needed)" if key in form.get("required", ()) else ""
            rows.append((f"`{key}`{needed}", value["description"] + choices))
    return table(("Key", "Meaning"), *rows)


def example(word: Verb | Builtin | Step | Function) -> str:
    if isinstance(word, Step):
        pairs = (f"{key}: {s['examples'][0]}" for key, s in word.takes.items() if "examples" in s)
        return f"{{{', '.join(pairs)}}}"
    return f"{word.name}({', '.join(word.takes)})" if isinstance(word, Function) else word.example


def reference() -> Iterator[str]:
    yield "# Reference"
    yield (
        "Every key, step, name and function. [The language](language.md) "
        "says how they fit together."
    )
    yield "<!-- Written by docs/generate.py from the schemas. -->"
    yield "## Files"
    for title, form in SECTIONS.items():
        yield from (f"### {title}", keys(form))
    yield from ("## Steps", "Any step takes these:", keys({"properties": ANY_STEP | {"log": LOG}}))
    for verb in VERBS:
        schema = macro_schema(verb) if isinstance(verb, Step) else verb.schema
        yield from (
            f"### {verb.name}",
            schema["description"],
            f"`{example(verb)}`",
            keys(schema, [*ANY_STEP, "log"]),
        )
    yield "## Names"
    for title, entries in (
        ("Anywhere", names.GAME_NAMES),
        ("Of a player (alone, of `you`)", names.PLAYER_NAMES),
        ("Of a card", names.CARD_NAMES | names.SPARE_CARD_NAMES),
        ("Of a square", names.SQUARE_NAMES),
    ):
        yield table(
            (title, "Meaning"), *((f"`{name}`", entry[0]) for name, entry in entries.items())
        )
    yield "## Functions"
    yield table(("Example", "Meaning"), *((f"`{example(f)}`", f.description) for f in FUNCTIONS))


def generated() -> dict[Path, str]:
    """Each generated file's text."""
    schemas = published(
        Vocabulary(lambda kind: {verb.name: Entry(verb, BUILT_IN) for verb in VERBS})
    )
    schemas["scenarios.schema.json"] = {
        "$schema": schemas["cards.schema.json"]["$schema"]
    } | SCENARIOS
    texts = {
        ROOT / "schemas" / name: json.dumps(form, indent=1, ensure_ascii=False)
        for name, form in schemas.items()
    }
    texts[ROOT / "docs" / "reference.md"] = "\n\n".join(reference())
    table = automaton.as_text(automaton.made_by_lark(GRAMMAR.source, GRAMMAR.starts))
    return {path: text + "\n" for path, text in texts.items()} | {automaton.FILE: table}


if __name__ == "__main__":
    for path, text in generated().items():
        write_atomically(path, text)
