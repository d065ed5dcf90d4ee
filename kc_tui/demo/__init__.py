"""The bundled class of simulated students. `python -m benchmarks.simulation` generates it."""

from pathlib import Path


def demo_path() -> Path:
    return Path(__file__).with_name("simulated-class.zip")
