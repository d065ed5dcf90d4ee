"""A class problem's sequences: made up, answered by the solutions, and chosen by the wrong code that they reject."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import cycle, islice
from random import Random

from msgspec.structs import replace

from kc_core.course.classes.agreement import STEPS, Agreement, effects_of
from kc_core.course.classes.generation import SequenceMaker
from kc_core.course.classes.members import FEWEST_TO_REQUIRE_HELPERS, shared_design
from kc_core.course.constants import shared_constants
from kc_core.course.evidence import Compiled, Evidence, compile_distinct, count_authors
from kc_core.course.methods.simplicity import complexity
from kc_core.course.mutants import Mutant, mutants
from kc_core.course.oracle import Candidate
from kc_core.course.selection import Fault, Selection, in_turn
from kc_core.java.syntax import Node
from kc_core.problems.case import Verdict
from kc_core.problems.sequences.cases import Interface, SequenceCase, Sequences, Steps
from kc_core.problems.sequences.members import Member
from kc_core.problems.sequences.steps import Effect, Step, without

MOST_SOLUTIONS = 24
MOST_FAILING = 100
PROBES = 8  # for each member, to see whether it changes anything
SAMPLES = 40
SEQUENCES_A_MEMBER = 30
FEWEST_SEQUENCES, MOST_SEQUENCES = 120, 300
MUTATED_SOLUTIONS = 2
MUTANTS = 150
SHORTEST_TRIED, VARIED_TRIED = 10, 30
FEWEST_EXAMPLES, MOST_EXAMPLES = 70, 140
CONFIRMATIONS = 100

Sequenced = Candidate[Steps]


def learn_sequences(evidence: Evidence, is_interactive: bool = False) -> Sequences | None:
    """None where the solutions agree on nothing that can be checked."""
    random = Random(f"{evidence.seed} {evidence.problem.key}")
    design = shared_design(evidence.passing)
    solutions = _most_typical_first(compile_distinct(evidence.passing)[0], design.members)[:MOST_SOLUTIONS]
    if not design.members or count_authors(solutions) < evidence.fewest_authors:
        return None
    constants = shared_constants(evidence.passing, evidence.fewest_authors, skipped="main")
    members = _with_queries(design.members, solutions[0], SequenceMaker(design, constants, random))
    if is_interactive and len(evidence.passing) < FEWEST_TO_REQUIRE_HELPERS:  # the dialogue may be all that is asked
        members = [replace(member, is_optional=True) for member in members]
    maker = SequenceMaker(design, constants, random)
    count = min(MOST_SEQUENCES, max(FEWEST_SEQUENCES, SEQUENCES_A_MEMBER * len(members)))
    made = (maker.make(members, focus) for focus in islice(cycle(range(len(members))), count))
    drafts = list({repr(steps): steps for steps in made if steps}.values())
    pool = _Pool(
        Agreement(members, solutions, evidence.fewest_authors, drafts[: max(SAMPLES, 4 * len(members))]),
        solutions[:MUTATED_SOLUTIONS],
    )
    candidates = pool.in_order(map(pool.candidate, drafts))
    if not candidates:
        return None

    varied = list(in_turn(random.sample(candidates, len(candidates)), pool.situation))
    selection: Selection[Steps] = Selection(MOST_EXAMPLES)

    def expose(fault: Fault, among: Sequence[Sequenced]) -> None:
        """The shortest are tried, and then a few unlike ones, since much wrong code and many mutants show on none."""
        shortest = pool.in_order(among)[:SHORTEST_TRIED]
        if first := next(filter(fault, [*shortest, *pool.in_order(among[:VARIED_TRIED])]), None):
            as_short = (each for each in selection.chosen if pool.length(each) <= pool.length(first))
            if first not in selection.chosen and not any(map(fault, as_short)):
                selection.fill([pool.shrunk(first, fault)], MOST_EXAMPLES)

    for code in [*compile_distinct(evidence.failing)[0][:MOST_FAILING], *solutions[MUTATED_SOLUTIONS:]]:
        expose(_fault_of(code), varied)
    for mutant in mutants(solutions[:MUTATED_SOLUTIONS], random, MUTANTS, skipped="main"):
        expose(mutant, [each for each in varied if pool.reaches(each, mutant)])
    selection.fill(varied, min(MOST_EXAMPLES, max(FEWEST_EXAMPLES, 2 * len(selection.chosen))))
    further = [each for each in varied if each not in selection.chosen][:CONFIRMATIONS]
    examples, confirmations = (
        tuple(each.example for each in pool.in_order(group)) for group in (selection.chosen, further)
    )
    return Sequences(tuple(pool.interface.members), examples, confirmations)


class _Pool:
    def __init__(self, agreement: Agreement, mutated: Sequence[Compiled]) -> None:
        self.interface = agreement.interface
        self._agreement = agreement
        self._traced = [solution.program.traced() for solution in mutated]
        self._reached: dict[Sequenced, set[Node]] = {}
        self._ranks: dict[Sequenced, tuple[int, float]] = {}
        self._answered: dict[str, Sequenced | None] = {}
        self._distinct: dict[str, Sequenced] = {}
        self._paths: dict[Sequenced, frozenset[Hashable]] = {}

    def candidate(self, draft: Sequence[Step]) -> Sequenced | None:
        key = repr([(step.member, step.arguments, step.receiver, step.times) for step in draft])
        if key not in self._answered:
            steps = self._agreement.settled(draft)
            self._answered[key] = self._candidate(steps) if steps else None
        return self._answered[key]

    def _candidate(self, steps: Steps) -> Sequenced | None:
        if (key := repr(steps)) not in self._distinct:
            case = SequenceCase(self.interface, steps)
            runs = self._traced
            verdicts = [case.passes(traced, STEPS) for traced in runs]
            if not any(verdicts):  # a call that was left out as a query did change something
                return None
            self._distinct[key] = candidate = Candidate(steps, case, 200 + 4 * max(run.steps_used for run in runs))
            self._paths[candidate] = frozenset(branch for run in runs for branch in run.branches)
            self._reached[candidate] = {node for run in runs for node in run.reached}
            complexities = (step.times / 10 + _complexity(step) for step in steps)
            self._ranks[candidate] = sum(map(self._is_shown, steps)), sum(complexities)
        return self._distinct[key]

    def reaches(self, candidate: Sequenced, mutant: Mutant) -> bool:
        return mutant.node in self._reached[candidate]

    def situation(self, candidate: Sequenced) -> Hashable:
        return self._paths[candidate], frozenset(step.member for step in candidate.example)

    def length(self, candidate: Sequenced) -> int:
        """How many calls a student will have to read."""
        return self._ranks[candidate][0]

    def in_order(self, candidates: Iterable[Sequenced | None]) -> list[Sequenced]:
        return sorted(dict.fromkeys(filter(None, candidates)), key=self._ranks.__getitem__)

    def shrunk(self, candidate: Sequenced, fault: Fault) -> Sequenced:
        """Without every call that the fault shows without."""
        for at in reversed(range(len(candidate.example))):
            if at < len(candidate.example) and self._is_shown(candidate.example[at]):
                shorter = self.candidate(without(candidate.example, {at}))
                candidate = shorter if shorter and fault(shorter) else candidate
        return candidate

    def _is_shown(self, step: Step) -> bool:
        member = self.interface.members[step.member]
        return member.is_constructor or not member.is_query


def _complexity(step: Step) -> float:
    return sum(0 if isinstance(value, dict) or "{" in repr(value) else complexity(value) for value in step.arguments)


def _fault_of(code: Compiled) -> Fault:
    """Unlike for a mutant, what cannot be run here is no fault."""

    def shows_on(candidate: Sequenced) -> bool:
        case, program = candidate.case, code.program
        return not case.passes(program, STEPS) and case.check(program, STEPS).verdict is Verdict.FAIL

    return shows_on


def _most_typical_first(solutions: Sequence[Compiled], members: Sequence[Member]) -> list[Compiled]:
    interface = Interface(members)
    return sorted(solutions, key=lambda each: (interface.methods_in(each.unit).count(None), -len(each.authors)))


def _with_queries(members: Sequence[Member], solution: Compiled, maker: SequenceMaker) -> list[Member]:
    """A member is a query if leaving out a call of it never changes what later calls do."""
    interface = Interface(members)
    guesses = [replace(each, is_query=each.returns != "void") for each in members]
    found = []
    for focus, member in enumerate(members):
        # Treated as a change, it is followed by looks at the object; and printing members are guessed to be changes.
        probing = [replace(each, is_query=each.is_query and at != focus) for at, each in enumerate(guesses)]
        probes = (maker.make(probing, focus) for _ in range(PROBES))
        has_effect = any(_matters(focus, _with_last_looks(steps, members), solution, interface) for steps in probes)
        found.append(replace(member, is_query=not has_effect))
    return found


def _with_last_looks(steps: list[Step], members: Sequence[Member]) -> list[Step]:
    """Each method that has been called is called again at the end, and then each that takes nothing."""
    again = [step for step in steps if not members[step.member].is_constructor]
    made = [(at, members[step.member].owner) for at, step in enumerate(steps) if members[step.member].is_constructor]
    plain = [(at, each) for at, each in enumerate(members) if not (each.parameters or each.is_constructor)]
    looks = [
        Step(at, receiver=None if each.is_static else receiver)
        for receiver, owner in made
        for at, each in plain
        if each.owner == owner
    ]
    return [*steps, *looks, *again]


def _matters(member: int, steps: Sequence[Step], solution: Compiled, interface: Interface) -> bool:
    calls = [at for at, step in enumerate(steps) if step.member == member]
    whole = effects_of(solution, interface, steps)
    for at in calls[:2]:
        numbered = [replace(step, returns=(number,)) for number, step in enumerate(steps)]
        rest = without(numbered, {at})
        for step, effect in zip(rest, effects_of(solution, interface, rest), strict=False):
            if step.returns[0] < len(whole) and _shown(effect) != _shown(whole[step.returns[0]]):
                return True
    return False


def _shown(effect: Effect) -> object:
    """Objects go by their steps' places, which change when one is left out."""
    value = "{" * repr(effect.value).count("{") or effect.value
    return value, [event.text for event in effect.events], effect.thrown and effect.thrown.name
