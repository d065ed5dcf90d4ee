"""A course unlike the shipped model's, in the simulation's notation for right and wrong solutions."""

from pathlib import Path

from benchmarks.simulation.exercises import load_exercises

LAB = load_exercises(Path(__file__).parent)


def written(code):
    """With plain names in place of each student's own."""
    return code.replace("$", "my_")


def write_solutions(folder, exercises):
    """The folder that `kc train --solutions` takes."""
    for exercise in exercises:
        (folder / exercise.name).mkdir(parents=True)
        for number, solution in enumerate(exercise.solutions):
            (folder / exercise.name / f"Way{number}.java").write_text(written(solution.right_code), encoding="utf-8")
    return folder
