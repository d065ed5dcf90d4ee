"""The regular expressions that mean the same to Java and to Python, and whose work can be bounded beforehand."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass
from functools import lru_cache

from kc_core.behaviour.machine import Abstained, Machine
from kc_core.behaviour.printing import joined
from kc_core.behaviour.values import Fresh, Unsure

_LONGEST = 200
_TRIES_PER_STEP = 32
_ESCAPE = r"\\[dDsSwWtnrf!-/:-@\[-`{-~ ]"
_TOKEN = re.compile(
    rf"""(?P<atom>{_ESCAPE} | \[\^?+(?:(?!&&|--|~~|\|\|)(?:{_ESCAPE}|[^\\\[\]]))++\] | [^\\\[\](){{}}|*+?^$])
    | (?P<anchor>[$^] | \\[bB] | \\[1-9](?!\d)) | (?P<open>\((?:\?[:=!])?(?!\?)) | (?P<close>\)) | (?P<bar>\|)
    | (?P<repeat>(?:[*+?] | \{{\d{{1,3}}(?:,\d{{0,3}})?\}})\??(?![*+?{{]))""",
    re.X,
)
_LINE_ENDS = "\n\r"
_SPECIAL_TO_JAVA = re.compile(r"[\x85\u2028\u2029\ud800-\udfff]")  # more line ends, and halves of one character
_REFERENCE = re.compile(r"\\(.)|\$(\d)(?!\d)|([\\$])|[^\\$]+", re.S | re.A)


@dataclass(frozen=True)
class _Regex:
    pattern: re.Pattern[str]
    loops: int  # quantifiers, each of which can stop at any place in the text
    ways: int  # at least the number of ways through its alternatives


def matches(machine: Machine, text: str, regex: str) -> bool:
    return _ready(machine, text, regex).fullmatch(text) is not None


def replace(machine: Machine, text: str, regex: str, replacement: str, only_first: bool = False) -> str:
    found = _find_all(machine, text, regex)[: 1 if only_first else None]
    pieces, end = [], 0
    for match in found:
        pieces += [text[end : match.start()], *_expanded(machine, match, replacement)]
        end = match.end()
    return Unsure(joined(machine, "", [*pieces, text[end:]])) if found else text


def split(machine: Machine, text: str, regex: str, limit: int = 0) -> list[str]:
    found = [match for match in _find_all(machine, text, regex) if match.end()][: limit - 1 if limit > 0 else None]
    if not found:
        return [text]
    starts, ends = [0, *(match.end() for match in found)], [*(match.start() for match in found), len(text)]
    parts = [text[start:end] for start, end in zip(starts, ends, strict=True)]
    while limit == 0 and parts and not parts[-1]:
        parts.pop()
    return [text if len(part) == len(text) else part and Fresh(part) for part in parts]


def _find_all(machine: Machine, text: str, regex: str) -> list[re.Match[str]]:
    """After an empty match Java moves on a character, where Python's own iteration would try the place again."""
    pattern, found, start = _ready(machine, text, regex), [], 0
    while start <= len(text) and (match := pattern.search(text, start)):
        machine.spend(1)
        found.append(match)
        start = match.end() + (not match[0])
    return found


def _expanded(machine: Machine, match: re.Match[str], replacement: str) -> list[str]:
    pieces = []
    machine.spend_on_elements(len(replacement) + len(match[0]) * replacement.count("$"))
    for part in _REFERENCE.finditer(replacement):
        machine.spend(1)
        if part[3] or int(part[2] or 0) > match.re.groups:
            raise Abstained("this replacement is not supported")
        pieces.append((match[int(part[2])] or "") if part[2] else part[1] or part[0])
    return pieces


def _ready(machine: Machine, text: str, regex: str) -> re.Pattern[str]:
    """The pattern, once the most that matching it could cost has been paid."""
    read = _read(str(regex)) if len(regex) <= _LONGEST and regex.isascii() else None
    at_words = "\\b" in regex.lower() and not (text and text.isascii())
    if read is None or at_words or _SPECIAL_TO_JAVA.search(text) or ("$" in regex and "\r" in text):
        raise Abstained("this regular expression is not supported, or could take too long")
    machine.spend(1 + math.comb(len(text) + read.loops + 1, read.loops + 1) * read.ways // _TRIES_PER_STEP)
    return read.pattern


@lru_cache(maxsize=128)
def _read(regex: str) -> _Regex | None:
    tokens = list(_TOKEN.finditer(regex))
    if sum(len(token[0]) for token in tokens) != len(regex):
        return None
    groups: list[int] = []  # where each open group starts
    start, loops, ways = 0, 0, 1
    for position, token in enumerate(tokens):
        if token.lastgroup == "repeat":
            # Repeating a group that has choices of its own is what makes matching exponential.
            repeated = [part.lastgroup for part in tokens[start:position]]
            if (
                "atom" not in repeated
                or {"repeat", "bar", "anchor"}.intersection(repeated)
                or "?" in tokens[start][0][1:]
            ):
                return None
            loops += 1
        ways *= 2 if token.lastgroup == "bar" and groups else 1
        if token.lastgroup == "open":
            groups.append(position)
        start = groups.pop() if token.lastgroup == "close" and groups else position
    try:
        translated = "".join(f"[^{_LINE_ENDS}]" if token[0] == "." else token[0] for token in tokens)
        return _Regex(re.compile(translated, re.ASCII), loops, ways * (1 + len(tokens) // 8))
    except re.error:
        return None
