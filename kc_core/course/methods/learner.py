"""A method's examples, validated on students who had no part in choosing them."""

from collections.abc import Container, Iterable, Sequence
from random import Random

from msgspec.structs import replace

from kc_core.course.constants import shared_constants
from kc_core.course.evidence import Compiled, Evidence, cannot_run, compile_distinct, count_authors
from kc_core.course.inputs import can_generate
from kc_core.course.methods.answers import STEPS, Call
from kc_core.course.methods.edits import with_edits
from kc_core.course.methods.pool import CandidatePool
from kc_core.course.methods.scope import Oddity
from kc_core.course.methods.verdicts import Verdicts
from kc_core.course.mutants import mutants
from kc_core.course.oracle import MOST_DISSENT, MajorityOracle
from kc_core.course.selection import Fault, Selection, fault_of, in_turn
from kc_core.interpreter.shapes import Value
from kc_core.java.patterns import MIN_STORED_STUDENTS
from kc_core.model.problem import Problem, Question, Validation
from kc_core.problems.examples import Example

MUTATED_SOLUTIONS = 12
MUTANTS = 360
SIMPLEST_TRIED, VARIED_TRIED = 100, 250  # on each mutant: many are right after all, and would be run on every input
WITNESSES = 3  # examples sought for each fault, so that its near relatives fail too
FEWEST_EXAMPLES = 140
MOST_EXAMPLES = 300
CONFIRMATIONS = 400
DOUBTFUL = 16
HELD_OUT = 0.25
FEWEST_TO_VALIDATE = 12  # authors of passing code
MOST_REJECTED = 2 * MOST_DISSENT  # of unseen passing code, which may be wrong in more ways than one
LEAST_CAUGHT = 0.5


def learn_method(evidence: Evidence) -> Problem:
    return with_edits(_learn(evidence), evidence.problem.edits)


def _learn(evidence: Evidence) -> Problem:
    problem, fewest = evidence.problem.without_examples(), evidence.fewest_authors
    for java_type in problem.signature.parameters:
        if not can_generate(java_type):
            return replace(problem, note=f"inputs of type {java_type} cannot be generated")
    if len(evidence.passing) < fewest:
        return replace(problem, note=f"fewer than {fewest} students have passed it")
    solutions, rejection = compile_distinct(evidence.passing)
    failing, _ = compile_distinct(evidence.failing)
    if count_authors(solutions) < fewest:
        return replace(problem, note=cannot_run(evidence))

    random = Random(f"{evidence.seed} {problem.key}")
    held_out = _held_out(evidence)
    (seen, unseen), (seen_failing, unseen_failing) = _split(solutions, held_out), _split(failing, held_out)
    pool = CandidatePool(evidence.problem, seen or solutions, shared_constants(evidence.passing, fewest), random)
    if not pool.answers.has_effect:
        return replace(problem, note="its solutions return, change and print nothing that can be checked")
    faults = mutants(pool.answers.typical[:MUTATED_SOLUTIONS], random, MUTANTS)
    if seen and unseen:
        trial = _Choice(problem, pool, seen, seen_failing, faults, random)
        caught, rejected = (sum(map(trial.rejects, group)) for group in (unseen_failing, unseen))
        validation = Validation(len(unseen_failing), caught, len(unseen), rejected)
        problem = replace(problem, validation=validation)
        if note := _misleading(validation):
            return replace(problem, note=note)
    choice = _Choice(problem, pool, solutions, failing, faults, random)
    if not choice.examples:
        return replace(problem, note="its solutions agree on no input")
    return replace(
        problem,
        examples=choice.in_order(choice.examples),
        confirmations=choice.confirmations(),
        doubtful=choice.doubtful(),
        questions=choice.questions(),
        missed_by_course=choice.missed_by_course(),
        solutions=len(evidence.passing),
        inferred=tuple(condition.text for condition in pool.inferred),
        note=f"one of its solutions was left out: {rejection}" if rejection and problem.from_reference else "",
    )


class _Choice:
    """The examples that these solutions agree on and that this wrong code, the mutants and each situation call for."""

    def __init__(
        self,
        problem: Problem,
        pool: CandidatePool,
        solutions: Sequence[Compiled],
        failing: Sequence[Compiled],
        mutated: Sequence[Fault],
        random: Random,
    ) -> None:
        self._pool = pool
        self._fewest_authors = 1 if problem.from_reference else MIN_STORED_STUDENTS
        self._oracle = MajorityOracle(solutions, problem.from_reference, STEPS)
        self._verdicts = verdicts = Verdicts(pool, self._oracle, failing)
        self._failing = [fault_of(wrong, STEPS) for wrong in failing]
        real = [*self._failing, *(fault_of(wrong, STEPS) for wrong in verdicts.outvoted)]
        faults = [*real, *mutated]
        sure = set(verdicts.sure)
        self._varied = list(in_turn(random.sample(verdicts.sure, len(sure)), pool.situation))
        selection = Selection(MOST_EXAMPLES, (call for call in (*pool.earlier, *pool.beyond_int) if call in sure))
        # What a student reads is the first failing example, so each fault gets its simplest, whatever else shows it.
        tried = {*verdicts.sure[:SIMPLEST_TRIED], *self._varied[:VARIED_TRIED]}
        on_mutants = [call for call in verdicts.sure if call in tried]
        simplest = [next(filter(fault, verdicts.sure), None) for fault in real]
        simplest += [next(filter(fault, on_mutants), None) for fault in mutated]
        selection.fill(filter(None, simplest), MOST_EXAMPLES)
        shown = [fault for fault, call in zip(faults, simplest, strict=True) if call]
        self._unexposed = [fault for fault, call in zip(faults, simplest, strict=True) if not call]
        selection.expose(shown, self._varied[:VARIED_TRIED], WITNESSES)
        selection.fill(self._varied, max(FEWEST_EXAMPLES, min(MOST_EXAMPLES, len(selection.chosen) * 3 // 2)))
        self.examples = selection.chosen

    def rejects(self, code: Compiled) -> bool:
        return any(map(fault_of(code, STEPS), self.examples))

    def in_order(self, calls: Container[Call]) -> tuple[Example, ...]:
        return tuple(call.example for call in self._pool.candidates if call in calls)

    def confirmations(self) -> tuple[Example, ...]:
        """The examples and many more, since a search finds whatever slips past a few."""
        selection = Selection(CONFIRMATIONS, self.examples)
        selection.fill(self._varied, CONFIRMATIONS)
        return self.in_order(selection.chosen) if len(selection.chosen) > len(self.examples) else ()

    def doubtful(self) -> tuple[Example, ...]:
        doubtful = self._verdicts.doubtful
        selection = Selection(DOUBTFUL, self._simplest_of_each_oddity(doubtful).values())
        selection.expose(self._unexposed, doubtful)
        selection.fill(in_turn(doubtful, self._pool.situation), DOUBTFUL)
        return self.in_order(selection.chosen)

    def questions(self) -> tuple[Question, ...]:
        doubtful = self._simplest_of_each_oddity(self._verdicts.doubtful)
        questions = [Question(call.example, oddity.description) for oddity, call in doubtful.items()]
        for call in self._verdicts.disputed[:1]:
            is_shared = self._oracle.authors - self._oracle.dissent(call.case) >= self._fewest_authors
            if is_shared and not self._pool.oddities[call]:
                differing = f"{self._oracle.dissent(call.case)} of {self._oracle.authors} solutions differ"
                questions.insert(0, Question(call.example, differing))
        return tuple(questions)

    def missed_by_course(self) -> tuple[tuple[Value, ...], ...]:
        """Examples that code with full marks fails, but for those needed to explain why other code lost marks."""
        by_dissent = sorted(self.examples, key=lambda call: self._oracle.dissent(call.case))
        tested = {next(filter(fault, by_dissent), None) for fault in self._failing}
        missed = {call for call in by_dissent if self._oracle.dissent(call.case) and call not in tested}
        return tuple(example.arguments for example in self.in_order(missed))

    def _simplest_of_each_oddity(self, calls: Iterable[Call]) -> dict[Oddity, Call]:
        found: dict[Oddity, Call] = {}
        for call in calls:
            for oddity in self._pool.oddities[call] if len(self._pool.oddities[call]) == 1 else ():
                found.setdefault(oddity, call)
        return found


def _held_out(evidence: Evidence) -> set[str]:
    if len(evidence.passing) < FEWEST_TO_VALIDATE:
        return set()
    never_passed = [author for author in evidence.failing if author not in evidence.passing]
    groups = list(evidence.passing), never_passed
    return {author for group in groups for author in group[: int(HELD_OUT * len(group))]}


def _split(code: Sequence[Compiled], held_out: set[str]) -> tuple[list[Compiled], list[Compiled]]:
    """What the other authors wrote, and what those held out did."""
    seen = [Compiled(each.unit, each.program, each.authors - held_out) for each in code if each.authors - held_out]
    return seen, [each for each in code if each.authors & held_out]


def _misleading(validation: Validation) -> str:
    """A single odd submission proves nothing, so each test asks for a few."""
    if validation.false_alarms > max(2, MOST_REJECTED * validation.passing):
        return f"its examples rejected {validation.false_alarms} of {validation.passing} unseen passing solutions"
    if validation.failing >= 10 and validation.caught < LEAST_CAUGHT * validation.failing:
        return f"its examples caught only {validation.caught} of {validation.failing} unseen failing submissions"
    return ""
