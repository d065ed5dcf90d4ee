"""A session forgives a student's own wording, so a fix could pass by adding noise. Here its output is held closer."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from rapidfuzz.distance import Levenshtein

from kc_core.hints.repair.context import SearchContext, spread
from kc_core.interpreter.program import Program
from kc_core.problems.console.sessions import ConsoleCase
from kc_core.problems.sequences.cases import SequenceCase

_COMPARED = 8  # sessions
_PIECE = re.compile(r"-?\d+|\w+|\n")


def output_gap(context: SearchContext, program: Program) -> int:
    """How many words and line ends the program is from what the student's failing sessions expect."""
    return sum(_gaps(context, program, context.first_failing))


def strays(context: SearchContext, program: Program) -> bool:
    """Whether a session that the student passed is now further from what it expects by more than a number's form."""
    before, after = (_gaps(context, each, context.first_passing) for each in (context.program, program))
    return any(new > old + 1 for old, new in zip(before, after, strict=True))


def adds_lines(context: SearchContext, program: Program) -> bool:
    """Whether calls now print more lines than are expected, which the student's never did."""
    return _prints_too_many(context, program) and not _prints_too_many(context, context.program)


def _prints_too_many(context: SearchContext, program: Program) -> bool:
    for number in spread(context.first_failing, _COMPARED):
        case = context.cases[number]
        if isinstance(case, SequenceCase) and (expected := "".join(step.prints or "" for step in case.steps)):
            context.budget.spent += context.run_work
            if case.check(program, context.steps_for(number)).outcome.printed.count("\n") > expected.count("\n"):
                return True
    return False


def _gaps(context: SearchContext, program: Program, numbers: Sequence[int]) -> Iterator[int]:
    for number in spread(numbers, _COMPARED):
        if isinstance(case := context.cases[number], ConsoleCase):
            printed = program.run_main(case.world, context.steps_for(number)).printed
            context.budget.spent += context.run_work
            yield Levenshtein.distance(_PIECE.findall(printed), _PIECE.findall(case.session.printed))
