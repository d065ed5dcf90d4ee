"""Java's regular expressions, respelled for the `regex` module, which can stop a match that takes too long."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Any, NamedTuple

CASE_INSENSITIVE, MULTILINE, LITERAL, DOTALL = 2, 8, 16, 32
_FLAG_LETTERS = {"i": CASE_INSENSITIVE, "m": MULTILINE, "s": DOTALL}
_LONGEST = 1000
_MOST_REPEATS = 10_000  # the module unrolls counted repeats, and nested ones multiply

_LINE_END = r"\n\r\x85\u2028\u2029"
_INSIDE_CRLF = r"(?!(?<=\r)\n)"
_LAST_LINE_END = rf"(?=(?:\r\n|{_INSIDE_CRLF}[{_LINE_END}])?\Z)"
_SETS = {
    "d": "0-9",
    "s": r" \t\n\x0b\f\r",
    "w": "a-zA-Z_0-9",
    "h": r" \t\xa0\u1680\u180e\u2000-\u200a\u202f\u205f\u3000",
}
_POSIX = {
    "Lower": "a-z",
    "Upper": "A-Z",
    "Alpha": "a-zA-Z",
    "Digit": "0-9",
    "Alnum": "a-zA-Z0-9",
    "ASCII": r"\x00-\x7f",
    "Punct": r"!-/:-@\[-`\{-\~",
    "Space": _SETS["s"],
    "Blank": r" \t",
    "XDigit": "0-9a-fA-F",
    "Print": r" -\~",
    **{name: rf"\p{{{name}}}" for name in ("L", "Lu", "Ll", "M", "N", "Nd", "P", "S", "Z")},
    "IsAlphabetic": r"\p{Alphabetic}",
    "IsLetter": r"\p{L}",
    "IsDigit": r"\p{Nd}",
    "IsPunctuation": r"\p{P}",
}
_CONTROLS = {"t": "\t", "n": "\n", "r": "\r", "f": "\f", "a": "\a", "e": "\x1b"}
_WORD = r"[\p{L}\p{Nd}_]"
_OUTSIDE_SETS = {
    "A": r"\A",
    "z": r"\Z",
    "Z": _LAST_LINE_END,
    "b": rf"(?:(?<={_WORD})(?!{_WORD})|(?<!{_WORD})(?={_WORD}))",
    "B": rf"(?:(?<={_WORD})(?={_WORD})|(?<!{_WORD})(?!{_WORD}))",
    "R": rf"(?:\r\n|[{_LINE_END}\x0b\f])",
}
_REPEAT = re.compile(r"(?:[*+?]|\{(\d{1,4})(?:,(\d{0,4}))?\})[?+]?", re.A)
_GROUP = re.compile(r"\((?:\?(?:[:=!>]|<[=!]|<[a-zA-Z][a-zA-Z0-9]*>)|(?!\?))")
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|([pP])(?:\{(\w+)\}|(\w))|(.))", re.S | re.A)
_QUOTED = re.compile(r"\\Q(.*?)(?:\\E|\Z)|\\.", re.S)


class Malformed(Exception):
    """Java rejects the expression too."""


class Untranslatable(Exception):
    """The expression may mean something else to Java."""


class Translated(NamedTuple):
    pattern: Any
    ascii_only: bool  # on other text, Java's word boundaries and letter case differ from one JDK to the next


@lru_cache(maxsize=256)
def translate(expression: str, flags: int = 0) -> Translated:
    import regex  # slow to import, and most programs need none

    if len(expression) > _LONGEST or flags & ~(CASE_INSENSITIVE | MULTILINE | LITERAL | DOTALL):
        raise Untranslatable
    if flags & LITERAL:
        expression = _quote(expression)
    if inline := re.match(r"\(\?([ims]+)\)", expression):
        flags |= sum(_FLAG_LETTERS[letter] for letter in set(inline[1]))
        expression = expression[inline.end() :]
    expression = _QUOTED.sub(lambda part: part[0] if part[1] is None else _quote(part[1]), expression)
    ignores_case = bool(flags & CASE_INSENSITIVE)
    if ignores_case and (not expression.isascii() or re.search(r"\\[pPux]", expression)):
        raise Untranslatable
    try:
        pattern = regex.compile(_Reader(expression, flags).whole(), regex.V1 | (regex.I if ignores_case else 0))
    except (regex.error, RecursionError):
        raise Untranslatable from None
    return Translated(pattern, ignores_case or "\\b" in expression.lower())


def _quote(text: str) -> str:
    return "".join(f"\\u{ord(character):04x}" if not character.isalpha() else character for character in text)


def _literal(character: str) -> str:
    if "\ud800" <= character <= "\udfff":
        raise Untranslatable
    return character if character.isalnum() else f"\\u{ord(character):04x}"


class _Reader:
    def __init__(self, expression: str, flags: int) -> None:
        self.text, self.flags, self.at = expression, flags, 0

    def whole(self) -> str:
        parts: list[str] = []
        depth, repeats, may_repeat = 0, 1, False
        while self.at < len(self.text):
            character = self.text[self.at]
            if repeat := self._take(_REPEAT):
                if not may_repeat:
                    raise Untranslatable if character == "{" else Malformed
                repeats *= max(int(repeat[1] or 1), 1)
                if repeats > _MOST_REPEATS or int(repeat[1] or 0) > int(repeat[2] or _MOST_REPEATS):
                    raise Untranslatable
                parts.append(repeat[0])
            elif group := self._take(_GROUP):
                depth += 1
                parts.append(group[0])
            elif character in ")|":
                depth -= character == ")"
                if depth < 0:
                    raise Malformed
                self.at += 1
                parts.append(character)
            else:
                parts.append(self._atom())
            may_repeat = not repeat and character not in "(|"
        if depth:
            raise Malformed
        return "".join(parts)

    def _take(self, token: re.Pattern[str]) -> re.Match[str] | None:
        if match := token.match(self.text, self.at):
            self.at = match.end()
        return match

    def _atom(self) -> str:
        character, following = self.text[self.at], self.text[self.at + 1 : self.at + 2]
        if character in "({":
            raise Untranslatable
        if character == "[":
            return self._set()
        if character == "\\" and following in _OUTSIDE_SETS:
            self.at += 2
            return _OUTSIDE_SETS[following]
        if character == "\\" and following.isdigit() and following != "0":
            self.at += 2
            if self.text[self.at : self.at + 1].isdigit():
                raise Untranslatable
            return rf"(?:\{following})"
        if character not in ".^$":
            return self._member()
        self.at += 1
        if character == ".":
            return "(?s:.)" if self.flags & DOTALL else f"[^{_LINE_END}]"
        if self.flags & MULTILINE:
            ending = rf"(?={_INSIDE_CRLF}[{_LINE_END}]|\Z)"
            return ending if character == "$" else rf"(?:(?<![^{_LINE_END}]){_INSIDE_CRLF}(?!\Z))"
        return _LAST_LINE_END if character == "$" else r"\A"

    def _member(self) -> str:
        """One character, or a predefined set in brackets."""
        if self.text[self.at] != "\\":
            self.at += 1
            return _literal(self.text[self.at - 1])
        escape = self._take(_ESCAPE)
        if escape is None:
            raise Malformed
        if digits := escape[1] or escape[2]:
            return _literal(chr(int(digits, 16)))
        letter = escape[3] or escape[6]
        members = _POSIX.get(escape[4] or escape[5]) if escape[3] else _SETS.get(letter.lower())
        if members:
            return f"[{'^' if letter.isupper() else ''}{members}]"
        if letter.isalnum() and letter not in _CONTROLS:
            raise Untranslatable
        return _literal(_CONTROLS.get(letter, letter))

    def _set(self) -> str:
        is_negated = self.text.startswith("[^", self.at)
        self.at += 2 if is_negated else 1
        parts: list[str] = []
        while not parts or not self.text.startswith("]", self.at):
            if self.at >= len(self.text):
                raise Malformed
            if self.text.startswith("&&", self.at):
                self.at += 2
                if not parts or self.text[self.at : self.at + 1] in "&]":
                    raise Untranslatable
                parts.append("&&")
            else:
                parts.append(self._set() if self.text[self.at] == "[" else self._range())
        self.at += 1
        return f"[{'^' if is_negated else ''}{''.join(parts)}]"

    def _range(self) -> str:
        first = self._member()
        is_range = self.text.startswith("-", self.at) and self.text[self.at + 1 : self.at + 2] not in "[]"
        if first.startswith("[") or not is_range:
            return first
        self.at += 1
        last = self._member()
        if last.startswith("["):
            raise Untranslatable
        return f"{first}-{last}"
