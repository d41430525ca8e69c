"""The built-in verbs and functions, each with its schema, reference entry and lowering.

A new file in either folder is found by itself.
"""

import importlib
import pkgutil

from tabletop.language.lower.registry import WORDS, Builtin, Verb
from tabletop.language.words import as_a_plugin, functions, verbs
from tabletop.plugins.api import Function, Step

for _family in (verbs, functions):
    for _module in pkgutil.iter_modules(_family.__path__):
        importlib.import_module(f"{_family.__name__}.{_module.name}")

VERBS: list[Verb | Step] = [*(w for w in WORDS if isinstance(w, Verb)), *as_a_plugin.STEPS]
FUNCTIONS: list[Builtin | Function] = [
    *(w for w in WORDS if isinstance(w, Builtin)),
    *as_a_plugin.FUNCTIONS,
]
