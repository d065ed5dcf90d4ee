"""A small model made from the solutions below and the shipped KCs, with no networks."""

from functools import cache
from itertools import product

from kc_core.interpreter.program import compile_unit
from kc_core.java.units import Unit
from kc_core.model.folder import load_model
from kc_core.model.ingredients import FixIngredients, Fragment
from kc_core.model.manifest import Depth, Manifest
from kc_core.model.model import Model
from kc_core.model.problems import Problem, Problems
from kc_core.problems.examples import Example

FARE = """int busFare(int age, boolean peak) {
    if (age < 5) {
        return 0;
    }
    if (age >= 65 && !peak) {
        return 1;
    }
    return 3;
}"""
RISES = """int countRises(int[] xs) {
    int count = 0;
    for (int i = 0; i < xs.length - 1; i++) {
        if (xs[i] < xs[i + 1]) {
            count++;
        }
    }
    return count;
}"""
INITIAL = """boolean sharesInitial(String a, String b) {
    if (a.length() == 0 || b.length() == 0) {
        return false;
    }
    return a.substring(0, 1).equals(b.substring(0, 1));
}"""
WORDS = ["", "a", "ab", "ba", "bob", "Ab"]
INPUTS = {
    FARE: product(range(90), (False, True)),
    RISES: ((list(xs),) for size in range(5) for xs in product((1, 2, 4), repeat=size)),
    INITIAL: product(WORDS, WORDS),
}


def _problem(solution, inputs):
    unit = Unit.parse(solution)
    program = compile_unit(unit)
    examples = tuple(Example(arguments, program.run(arguments).result) for arguments in inputs)
    return Problem(unit.signature.name, unit.signature, unit.parameter_names, examples)


@cache
def small_model():
    problems = Problems(_problem(*pair) for pair in INPUTS.items())
    shared = (Fragment("$p0 < 5", "boolean", 9), Fragment("$p0 >= 65", "boolean", 9), Fragment("return 0;", "", 9))
    files = problems.to_files() | load_model().kcs.to_files() | FixIngredients({"busFare": shared}).to_files()
    return Model(Manifest(depth=Depth.FIX, problems=problems.keys), files)
