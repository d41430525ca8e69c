"""Calling the plugins' observers through pluggy, so that one which fails does so alone."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any

import pluggy

from tabletop.plugins.api import describe_failure, hookimpl

Warn = Callable[[str], None]
Values = Mapping[str, Any]


def caller(hook: str, observers: Sequence[pluggy.HookImpl], warn: Warn) -> Callable[[Values], None]:
    """What calls a hook's observers, which are given in the order of their plugins.

    pluggy stops at the first error, so it gets a stand-in for each that raises none. It calls the
    last one registered first, unless that is `trylast`.
    """
    manager = pluggy.PluginManager(hookimpl.project_name)
    usual = [observer for observer in observers if not observer.trylast]
    for number, one in enumerate([*usual[::-1], *(o for o in observers if o.trylast)]):
        stand_in = _StandIn(hook, one, warn)
        mark = hookimpl(
            specname="observe",
            tryfirst=one.tryfirst,
            trylast=one.trylast,
            wrapper=one.wrapper,
            hookwrapper=one.hookwrapper,
        )
        manager.register(SimpleNamespace(observe=mark(stand_in.function())), str(number))

    def call(values: Values) -> None:
        try:
            manager.hook.observe(values=values)
        except Exception as error:  # only an old-style wrapper's `force_exception` gets this far
            names = ", ".join(f'"{one.plugin_name}"' for one in observers if one.hookwrapper)
            warn(f"the plugin {names} failed in {hook}: {describe_failure(error)}")

    return call


class _StandIn:
    def __init__(self, hook: str, observer: pluggy.HookImpl, warn: Warn) -> None:
        self._hook, self._observer, self._warn = hook, observer, warn

    def function(self) -> Callable[[Values], Any]:
        """A function of its own, as pluggy's mark is set on it."""

        def plain(values: Values) -> Any:
            with self._only_warning():
                return self._start(values)
            return None

        def around(values: Values) -> Generator[None, Any, Any]:
            begun = None
            with self._only_warning():
                steps = self._start(values)
                if not _goes_on(steps, None):
                    raise RuntimeError("a wrapper must yield once")
                begun = steps
            outcome = yield
            with self._only_warning():
                if begun and _goes_on(begun, outcome):
                    raise RuntimeError("a wrapper must yield only once")
            return outcome

        return around if self._observer.wrapper or self._observer.hookwrapper else plain

    def _start(self, values: Values) -> Any:
        return self._observer.function(*(values[name] for name in self._observer.argnames))

    @contextmanager
    def _only_warning(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            plugin = self._observer.plugin_name
            self._warn(f'the plugin "{plugin}" failed in {self._hook}: {describe_failure(error)}')


def _goes_on(steps: Generator[None, Any, Any], sent: Any) -> bool:
    """Run a wrapper up to its next `yield`, and say whether it had one."""
    try:
        steps.send(sent)
    except StopIteration:
        return False
    return True
