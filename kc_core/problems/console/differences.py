"""How a session went wrong, as the student would see it in their terminal."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple

from rapidfuzz.fuzz import ratio

from kc_core.interpreter.outcome import Outcome
from kc_core.java.syntax import Node
from kc_core.problems.console.output import Line, lines_of
from kc_core.problems.console.wording import Expected, is_prompt
from kc_core.problems.phrases import shortened, stop_phrase, without_addresses

_LONGEST_INPUT = 160
_LONGEST_LINE = 100
_MOST_ALIGNED = 300  # lines


class Difference(NamedTuple):
    words: str  # to follow the opening
    suspects: tuple[Node, ...] = ()
    got: str = ""
    expected: str = ""


NONE = Difference("does what is expected")


def opening(typed: str, files: Mapping[str, str]) -> str:
    held = [f"{name} holding {_listed(text) or 'nothing'}" for name, text in files.items()]
    action = f"typing {_listed(typed)}" if typed else "running it"
    return f"with {' and '.join(held)}, {action}" if held else action


def lines_read(outcome: Outcome) -> int:
    return sum(event.kind == "read" for event in outcome.transcript)


def stopped(outcome: Outcome) -> Difference:
    if outcome.read_past_input and outcome.exception:
        return Difference("leaves it waiting for more input")
    return Difference(stop_phrase(outcome))


def early_stop(outcome: Outcome) -> Difference:
    reads = [event for event in outcome.transcript if event.kind == "read"]
    if not reads:
        return Difference("ends without reading any of it")
    last = reads[-1]
    return Difference(f"ends after {_listed(last.text)}; expected it to read on", (last.node,) if last.node else ())


def wrong_line(expected: Expected, lines: Sequence[Line], outcome: Outcome) -> Difference:
    """The first line of results that is not there, and what stands in its place."""
    results = [line for line in lines if not is_prompt(line)]
    for wanted, instead in _gaps(expected, results):
        for text in wanted:
            if not expected.wording.is_found(expected.wording.required(text), instead):
                is_in_step = len(wanted) == len(instead)
                nearest = max(instead, key=lambda line: ratio(line.text, text), default=None)
                got = instead[wanted.index(text)] if is_in_step else nearest
                return _replaced(got, text) if got else Difference(f"does not print {_shown(text)}", expected=text)
    return _whole_output(" / ".join(line.text for line in results), " / ".join(expected.lines), results)


def extra_line(expected: Expected, lines: Sequence[Line], surplus: Line) -> Difference:
    """`surplus` is where the count went over, which may be after the line that is too many."""
    results = [line for line in lines if not is_prompt(line)]
    gaps = list(_gaps(expected, results))
    for wanted, instead in gaps:
        if surplus in instead and len(wanted) == len(instead):
            return _replaced(surplus, wanted[instead.index(surplus)])
    strangers = [line for _, instead in gaps for line in instead]
    line = surplus if surplus in strangers else next((s for s in strangers if not s.is_literal), surplus)
    return Difference(f"prints {_shown(line.text)}, which is not expected there", line.nodes, line.text)


def wrong_text(expected: str, outcome: Outcome) -> Difference:
    """The first line that differs from a test's, in which a prompt and what follows it share a line."""
    lines = lines_of(event for event in outcome.transcript if event.kind == "print")
    for line, text in zip_longest(lines, [text for text in expected.splitlines() if text.strip()]):
        if line is None:
            return Difference(f"does not print {_shown(text)}", expected=text)
        if text is None:
            return Difference(f"prints {_shown(line.text)}, which is not expected there", line.nodes, line.text)
        if line.text.split() != text.split():
            return _replaced(line, text)
    return _whole_output(outcome.printed, expected, lines)


def _gaps(expected: Expected, lines: Sequence[Line]) -> list[tuple[list[str], list[Line]]]:
    """The stretches between the lines that agree: what was expected in each, and what was printed."""
    wanted, printed = expected.lines[:_MOST_ALIGNED], list(lines[:_MOST_ALIGNED])
    keys = [" ".join(expected.wording.required(text)) for text in wanted]

    def key(line: Line) -> str:
        fitting = (k for k, text in zip(keys, wanted, strict=True) if k and _agrees(expected, text, line))
        return max(fitting, key=len, default=line.text)

    steps = SequenceMatcher(None, keys, list(map(key, printed)), autojunk=False).get_opcodes()
    return [(wanted[a:b], printed[c:d]) for step, a, b, c, d in steps if step != "equal"]


def _agrees(expected: Expected, text: str, line: Line) -> bool:
    return expected.wording.is_found(expected.wording.required(text), [line])


def _replaced(line: Line, expected: str) -> Difference:
    return Difference(f"prints {_shown(line.text)}; expected {_shown(expected)}", line.nodes, line.text, expected)


def _whole_output(got: str, expected: str, lines: Sequence[Line]) -> Difference:
    nodes = tuple(dict.fromkeys(node for line in lines for node in line.nodes))
    return Difference(f"prints {_shown(got) if got else 'nothing'}; expected {_shown(expected)}", nodes, got, expected)


def _shown(line: str) -> str:
    return f'"{shortened(without_addresses(line), _LONGEST_LINE)}"'


def _listed(text: str) -> str:
    lines = text.splitlines()
    needs_quotes = any("," in line or " " in line.strip() for line in lines)
    shown = (("an empty line" if not line else f'"{line}"' if needs_quotes else line) for line in lines)
    return shortened(", ".join(shown), _LONGEST_INPUT)
