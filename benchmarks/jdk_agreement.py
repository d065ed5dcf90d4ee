"""How much code the evaluator runs, whether it ever disagrees with the JDK, and how fast it is.

python -m benchmarks.jdk_agreement [EXPORT ...]

With no export it takes generated programs. It needs JDK 17, which runs the submissions that the evaluator could run.
"""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random

from benchmarks.jdk.inputs import calls_for
from benchmarks.jdk.judge import compare
from benchmarks.jdk.programs import generated_units
from benchmarks.timing import Row, show
from kc_core.behaviour.program import compile_unit
from kc_core.exports.reader import read_export
from kc_core.java.outline import outline
from kc_core.java.syntax import parse_expression
from kc_core.java.units import Unit
from kc_core.problems.examples import Example

_CALLS = 12
_TIMED = """int longestRun(int[] a, int least) {
    int best = 0, run = 0;
    for (int i = 0; i < a.length; i++) {
        if (a[i] >= least) { run++; } else { run = 0; }
        best = Math.max(best, run);
    }
    return best;
}"""


def measure(exports: Sequence[Path] = ()) -> list[Row]:
    return _agreement(exports) + _speed()


def _agreement(exports: Sequence[Path]) -> list[Row]:
    random = Random(0)
    if exports:
        codes = dict.fromkeys(submission.code for path in exports for submission in read_export(path).submissions)
        units = [_main_unit(code) for code in codes]
    else:
        units = [*generated_units(0, 400), *generated_units(1, 400, slips=0.02)]
    comparison = compare((unit, calls_for(unit, random, _CALLS, nulls=0)) for unit in units if unit)
    for text in comparison.disagreements:
        print(ascii(text), file=sys.stderr)
    for reason, count in comparison.abstentions.most_common():
        print(f"abstained on {count}: {reason!a}", file=sys.stderr)
    counts = comparison.counts
    return [
        Row("Distinct programs", len(units), ""),
        Row("Programs found not to compile", counts["would not compile"], ""),
        Row(f"Programs run on all of {_CALLS} generated inputs", 100 * counts["run in full"] / len(units), "%"),
        Row("Calls compared with the JDK", counts["calls"], ""),
        Row("Of those, shown to be endless", counts["endless"], ""),
        Row("Programs on which the JDK disagrees", len(comparison.disagreements), ""),
    ]


def _main_unit(code: str) -> Unit | None:
    """The first method that no other calls."""
    methods = sorted(outline(code), key=lambda method: bool(method.callers))
    return methods[0].unit() if methods else None


def _speed() -> list[Row]:
    unit, candidate = Unit.parse(_TIMED), parse_expression("a[i] + 1 > least")
    assert unit and candidate
    program = compile_unit(unit)
    place = next(node for node in unit.root.walk() if node.text == "a[i] >= least")
    hole, case = program.open(place), program.case(Example(([3, 1, 4, 5, 2], 3), 2))

    def patched() -> None:
        hole.code = hole.compile(candidate)
        assert hole.program.passes(case)

    def rebuilt() -> None:
        edited = Unit.parse(_TIMED.replace(place.text, candidate.text))
        assert edited and compile_unit(edited).passes(case)

    return [
        Row("Compile a 7-line method", _microseconds(lambda: compile_unit(unit)), "µs"),
        Row("Open a hole in it", _microseconds(lambda: program.open(place)), "µs"),
        Row("Run it on 5 elements", _microseconds(lambda: program.passes(case)), "µs"),
        Row(
            "Try one candidate repair", _microseconds(patched), "µs", "parse and compile again", _microseconds(rebuilt)
        ),
    ]


def _microseconds(work: Callable[[], object], repeats: int = 1000) -> float:
    started = time.process_time()
    for _ in range(repeats):
        work()
    return (time.process_time() - started) / repeats * 1e6


if __name__ == "__main__":
    show(measure([Path(argument) for argument in sys.argv[1:]]))
