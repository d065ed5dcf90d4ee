"""Compares a program with passing ones by what each prints on the JDK, leaving out prompts as kc does."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from benchmarks.jdk.judge import ask_jdk
from benchmarks.jdk.projects import main_line, project_line
from benchmarks.jdk.trials import BETWEEN_CALLS, Driver, Trial
from kc_core.course.console.agreement import Output, agreed_wording
from kc_core.course.console.typist import STEPS, Input
from kc_core.interpreter.program import Program, compile_unit
from kc_core.interpreter.world import NO_WORLD, Event
from kc_core.java.project import Project
from kc_core.java.rejections import Rejected
from kc_core.java.units import Unit
from kc_core.problems.console.output import lines_of, literal_tokens
from kc_core.problems.console.wording import Expected

_MILLISECONDS = 1000

Step = tuple[Trial, int]  # a session, or one statement of a driver


class Difference(NamedTuple):
    trial: Trial
    words: str


@dataclass(eq=False)
class Subject:
    """A program, and what it did on the JDK."""

    files: Mapping[str, str]
    trials: list[Trial] = field(default_factory=list)
    javac_error: str | None = None
    transcripts: dict[Step, Sequence[Event]] = field(default_factory=dict)  # of the steps that it got through

    def __post_init__(self) -> None:
        self.program: Program | None = None
        with suppress(Rejected):
            self.program = compile_unit(Unit.whole(Project.parse(self.files)))
        self.literals = literal_tokens(self.program.unit.root) if self.program else frozenset[str]()

    def assign(self, trials: Sequence[Trial]) -> None:
        """Those that it has the members for."""
        if unit := self.program and self.program.unit:
            self.trials = [t for t in trials if (t.fits(unit.project) if isinstance(t, Driver) else unit.has_main)]

    def request(self) -> Iterator[str]:
        drivers = {name: text for t in self.trials if isinstance(t, Driver) for name, text in t.file.items()}
        yield project_line({**self.files, **drivers})
        for trial in self.trials:
            if isinstance(trial, Driver):
                yield main_line(f"{trial.package}.{trial.name}".lstrip("."), NO_WORLD, _MILLISECONDS)
            else:
                assert self.program
                main = self.program.unit.typed.method(self.program.unit.entry)
                assert main
                yield main_line(main.owner.binary_name, trial.world, _MILLISECONDS)

    def record(self, answer: dict[str, Any]) -> None:
        self.javac_error = answer["error"]
        for trial, run in zip(self.trials, answer["calls"], strict=not self.javac_error):
            if isinstance(trial, Driver):
                for at, text in enumerate(run.get("printed", "").split(BETWEEN_CALLS)[:-1]):
                    self.transcripts[trial, at] = [Event("print", text, None)]
            elif "result" in run or "exit" in run:
                self.transcripts[trial, 0] = self._with_reads(trial, run["printed"])

    def _with_reads(self, given: Input, printed: str) -> Sequence[Event]:
        """Only the interpreter knows where the reads fall, which tells prompts from results. The text is the JDK's."""
        assert self.program
        outcome = self.program.run_main(given.world, 4 * STEPS, transcript=True)
        return outcome.transcript if outcome.printed == printed else [Event("print", printed, None)]


def run_on_jdk(subjects: Sequence[Subject]) -> None:
    answers = ask_jdk([line for subject in subjects for line in subject.request()]) if subjects else []
    for subject, answer in zip(subjects, answers, strict=True):
        subject.record(answer)


def compare(subject: Subject, passing: Sequence[Subject]) -> tuple[int, list[Difference]]:
    """How many of its steps the passing programs agree on, and the first difference in each trial."""
    compared, differences = 0, dict[Trial, Difference]()
    for (trial, at), expected in _agreed(passing).items():
        if trial in subject.trials:
            compared += 1
            if trial not in differences and not _meets(subject, (trial, at), expected):
                events = subject.transcripts.get((trial, at))
                got = "does not end well" if events is None else f"prints {[line.text for line in lines_of(events)]}"
                given = trial.statements[: at + 1] if isinstance(trial, Driver) else trial
                differences[trial] = Difference(trial, f"{given} {got}; expected {expected.lines}")
    return compared, list(differences.values())


def _agreed(passing: Sequence[Subject]) -> dict[Step, Expected]:
    """Once they differ on a driver's statement, their objects may differ too, so the rest of it does not count."""
    steps = [step for step in passing[0].transcripts if all(step in each.transcripts for each in passing)]
    keys = {step: Input(f"{n}") if isinstance(step[0], Driver) else step[0] for n, step in enumerate(steps)}
    if not keys:
        return {}
    outputs = [Output.of({keys[step]: each.transcripts[step] for step in steps}, each.literals, 1) for each in passing]
    wording = agreed_wording(outputs, list(keys.values()), fewest=1)
    agreed: dict[Step, Expected] = {}
    for (trial, at), key in keys.items():
        expected = Expected(wording, outputs[0].text(key, wording), "" if isinstance(trial, Driver) else trial.typed)
        if (at == 0 or (trial, at - 1) in agreed) and all(_meets(each, (trial, at), expected) for each in passing):
            agreed[trial, at] = expected
    return agreed


def _meets(subject: Subject, step: Step, expected: Expected) -> bool:
    if step not in subject.transcripts:
        return False
    lines = lines_of(subject.transcripts[step])
    return expected.is_found_in(lines) and not expected.surplus(lines, subject.literals)
