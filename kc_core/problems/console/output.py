"""What a program printed, as lines of tokens, with the prints behind each line."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from kc_core.interpreter.world import Event
from kc_core.java.syntax import Node

# A minus is a sign unless it follows an operand, as in `5-3`.
_TOKEN = re.compile(r"(?:(?<![\w)])-)?\d+(?:\.\d+)?(?:E-?\d+)?|[^\W\d_]+|([^\w\s]|_)\1*")
_DRAWING = re.compile(r"[\W_]+")
_ESCAPE_OR_FORMAT = re.compile(r"\\.|%[-,+0\d.]*[a-zA-Z]")
_FLOAT_TOLERANCE = 1e-6  # right solutions add in different orders, and some use float


@dataclass(slots=True)
class Line:
    """Not blank. Reading input ends a line, as the Enter key does on a screen."""

    text: str
    nodes: tuple[Node, ...] = ()
    is_before_input: bool = False  # nothing had been read yet, and something was later
    read: Event | None = None  # the read that came next, if nothing else was printed first

    @property
    def is_question(self) -> bool:
        return self.read is not None and self.text[-1] in ":?>"

    @property
    def is_literal(self) -> bool:
        return all(map(prints_literal, self.nodes))


def lines_of(transcript: Iterable[Event]) -> list[Line]:
    lines: list[Line] = []
    text = ""
    nodes: list[Node] = []
    has_read = False

    def end_line() -> None:
        nonlocal text
        if text.strip():
            lines.append(Line(text.rstrip(), tuple(nodes)))
        text = ""
        nodes.clear()

    for event in transcript:
        if event.kind == "read":
            end_line()
            if lines and lines[-1].read is None:
                lines[-1].read = event
            if not has_read:
                has_read = True
                for line in lines:
                    line.is_before_input = True
            continue
        for number, part in enumerate(event.text.split("\n")):
            if number:
                end_line()
            text += part
            if part and event.node and event.node not in nodes:
                nodes.append(event.node)
    end_line()
    return lines


@lru_cache(maxsize=16384)
def tokens_of(line: str) -> tuple[str, ...]:
    """Numbers, words and runs of one symbol. A line of symbols alone is a drawing: one token, with its spacing."""
    if _DRAWING.fullmatch(line):
        return (line,)
    return tuple(match[0] for match in _TOKEN.finditer(line))


def is_number(token: str) -> bool:
    return token[-1].isdecimal()


def is_word(token: str) -> bool:
    return token[0].isalpha()


def same_number(expected: str, got: str) -> bool:
    """`5` is `5.0`. Rounded figures may differ in the last place, where two ways to compute a tie round apart."""
    places, got_places = len(expected.partition(".")[2]), len(got.partition(".")[2])
    if not places and not got_places:
        return expected.lstrip("0") == got.lstrip("0")
    last_place = 1.5 * 10.0**-places if places == got_places > 1 else 0
    return math.isclose(float(expected), float(got), rel_tol=_FLOAT_TOLERANCE, abs_tol=last_place)


@lru_cache(maxsize=4096)
def prints_literal(call: Node) -> bool:
    arguments = call.get("arguments")
    return arguments is not None and all(token.kind != "identifier" for token in arguments.tokens())


@lru_cache(maxsize=256)
def literal_tokens(node: Node) -> frozenset[str]:
    """The tokens of the string literals under a node, in lower case."""
    texts = (token.text.strip('"') for token in node.tokens() if token.kind == "string_literal")
    return frozenset(match[0].lower() for text in texts for match in _TOKEN.finditer(_ESCAPE_OR_FORMAT.sub(" ", text)))
