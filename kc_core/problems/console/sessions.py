"""A console session as an example, and its verdict on a program."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property

import msgspec

from kc_core.interpreter.machine import DEFAULT_STEPS
from kc_core.interpreter.outcome import Outcome
from kc_core.interpreter.program import Program
from kc_core.interpreter.world import World
from kc_core.problems.case import Case, Result, Source, Suite, Verdict
from kc_core.problems.console import differences
from kc_core.problems.console.differences import Difference
from kc_core.problems.console.output import Line, is_word, lines_of, literal_tokens
from kc_core.problems.console.wording import Expected, Wording
from kc_core.problems.data_files import KnownFiles

_MOST_EVENTS = 2000  # of a run that prints without end, the start shows what is wrong
_MOST_REMEMBERED = 256


class Session(msgspec.Struct, frozen=True, omit_defaults=True):
    typed: str
    printed: str  # the lines of results, without prompts; of a test, all that it expects
    files: dict[str, str] = {}

    @property
    def size(self) -> int:
        return len(self.typed) + sum(map(len, self.files.values()))


class Console(msgspec.Struct, frozen=True, omit_defaults=True):
    """A problem's sessions, each list with the simplest first."""

    wording: Wording
    sessions: tuple[Session, ...]
    confirmations: tuple[Session, ...] = ()  # further ones, for a fix to pass
    doubtful: tuple[Session, ...] = ()
    prompts: tuple[str, ...] = ()  # their words, by which an attempt is recognised

    def suite(self, source: Source) -> Suite:
        cases, more, doubtful = (
            [SessionCase(session, self.wording) for session in group]
            for group in (self.sessions, self.confirmations, self.doubtful)
        )
        takes_no_input = not any(session.size for session in self.sessions)
        return Suite(cases, source, cases + more if more else (), doubtful, is_exhaustive=takes_no_input)


class ConsoleCase(Case):
    def __init__(self, session: Session) -> None:
        self.session = session
        self.size = session.size + len(session.printed)
        self.world = World(session.typed, session.files)

    def _result(self, outcome: Outcome, difference: Difference | None) -> Result:
        if difference is None:
            verdict = Verdict.UNKNOWN if outcome.abstained else Verdict.PASS
            difference = differences.stopped(outcome) if outcome.abstained else differences.NONE
        else:
            verdict = Verdict.FAIL
        words = f"{differences.opening(self.session.typed, self.session.files)} {difference.words}"
        return Result(verdict, outcome, lambda: words, difference.suspects, difference.got, difference.expected)


class SessionCase(ConsoleCase):
    """Prompts, spacing and any text on which the solutions differ do not count."""

    def __init__(self, session: Session, wording: Wording) -> None:
        super().__init__(session)
        self._wording = wording
        self._passing: set[str] = set()  # outputs that are known to pass

    def passes(self, program: Program, steps: int = DEFAULT_STEPS) -> bool:
        outcome = program.run_main(self.world, steps, transcript=True)
        if not outcome.returned or self._stops_early(outcome):
            return False
        if outcome.printed in self._passing:
            return True
        lowered = outcome.printed.lower()
        for needle in self._needles:
            if needle not in lowered:
                return False
        lines = lines_of(outcome.transcript)
        if not self._expected.is_found_in(lines) or self._surplus(lines, program):
            return False
        if len(self._passing) < _MOST_REMEMBERED:
            self._passing.add(outcome.printed)
        return True

    def check(self, program: Program, steps: int = DEFAULT_STEPS) -> Result:
        outcome = program.run_main(self.world, steps, transcript=True)
        lines = lines_of(outcome.transcript[:_MOST_EVENTS] if not outcome.returned else outcome.transcript)
        difference = None
        if outcome.exception or outcome.endless:
            difference = differences.stopped(outcome)
        elif outcome.returned and not self._expected.is_found_in(lines):
            difference = differences.wrong_line(self._expected, lines, outcome)
        elif extra := self._surplus(lines, program):  # what was printed stands, however the run would have gone on
            difference = differences.extra_line(self._expected, lines, extra)
        elif outcome.returned and self._stops_early(outcome):
            difference = differences.early_stop(outcome)
        return self._result(outcome, difference)

    @cached_property
    def _expected(self) -> Expected:
        return Expected(self._wording, self.session.printed, self.session.typed)

    @cached_property
    def _needles(self) -> list[str]:
        """Text that any passing output holds: most of a search's candidates are refused by this alone."""
        required = self._expected.required
        return list({token.lower() if is_word(token) else token.lstrip("0") for token in required if "." not in token})

    def _surplus(self, lines: list[Line], program: Program) -> Line | None:
        return self._expected.surplus(lines, literal_tokens(program.unit.root))

    def _stops_early(self, outcome: Outcome) -> bool:
        """Counts only where no result would show it."""
        return not self.session.printed and differences.lines_read(outcome) < self.session.typed.count("\n")


class PairCase(ConsoleCase):
    """An `.in` and `.out` pair of the assignment's own: all of the text counts, but for its spacing."""

    def __init__(self, session: Session, data: Mapping[str, str] | None = None) -> None:
        super().__init__(session)
        self.world = World(session.typed, KnownFiles(data or session.files))
        self._words = session.printed.split()

    def passes(self, program: Program, steps: int = DEFAULT_STEPS) -> bool:
        outcome = program.run_main(self.world, steps)
        return outcome.returned and outcome.printed.split() == self._words

    def check(self, program: Program, steps: int = DEFAULT_STEPS) -> Result:
        outcome = program.run_main(self.world, steps, transcript=True)
        difference = None
        if outcome.exception or outcome.endless:
            difference = differences.stopped(outcome)
        elif outcome.returned and outcome.printed.split() != self._words:
            difference = differences.wrong_text(self.session.printed, outcome)
        return self._result(outcome, difference)
