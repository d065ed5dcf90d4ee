"""A course unlike the shipped model's, in the simulation's notation for right and wrong solutions."""

from pathlib import Path

from benchmarks.simulation.exercises import load_exercises

LAB = load_exercises(Path(__file__).parent)
