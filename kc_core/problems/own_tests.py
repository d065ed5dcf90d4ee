"""The assignment's own tests as a suite: JUnit files, and `.in` and `.out` pairs."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from kc_core.java.units import Unit
from kc_core.problems.case import Source, Suite
from kc_core.problems.console.sessions import PairCase, Session


def suite_of_tests(
    unit: Unit, tests: Mapping[str, str], pairs: Sequence[Session], data: Mapping[str, str] | None = None
) -> Suite:
    suites = [Suite([PairCase(pair, data) for pair in pairs if unit.has_main], Source.TESTS)]
    if tests:
        from kc_core.problems.junit import suite_of  # slow to import, and most projects have no tests

        suites.append(suite_of(unit.project, tests, data))
    return joined(suites)


def joined(suites: Sequence[Suite]) -> Suite:
    """All of them at once. It counts as tests alone, which a fix can overfit, only if it holds nothing else."""
    used = [suite for suite in suites if suite.cases or suite.skipped]
    if len(used) == 1:
        return used[0]
    return Suite(
        [case for suite in used for case in suite.cases],
        next((suite.source for suite in used if suite.source is not Source.TESTS), Source.TESTS),
        [case for suite in used for case in suite.strict],
        [case for suite in used for case in suite.doubtful],
        skipped=sum(suite.skipped for suite in used),
    )
