"""Pattern and Matcher, and the methods of String that take a regular expression."""

from __future__ import annotations

import re
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from kc_core.interpreter.library.characters import settled
from kc_core.interpreter.library.checks import failure, illegal, present
from kc_core.interpreter.library.functions import function
from kc_core.interpreter.library.pipelines import stream_of
from kc_core.interpreter.library.regex_syntax import Malformed, Untranslatable, translate
from kc_core.interpreter.library.tables import alike
from kc_core.interpreter.library.texts import characters, joined
from kc_core.interpreter.machine import Machine
from kc_core.interpreter.natives import Table
from kc_core.interpreter.stops import Abstained, OutOfBudget, Thrown
from kc_core.interpreter.values import Array, Lambda, MaybeNewString, Native, NewString, array_class

_LONGEST_MATCH_S = 0.25  # only runaway backtracking comes near it
_FREE_MATCH_S = 0.002  # a quicker match costs steps by its length alone, so that ordinary runs are reproducible
_STEPS_PER_SECOND = 2_000_000
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_REFERENCE = re.compile(r"\\(.)|\$(\d+)|\$\{([a-zA-Z][a-zA-Z0-9]*)\}|([\\$])|[^\\$]+", re.S | re.A)
_ONE_LITERAL = re.compile(r"[^.$|()\[{^?*+\\\ud800-\udfff]|\\[!-/:-@\[-`{-~]")


class Pattern(Native):
    __slots__ = ("expression", "translated")
    java_class = "Pattern"

    def __init__(self, machine: Machine, expression: str, flags: int = 0) -> None:
        machine.spend(1 + len(present(expression)))
        self.expression = expression
        try:
            self.translated = translate(str(expression), flags)
        except Malformed:
            raise Thrown("PatternSyntaxException", f'"{expression}" is not a regular expression') from None
        except Untranslatable:
            raise Abstained("this regular expression is not supported") from None

    def find(self, machine: Machine, text: str, start: int = 0, how: str = "search", end: int | None = None) -> Any:
        """The match, or None. `how` is "search", "match" or "fullmatch"."""
        if not text.isascii():
            machine.spend_on_moves(len(text))
            if self.translated.ascii_only or _SURROGATE.search(text):
                raise Abstained("matching these characters is not supported")
            if "\\p" in self.expression.lower():
                settled(text)
        attempt = partial(getattr(self.translated.pattern, how), text, start, end, concurrent=False)
        match, spent = _timed(attempt)
        if spent > _FREE_MATCH_S and (spent := _timed(attempt)[1]) > _FREE_MATCH_S:  # once may be garbage collection
            machine.spend(int(spent * _STEPS_PER_SECOND))
        machine.spend_on_elements(16 + (match.end() if match else len(text)) - start)
        return match

    def find_all(self, machine: Machine, text: str) -> Iterator[Any]:
        """After an empty match Java moves on a character, where Python's own iteration would try the place again."""
        start = 0
        while start <= len(text) and (match := self.find(machine, text, start)):
            yield match
            start = match.end() + (not match[0])

    def state(self) -> list[Any]:
        return []


def _timed(attempt: Callable[..., Any]) -> tuple[Any, float]:
    began = time.thread_time()
    try:
        return attempt(timeout=_LONGEST_MATCH_S), time.thread_time() - began
    except (TimeoutError, MemoryError):
        raise OutOfBudget("a regular expression takes too long") from None


class Matcher(Native):
    __slots__ = ("appended", "match", "pattern", "start", "text")
    java_class = "Matcher"

    def __init__(self, pattern: Pattern, text: str, match: Any = None) -> None:
        self.pattern, self.text, self.match = pattern, text, match
        self.start = self.appended = 0

    def attempt(self, machine: Machine, start: int, how: str = "search") -> bool:
        self.match = match = self.pattern.find(machine, self.text, start, how) if start <= len(self.text) else None
        if match:
            self.start = match.end() + (not match[0])
        elif how != "search" and self.start:
            raise Abstained("where a matcher goes on after a failed match depends on the JDK")
        return match is not None

    def span(self, group: int | str = 0) -> tuple[int, int]:
        present(group)
        if self.match is None:
            raise Thrown("IllegalStateException", "No match found")
        if isinstance(group, int) and not 0 <= group <= self.match.re.groups:
            raise failure("IndexOutOfBoundsException", f"No group {group}")
        if not isinstance(group, int) and group not in self.match.re.groupindex:
            raise illegal(f"No group with name <{group}>")
        start, end = self.match.span(group if isinstance(group, int) else str(group))
        return start, end

    def group(self, group: int | str = 0) -> str | None:
        start, end = self.span(group)
        return None if start < 0 else MaybeNewString(self.text[start:end])

    def expanded(self, machine: Machine, replacement: str) -> Iterator[str]:
        self.span()
        for part in _REFERENCE.finditer(present(replacement)):
            machine.spend(1)
            if part[4]:
                raise Thrown("IllegalArgumentException", f"the replacement has a stray {part[4]}")
            if digits := part[2]:
                length = 1
                while length < min(len(digits), 4) and int(digits[: length + 1]) <= self.match.re.groups:
                    length += 1
                yield (self.group(int(digits[:length])) or "") + digits[length:]
            else:
                yield (self.group(part[3]) or "") if part[3] else part[1] or part[0]


def matches(machine: Machine, text: str, expression: str) -> bool:
    return Pattern(machine, expression).find(machine, text, how="fullmatch") is not None


def replace(machine: Machine, pattern: Pattern, text: str, replacement: Any, only_first: bool = False) -> str:
    """The replacement is a string, or a function that gives one for each match."""
    pieces, end = [], 0
    for match in pattern.find_all(machine, text):
        found = Matcher(pattern, text, match)
        template = replacement if isinstance(replacement, str) else function(machine, replacement)(found)
        pieces += [text[end : match.start()], joined(machine, "", found.expanded(machine, template))]
        end = match.end()
        if only_first:
            break
    return joined(machine, "", [*pieces, text[end:]]) if pieces else text


def split(machine: Machine, text: str, separator: str | Pattern, limit: int = 0) -> Array:
    if isinstance(separator, str) and _ONE_LITERAL.fullmatch(separator):
        parts = text.split(separator[-1], limit - 1 if limit > 0 else -1)
    else:
        pattern = separator if isinstance(separator, Pattern) else Pattern(machine, separator)
        found = [match for match in pattern.find_all(machine, text) if match.end()][: limit - 1 if limit > 0 else None]
        starts, ends = [0, *(match.end() for match in found)], [*(match.start() for match in found), len(text)]
        parts = [text[start:end] for start, end in zip(starts, ends, strict=True)]
    machine.spend_on_text(len(text))
    machine.spend_on_elements(4 * len(parts))
    while limit == 0 and text and parts and not parts[-1]:
        parts.pop()
    return array_class("String")([text if len(part) == len(text) else part and NewString(part) for part in parts])


def _reset(machine: Machine, matcher: Matcher, *text: Any) -> Matcher:
    matcher.match, matcher.start, matcher.appended = None, 0, 0
    matcher.text = characters(machine, *text) if text else matcher.text
    return matcher


def _find_from(machine: Machine, matcher: Matcher, start: int) -> bool:
    if not 0 <= start <= len(matcher.text):
        raise failure("IndexOutOfBoundsException", "Illegal start index")
    return _reset(machine, matcher).attempt(machine, start)


def _replace_in(machine: Machine, matcher: Matcher, replacement: Any, only_first: bool = False) -> str:
    result = replace(machine, _reset(machine, matcher).pattern, matcher.text, replacement, only_first)
    matcher.attempt(machine, 0 if only_first else len(matcher.text) + 1)
    matcher.start = matcher.start if only_first else len(matcher.text) + 1
    return result


def _append_replacement(machine: Machine, matcher: Matcher, builder: Any, replacement: str) -> Matcher:
    start, end = matcher.span()
    middle = joined(machine, "", matcher.expanded(machine, replacement))
    builder.append(machine, matcher.text[matcher.appended : start] + middle)
    matcher.appended = end
    return matcher


def _results(machine: Machine, matcher: Matcher) -> Iterator[Matcher]:
    while matcher.attempt(machine, matcher.start):
        yield Matcher(matcher.pattern, matcher.text, matcher.match)


def _predicate(machine: Machine, pattern: Pattern, how: str) -> Lambda:
    return Lambda("Predicate", lambda text: pattern.find(machine, present(text), how=how) is not None)


CLASSES: dict[str, Table] = {
    "Pattern": {
        "compile": Pattern,
        "matcher": lambda m, pattern, text: Matcher(pattern, characters(m, text)),
        "matches": lambda m, expression, text: matches(m, characters(m, text), expression),
        "split": lambda m, pattern, text, limit=0: split(m, characters(m, text), pattern, limit),
        "splitAsStream": lambda m, pattern, text: stream_of(m, iter(split(m, characters(m, text), pattern))),
        **alike(("pattern", "toString"), lambda _, pattern: pattern.expression),
        "quote": lambda _, text: NewString("\\Q" + text.replace("\\E", "\\E\\\\E\\Q") + "\\E"),
        "asPredicate": lambda m, pattern: _predicate(m, pattern, "search"),
        "asMatchPredicate": lambda m, pattern: _predicate(m, pattern, "fullmatch"),
    },
    "Matcher": {
        "matches": lambda m, matcher: matcher.attempt(m, 0, "fullmatch"),
        "lookingAt": lambda m, matcher: matcher.attempt(m, 0, "match"),
        "find/0": lambda m, matcher: matcher.attempt(m, matcher.start),
        "find/1": _find_from,
        "group": lambda _, matcher, *group: matcher.group(*group),
        "start": lambda _, matcher, *group: matcher.span(*group)[0],
        "end": lambda _, matcher, *group: matcher.span(*group)[1],
        "groupCount": lambda _, matcher: matcher.pattern.translated.pattern.groups,
        "reset": _reset,
        "replaceAll": _replace_in,
        "replaceFirst": lambda m, matcher, replacement: _replace_in(m, matcher, present(replacement), True),
        "appendReplacement": _append_replacement,
        "appendTail": lambda m, matcher, builder: builder.append(m, matcher.text[matcher.appended :]),
        "results": lambda m, matcher: stream_of(m, _results(m, matcher)),
        "quoteReplacement": lambda _, text: MaybeNewString(text.replace("\\", "\\\\").replace("$", "\\$")),
    },
}
