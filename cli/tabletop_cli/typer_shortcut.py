"""Sparing Typer the values that need no converting.

Its newer versions import pydantic for the first value of any kind, even an absent one, and that
would be a quarter of the wait for a first prompt. All else, every mistake included, is Typer's.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

_MOST_DIGITS = 19


def take_plain_values(parameters: Iterable[Any]) -> None:
    """Let these parameters of a command take absent values, words and digits as they are."""
    for parameter in parameters:
        if hasattr(parameter, "get_runtime_param"):  # or this Typer does without pydantic
            parameter.process_value = partial(_process, parameter, parameter.process_value)


def _process(parameter: Any, usual: Callable[[Any, Any], Any], context: Any, value: Any) -> Any:
    kind, several = parameter.type_descriptor, parameter.multiple or parameter.nargs != 1
    plain = isinstance(value, str) and value.isascii() and not several
    is_absent = value is None and not parameter.required
    if plain and kind.annotation is int and not kind.is_ranged and _is_digits(value):
        value = int(value)
    elif not (is_absent or (plain and kind.annotation is str)):
        return usual(context, value)
    return parameter.callback(context, parameter, value) if parameter.callback else value


def _is_digits(text: str) -> bool:
    return text.isdigit() and len(text) <= _MOST_DIGITS
