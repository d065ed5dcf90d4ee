"""Decides what each attempt of a class is evidence of, reading only what the cache lacks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import astuple, replace

from kc_core.collector import collected_once
from kc_core.exports.submissions import Export, Submission
from kc_core.mastery.attempts import Attempt, Standing
from kc_core.mastery.cache import Cache, key_of
from kc_core.mastery.reading import CodeReading, History, read_histories
from kc_core.model.kcs import KnowledgeComponents
from kc_core.model.model import Model
from kc_core.model.own_method import by_label
from kc_core.parallel import map_batches
from kc_core.progress import Progress

Students = dict[str, list[Attempt]]

RECOGNISING, READING, CHECKING = "Recognising problems", "Reading submissions", "Checking what was wrong"
_LABELS_AT_ONCE = 6
_WORTH_SPREADING = 10_000  # submissions, below which starting workers costs more than recognition
_SAMPLED_SOLUTIONS = 8  # of each problem, in a first look


class Evidence:
    """An export's attempts by student, at one of three depths. Their KCs are numbered as if none were merged."""

    def __init__(self, export: Export, model: Model, progress: Progress, cache: Cache) -> None:
        self._export, self._model, self._progress, self._cache = export, model, progress, cache
        self.problem_keys = self._match_labels()
        grouped: dict[tuple[str, str], list[Submission]] = {}
        for one in export.submissions:
            if one.problem in self.problem_keys:
                grouped.setdefault((one.problem, one.student), []).append(one)
        self.histories = {name: History(self.problem_keys[name[0]], grouped[name]) for name in sorted(grouped)}
        self._keys = {name: key_of([own.problem, *_inputs(own.submissions)]) for name, own in self.histories.items()}
        found = ((name, cache.get(key, list[CodeReading])) for name, key in self._keys.items())
        self._checked = {name: readings for name, readings in found if readings}
        self._pending = {name: own for name, own in self.histories.items() if name not in self._checked}

    @property
    def is_checked(self) -> bool:
        return not self._pending

    def checked(self) -> Students:
        """Every failure is blamed by running code. What was done is kept even if the listener stops the work."""
        try:
            for name, readings in zip(self._pending, self._read(list(self._pending.values()), True), strict=True):
                self._checked[name] = readings
                self._cache.put(self._keys[name], readings)
        finally:
            self._cache.save()
        self._pending = {}
        return self._students(self._checked)

    def unchecked(self) -> Students:
        """Everything is read, and failures are blamed on attention. No attempt depends on a later one."""
        return self._students(dict(zip(self.histories, self._read(list(self.histories.values()), False), strict=True)))

    def glanced(self) -> Students:
        """Reads only each history's first failure, and a few solutions of each problem to stand for the others."""
        sampled: Counter[str] = Counter()
        parts = {}
        for name, (problem, submissions) in self._pending.items():
            wanted = [one for one in submissions if one.passed is False][:1]
            if sampled[problem] < _SAMPLED_SOLUTIONS and (solved := [one for one in submissions if one.passed]):
                sampled[problem] += 1
                wanted.append(solved[0])
            if wanted := wanted + [one for one in submissions if one.passed is None]:
                parts[name] = History(problem, wanted)
        read: dict[int, CodeReading] = {}
        shown: dict[str, Counter[int]] = {problem: Counter() for problem in sampled}
        for part, readings in zip(parts.values(), self._read(list(parts.values()), False), strict=True):
            for submission, reading in zip(part.submissions, readings, strict=True):
                read[id(submission)] = reading
                shown.get(part.problem, Counter()).update(reading.shown if submission.passed else ())
        usual = {key: tuple(sorted(kc for kc, n in own.items() if 2 * n >= sampled[key])) for key, own in shown.items()}
        guessed = {
            name: [read.get(id(one)) or _unread(one, usual.get(problem, ())) for one in submissions]
            for name, (problem, submissions) in self._pending.items()
        }
        self._cache.save()
        return self._students(self._checked | guessed)

    def _read(self, histories: Sequence[History], check: bool) -> Iterator[list[CodeReading]]:
        stage, total, done = CHECKING if check else READING, sum(len(one.submissions) for one in histories), 0
        if total:
            self._progress(stage, 0, total)
        for readings in read_histories(histories, self._model, check) if total else ():
            yield readings
            done += len(readings)
            self._progress(stage, done, total)

    def _students(self, readings: dict[tuple[str, str], list[CodeReading]]) -> Students:
        unused = {name: iter(own) for name, own in readings.items()}
        students: Students = {}
        for one in self._export.submissions:
            if key := self.problem_keys.get(one.problem):
                *known, tokens = astuple(next(unused[one.problem, one.student]))
                attempt = Attempt(one, key, *known, tokens=tokens)  # type: ignore[misc]
            else:
                attempt = Attempt(one, None, Standing.UNKNOWN, one.passed, one.score)
            students.setdefault(one.student, []).append(attempt)
        return students

    def _match_labels(self) -> dict[str, str]:
        """The `Problem.key` of each label whose problem the model knows."""
        groups = by_label(self._export.submissions)
        keys = {label: key_of([label, *(one.student for one in own), *_inputs(own)]) for label, own in groups.items()}
        found = {label: self._cache.get(key, str) for label, key in keys.items()}
        if pending := [groups[label] for label in groups if found[label] is None]:
            self._progress(RECOGNISING, 0, 1)
            size = _LABELS_AT_ONCE if sum(map(len, pending)) > _WORTH_SPREADING else len(pending)
            for group, key in zip(pending, map_batches(partial(_match, self._model), pending, size), strict=True):
                found[group[0].problem] = key
                self._cache.put(keys[group[0].problem], key)
            self._progress(RECOGNISING, 1, 1)
        return {label: key for label, key in found.items() if key}


def unchecked_evidence(export: Export, model: Model, progress: Progress) -> Students:
    return Evidence(export, model, progress, Cache()).unchecked()


def as_shown(students: Students, kcs: KnowledgeComponents) -> Students:
    """With the instructor's merges made, and hidden KCs left out."""
    shown = {kc.id: None if kcs.get(kc.id).hidden else kcs.get(kc.id).id for kc in kcs.table.components}
    if all(id == number for id, number in shown.items()):
        return students

    def edited(one: Attempt) -> Attempt:
        fault = replace(one.fault, kc=shown[one.fault.kc]) if one.fault and one.fault.kc is not None else one.fault
        focus = tuple(replace(part, kc=kc) for part in one.focus if (kc := shown[part.kc]) is not None)
        evidence = {kc for id in one.shown if (kc := shown[id]) is not None}
        return replace(one, shown=tuple(sorted(evidence)), fault=fault, focus=focus)

    return {name: list(map(edited, attempts)) for name, attempts in students.items()}


def _inputs(submissions: Sequence[Submission]) -> Iterator[object]:
    for one in submissions:
        yield from (one.code, f"{one.passed} {one.score} {one.files}")


def _unread(submission: Submission, usual: tuple[int, ...]) -> CodeReading:
    standing, shown = (Standing.EVIDENCE, usual) if submission.passed else (Standing.UNREAD, ())
    return CodeReading(standing, submission.passed, submission.score, shown)


@collected_once()
def _match(model: Model, groups: Sequence[Sequence[Submission]]) -> list[str]:
    """Empty for a problem that the model does not know."""
    found = (model.problems.match(group).problems.get(group[0].problem) for group in groups)
    return [problem.key if problem else "" for problem in found]
