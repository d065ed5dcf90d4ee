"""A sequence of calls as an example, and its verdict on a program."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from statistics import fmean
from weakref import WeakKeyDictionary

import msgspec

from kc_core.interpreter.machine import DEFAULT_STEPS, UNKNOWN_TEXT
from kc_core.interpreter.outcome import Outcome
from kc_core.interpreter.program import Program
from kc_core.java.declared import MethodSymbol
from kc_core.java.syntax import Node
from kc_core.java.units import Unit
from kc_core.problems.case import Case, Result, Source, Suite, Verdict
from kc_core.problems.console import differences
from kc_core.problems.console.differences import Difference
from kc_core.problems.console.output import lines_of, literal_tokens
from kc_core.problems.examples import FLOODS, floods
from kc_core.problems.phrases import stop_phrase, without_addresses
from kc_core.problems.sequences.comparing import Aspect, expected_text, first_difference, returns_text
from kc_core.problems.sequences.members import Member, explain_absence, find
from kc_core.problems.sequences.script import Script, leading_to
from kc_core.problems.sequences.steps import Effect, Step, objects_in, perform

Steps = tuple[Step, ...]


class Sequences(msgspec.Struct, frozen=True, omit_defaults=True):
    """A problem's members and sequences, each list with the shortest first."""

    members: tuple[Member, ...]
    examples: tuple[Steps, ...]
    confirmations: tuple[Steps, ...] = ()  # further ones, for a fix to pass

    def suite(self, source: Source) -> Suite:
        interface = Interface(self.members)
        cases, more = (
            [SequenceCase(interface, steps, source) for steps in group] for group in (self.examples, self.confirmations)
        )
        takes_nothing = not any(member.parameters or not member.is_query for member in self.members)
        return Suite(cases, source, cases + more if more else (), is_exhaustive=takes_nothing)

    def likeness(self, unit: Unit) -> float:
        """The share of the members that the unit has."""
        return fmean([find(member, unit) is not None for member in self.members] or [0])


class Interface:
    """A problem's members, looked up once in each program."""

    def __init__(self, members: Sequence[Member]) -> None:
        self.members = members
        self._found: WeakKeyDictionary[Unit, list[MethodSymbol | None]] = WeakKeyDictionary()
        self._literals: WeakKeyDictionary[Unit, frozenset[str]] = WeakKeyDictionary()

    def methods_in(self, unit: Unit) -> list[MethodSymbol | None]:
        if unit not in self._found:
            self._found[unit] = [find(member, unit) for member in self.members]
        return self._found[unit]

    def literals_in(self, unit: Unit) -> frozenset[str]:
        """The program's fixed words. Those of `main` are a demonstration's data, as an example's arguments are."""
        if unit not in self._literals:
            texts = (token for token in unit.root.tokens() if token.kind == "string_literal")
            mains = [method.span for method in unit.methods if method["name"].text == "main"]
            fixed = (text for text in texts if not any(main.contains(text.span) for main in mains))
            self._literals[unit] = frozenset().union(*map(literal_tokens, fixed))
        return self._literals[unit]


@dataclass(slots=True)
class _Trial:
    """How far a program got."""

    outcome: Outcome
    at: int = 0  # the step at which it stopped
    effect: Effect | None = None
    aspect: Aspect | None = None  # in which that step differs
    absent: Member | None = None
    has_flooded: bool = False

    @property
    def went_wrong(self) -> bool:
        return bool(self.aspect or self.outcome.endless or self.has_flooded)


class SequenceCase(Case):
    __slots__ = ("_interface", "_source", "size", "steps")

    def __init__(self, interface: Interface, steps: Sequence[Step], source: Source = Source.CLASS) -> None:
        self.steps = steps
        self.size = sum(8 + len(repr(step.arguments)) + step.times for step in steps)
        self._interface = interface
        self._source = source

    def passes(self, program: Program, steps: int = DEFAULT_STEPS) -> bool:
        """A member that is not written yet counts against no fix of another."""
        trial = self._try(program, self.steps, steps)
        return trial.outcome.returned and not trial.aspect

    def check(self, program: Program, steps: int = DEFAULT_STEPS) -> Result:
        trial = self._try(program, self.steps, steps)
        if trial.went_wrong and not self._shows_an_absence(trial.effect, program.unit):
            return self._failure(program, trial, steps)
        if trial.absent:
            sentence, node = explain_absence(trial.absent, program.unit)
            suspects = (node,) if node else ()
            return Result(Verdict.FAIL, trial.outcome, lambda: sentence, suspects, missing=trial.absent.heading)
        if trial.outcome.returned and not trial.aspect:
            return Result(Verdict.PASS, trial.outcome, partial(self._said, self.steps, "does what is expected"))
        outcome = trial.outcome if trial.outcome.abstained else Outcome(abstained=True, detail="it shows an address")
        shown = leading_to(self._interface.members, self.steps, trial.at)
        return Result(Verdict.UNKNOWN, outcome, partial(self._said, shown, stop_phrase(outcome)))

    def _try(self, program: Program, steps: Sequence[Step], budget: int) -> _Trial:
        members, methods = self._interface.members, self._interface.methods_in(program.unit)
        literals = self._interface.literals_in(program.unit)
        trial = _Trial(Outcome())

        def goes_on(at: int, effect: Effect) -> bool:
            member = members[steps[at].member]
            if effect.was_made:
                trial.aspect = first_difference(member, steps[at], at, effect, literals)
            elif methods[steps[at].member] is None and not member.is_optional:
                trial.absent = trial.absent or member
            if trial.aspect or not (effect.was_made or member.is_query):
                trial.effect = effect
                return False
            trial.at = min(at + 1, len(steps) - 1)
            return True

        trial.outcome = outcome = perform(program, methods, steps, goes_on, budget)
        trial.has_flooded = steps[trial.at].prints is not None and floods(outcome)
        return trial

    def _failure(self, program: Program, trial: _Trial, budget: int) -> Result:
        steps = leading_to(self._interface.members, self.steps, trial.at)
        shorter = self._try(program, steps, budget) if trial.aspect else trial
        if not trial.aspect or (shorter.aspect and shorter.at == len(steps) - 1):
            trial = shorter
        else:  # one of the program's own calls that should only look does more
            steps = list(self.steps[: trial.at + 1])
        outcome, effect = trial.outcome, trial.effect
        if effect and effect.thrown:
            outcome = Outcome(exception=effect.thrown.name, node=effect.thrown.node, detail=effect.thrown.detail)
        seen = objects_in([effect.value, effect.after, steps[-1].returns]) if effect else []
        script = Script(self._interface.members, steps, seen)
        difference = self._difference(script, steps[-1], trial, outcome, program.unit)
        suspects = (*difference.suspects, *self._declarations(steps, program.unit))
        words = without_addresses(f"{script} {difference.words}").replace(UNKNOWN_TEXT, "")
        return Result(Verdict.FAIL, outcome, lambda: words, suspects, difference.got, difference.expected)

    def _difference(self, script: Script, step: Step, trial: _Trial, outcome: Outcome, unit: Unit) -> Difference:
        member, effect = self._interface.members[step.member], trial.effect
        if trial.has_flooded:
            return Difference(FLOODS)
        if effect is None or effect.thrown:
            instead = f"; expected it to throw {step.throws}" if step.throws else ""
            return Difference(stop_phrase(outcome) + instead)
        if trial.aspect == "throws":
            return Difference(f"throws nothing; expected it to throw {step.throws}")
        if trial.aspect == "prints":
            assert member.wording and step.prints is not None
            expected, lines = expected_text(member.wording, step.prints), lines_of(effect.events)
            extra = expected.is_found_in(lines) and expected.surplus(lines, self._interface.literals_in(unit))
            return (
                differences.extra_line(expected, lines, extra)
                if extra
                else differences.wrong_line(expected, lines, outcome)
            )
        if trial.aspect == "returns":
            verb, java_type, got, wanted = "returns", member.returns, effect.value, step.returns[0]
        else:
            changes = zip(member.parameters, effect.after or (), step.after or (), strict=True)
            verb, (java_type, got, wanted) = "leaves its argument as", next(c for c in changes if c[1] != c[2])
        got_text = "nothing" if effect.is_void and verb == "returns" else script.literal(got, java_type)
        wanted_text = script.literal(wanted, java_type)
        order = ", in any order" if step.any_order else ""
        whose = f"the reference solution {verb}" if self._source is Source.REFERENCE else "expected"
        plain = (got if isinstance(got, str) else got_text), (wanted if isinstance(wanted, str) else wanted_text)
        return Difference(f"{verb} {got_text}; {whose} {wanted_text}{order}", (), *plain)

    def _declarations(self, steps: Sequence[Step], unit: Unit) -> list[Node]:
        """Of the members that were called, the latest first."""
        methods = self._interface.methods_in(unit)
        called = (methods[step.member] for step in reversed(steps))
        return list(dict.fromkeys(method.node for method in called if method and method.node))

    def _shows_an_absence(self, effect: Effect | None, unit: Unit) -> bool:
        """Whether an object's address stands in the text because a `toString` is missing, which is the thing to say."""
        text = "".join([str(effect.value), *(event.text for event in effect.events)]) if effect else ""
        pairs = zip(self._interface.members, self._interface.methods_in(unit), strict=True)
        return UNKNOWN_TEXT in text and any(returns_text(member) and not method for member, method in pairs)

    def _said(self, steps: Sequence[Step], words: str) -> str:
        return f"{Script(self._interface.members, steps)} {words}"
