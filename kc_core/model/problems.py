"""The problems that a model knows, each with its signature and examples."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from operator import attrgetter
from statistics import median_high

import msgspec

from kc_core.errors import ModelError
from kc_core.exports.submissions import Submission
from kc_core.java.units import Signature, Unit
from kc_core.model.own_method import Missing, by_label, find_unit, loosened, shared_signatures, voters, whole_unit
from kc_core.model.problem import Problem as Problem
from kc_core.model.program_recognition import recognise_program
from kc_core.model.recognition import Recognition, is_named_after, letters, recognise, share_passed

PROBLEMS = "problems.json"
POLLED = 7
SOLVES = 0.9  # the share of a problem's examples that a right solution passes at the least
SOLVES_REFERENCE = 0.6  # lower, since such examples may break preconditions


@dataclass(frozen=True)
class Matching:
    """What an export's problem labels mean to a model."""

    problems: Mapping[str, Problem]  # by label
    unknown: tuple[str, ...]  # the other labels

    def unit(self, submission: Submission) -> Unit | Missing:
        """The judged unit of a submission whose label is in `problems`. It parses the code on every call."""
        return self.problems[submission.problem].unit_of(submission)


class Problems:
    def __init__(self, problems: Iterable[Problem] = ()) -> None:
        """A later problem replaces an earlier one with its key."""
        self._by_key = {problem.key: problem for problem in problems}
        self._by_name: dict[str, list[Problem]] = {}
        for problem in self:
            if not problem.is_whole:
                self._by_name.setdefault(problem.signature.name, []).append(problem)

    @staticmethod
    def from_files(files: Mapping[str, bytes]) -> Problems:
        try:
            return Problems(msgspec.json.decode(files.get(PROBLEMS, b"[]"), type=list[Problem]))
        except msgspec.DecodeError as error:
            raise ModelError(f"the model is damaged: {PROBLEMS}: {error}") from error

    def to_files(self) -> dict[str, bytes]:
        return {PROBLEMS: msgspec.json.encode(list(self))}

    def __iter__(self) -> Iterator[Problem]:
        return iter(self._by_key.values())

    def __len__(self) -> int:
        return len(self._by_key)

    def __getitem__(self, key: str) -> Problem:
        return self._by_key[key]

    @property
    def keys(self) -> tuple[str, ...]:
        return tuple(self._by_key)

    def get(self, key: str) -> Problem | None:
        return self._by_key.get(key)

    def candidates(self, unit: Unit) -> tuple[Problem, ...]:
        """The problems whose examples the unit could be run on, whatever its name; namesakes first."""
        wanted = loosened(unit.signature)
        fitting = [
            problem
            for problem in self
            if not problem.is_whole
            and (own := loosened(problem.signature)).parameters == wanted.parameters
            and own.returns == wanted.returns
        ]
        return tuple(sorted(fitting, key=lambda problem: problem.signature.name != wanted.name))

    def named(self, name: str) -> list[Problem]:
        """What a user may mean: a key, a folder, or a method."""
        for name_of in (attrgetter("key"), attrgetter("folder"), attrgetter("signature.name")):
            for spelling in (str, letters):
                if found := [problem for problem in self if spelling(name_of(problem)) == spelling(name) != ""]:
                    return found
        return []

    def in_folder(self, folders: Sequence[str]) -> list[Problem]:
        """The problems that the nearest of these folders to be named after any is named after."""
        for folder in folders:
            if found := [problem for problem in self if is_named_after(folder, problem.folder)]:
                longest = max(len(problem.folder) for problem in found)
                return [problem for problem in found if len(problem.folder) == longest]
        return []

    def recognise(self, unit: Unit, run: bool = True, folders: Sequence[str] = ()) -> Recognition:
        """For a method. With `run` off, the code's behaviour is not among the clues."""
        namesakes = self._namesakes(unit.signature)
        own = self.in_folder(folders) if namesakes else []
        return recognise(unit, [each for each in namesakes if each in own] if own else namesakes, run, bool(own))

    def recognise_program(self, unit: Unit, folders: Sequence[str] = ()) -> Recognition:
        """For a whole program. In a folder that is named after a problem, it is no other."""
        return recognise_program(unit, [each for each in self.in_folder(folders) or self if each.is_whole], folders)

    def may_be_program(self, classes: Iterable[str]) -> bool:
        """Whether any of these classes is named after a whole problem, or after one of its classes."""
        names = {letters(name) for problem in self if problem.is_whole for name in (problem.key, *problem.classes)}
        return not names.isdisjoint(map(letters, classes))

    def solved_by(self, solutions: Sequence[Unit]) -> Problem | None:
        """The problem that these right solutions solve. A namesake whose examples they fail is another problem."""
        namesakes = self._namesakes(solutions[0].signature)
        scores = {}
        for problem in namesakes:
            shares = [share for unit in solutions[:POLLED] if (share := share_passed(unit, problem)) is not None]
            if shares:
                scores[problem] = median_high(shares)
        solved = [p for p in scores if scores[p] >= (SOLVES_REFERENCE if p.from_reference else SOLVES)]
        if solved:
            return max(solved, key=scores.__getitem__)
        return _commonest(solutions, [problem for problem in namesakes if problem not in scores])

    def match(self, submissions: Iterable[Submission]) -> Matching:
        """Each label goes to the problem that most of its code is recognised as."""
        groups = by_label(submissions).items()
        found = {label: self._vote_on_program(label, group) or self._vote(group) for label, group in groups}
        known = {label: problem for label, problem in found.items() if problem}
        return Matching(known, tuple(label for label in found if label not in known))

    def _namesakes(self, signature: Signature) -> list[Problem]:
        named = self._by_name.get(signature.name, ())
        return [problem for problem in named if loosened(problem.signature) == loosened(signature)]

    def _vote_on_program(self, label: str, submissions: Sequence[Submission]) -> Problem | None:
        if not any(problem.is_whole for problem in self):
            return None
        sample = sorted(voters(submissions), key=lambda each: not each.passed)[:POLLED]
        units = [unit for each in sample if isinstance(unit := whole_unit(each), Unit)]
        return _elected([self.recognise_program(unit, [label]).problem for unit in units])

    def _vote(self, submissions: Sequence[Submission]) -> Problem | None:
        for signature in shared_signatures(submissions) if self else ():
            if namesakes := self._namesakes(signature):
                sample = voters(submissions)
                right = list(islice(_units((each for each in sample if each.passed), signature), POLLED))
                winner = self.solved_by(right) if right else _commonest(list(_units(sample, signature)), namesakes)
                if winner:
                    return winner
        return None


def _units(submissions: Iterable[Submission], signature: Signature) -> Iterator[Unit]:
    return (unit for each in submissions if isinstance(unit := find_unit(each.code, signature), Unit))


def _commonest(units: Sequence[Unit], namesakes: Sequence[Problem]) -> Problem | None:
    return _elected([recognise(unit, namesakes).problem for unit in units])


def _elected(votes: Sequence[Problem | None]) -> Problem | None:
    return next(
        (problem for problem, count in Counter(votes).most_common() if problem and 3 * count > len(votes)), None
    )
