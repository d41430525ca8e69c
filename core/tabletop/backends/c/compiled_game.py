"""One game, compiled for one number of players."""

from __future__ import annotations

import threading
from pathlib import Path
from typing import Any, Protocol

from tabletop import ir
from tabletop.backends.c import library_cache
from tabletop.backends.c.codegen.header import Shape
from tabletop.backends.c.codegen.reachability import Reachable, Unavailable
from tabletop.backends.c.ffi import CGame, declare, ffi
from tabletop.backends.c.packing import Packer
from tabletop.backends.c.toolchain import SUFFIX, compile_library, tools
from tabletop.backends.memory_layout import Layout
from tabletop.backends.python.code import Code
from tabletop.backends.python.machine import Machine
from tabletop.checksums import code_checksum

_WRITES_THE_SOURCE = ("source", "language", "ir", "backends")


class Compilable(Protocol):
    """A loaded game. Two with the same `source_key`, unless it is None, give the same C."""

    @property
    def source_key(self) -> str | None: ...

    def code(self, players: int) -> Code: ...


def _build(source: str, flags: tuple[str, ...] = ()) -> Path:
    recipe = tools() + " ".join(flags) + source
    return library_cache.cached(recipe, SUFFIX, lambda: compile_library(source, flags))


def library_of(source: str, declarations: str, flags: tuple[str, ...] = ()) -> Any:
    """Some C as a cffi library, compiled unless it is in the cache."""
    declare(declarations)
    return _open(_build(source, flags))


def _open(path: Path) -> Any:
    try:
        return ffi().dlopen(str(path))
    except OSError as error:
        raise Unavailable(f"the compiled game cannot be loaded ({error})") from error


class CompiledGame:
    """The native back end for one game and number of players. Threads can share it.

    A `form` takes the place of the game's own program: see watched.py.
    """

    def __init__(self, game: Compilable, players: int, form: ir.Program | None = None) -> None:
        self.code = game.code(players)
        layout = Layout(form, players) if form else self.code.layout
        self.reachable = Reachable(layout.program)
        self.shape = Shape(layout, self.reachable)
        self._packer = Packer(self.code, self.shape)
        self.size = self._packer.size
        self.library = _open(self._compiled(game))
        self.laid_out = self.pack(self.code.laid_out)
        self._extensions: dict[str, Any] = {}
        self._lock = threading.Lock()

    def source(self) -> str:
        from tabletop.backends.c.codegen.whole_game import write_source

        check = f'_Static_assert(sizeof(Game) == {self.size}, "packing.py follows game.h");\n'
        return write_source(self.reachable, self.shape) + check

    def _compiled(self, game: Compilable) -> Path:
        """Writing the source takes a moment, so the game's own files are a key to it as well."""
        if game.source_key is None:
            return _build(self.source())
        watched = bool(self.shape.layout.program.gauge)
        # The outline guards against our code being updated under a process that has loaded it.
        outline = self.code.layout.shape(), len(self.reachable.statements), self.size, watched
        ours = code_checksum(*_WRITES_THE_SOURCE)
        recipe = repr((tools(), ours, game.source_key, outline, self.shape.header()))
        return library_cache.cached(recipe, SUFFIX, lambda: _build(self.source()).read_bytes())

    def extend(self, text: str, declarations: str) -> Any:
        """Compile more C against this game's game.h, and return it as a cffi library."""
        with self._lock:
            if text not in self._extensions:
                self._extensions[text] = library_of(self.shape.header() + text, declarations)
            return self._extensions[text]

    def new_game(self) -> CGame:
        return ffi().new("int64_t[]", self.size // 8)

    def pack(self, machine: Machine) -> CGame:
        """The machine as a new C game. If it rests at chance, that is left to its generator."""
        if machine.chance:
            machine = machine.copy()
            machine.manual = False
            machine.run()
        game = self.new_game()
        self._packer.pack(machine, memoryview(ffi().buffer(game)))
        return game

    def unpack(self, game: CGame) -> Machine:
        """The C game as an untracked machine."""
        return self._packer.unpack(memoryview(ffi().buffer(game, self.size)))
