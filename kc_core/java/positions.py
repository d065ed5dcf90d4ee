"""String offsets to the lines and columns that people and editors count."""

import re
from bisect import bisect_right

_LINE_BREAK = re.compile(r"\r\n|\r|\n")  # not str.splitlines: editors do not break at a form feed or U+2028


class Lines:
    """Lines and columns count from 0; columns count code points."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._starts = [0, *(match.end() for match in _LINE_BREAK.finditer(text))]

    def __len__(self) -> int:
        return len(self._starts)

    def position(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._starts, offset) - 1
        return line, offset - self._starts[line]

    def start(self, line: int) -> int:
        return self._starts[line] if line < len(self._starts) else len(self._text)

    def text(self, line: int) -> str:
        """The line without its line break."""
        return self._text[self.start(line) : self.start(line + 1)].rstrip("\r\n")
