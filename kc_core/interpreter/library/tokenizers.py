"""StringTokenizer, and StreamTokenizer with its default syntax."""

from __future__ import annotations

import re
from typing import Any

from kc_core.interpreter.library.checks import no_such_element, present
from kc_core.interpreter.library.readers import Input, read_character
from kc_core.interpreter.machine import Machine
from kc_core.interpreter.natives import Table
from kc_core.interpreter.stops import Abstained
from kc_core.interpreter.values import MaybeNewString, Native, NewString

_END, _NUMBER, _WORD, _NOTHING = -1, -2, -3, -4


class StringTokenizer(Native):
    __slots__ = ("at", "gives_delimiters", "text", "token")
    java_class = "StringTokenizer"

    def __init__(self, _: Machine, text: str, delimiters: str = " \t\n\r\f", gives_delimiters: bool = False) -> None:
        self.text, self.gives_delimiters, self.at = present(text), gives_delimiters, 0
        self.use(delimiters)

    def use(self, delimiters: str) -> None:
        if not delimiters or max(delimiters) >= "\ud800":
            raise Abstained("these delimiters are not supported")
        self.token = re.compile(f"[^{re.escape(delimiters)}]+" + ("|." if self.gives_delimiters else ""), re.S)

    def next(self) -> str:
        if not (match := self.token.search(self.text, self.at)):
            raise no_such_element()
        self.at = match.end()
        return MaybeNewString(match[0])

    def state(self) -> list[Any]:
        return [self.at, self.token.pattern]


def _has_token(_: Machine, tokenizer: StringTokenizer) -> bool:
    return tokenizer.token.search(tokenizer.text, tokenizer.at) is not None


def _count_tokens(machine: Machine, tokenizer: StringTokenizer) -> int:
    machine.spend_on_elements(len(tokenizer.text) - tokenizer.at)
    return len(tokenizer.token.findall(tokenizer.text, tokenizer.at))


def _next_token(_: Machine, tokenizer: StringTokenizer, *delimiters: str) -> str:
    if delimiters:
        tokenizer.use(*delimiters)
    return tokenizer.next()


class StreamTokenizer(Native):
    __slots__ = ("held", "is_pushed_back", "kind", "number", "reader", "word")
    java_class = "StreamTokenizer"

    def __init__(self, _: Machine, reader: Input) -> None:
        self.reader = present(reader)
        self.held = " "  # the character that ended the last token; "" at the end of input
        self.kind, self.number, self.is_pushed_back = _NOTHING, 0.0, False
        self.word: str | None = None

    def next(self, machine: Machine) -> int:
        if self.is_pushed_back:
            self.is_pushed_back = False
            return self.kind
        self.word = None
        while self.held and self.held <= " ":
            self._advance(machine)
        first = self.held
        if first in ("/", '"', "'") or not first.isascii():
            raise Abstained("quotes, comments and characters outside ASCII are not supported here")
        if first and first in "0123456789.-":
            self.kind = self._read_number(machine)
        elif first.isalpha():
            self.kind = self._read_word(machine)
        else:
            self.kind, self.held = (ord(first), " ") if first else (_END, "")
        return self.kind

    def push_back(self) -> None:
        self.is_pushed_back = self.kind != _NOTHING

    def _advance(self, machine: Machine) -> str:
        machine.spend(1)
        code = read_character(machine, self.reader)
        taken, self.held = self.held, "" if code < 0 else chr(code)
        return taken

    def _read_word(self, machine: Machine) -> int:
        letters = []
        while self.held.isalnum() or self.held in (".", "-") or self.held >= "\xa0":
            letters.append(self._advance(machine))
        self.word = NewString("".join(letters))
        return _WORD

    def _read_number(self, machine: Machine) -> int:
        """Digit by digit in floating point, as the JDK does, which is not always the nearest double."""
        is_negative = self.held == "-"
        if is_negative:
            self._advance(machine)
            if self.held != "." and not "0" <= self.held <= "9":
                return ord("-")
        number, divisor, has_point = 0.0, 1.0, False
        while "0" <= self.held <= "9" or (self.held == "." and not has_point):
            character = self._advance(machine)
            if character == ".":
                has_point = True
            else:
                number, divisor = number * 10 + int(character), divisor * 10 if has_point else divisor
        self.number = -(number / divisor) if is_negative else number / divisor
        return _NUMBER


_STRING_TOKENIZER: Table = {
    "new": StringTokenizer,
    "hasMoreTokens": _has_token,
    "hasMoreElements": _has_token,
    "nextToken": _next_token,
    "nextElement": _next_token,
    "countTokens": _count_tokens,
}

CLASSES: dict[str, Table] = {
    "StringTokenizer": _STRING_TOKENIZER,
    "StreamTokenizer": {
        "new": StreamTokenizer,
        "nextToken": lambda m, tokenizer: tokenizer.next(m),
        "pushBack": lambda _, tokenizer: tokenizer.push_back(),
        ".ttype": lambda _, tokenizer: tokenizer.kind,
        ".nval": lambda _, tokenizer: tokenizer.number,
        ".sval": lambda _, tokenizer: tokenizer.word,
    },
}
