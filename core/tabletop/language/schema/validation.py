"""Checking nodes against a JSON Schema, with errors that a designer can act on."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING, Any

from tabletop.did_you_mean import Suggestion, suggest
from tabletop.errors import Problem
from tabletop.language.schema.keys import Schema
from tabletop.language.schema.quick_check import DEFINITIONS, fits
from tabletop.source.nodes import Node

if TYPE_CHECKING:
    from jsonschema import ValidationError

MOST_ERRORS = 200

_KINDS = {
    "string": "text",
    "integer": "a whole number",
    "boolean": "true or false",
    "array": "a list",
    "object": "a map of key: value",
    "null": "nothing",
}


def conform(node: Node, schema: Schema, what: str, *, mend: bool = True) -> list[Problem]:
    """Return what is wrong with a node.

    With `mend`, a misspelt key is corrected and a bad entry removed, so that checking can go on
    and find the other errors. If that cannot be done, the node is left with no value.
    Only the node itself changes: it is given a mended copy of what it held.
    """
    if fits(node.plain(), schema):
        return []
    validator = _validator_class()(schema | {"$defs": DEFINITIONS})
    problems: list[Problem] = []
    for attempt in range(4):
        errors = list(islice(validator.iter_errors(node.plain()), MOST_ERRORS))
        if not errors:
            return problems
        if mend and not attempt:
            node.value = _copy(node).value
        trails = [(error, _trail(node, error)) for error in map(_deepest, errors)]
        if not attempt:
            problems = [p for error, trail in trails for p in _explain(error, trail, what)]
        if not mend:
            return problems
        if len(errors) == MOST_ERRORS:
            break
        # Unknown keys first: correcting one may supply a key that is missing.
        for error, trail in sorted(trails, key=lambda x: x[0].validator != "additionalProperties"):
            _mend(error, trail)
        if node.value is None:
            break
    node.value = None
    return problems


@cache
def _validator_class() -> Any:
    """A validator that passes quickly over the items of a list that are fine."""
    from jsonschema import Draft202012Validator, validators

    def items(validator: Any, rule: Any, data: Any, schema: Schema) -> Iterator[ValidationError]:
        if "prefixItems" in schema or not isinstance(rule, dict):
            yield from Draft202012Validator.VALIDATORS["items"](validator, rule, data, schema)
            return
        for index, item in enumerate(data if isinstance(data, list) else ()):
            if not fits(item, rule):
                yield from validator.descend(item, rule, path=index)

    extend: Any = validators.extend
    return extend(Draft202012Validator, {"items": items})


def _copy(node: Node) -> Node:
    """A copy in which nothing is shared, as what an alias stands for is."""
    value = node.value
    if isinstance(value, dict):
        value = {key: _copy(item) for key, item in value.items()}
    elif isinstance(value, list):
        value = [_copy(item) for item in value]
    return Node(value, node.span, node.key_span)


def _deepest(error: ValidationError) -> ValidationError:
    """Among alternatives, blame the one that has the right type."""
    fitting = [e for e in error.context or () if e.validator != "type" or e.relative_path]
    return _deepest(fitting[0]) if fitting else error


def _trail(node: Node, error: ValidationError) -> list[Node]:
    trail = [node]
    for key in error.absolute_path:
        trail.append(trail[-1][key] if isinstance(key, str) else trail[-1].items[key])
    return trail


def _keys(error: ValidationError) -> dict[str, Any]:
    schema: Any = error.schema
    return dict(schema.get("properties", {}))


def _meant(key: str, error: ValidationError, node: Node) -> str | None:
    """The absent key of which this one is a misspelling."""
    return suggest(key, (name for name in _keys(error) if name not in node)).replacement


def _explain(error: ValidationError, trail: list[Node], what: str) -> Iterator[Problem]:
    node, rule, schema = trail[-1], error.validator_value, error.schema
    assert isinstance(schema, dict)
    keys = [key for key in error.absolute_path if isinstance(key, str)]
    name = f'"{keys[-1]}"' if keys else what
    if keys and isinstance(error.absolute_path[-1], int):
        name = f"this entry of {name}"
    unknown = [key for key in node.entries if key not in _keys(error)]
    if error.validator == "additionalProperties":
        for key in unknown[:MOST_ERRORS]:
            hint = suggest(key, _keys(error))
            yield Problem(
                "unknown-key", node[key].named_at, f'{name} has no key "{key[:100]}"', hint
            )
    elif error.validator == "required":
        meant = {_meant(key, error, node): key for key in unknown[:20]}
        for key in rule:  # type: ignore[union-attr]
            if key in meant and schema.get("additionalProperties", True):
                hint = Suggestion(meant[key], key)
                yield Problem(
                    "unknown-key",
                    node[meant[key]].named_at,
                    f'{name} has no key "{meant[key]}"',
                    hint,
                )
            elif key not in node and key not in meant:
                about = _keys(error).get(key, {}).get("description", "")
                yield Problem("missing", node.named_at, f'{name} needs "{key}"', about)
    elif error.validator == "enum":
        choices = [str(choice) for choice in rule]  # type: ignore[union-attr]
        shown = "this" if isinstance(node.value, list | dict) else f'"{node.text[:100]}"'
        yield Problem(
            "bad-value", node.span, f"{name} cannot be {shown}", suggest(shown.strip('"'), choices)
        )
    elif error.validator in ("type", "anyOf", "oneOf"):
        kinds = (
            [rule]
            if error.validator == "type"
            else [e.validator_value for e in error.context or ()]
        )
        flat = [kind for group in kinds for kind in ([group] if isinstance(group, str) else group)]  # type: ignore[union-attr]
        wanted = " or ".join(dict.fromkeys(_KINDS.get(kind, kind) for kind in flat))
        yield Problem(
            "wrong-type", node.span, f"{name} must be {wanted}", schema.get("description", "")
        )
    else:
        limit = _LIMITS.get(str(error.validator), "is not as it should be").format(rule)
        yield Problem("bad-value", node.span, f"{name} {limit}", schema.get("description", ""))


_LIMITS = {
    "minimum": "must be at least {:,}",
    "maximum": "can be at most {:,}",
    "minItems": "needs at least {:,} items",
    "maxItems": "can have at most {:,} items",
    "maxProperties": "can have at most {:,} entries",
    "minLength": "cannot be empty",
    "maxLength": "can be at most {:,} characters long",
    "const": "must be {}",
}


def _supply(error: ValidationError, node: Node) -> bool:
    """Correct a misspelling of a key that is needed, and say whether all such are now there."""
    needed: Any = error.validator_value
    for key in [key for key in node.entries if key not in _keys(error)][:20]:
        if (meant := _meant(key, error, node)) and meant in needed:
            node.entries[meant] = node.entries.pop(key)
    return all(key in node for key in needed)


def _mend(error: ValidationError, trail: list[Node]) -> None:
    node = trail[-1]
    if error.validator == "additionalProperties":
        for count, key in enumerate([key for key in node.entries if key not in _keys(error)]):
            meant, value = count < 20 and _meant(key, error, node), node.entries.pop(key)
            if meant:
                node.entries[meant] = value
    elif error.validator == "required" and _supply(error, node):
        return
    elif len(trail) <= 2:  # without a whole section, every later error would be noise
        trail[0].value = None
    elif isinstance(siblings := trail[-2].value, list):
        siblings[:] = [sibling for sibling in siblings if sibling is not node]
    elif isinstance(siblings, dict):
        siblings.pop(str(error.absolute_path[-1]), None)
