"""What the model sees in each distinct piece of code: the slow part of a class analysis."""

import hashlib
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import msgspec

from kc_core.java.outline import outline
from kc_core.java.patterns import pattern_of
from kc_core.java.syntax import Span
from kc_core.java.units import Unit
from kc_core.mastery.results import Focus, Standing
from kc_core.model.model import Model
from kc_core.model.own_method import Missing, find_unit
from kc_core.parallel import map_batches
from kc_core.progress import Progress

BATCH = 500
_STANDINGS = {
    Missing.NO_CODE: Standing.NO_CODE,
    Missing.BROKEN: Standing.BROKEN,
    Missing.NO_METHOD: Standing.NO_METHOD,
    Missing.TOO_LARGE: Standing.TOO_LARGE,
}


class Code(NamedTuple):
    problem: str  # a `Problem.key`
    text: str
    unscored: bool  # so the examples must judge it


class CodeReading(msgspec.Struct, frozen=True, array_like=True):
    standing: Standing
    identity: bytes = b""  # the same for code that differs only in layout, comments or other problems' methods
    tokens: int = 0
    passed: bool | None = None  # the examples' verdict, where one was asked for
    score: float | None = None
    failing: float | None = None
    focus: tuple[Focus, ...] = ()


def read_codes(codes: Sequence[Code], model: Model, progress: Progress) -> list[CodeReading]:
    readings: list[CodeReading] = []
    progress("Reading submissions", 0, len(codes))
    for reading in map_batches(partial(_read_batch, model), codes, BATCH):
        readings.append(reading)
        if len(readings) % BATCH == 0 or len(readings) == len(codes):
            progress("Reading submissions", len(readings), len(codes))
    return readings


def _read_batch(model: Model, codes: Sequence[Code]) -> list[CodeReading]:
    units = [find_unit(code.text, model.problems[code.problem].signature) for code in codes]
    attended = {
        place: (unit, code.problem)
        for place, (code, unit) in enumerate(zip(codes, units, strict=True))
        if isinstance(unit, Unit) and not unit.is_stub and model.networks.knows(code.problem)
    }
    seen = dict(zip(attended, model.networks.read(list(attended.values())) if attended else (), strict=True))
    readings = []
    for place, (code, unit) in enumerate(zip(codes, units, strict=True)):
        if not isinstance(unit, Unit):
            cannot_pass = code.unscored and unit in (Missing.BROKEN, Missing.NO_METHOD)
            readings.append(CodeReading(_STANDINGS[unit], passed=False if cannot_pass else None))
            continue
        words = [token.text for token in unit.root.tokens()]
        identity = hashlib.blake2b(" ".join(words).encode(errors="replace"), digest_size=8).digest()
        passed, score = _judge(unit, code.problem, model) if code.unscored else (None, None)
        standing, failing, focus = Standing.STUB if unit.is_stub else Standing.UNKNOWN, None, []
        if reading := seen.get(place):
            standing, failing = Standing.EVIDENCE, round(reading.failing, 4)
            attention = dict(zip(reading.subtrees, reading.attention, strict=True))
            spans = _in_file([node.span for node in reading.focus], unit, code.text)
            focus = [
                Focus(span, round(float(attention[node]), 4), model.kcs.of(node, unit).id, pattern_of(node, unit))
                for node, span in zip(reading.focus, spans, strict=True)
            ]
        readings.append(CodeReading(standing, identity, len(words), passed, score, failing, tuple(focus)))
    return readings


def _judge(unit: Unit, problem: str, model: Model) -> tuple[bool | None, float | None]:
    from kc_core.hints.checking import check_examples
    from kc_core.hints.results import State

    checked = check_examples(unit, model.problems[problem])
    if checked.state in (State.PASSES, State.FAILS):
        return checked.state is State.PASSES, checked.passed / checked.total
    return (False, 0.0) if checked.state in (State.INCOMPLETE, State.NOT_STARTED) else (None, None)


def _in_file(spans: Sequence[Span], unit: Unit, text: str) -> list[Span]:
    if text.count(unit.text) == 1:  # nearly always, and it saves parsing again
        start = text.index(unit.text)
        return [Span(start + span.start, start + span.end) for span in spans]
    method = next(method for method in outline(text) if method.unit_text == unit.text)
    return [method.to_file(span) for span in spans]
