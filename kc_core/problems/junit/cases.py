"""A Suite from an assignment's test files."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from kc_core.errors import LimitError
from kc_core.interpreter.library.checks import SEED_USED
from kc_core.interpreter.library.expectations import Mismatch
from kc_core.interpreter.machine import DEFAULT_STEPS, Machine
from kc_core.interpreter.outcome import Outcome
from kc_core.interpreter.program import Program, compile_unit
from kc_core.interpreter.stops import Endless, Interrupted, Thrown
from kc_core.interpreter.world import World
from kc_core.java.project import Project
from kc_core.java.rejections import Rejected
from kc_core.java.units import Unit
from kc_core.problems.case import Case, Result, Source, Suite, Verdict
from kc_core.problems.data_files import KnownFiles
from kc_core.problems.junit.annotations import elements_of
from kc_core.problems.junit.discovery import TestMethod, find_tests
from kc_core.problems.junit.needs import Lack, find_lack, is_obscure
from kc_core.problems.junit.parameters import receiver_of_arguments
from kc_core.problems.junit.running import Runner
from kc_core.problems.junit.scripts import Script
from kc_core.problems.junit.showing import show
from kc_core.problems.junit.wording import Account, account_of
from kc_core.problems.phrases import stop_phrase

_MOST_ROWS = 200  # of one parameterised test
_TELLING_STEPS = 50_000
_KEPT_TYPINGS = 4  # the student's code, and the last few edits of it
_TEST_MARK = re.compile(r"@(?:Parameterized|Repeated)?Test\b")

Key = tuple[str, str]


def suite_of(student: Project, tests: Mapping[str, str], files: Mapping[str, str] | None = None) -> Suite:
    """`tests` are the texts of the test files and their helpers, and `files` the data that they may read, by name."""
    try:
        shared = _Tests(student, tests, files or {})
        typing = shared.typed_against(student)
        program = compile_unit(Unit.whole(student))
    except (Rejected, LimitError):
        return Suite((), Source.TESTS, skipped=_marks_in(tests.values()))
    counts = {key: _count_cases(typing, key, program) for key in typing.tests}
    cases = [TestCase(shared, key, row, typing.size(key)) for key, count in counts.items() for row in range(count)]
    shared.counts = counts
    return Suite(cases, Source.TESTS, skipped=sum(not count for count in counts.values()) + _marks_in(shared.broken))


def _marks_in(texts: Iterable[str]) -> int:
    return sum(len(_TEST_MARK.findall(text)) for text in texts)


class _Tests:
    """What the cases of a suite share."""

    def __init__(self, student: Project, texts: Mapping[str, str], files: Mapping[str, str]) -> None:
        self.worlds = [World(files=KnownFiles(files), seed=seed) for seed in (0, 1)]
        self.counts: dict[Key, int] = {}
        self.broken: list[str] = []
        first = Project.parse(texts, uses=student)
        if first.is_broken:
            self.broken = [text for name, text in texts.items() if Project.parse({name: text}).is_broken]
            first = Project.parse({name: text for name, text in texts.items() if text not in self.broken}, uses=student)
        self.typed_against = lru_cache(_KEPT_TYPINGS)(
            lambda code: _Typing(code, first if code is student else Project.parse(first.files, uses=code))
        )


class _Typing:
    """The tests, typed against one version of the student's code."""

    def __init__(self, student: Project, project: Project) -> None:
        self.student = student
        self.project = project
        self.tests = {test.key: test for test in find_tests(self.project.typed)}
        self.linked_to: Machine | None = None
        self._prepared: dict[Key, Runner | Lack | None] = {}
        classes = (*student.typed.classes.values(), *self.project.typed.classes.values())
        self.has_static_state = any(f.is_static and f.is_reassigned for each in classes for f in each.fields.values())

    def link(self, program: Program) -> None:
        if self.linked_to is not program.machine:
            self.linked_to = program.linked(self.project).machine

    def prepared(self, key: Key) -> Runner | Lack | None:
        """None for a test that cannot be run."""
        if key not in self._prepared:
            self._prepared[key] = self._prepare(self.tests[key]) if key in self.tests else None
        return self._prepared[key]

    def size(self, key: Key) -> int:
        body = self.tests[key].body
        return body.end - body.start

    def _prepare(self, test: TestMethod) -> Runner | Lack | None:
        try:
            if not test.can_run:
                return None
            return find_lack(self.student, test) if is_obscure(test) else Runner(test)
        except Rejected:
            return None


def _count_cases(typing: _Typing, key: Key, program: Program) -> int:
    runner = typing.prepared(key)
    if not isinstance(runner, Runner) or not runner.parameter_types:
        return int(runner is not None)
    typing.link(program)
    return min(program.drive(lambda _: len(runner.rows(program)), World(seed=0)).result or 0, _MOST_ROWS)


class TestCase(Case):
    """One test, or a parameterised test with one row of its arguments."""

    __test__ = False  # for pytest
    __slots__ = ("_key", "_row", "_tests", "size")

    def __init__(self, tests: _Tests, key: Key, row: int, size: int) -> None:
        self._tests, self._key, self._row, self.size = tests, key, row, size

    def passes(self, program: Program, steps: int = DEFAULT_STEPS) -> bool:
        typing = self._tests.typed_against(program.unit.project)
        runner = typing.prepared(self._key)
        return isinstance(runner, Runner) and self._run(program, typing, runner, steps, None)[0] is Verdict.PASS

    def check(self, program: Program, steps: int = DEFAULT_STEPS) -> Result:
        typing = self._tests.typed_against(program.unit.project)
        runner, name = typing.prepared(self._key), f"Test {_title(typing.tests.get(self._key), self._key)}"
        if not isinstance(runner, Runner):
            program.refuel(steps)  # so that it counts as having used none
            if runner is None:
                return Result(Verdict.UNKNOWN, Outcome(abstained=True), lambda: f"{name} could not be run")
            lack, places = runner, (runner.place,) if runner.place else ()
            return Result(Verdict.FAIL, Outcome(), lambda: f"{name} {lack.sentence}", places, missing=lack.member)
        accounts: list[Account] = []
        verdict, outcome = self._run(program, typing, runner, steps, accounts)
        if verdict is not Verdict.FAIL:
            ending = "passes" if verdict is Verdict.PASS else stop_phrase(outcome) or "could not be run"
            return Result(verdict, outcome, lambda: f"{name} {ending}")
        account = accounts[0]
        return Result(verdict, outcome, lambda: name + account.sentence, *account[1:])

    def _run(
        self, program: Program, typing: _Typing, runner: Runner, steps: int, accounts: list[Account] | None
    ) -> tuple[Verdict, Outcome]:
        """A test that fails alone may pass with other luck, or after the tests that JUnit would run before it."""
        typing.link(program)
        first, second = self._tests.worlds
        verdict, outcome = self._attempt(program, runner, first, steps, (), accounts)
        if verdict is not Verdict.FAIL:
            return verdict, outcome
        is_by_chance, owner = SEED_USED in program.machine.state, runner.test.owner
        is_in_turn = typing.has_static_state or owner.has_one_instance or any("MethodOrder" in m for m in owner.marks)
        earlier = self._earlier(typing, runner.test) if is_in_turn else []
        if is_by_chance or earlier:
            again, its_outcome = self._attempt(program, runner, second, steps, earlier, None)
            if again is Verdict.PASS:
                return again, its_outcome
        return verdict, outcome

    def _earlier(self, typing: _Typing, test: TestMethod) -> list[tuple[Runner, int]]:
        siblings = sorted((each for each in typing.tests.values() if each.owner is test.owner), key=TestMethod.turn)
        runners = [typing.prepared(each.key) for each in siblings[: siblings.index(test) + 1]]
        return [
            (runner, row)
            for runner in runners
            if isinstance(runner, Runner)
            for row in range(self._row if runner.test is test else self._tests.counts.get(runner.test.key, 0))
        ]

    def _attempt(
        self,
        program: Program,
        runner: Runner,
        world: World,
        steps: int,
        earlier: list[tuple[Runner, int]] | tuple[()],
        accounts: list[Account] | None,
    ) -> tuple[Verdict, Outcome]:
        def action(_: Machine) -> bool:
            try:
                runner.run(program, self._row, earlier)
            except (Thrown, Endless) as stop:
                if accounts is not None:
                    accounts.append(self._tell(program, runner, stop))
                if not isinstance(stop, Mismatch):
                    raise
                return False
            return True

        outcome = program.drive(action, world, steps)
        if outcome.abstained or outcome.exit_status is not None or outcome.read_past_input:
            return Verdict.UNKNOWN, outcome
        if outcome.node and outcome.node.source is runner.test.body.source:
            outcome.node = None  # its offsets are those of the tests, not of the student's code
        return Verdict.PASS if outcome.result else Verdict.FAIL, outcome

    def _tell(self, program: Program, runner: Runner, stop: Thrown | Endless) -> Account:
        machine, test = program.machine, runner.test
        budget = machine.limit, machine.granted, machine.fuel
        machine.set_budget(_TELLING_STEPS, _TELLING_STEPS)
        script = Script(program.unit.project, test.owner.typed, test.body)
        try:
            given = zip(receiver_of_arguments(test).parameters, runner.arguments(program, self._row), strict=True)
            script.arguments = {variable.name: show(program, value, variable.type) for variable, value in given}
            account = account_of(program, script, stop)
        except Interrupted:
            return Account(" fails")
        finally:
            machine.limit, machine.granted, machine.fuel = budget
        unseen = [f"{name} = {text}" for name, text in script.arguments.items() if text not in account.sentence]
        return account._replace(sentence=f"{' with ' if unseen else ''}{', '.join(unseen)}: {account.sentence}")


def _title(test: TestMethod | None, key: Key) -> str:
    written = elements_of(test.marks["DisplayName"])["value"][0] if test and "DisplayName" in test.marks else None
    return " ".join(written.text.split()) if written and written.kind == "string_literal" else key[1].partition("(")[0]
