"""Which of the sessions that the solutions agree on become a problem's examples."""

from __future__ import annotations

import re
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from random import Random

from kc_core.course.console.typist import STEPS, Input
from kc_core.course.console.values import MISSING_FILE
from kc_core.course.evidence import Compiled
from kc_core.course.mutants import mutants
from kc_core.course.oracle import FEWEST_TO_OUTVOTE, Candidate, MajorityOracle
from kc_core.course.selection import Fault, Selection, fault_of, in_turn
from kc_core.java.syntax import Node
from kc_core.problems.console.sessions import Console, Session
from kc_core.problems.console.wording import Wording

MUTATED_SOLUTIONS = 3
MUTANTS = 100
MUTANT_LINES = 100  # of input that a mutant is tried on; most that outlive them are no faults at all
FEWEST_SESSIONS = 30
MOST_SESSIONS = 80
MOST_CONFIRMATIONS = 100
MOST_DOUBTFUL = 6

_ROW = re.compile(r"^[\d.]+ [\d. ]+$", re.M)

Branch = tuple[int, Node, bool]  # the solution's number, a condition, and its value
Sessions = list[Candidate[Session]]


@dataclass(frozen=True)
class Agreed:
    given: Input
    candidate: Candidate[Session]


def choose_sessions(
    agreed: Sequence[Agreed], wording: Wording, oracle: MajorityOracle, failing: Sequence[Compiled], random: Random
) -> Console:
    """Ordinary input on which all agree comes first. Any other must expose a fault that nothing else does."""
    mutated = oracle.solutions[:MUTATED_SOLUTIONS]
    paths = _paths(mutated, agreed)
    ordinary = [each.candidate for each in agreed if not each.given.is_odd]
    odd = [each.candidate for each in agreed if each.given.is_odd]
    unanimous = [each for each in ordinary if not oracle.dissent(each.case)]
    disputed = [each for each in ordinary if oracle.dissent(each.case)]
    undisputed_odd = [each for each in odd if not oracle.dissent(each.case)]

    # An odd input is part of the problem if most solutions have a branch for it, or if many agree on it.
    usual = frozenset().union(*(paths[each] for each in ordinary))
    provided_for = [
        each
        for each in odd
        if 2 * len({at for at, _, _ in paths[each] - usual}) > len(mutated) and MISSING_FILE not in each.example.typed
    ]
    further = [disputed, provided_for, undisputed_odd if oracle.authors >= FEWEST_TO_OUTVOTE else []]

    def varied(candidates: Sessions) -> Sessions:
        return list(in_turn(candidates, paths.__getitem__))

    selection: Selection[Session] = Selection(MOST_SESSIONS)
    real = [fault_of(wrong, max(each.candidate.steps for each in agreed)) for wrong in failing]
    made_up: Sequence[Fault] = mutants(mutated, random, MUTANTS)
    if _has_unknown_conditions(oracle, ordinary, disputed):
        selection.fill(varied(unanimous), FEWEST_SESSIONS // 3)
        selection.expose(real, unanimous or disputed)
        made_up = selection.expose(made_up, _affordable(varied(unanimous or disputed)))
    else:
        at_bounds = {each.candidate for each in agreed if each.given.is_at_bound}
        selection.fill((each for each in unanimous if each in at_bounds), FEWEST_SESSIONS)
        selection.fill(varied(unanimous), len(selection.chosen) // 2 + FEWEST_SESSIONS)
        selection.expose(real, [*unanimous, *(each for group in further for each in group)])
        unchosen = ([each for each in group if each not in selection.chosen] for group in (unanimous, *further))
        made_up = selection.expose(made_up, [each for group in unchosen for each in _affordable(varied(group))])
    doubtful: Selection[Session] = Selection(MOST_DOUBTFUL)
    doubtful.expose(made_up, _affordable(each for each in undisputed_odd if each not in selection.chosen))
    more = {*[each for each in varied(unanimous) if each not in selection.chosen][:MOST_CONFIRMATIONS]}

    def in_order(chosen: Container[Candidate[Session]]) -> tuple[Session, ...]:
        return tuple(each.candidate.example for each in agreed if each.candidate in chosen)

    return Console(wording, in_order(selection.chosen), in_order(more), in_order(doubtful.chosen))


def _has_unknown_conditions(oracle: MajorityOracle, ordinary: Sessions, disputed: Sessions) -> bool:
    """Input has rules of its own where it is rows of numbers, or where many solutions dissent somewhere.

    A solution that dissents may then be right, and each further example is a risk.
    """
    has_rows = 2 * sum(bool(_ROW.search(each.example.typed)) for each in ordinary) > len(ordinary)
    dissenters = {solution for each in disputed for solution in oracle.dissenters(each.case)}
    return has_rows or len(dissenters) > max(3, len(oracle.solutions) // 4)


def _affordable(candidates: Iterable[Candidate[Session]]) -> Sessions:
    listed = list(candidates)
    totals = accumulate(
        1 + each.example.typed.count("\n") // 2 + each.example.printed.count("\n") // 2 for each in listed
    )
    return [each for each, total in zip(listed, totals, strict=True) if total <= MUTANT_LINES]


def _paths(solutions: Sequence[Compiled], agreed: Sequence[Agreed]) -> dict[Candidate[Session], frozenset[Branch]]:
    """The branches that each session takes in each solution."""
    traced = [solution.program.traced() for solution in solutions]
    paths = {}
    for each in agreed:
        taken: set[Branch] = set()
        for at, program in enumerate(traced):
            program.run_main(each.given.world, STEPS)
            taken.update((at, node, truth) for node, truth in program.branches)
        paths[each.candidate] = frozenset(taken)
    return paths
