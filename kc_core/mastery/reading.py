"""What the model sees in one student's attempts at one problem: the slow part of a class analysis."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from kc_core.collector import collected_once
from kc_core.exports.submissions import Submission
from kc_core.java.edits import words
from kc_core.java.syntax import Node, Span
from kc_core.java.units import Unit
from kc_core.mastery.attempts import Basis, Fault, Focus, Standing
from kc_core.model.features.subtrees import Subtrees
from kc_core.model.model import Model
from kc_core.model.own_method import Missing
from kc_core.model.problems import Matching, Problem
from kc_core.parallel import map_batches

if TYPE_CHECKING:
    from kc_core.model.sann import Prediction

BATCH = 80  # histories for one task of a worker
_PARSED_AT_ONCE = 20
_CANNOT_PASS = (Missing.BROKEN, Missing.NO_METHOD)
_MAY_NOT_COMPILE = (Standing.EVIDENCE, Standing.BROKEN, Standing.NO_METHOD)
_STANDINGS = {
    Missing.NO_CODE: Standing.NO_CODE,
    Missing.BROKEN: Standing.BROKEN,
    Missing.NO_METHOD: Standing.NO_METHOD,
    Missing.TOO_LARGE: Standing.TOO_LARGE,
}


class History(NamedTuple):
    """One student's submissions to one problem, in order."""

    problem: str  # a `Problem.key`
    submissions: Sequence[Submission]


class CodeReading(Struct, frozen=True, array_like=True):
    """`Attempt` says what the fields mean. KCs are numbered as if none were merged or hidden."""

    standing: Standing
    passed: bool | None = None
    score: float | None = None
    shown: tuple[int, ...] = ()
    fault: Fault | None = None
    focus: tuple[Focus, ...] = ()
    failing: float | None = None
    tokens: int = 0


class Parsed(NamedTuple):
    submission: Submission
    unit: Unit | None  # only of code that is evidence
    reading: CodeReading


def read_histories(histories: Sequence[History], model: Model, check: bool) -> Iterator[list[CodeReading]]:
    """With `check` off, failures are blamed on attention and not run. Within `parallel.workers` it uses every core."""
    return map_batches(partial(_read_batch, model, check), histories, BATCH)


def parse_history(history: History, model: Model) -> list[Parsed]:
    """Settles each submission's outcome, and whether it is evidence."""
    problem = model.problems[history.problem]
    matching = Matching({history.submissions[0].problem: problem}, ())
    earlier: dict[object, CodeReading] = {}
    parsed = []
    for submission in history.submissions:
        unit = matching.unit(submission)
        # With the outcome, since the same code is news when a regrade passes it.
        identity = words(unit.text if isinstance(unit, Unit) else submission.code), submission.passed
        if identity in earlier and earlier[identity].standing not in (Standing.STUB, Standing.NO_CODE):
            reading = replace(earlier[identity], standing=Standing.REPEAT)
        else:
            reading = earlier[identity] = _first_reading(submission, unit, problem)
        is_evidence = isinstance(unit, Unit) and reading.standing is Standing.EVIDENCE
        parsed.append(Parsed(submission, unit if is_evidence and isinstance(unit, Unit) else None, reading))
    return parsed


def own_subtrees(unit: Unit, submission: Submission, nodes: Sequence[Node]) -> list[Node]:
    """Without those of starter files, which show nothing about the student."""
    if not submission.starter:
        return list(nodes)
    own = [method.span for method in unit.methods if method.text in submission.code]
    return [node for node in nodes if any(span.contains(node.span) for span in own)]


def _read_batch(model: Model, check: bool, histories: Sequence[History]) -> list[list[CodeReading]]:
    parts = (histories[start : start + _PARSED_AT_ONCE] for start in range(0, len(histories), _PARSED_AT_ONCE))
    return [readings for part in parts for readings in _read_together(model, check, part)]


@collected_once(long_lived=True)
def _read_together(model: Model, check: bool, histories: Sequence[History]) -> list[list[CodeReading]]:
    parsed = [parse_history(history, model) for history in histories]
    keyed = [(one, history.problem) for history, own in zip(histories, parsed, strict=True) for one in own]
    learned = [(one.unit, key) for one, key in keyed if one.unit and model.networks.knows(key)]
    seen = {reading.table.unit: reading for reading in model.networks.read(learned)}
    places = [_places(one, seen.get(one.unit)) if one.unit else [] for one, _ in keyed]
    kcs = iter(model.kcs.unmerged_ids(place for own in places for place in own))
    described = (
        _described(one, seen.get(one.unit) if one.unit else None, list(islice(kcs, len(own))))
        for (one, _), own in zip(keyed, places, strict=True)
    )
    unchecked = [list(islice(described, len(own))) for own in parsed]
    if check:
        unchecked = [_checked(model, history.problem, own) for history, own in zip(histories, unchecked, strict=True)]
    return [[one.reading for one in own] for own in unchecked]


def _first_reading(submission: Submission, unit: Unit | Missing, problem: Problem) -> CodeReading:
    passed, score = submission.passed, submission.score
    if isinstance(unit, Missing):
        return CodeReading(_STANDINGS[unit], False if passed is None and unit in _CANNOT_PASS else passed, score)
    standing = Standing.EVIDENCE
    if passed is None:
        from kc_core.mastery.outcomes import outcome_of  # the interpreter is slow to import, and scores spare it

        standing, passed, score = outcome_of(unit, problem)
    if unit.is_stub:
        return CodeReading(Standing.STUB, bool(passed), score)
    return CodeReading(standing, passed, score, tokens=sum(len(method["body"].tokens()) for method in unit.methods))


def _places(one: Parsed, seen: Prediction | None) -> list[tuple[Node, Unit]]:
    """The subtrees whose KCs are wanted: those in focus, and then all of passing code's."""
    assert one.unit
    nodes = list(seen.focus) if seen else []
    if one.reading.passed:
        nodes += own_subtrees(one.unit, one.submission, (seen.table if seen else Subtrees(one.unit)).nodes)
    return [(node, one.unit) for node in nodes]


def _described(one: Parsed, seen: Prediction | None, kcs: Sequence[int]) -> Parsed:
    """`kcs` are those of `_places`."""
    focus: tuple[Focus, ...] = ()
    reading = one.reading
    if seen and one.unit:
        attention, unit, code = dict(zip(seen.subtrees, seen.attention, strict=True)), one.unit, one.submission.code
        pairs = zip(seen.focus, kcs, strict=False)
        focus = tuple(Focus(_in_code(node.span, unit, code), round(attention[node], 4), kc) for node, kc in pairs)
        suspected = None if reading.passed else Fault(Basis.ATTENTION, focus[0].span, focus[0].kc)
        reading = replace(reading, focus=focus, fault=suspected, failing=round(seen.failing, 4))
    return one._replace(reading=replace(reading, shown=tuple(sorted(set(kcs[len(focus) :])))))


def _checked(model: Model, problem: str, history: Sequence[Parsed]) -> list[Parsed]:
    """With what running the code says in place of what attention does."""
    from kc_core.mastery.blame.blaming import Blame, Conflict, blame_history  # a first look needs no interpreter
    from kc_core.mastery.blame.compile_errors import compile_fault

    units = [(one.unit, bool(one.reading.passed)) for one in history if one.unit]
    blames = iter(blame_history(units, model, model.problems[problem]))
    checked = []
    for position, one in enumerate(history):
        blame, reading = next(blames) if one.unit else None, replace(one.reading, fault=None)
        if isinstance(blame, Blame) and one.unit:
            [kc] = model.kcs.unmerged_ids([(blame.node, blame.unit)])
            span = _in_code(blame.fault.span, one.unit, one.submission.code)
            reading = replace(reading, fault=replace(blame.fault, span=span, kc=kc))
        elif reading.passed is False and reading.standing in _MAY_NOT_COMPILE:
            if fault := compile_fault(one.submission, [later.submission for later in history[position + 1 :]]):
                reading = replace(reading, standing=Standing.BROKEN, fault=fault)
            elif isinstance(blame, Conflict):
                reading = replace(reading, standing=Standing.CONFLICT)
        checked.append(one._replace(reading=reading))
    return checked


def _in_code(span: Span, unit: Unit, code: str) -> Span:
    """From the unit's text to the submission's code, by way of the member that holds the span."""
    shift = code.find(unit.text)
    if shift < 0:
        members = (node for node in unit.root.walk() if node.span.contains(span) and node.text in code)
        if (member := next(members, None)) is None:
            return Span(0, 0)
        shift = code.find(member.text) - member.start
    return Span(span.start + shift, span.end + shift)
