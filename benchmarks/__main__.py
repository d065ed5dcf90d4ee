"""Runs the usual benchmarks on generated input, or those that are named: python -m benchmarks [NAME ...]"""

import os
import sys
import time
import traceback
from importlib import import_module

from benchmarks.timing import show

USUAL = (
    "command_line",
    "junit",
    "language_server",
    "editor_latency",
    "jdk_agreement",
    "instructor_screens",
    "class_results",
    "refusals",
    "training",
)
ON_REQUEST = ("first_hint", "mastery", "examples", "sann_epoch", "scale")  # each takes minutes


def main(names: list[str]) -> None:
    if not set(names) <= {*USUAL, *ON_REQUEST}:
        sys.exit(f"The benchmarks are: {' '.join(USUAL + ON_REQUEST)}")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # pip leaves compiled modules, so a checkout must too
    failed = []
    for name in names or USUAL:
        started = time.perf_counter()
        print(f"\n### `{name}`\n", flush=True)
        try:
            show(import_module(f"benchmarks.{name}").measure())
        except Exception:  # the others are still worth having
            traceback.print_exc()
            failed.append(name)
        print(f"{name} took {time.perf_counter() - started:.0f} s", file=sys.stderr)
    if failed:
        sys.exit(f"These failed: {' '.join(failed)}")


if __name__ == "__main__":
    main(sys.argv[1:])
