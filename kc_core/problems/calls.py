"""An example that is one call of a method."""

from __future__ import annotations

from functools import partial

from kc_core.behaviour.program import DEFAULT_STEPS, Program
from kc_core.behaviour.program import Case as Prepared
from kc_core.java.units import Signature
from kc_core.problems.case import Case, Result, Verdict
from kc_core.problems.examples import Example, agrees, describe


class CallCase(Case):
    __slots__ = ("_from_reference", "_prepared", "example", "signature", "size")

    def __init__(self, signature: Signature, example: Example, from_reference: bool = False) -> None:
        self.signature = signature
        self.example = example
        self.size = len(repr(example.arguments))
        self._from_reference = from_reference
        self._prepared: dict[Signature, Prepared] = {}

    def passes(self, program: Program, steps: int = DEFAULT_STEPS) -> bool:
        prepared = self._prepared.get(program.signature)
        if prepared is None:
            prepared = self._prepared[program.signature] = program.case(self.example)
        return program.passes(prepared, steps)

    def check(self, program: Program, steps: int = DEFAULT_STEPS) -> Result:
        outcome = program.run(self.example.arguments, steps)
        verdict = Verdict.PASS if agrees(program.signature, self.example, outcome) else Verdict.FAIL
        words = partial(describe, program.signature, self.example, outcome, self._from_reference)
        return Result(Verdict.UNKNOWN if outcome.abstained else verdict, outcome, words)
