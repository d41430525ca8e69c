"""How a built-in word is declared: its schema, reference entry and lowering, side by side."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from tabletop.errors import Span
from tabletop.language.lower.builder import Builder
from tabletop.language.schema.keys import ANY_STEP, LOG, Schema, record
from tabletop.language.symbols.scopes import Scope, Value
from tabletop.source.nodes import Node

Lower = Callable[[Builder, Node, Scope], None]
Apply = Callable[[Builder, list[Value], Span], Value]


@dataclass(frozen=True, slots=True)
class Verb:
    """A step. Its lowering's docstring is its reference entry. `own_by` ones handle `by` alone,
    and `own_log` ones `log`.

    A word that `yields` came after the first release, so a file or a plugin may have its name.
    """

    name: str
    schema: Schema
    example: str
    lower: Lower
    own_by: bool = False
    yields: bool = False
    own_log: bool = False


@dataclass(frozen=True, slots=True)
class Builtin:
    """A function in expressions, taking between `least` and `most` values.

    One `about_moment` is written with a card and a moment's name. It is given the card's ability,
    and a value whose only word is that name.
    """

    name: str
    example: str
    description: str
    apply: Apply
    least: int
    most: int
    yields: bool = False
    about_moment: bool = False


WORDS: list[Verb | Builtin] = []


def verb(
    name: str,
    example: str,
    keys: Mapping[str, Schema],
    *required: str,
    own_by: bool = False,
    yields: bool = False,
    own_log: bool = False,
) -> Callable[[Lower], Lower]:
    """Declare a verb. `keys` holds the verb's own key and its prepositions."""

    def declare(lower: Lower) -> Lower:
        description = " ".join((lower.__doc__ or "").split())
        schema = record(description, {**keys, **ANY_STEP, "log": LOG}, *required)
        WORDS.append(Verb(name, schema, example, lower, own_by, yields, own_log))
        return lower

    return declare


def function(
    name: str,
    example: str,
    least: int = 1,
    most: int = 0,
    *,
    yields: bool = False,
    about_moment: bool = False,
) -> Callable[[Apply], Apply]:
    """Declare a function. Its docstring is its reference entry."""

    def declare(apply: Apply) -> Apply:
        description = " ".join((apply.__doc__ or "").split())
        counts = least, most or least
        WORDS.append(Builtin(name, example, description, apply, *counts, yields, about_moment))
        return apply

    return declare
