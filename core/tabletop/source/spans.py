"""Finding a piece of a text that runs over several lines of its file."""

from __future__ import annotations

from dataclasses import dataclass, field

from tabletop.errors import Span


@dataclass(frozen=True, slots=True)
class MultilineSpan(Span):
    """The first line of a text, with the lines that follow it."""

    rest: tuple[str, ...] = field(default=(), repr=False, compare=False)

    def find(self, text: str, start: int, width: int) -> Span:
        """Where `text[start]` is. YAML folds only spaces, so count the characters that are not."""
        wanted = "".join(text.split())
        before = len("".join(text[: max(0, start)].split()))
        count = 0
        for number, line in enumerate((self.source, *self.rest)):
            for column in range(0 if number else self.column - 1, len(line)):
                if line[column].isspace():
                    continue
                if line[column] != wanted[count : count + 1]:  # an escape, or past the end
                    return self
                if count == before:
                    return Span(self.file, self.line + number, column + 1, width, line)
                count += 1
        return self
