"""Whatever the code, the interpreter gives an outcome or a rejection, and never an error of its own."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random

from benchmarks.jdk.inputs import calls_for
from benchmarks.jdk.programs import generated_units, mutated
from kc_core.interpreter.program import Rejected, compile_unit
from kc_core.java.syntax import parse_expression, parse_statement
from kc_core.problems.calls import CallCase
from kc_core.problems.examples import Example, describe
from tests.interpreter import snippets

STEPS = 2000


def seeds():
    return [
        *(snippets.value_unit(expression) for expression in snippets.VALUES),
        *(snippets.unit_of(body, "String f()") for body in snippets.BODIES),
        *(snippets.unit_of(body) for body in (*snippets.ENDLESS, *snippets.SLOW)),
        *(snippets.checked_unit(body) for body in snippets.COMPILE),
    ]


def test_mutated_code(rounds=2500, seed=0):
    random, units, seen = Random(seed), seeds(), Counter()
    for _ in range(rounds):
        unit = mutated(random.choice(units), random.choice(units), random)
        with suppress(Rejected):
            if unit:
                program = compile_unit(unit)
                (arguments,) = calls_for(unit, random, 1)
                outcome = program.run(arguments, STEPS)
                assert program.traced().run(arguments, STEPS) == outcome, unit.text
                assert program.recorded().run(arguments, STEPS) == outcome, unit.text
                assert describe(unit.signature, Example(tuple(arguments), None), outcome)
                seen["ran"] += 1
    assert seen["ran"] > rounds / 20


def test_random_patches(count=25, seed=0):
    random, seen = Random(seed), Counter()
    for unit in [*generated_units(seed, count), *seeds()]:
        with suppress(Rejected):
            program = compile_unit(unit)
            (arguments,) = calls_for(unit, random, 1)
            outcome = program.run(arguments, STEPS)
            case = CallCase(unit.signature, Example(tuple(arguments), outcome.result))
            places = [node for node in unit.root.walk() if program.can_open(node)]
            for place in random.sample(places, min(8, len(places))):
                with suppress(Rejected):
                    seen["patched"] += try_patches(program.open(place), places, arguments, outcome, case, random)
    assert seen["patched"] > 20 * count


def try_patches(hole, places, arguments, outcome, case, random):
    may_be_constant = "final" in hole.node.source or all(token.kind != "identifier" for token in hole.node.tokens())
    if outcome.returned and not (may_be_constant and "==" in hole.node.source):  # a hole there undoes interning
        assert replace(hole.program.run(arguments, STEPS), overflowed=outcome.overflowed) == outcome
    tried = 0
    for text in (";", *(place.text for place in random.choices(places, k=8))):
        fragment = parse_expression(text) if hole.type else parse_statement(text)
        with suppress(Rejected):
            if fragment:
                hole.code = hole.compile(fragment)
                assert not case.passes(hole.program, STEPS) or hole.program.run(arguments, STEPS).returned
                tried += 1
    return tried
