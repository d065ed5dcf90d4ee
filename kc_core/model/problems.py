"""The problems that a model knows, each with its signature and examples."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import msgspec

from kc_core.behaviour.examples import Example
from kc_core.errors import ModelError
from kc_core.exports.submissions import Submission
from kc_core.java.units import Signature, Unit
from kc_core.model.own_method import Missing, by_label, find_unit, loosened, shared_signatures, voters
from kc_core.model.recognition import Recognition, recognise

PROBLEMS = "problems.json"


class Problem(msgspec.Struct, frozen=True, eq=False, omit_defaults=True):
    """Problems compare and hash by identity; across models, compare their keys."""

    key: str
    signature: Signature
    parameter_names: tuple[str, ...]
    examples: tuple[Example, ...] = ()  # simplest first
    from_reference: bool = False  # the examples come from reference solutions, not from a class's agreement


@dataclass(frozen=True)
class Matching:
    """What an export's problem labels mean to a model."""

    problems: Mapping[str, Problem]  # by label
    unknown: tuple[str, ...]  # the other labels

    def unit(self, submission: Submission) -> Unit | Missing:
        """The judged unit of a submission whose label is in `problems`. It parses the code on every call."""
        return find_unit(submission.code, self.problems[submission.problem].signature)


class Problems:
    def __init__(self, problems: Iterable[Problem] = ()) -> None:
        """A later problem replaces an earlier one with its key."""
        self._by_key = {problem.key: problem for problem in problems}
        self._by_name: dict[str, list[Problem]] = {}
        for problem in self:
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
            if (own := loosened(problem.signature)).parameters == wanted.parameters and own.returns == wanted.returns
        ]
        return tuple(sorted(fitting, key=lambda problem: problem.signature.name != wanted.name))

    def recognise(self, unit: Unit) -> Recognition:
        return recognise(unit, self._namesakes(unit.signature))

    def match(self, submissions: Iterable[Submission]) -> Matching:
        """Each label goes to the problem that most of its code is recognised as; the label itself counts for nothing."""
        found = {label: self._vote(group) for label, group in by_label(submissions).items()}
        known = {label: problem for label, problem in found.items() if problem}
        return Matching(known, tuple(label for label in found if label not in known))

    def _namesakes(self, signature: Signature) -> list[Problem]:
        named = self._by_name.get(signature.name, ())
        return [problem for problem in named if loosened(problem.signature) == loosened(signature)]

    def _vote(self, submissions: Sequence[Submission]) -> Problem | None:
        for signature in shared_signatures(submissions) if self else ():
            found = (find_unit(submission.code, signature) for submission in voters(submissions))
            units = [unit for unit in found if isinstance(unit, Unit)]
            votes = Counter(self.recognise(unit).problem for unit in units)
            winner, count = votes.most_common(1)[0]
            if winner and 2 * count >= len(units):
                return winner
        return None
