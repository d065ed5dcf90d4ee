"""Whole programs on disk: the simulated class's, and an assignment with JUnit tests in two sizes."""

from pathlib import Path
from random import Random

from benchmarks.simulation.exercises import PROGRAM_WEEKS, load_exercises
from benchmarks.simulation.students import simulate
from tests.installs.project import write_project

LARGE_LINES = 2000
_CLASSES = 10
_STUDENTS = 8
_METHOD = """
    int countAbove{n}(int[] marks, String course) {{
        int found = 0;
        for (int i = 0; i < marks.length; i++) {{
            if (marks[i] > {n} && course.equals("CS{n}")) {{
                found++;
            }}
        }}
        return found;
    }}
"""


def other_methods(lines: int) -> list[str]:
    """Right ones, of no known problem."""
    return [_METHOD.format(n=n) for n in range(lines // _METHOD.count("\n"))]


def simulated_projects(folder: Path, count: int, passed: bool | None = None) -> list[Path]:
    """Console programs and classes that pass, that fail, or both. Those that score nothing may not compile."""
    submissions = simulate(_STUDENTS, seed=3, exercises=load_exercises(PROGRAM_WEEKS)).export.submissions
    fitting = [each for each in submissions if passed is None or (each.passed is passed and each.score)]
    projects = []
    for number, submission in enumerate(Random(0).sample(fitting, count)):
        projects.append(folder / str(number) / submission.problem)
        projects[-1].mkdir(parents=True)
        (projects[-1] / f"{submission.problem}.java").write_text(submission.code, encoding="utf-8")
    return projects


def tested_project(folder: Path, lines: int = 0) -> Path:
    """One class with a fault and its tests, among that many lines of other classes. Gives the faulty file."""
    faulty = Path(write_project(folder))  # type: ignore[no-untyped-call]
    members = "".join(other_methods(lines // _CLASSES))
    for name in (f"Marks{number}" for number in range(_CLASSES if lines else 0)):
        faulty.with_name(f"{name}.java").write_text(f"class {name} {{{members}}}\n", encoding="utf-8")
    return faulty
