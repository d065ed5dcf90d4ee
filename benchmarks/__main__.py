"""Runs every benchmark on generated input, or those that are named: python -m benchmarks [NAME ...]"""

import sys
from importlib import import_module

from benchmarks.timing import show

NAMES = (
    "command_line",
    "language_server",
    "first_hint",
    "instructor_screens",
    "class_results",
    "refusals",
    "mastery",
    "examples",
    "jdk_agreement",
    "sann_epoch",
    "scale",
)

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(NAMES):
        sys.exit(f"The benchmarks are: {' '.join(NAMES)}")
    for name in sys.argv[1:] or NAMES:
        print(name, flush=True)
        show(import_module(f"benchmarks.{name}").measure())
