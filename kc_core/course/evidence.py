"""What one problem's examples are learned from, whatever its kind."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass

from kc_core.interpreter.program import Program, compile_unit
from kc_core.java.patterns import MIN_STORED_STUDENTS
from kc_core.java.rejections import Rejected
from kc_core.java.units import Unit
from kc_core.model.problems import Problem

ByAuthor = Mapping[str, Sequence[Unit]]


@dataclass(frozen=True)
class Evidence:
    """Any examples that `problem` has are kept where the solutions agree on them."""

    problem: Problem
    passing: ByAuthor
    failing: ByAuthor
    seed: int

    @property
    def fewest_authors(self) -> int:
        """How many must stand behind whatever the model stores."""
        return 1 if self.problem.from_reference else MIN_STORED_STUDENTS


@dataclass(eq=False)
class Compiled:
    """One distinct piece of code, ready to run."""

    unit: Unit
    program: Program
    authors: set[str]


def compile_distinct(units: ByAuthor, among: Container[str] | None = None) -> tuple[list[Compiled], str]:
    """The code of the authors `among`, or of all, and why any could not be compiled. That may quote one of them."""
    distinct: dict[str, Compiled] = {}
    reason = ""
    for author, own in units.items():
        for unit in own if among is None or author in among else ():
            code = " ".join(token.text for token in unit.root.tokens())
            try:
                if code not in distinct:
                    distinct[code] = Compiled(unit, compile_unit(unit), set())
                distinct[code].authors.add(author)
            except Rejected as error:
                reason = str(error)
    return list(distinct.values()), reason


def cannot_run(evidence: Evidence) -> str:
    """A note for the model. A reason may quote code, so it is given only where enough authors share it."""
    reasons = Counter(compile_distinct(evidence.passing, [author])[1] for author in evidence.passing)
    shared = [reason for reason, authors in reasons.most_common() if reason and authors >= evidence.fewest_authors]
    return ": ".join(["its solutions cannot be run", *shared[:1]])


def count_authors(code: Iterable[Compiled]) -> int:
    return len({author for each in code for author in each.authors})
