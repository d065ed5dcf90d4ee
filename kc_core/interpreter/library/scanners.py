"""Scanner, in an English locale."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from kc_core.interpreter.library.characters import WHITESPACE, settled
from kc_core.interpreter.library.checks import failure, present
from kc_core.interpreter.library.disk import FileName
from kc_core.interpreter.library.numbers import parse_floating, parse_whole
from kc_core.interpreter.library.pipelines import stream_of
from kc_core.interpreter.library.readers import Input, opened
from kc_core.interpreter.library.regexes import Pattern
from kc_core.interpreter.library.strings import check_charset
from kc_core.interpreter.library.tables import itself
from kc_core.interpreter.machine import Machine
from kc_core.interpreter.natives import Table
from kc_core.interpreter.stops import Abstained, Thrown
from kc_core.interpreter.values import NewString
from kc_core.interpreter.world import ReadKind

_TOKEN = re.compile(f"[{WHITESPACE}]*+([^{WHITESPACE}]+)")
_LINE = re.compile("([^\r\n\x85\u2028\u2029]*)(?:\r\n|.)?", re.S)
_NUMERAL = r"(?:[1-9]\d{0,2}(?:,\d{3})+|\d++)"
_WHOLE = re.compile(rf"[-+]?{_NUMERAL}", re.A)
_DECIMAL = re.compile(rf"[-+]?(?:(?:{_NUMERAL}(?:\.\d*+)?|\.\d++)(?:[eE][-+]?\d+)?|NaN|Infinity)", re.A)

Parser = Callable[[Machine, str], Any]  # gives None for a token of another kind


class Scanner(Input):
    __slots__ = ("delimiter",)

    def __init__(self, machine: Machine, source: Any, *charset: Any) -> None:
        check_charset(*charset)
        if isinstance(present(source), FileName):
            source = opened(machine, "FileReader", source)
        if not isinstance(source, str | Input):
            raise Abstained("scanning this is not supported")
        super().__init__(machine, "Scanner", *((source,) if isinstance(source, str) else ("", source)))
        self.delimiter: Pattern | None = None

    def fill(self, kind: ReadKind) -> bool:
        try:
            return super().fill(kind)
        except Thrown:  # a Scanner takes a closed stream for one that has ended
            return False

    def check_open(self) -> None:
        if self.is_closed:
            raise failure("IllegalStateException", "Scanner closed")

    def token(self, kind: ReadKind) -> tuple[int, int] | None:
        """Where the next token lies in the text. Nothing is consumed."""
        self.check_open()
        if self.delimiter:
            return self._delimited(self.delimiter, kind)
        while not (match := _TOKEN.match(self.text, self.at)):
            self.machine.spend(1)
            if not self.fill(kind):
                return None
        return match.span(1)

    def read_ahead(self, kind: ReadKind) -> None:
        """A pattern may reach over lines, so it is shown all the input that there is; but none is made up for it."""
        self.check_open()
        while not (self.machine.world.supply and self.text[self.at :].strip()) and self.fill("has"):
            self.machine.spend(1)
        self.has(kind)

    def _delimited(self, delimiter: Pattern, kind: ReadKind) -> tuple[int, int] | None:
        self.read_ahead(kind)
        machine, text = self.machine, self.text
        leading = delimiter.find(machine, text, self.at, "match")
        start = leading.end() if leading else self.at
        if start == len(text):
            return None
        following = delimiter.find(machine, text, start)
        if following and following.end() == start:
            following = delimiter.find(machine, text, start + 1)
        return start, following.start() if following else len(text)

    def next(self, kind: ReadKind, parse: Parser) -> Any:
        span = self.token(kind)
        if span is None:
            self.at = len(self.text)
            raise Thrown("NoSuchElementException", "there is no more input", message=None)
        self.at, end = span
        token = self.text[self.at : end]
        if (value := parse(self.machine, token)) is None:
            mismatch = Thrown("InputMismatchException", f'the next input is "{token}"')
            mismatch.message = ... if _WHOLE.fullmatch(token) else None
            raise mismatch
        self.at = end
        return value

    def has_next(self, parse: Parser) -> bool:
        span = self.token("has")
        return span is not None and parse(self.machine, self.text[span[0] : span[1]]) is not None

    def has_line(self, kind: ReadKind) -> bool:
        self.check_open()
        return self.has(kind)

    def state(self) -> list[Any]:
        return [*super().state(), self.delimiter]


def _word(machine: Machine, token: str) -> str:
    machine.spend_on_moves(len(token))
    return NewString(token)


def _whole(primitive: str, machine: Machine, token: str) -> int | None:
    if primitive == "int" and len(token) < 10 and token.isascii() and token.isdigit():
        return int(token)
    try:
        return parse_whole(primitive, machine, token.replace(",", "")) if _WHOLE.fullmatch(settled(token)) else None
    except Thrown:
        return None


def _floating(primitive: str, machine: Machine, token: str) -> float | None:
    if "0x" in settled(token).lower():
        raise Abstained("this way of writing a number is not supported")
    return parse_floating(primitive, machine, token.replace(",", "")) if _DECIMAL.fullmatch(token) else None


def _pattern(machine: Machine, pattern: str | Pattern) -> Pattern:
    return pattern if isinstance(pattern, Pattern) else Pattern(machine, pattern)


def _matching(machine: Machine, pattern: str | Pattern) -> Parser:
    compiled = _pattern(machine, pattern)
    return lambda m, token: compiled.find(m, token, how="fullmatch") and NewString(token)


def _next_line(machine: Machine, scanner: Scanner) -> str:
    if not scanner.has_line("line"):
        raise failure("NoSuchElementException", "No line found")
    line = _LINE.match(scanner.text, scanner.at)
    assert line
    scanner.at = line.end()
    return NewString(line[1]) if line[1] else ""


def _use_delimiter(machine: Machine, scanner: Scanner, pattern: str | Pattern) -> Scanner:
    scanner.delimiter = _pattern(machine, pattern)
    return scanner


def _skip(machine: Machine, scanner: Scanner, pattern: str | Pattern) -> Scanner:
    scanner.read_ahead("has")
    if not (match := _pattern(machine, pattern).find(machine, scanner.text, scanner.at, "match")):
        raise failure("NoSuchElementException")
    scanner.at = match.end()
    return scanner


def _find_in_line(machine: Machine, scanner: Scanner, pattern: str | Pattern) -> str | None:
    compiled = _pattern(machine, pattern)
    if re.search(r"(?<!\[)\^|\$|\(\?[=!]|\\[AzZ]", compiled.expression):
        raise Abstained("looking past the line with this pattern is not supported")
    line = scanner.has_line("line") and _LINE.match(scanner.text, scanner.at)
    if not line or not line[1] or not (match := compiled.find(machine, scanner.text, scanner.at, end=line.end(1))):
        return None
    scanner.at = match.end()
    return NewString(match[0])


def _tokens(scanner: Scanner) -> Iterator[str]:
    while scanner.has_next(_word):
        yield scanner.next("word", _word)


def _reading(name: str, kind: ReadKind, parse: Parser) -> Table:
    return {
        f"next{name}()": lambda _, scanner: scanner.next(kind, parse),
        f"hasNext{name}()": lambda _, scanner: scanner.has_next(parse),
    }


CLASSES: dict[str, Table] = {
    "Scanner": {
        "new": Scanner,
        **_reading("", "word", _word),
        **_reading("Byte", "int", partial(_whole, "byte")),
        **_reading("Short", "int", partial(_whole, "short")),
        **_reading("Int", "int", partial(_whole, "int")),
        **_reading("Long", "long", partial(_whole, "long")),
        **_reading("Float", "double", partial(_floating, "float")),
        **_reading("Double", "double", partial(_floating, "double")),
        **_reading("Boolean", "boolean", lambda _, token: {"true": True, "false": False}.get(token.lower())),
        "next/1": lambda m, scanner, pattern: scanner.next("word", _matching(m, pattern)),
        "hasNext/1": lambda m, scanner, pattern: scanner.has_next(_matching(m, pattern)),
        "nextLine": _next_line,
        "hasNextLine": lambda _, scanner: scanner.has_line("has"),
        "useDelimiter": _use_delimiter,
        "skip": _skip,
        "findInLine": _find_in_line,
        "useLocale": itself,
        "tokens": lambda m, scanner: stream_of(m, _tokens(scanner)),
        "close": lambda _, scanner: scanner.close(),
        "remove": None,
    },
}
