"""What the model sees in each distinct piece of code: the slow part of a class analysis."""

import hashlib
import zlib
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import msgspec

from kc_core.collector import collected_once
from kc_core.exports.submissions import Submission
from kc_core.java.outline import outline
from kc_core.java.patterns import one_line
from kc_core.java.syntax import Span
from kc_core.java.units import Unit
from kc_core.mastery.results import Focus, Standing
from kc_core.model.model import Model
from kc_core.model.own_method import Missing, by_label, find_unit
from kc_core.model.sann import Reading
from kc_core.parallel import map_batches
from kc_core.progress import Progress

BATCH = 200
SUSPECTS = 8  # subtrees of failing code that may be blamed
CREDITED_ATTENTION = 0.02  # high attention alone would leave most of what a student got right uncounted
_PARSED_AT_ONCE = 50
_LABELS_AT_ONCE = 3
_CANNOT_PASS = (Missing.BROKEN, Missing.NO_METHOD)
_STANDINGS = {
    Missing.NO_CODE: Standing.NO_CODE,
    Missing.BROKEN: Standing.BROKEN,
    Missing.NO_METHOD: Standing.NO_METHOD,
    Missing.TOO_LARGE: Standing.TOO_LARGE,
}


class Code(NamedTuple):
    problem: str  # a `Problem.key`
    text: str
    passed: bool | None  # None where the examples must judge it


class CodeReading(msgspec.Struct, frozen=True, array_like=True):
    standing: Standing
    passed: bool | None = None
    score: float | None = None  # the share of the examples passed, where they were run
    identity: bytes = b""  # the same for code that differs only in layout, comments or other problems' methods
    tokens: int = 0
    failing: float | None = None
    subtrees: tuple[Focus, ...] = ()  # those with the most attention, highest first
    high: int = 0  # how many of those have high attention
    digests: tuple[int, ...] = ()  # of every subtree's tokens, in the same order
    used: tuple[int, ...] = ()  # the KCs that passing code is evidence for


def match_labels(submissions: Sequence[Submission], model: Model) -> dict[str, str]:
    """The `Problem.key` of each label whose problem the model's networks were trained on."""
    groups = list(by_label(submissions).values())
    size = _LABELS_AT_ONCE if len(submissions) > BATCH else len(groups)
    keys = map_batches(partial(_match_batch, model), groups, size)
    return {group[0].problem: key for group, key in zip(groups, keys, strict=True) if key}


def read_codes(codes: Sequence[Code], model: Model, progress: Progress) -> list[CodeReading]:
    readings: list[CodeReading] = []
    progress("Reading submissions", 0, len(codes))
    for reading in map_batches(partial(_read_batch, model), codes, BATCH):
        readings.append(reading)
        if len(readings) % BATCH == 0 or len(readings) == len(codes):
            progress("Reading submissions", len(readings), len(codes))
    return readings


@collected_once()
def _match_batch(model: Model, groups: Sequence[Sequence[Submission]]) -> list[str | None]:
    found = (model.problems.match(group).problems.get(group[0].problem) for group in groups)
    return [problem.key if problem and model.networks.knows(problem.key) else None for problem in found]


def _read_batch(model: Model, codes: Sequence[Code]) -> list[CodeReading]:
    parts = (codes[start : start + _PARSED_AT_ONCE] for start in range(0, len(codes), _PARSED_AT_ONCE))
    return [reading for part in parts for reading in _read_together(model, part)]


@collected_once()
def _read_together(model: Model, codes: Sequence[Code]) -> list[CodeReading]:
    units = [find_unit(code.text, model.problems[code.problem].signature) for code in codes]
    parsed = [(unit, code.problem) for code, unit in zip(codes, units, strict=True) if isinstance(unit, Unit)]
    seen = iter(model.networks.read(parsed))
    readings = []
    for code, unit in zip(codes, units, strict=True):
        if isinstance(unit, Unit):
            readings.append(_describe(code, next(seen), model))
        else:
            readings.append(CodeReading(_STANDINGS[unit], False if unit in _CANNOT_PASS else None))
    return readings


def _describe(code: Code, seen: Reading, model: Model) -> CodeReading:
    table, unit = seen.table, seen.table.unit
    passed, score = _judge(unit, code.problem, model) if code.passed is None else (code.passed, None)
    if unit.is_stub:
        return CodeReading(Standing.STUB, passed, score)
    texts = [token.text for token in table.tokens]
    fields = [one_line(member) for member in unit.root.children if member.kind != "method_declaration"]
    identity = hashlib.blake2b(" ".join(fields + texts).encode(errors="replace"), digest_size=8).digest()
    ranked = sorted(range(len(table)), key=seen.attention.__getitem__, reverse=True)
    kept = ranked[: len(seen.focus) if passed else max(len(seen.focus), SUSPECTS)]
    subtrees = [
        Focus(
            span,
            round(seen.attention[row], 4),
            model.kcs.of(table.nodes[row], unit).id,
            "" if passed else " ".join(table.words[table.ranges[row]]),
        )
        for row, span in zip(kept, _in_file([table.nodes[row].span for row in kept], unit, code.text), strict=True)
    ]
    digests = [zlib.crc32(" ".join(texts[table.ranges[row]]).encode(errors="replace")) for row in ranked]
    failing, high = round(seen.failing, 4), len(seen.focus)
    telling = (table.nodes[row] for row in ranked[len(kept) :] if seen.attention[row] > CREDITED_ATTENTION)
    used = tuple(sorted({one.kc for one in subtrees} | {model.kcs.of(n, unit).id for n in telling})) if passed else ()
    return CodeReading(
        Standing.EVIDENCE, passed, score, identity, len(texts), failing, tuple(subtrees), high, tuple(digests), used
    )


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
