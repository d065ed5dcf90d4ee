"""String offsets to and from protocol positions, in the encoding that the editor chose."""

from functools import cached_property

from lsprotocol import types

from kc_core.java.positions import Lines
from kc_core.java.syntax import Span

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}  # and bytes in a unit


class Ranges:
    """Stands in for pygls's conversions, which break lines at a form feed where editors do not."""

    def __init__(self, text: str, encoding: str) -> None:
        self.text = text
        self._encoding = encoding
        self._codec, self._unit = _CODECS[encoding]

    @cached_property
    def _lines(self) -> Lines:
        return Lines(self.text)

    def of(self, text: str) -> "Ranges":
        """For another file in the same editor."""
        return Ranges(text, self._encoding)

    def range(self, span: Span) -> types.Range:
        return types.Range(self._position(span.start), self._position(span.end))

    def offset(self, position: types.Position) -> int:
        """A position past the end of its line, or of the text, means that end."""
        offset, left = self._lines.start(position.line), position.character
        for character in self._lines.text(position.line):
            left -= self._units(character)
            if left < 0:
                break
            offset += 1
        return offset

    def _position(self, offset: int) -> types.Position:
        line, column = self._lines.position(offset)
        return types.Position(line, self._units(self._lines.text(line)[:column]))

    def _units(self, text: str) -> int:
        return len(text.encode(self._codec, "surrogatepass")) // self._unit
