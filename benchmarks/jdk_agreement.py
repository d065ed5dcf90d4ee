"""How much code the interpreter runs, whether it ever disagrees with the JDK, and how fast it is.

python -m benchmarks.jdk_agreement [EXPORT ...] [--projects FOLDER ...] [--samples FOLDER]

An export's methods are called. Each FOLDER is a whole program, and `--samples` has a subfolder of `.in` files for each
program's name. With neither it takes generated code. It needs JDK 17, which runs what the interpreter could run.
"""

from __future__ import annotations

import sys
import time
from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random

from benchmarks.jdk.inputs import calls_for
from benchmarks.jdk.judge import Comparison, compare
from benchmarks.jdk.object_programs import generated_projects
from benchmarks.jdk.programs import generated_units
from benchmarks.jdk.projects import Job, compare_projects, sources_in
from benchmarks.timing import Row, show
from kc_core.exports.reader import read_export
from kc_core.files import decode
from kc_core.interpreter.program import World, compile_unit
from kc_core.java.outline import outline
from kc_core.java.project import Project
from kc_core.java.syntax import parse_expression
from kc_core.java.units import Unit
from kc_core.problems.calls import CallCase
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
_CONSOLE = """public class Average {
    public static void main(String[] args) {
        java.util.Scanner scanner = new java.util.Scanner(System.in);
        int sum = 0, count = 0;
        while (true) {
            System.out.println("Give a number:");
            int number = Integer.valueOf(scanner.nextLine());
            if (number == 0) break;
            sum += number;
            count++;
        }
        System.out.println("Average: " + 1.0 * sum / count);
    }
}"""


def measure(exports: Sequence[Path] = (), projects: Sequence[Path] = (), samples: Path | None = None) -> list[Row]:
    rows = []
    if exports or not projects:
        rows += _rows("Methods", _compare_methods(exports))
    if projects or not exports:
        jobs = (_job(folder, samples) for folder in projects) if projects else generated_projects(0, 30)
        rows += _rows("Programs", compare_projects(jobs))
    return rows + _speed()


def _compare_methods(exports: Sequence[Path]) -> Comparison:
    random = Random(0)
    if exports:
        codes = dict.fromkeys(submission.code for path in exports for submission in read_export(path).submissions)
        units = [_main_unit(code) for code in codes]
    else:
        units = [*generated_units(0, 200), *generated_units(1, 200, slips=0.02)]
    return compare((unit, calls_for(unit, random, _CALLS, nulls=0)) for unit in units if unit)


def _job(folder: Path, samples: Path | None) -> Job:
    inputs = sorted((samples / folder.name).glob("*.in")) if samples else []
    return Job(str(folder), sources_in(folder), [decode(path.read_bytes()) for path in inputs])


def _rows(what: str, comparison: Comparison) -> list[Row]:
    for text in comparison.disagreements:
        print(ascii(text), file=sys.stderr)
    for reason, count in comparison.abstentions.most_common():
        print(f"abstained on {count}: {reason!a}", file=sys.stderr)
    counts = comparison.counts
    return [
        Row(what, counts["programs"], ""),
        Row(f"{what} found not to compile", counts["would not compile"], ""),
        Row(f"{what} run on all their inputs", 100 * counts["run in full"] / counts["programs"], "%"),
        Row(f"{what} that only use up the budget", counts["only over budget"], ""),
        Row("Runs compared with the JDK", counts["calls"], ""),
        Row("Of those, shown to be endless", counts["endless"], ""),
        Row(f"{what} on which the JDK disagrees", len(comparison.disagreements), ""),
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
    hole, case = program.open(place), CallCase(unit.signature, Example(([3, 1, 4, 5, 2], 3), 2))

    whole = Unit.whole(Project.parse({"Average.java": _CONSOLE}))
    console, world = compile_unit(whole), World("3\n4\n8\n0\n")

    def patched() -> None:
        hole.code = hole.compile(candidate)
        assert case.passes(hole.program)

    def rebuilt() -> None:
        edited = Unit.parse(_TIMED.replace(place.text, candidate.text))
        assert edited and case.passes(compile_unit(edited))

    return [
        Row("Compile a typed 7-line method and run it", _microseconds(lambda: case.passes(compile_unit(unit))), "µs"),
        Row("Open a hole in it", _microseconds(lambda: program.open(place)), "µs"),
        Row("Run it on 5 elements", _microseconds(lambda: case.passes(program)), "µs"),
        Row(
            "Try one candidate repair", _microseconds(patched), "µs", "parse and compile again", _microseconds(rebuilt)
        ),
        Row("Run a console program on 4 lines", _microseconds(lambda: console.run_main(world)), "µs"),
    ]


def _microseconds(work: Callable[[], object], repeats: int = 1000) -> float:
    started = time.process_time()
    for _ in range(repeats):
        work()
    return (time.process_time() - started) / repeats * 1e6


if __name__ == "__main__":
    parser = ArgumentParser()
    parser.add_argument("exports", type=Path, nargs="*")
    parser.add_argument("--projects", type=Path, nargs="+", default=())
    parser.add_argument("--samples", type=Path)
    show(measure(**vars(parser.parse_args())))
