"""The built-in verbs and functions, each with its schema, reference entry and lowering.

A new file in either folder is found by itself.
"""

import importlib
import pkgutil

from tabletop.language.lower.registry import WORDS, Builtin, Verb
from tabletop.language.words import functions, verbs

for _family in (verbs, functions):
    for _module in pkgutil.iter_modules(_family.__path__):
        importlib.import_module(f"{_family.__name__}.{_module.name}")

VERBS = [word for word in WORDS if isinstance(word, Verb)]
FUNCTIONS = [word for word in WORDS if isinstance(word, Builtin)]
