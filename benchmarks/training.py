"""kc train on a small simulated class's whole programs, beside the same class's work on as many methods."""

import tempfile
from pathlib import Path

from benchmarks.scale import cost
from benchmarks.simulation.exercises import PROGRAM_WEEKS, load_exercises
from benchmarks.simulation.progsnap import write_export
from benchmarks.simulation.students import simulate
from benchmarks.timing import Row, show

STUDENTS = 20
PROBLEMS = 8


def measure() -> list[Row]:
    classes = [simulate(STUDENTS, PROBLEMS, exercises=own) for own in (load_exercises(PROGRAM_WEEKS), load_exercises())]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        exports = [write_export(each.export, folder / f"{number}.zip") for number, each in enumerate(classes)]
        programs, methods = (cost(folder, "train", path, "--out", path.with_suffix("")) for path in exports)
    what = f"kc train, {STUDENTS} students on {PROBLEMS} whole programs"
    figures = zip(programs, methods, ("s", "GB"), strict=True)
    return [Row(what, ours, unit, f"on {PROBLEMS} methods", theirs) for ours, theirs, unit in figures]


if __name__ == "__main__":
    show(measure())
