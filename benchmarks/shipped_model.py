"""Trains the shipped model: on CodeWorkout's methods, and on a simulated class for console programs and classes.

python -m benchmarks.shipped_model TRAIN OUT
"""

from dataclasses import replace
from pathlib import Path

import typer

from benchmarks.simulation.exercises import PROGRAM_WEEKS, load_exercises
from benchmarks.simulation.students import simulate
from kc_core.cli.progress import showing_progress
from kc_core.exports.reader import read_export
from kc_core.model.folder import check_destination, save_model
from kc_core.model.manifest import Depth
from kc_core.parallel import workers
from kc_core.training.pipeline import train_model

SIMULATED_STUDENTS = 40
SEED = 1  # of the simulation, so that the demo's students are not those that the model learned from


def main(train: Path, out: Path) -> None:
    """One export is made of the two, so that the KCs are clustered together."""
    check_destination(out)
    real = read_export(train)
    simulated = simulate(SIMULATED_STUDENTS, seed=SEED, exercises=load_exercises(PROGRAM_WEEKS)).export.submissions
    # The mark goes to the whole programs alone, which are then recognised more warily in other people's code.
    both = replace(real, submissions=real.submissions + simulated, simulated=True)
    with workers(), showing_progress() as progress:
        model = train_model(both, progress=progress, depth=Depth.FIX)
    counts = {"simulated": False, "simulated_students": SIMULATED_STUDENTS, "simulated_submissions": len(simulated)}
    save_model(model.updated(data=model.manifest.data | counts), out)


if __name__ == "__main__":
    typer.run(main)
