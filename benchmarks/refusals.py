"""How quickly input past a limit is refused, with the address space capped at 1 GB (POSIX only)."""

import resource
import subprocess
import tempfile
import zipfile
from functools import partial
from pathlib import Path

from benchmarks.timing import KC, Row, median_seconds, show
from kc_core.exports.options import SIZE_LIMIT_MB

MEMORY_CAP = 2**30
NESTING = 5_000


def _refuse(arguments: list[str]) -> None:
    cap = partial(resource.setrlimit, resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    result = subprocess.run([*KC, *arguments], preexec_fn=cap, capture_output=True, check=False)
    if result.returncode != 2 or b"limit" not in result.stderr:
        raise RuntimeError(f"{arguments} was not refused for a limit: {result.stderr!r}")


def measure() -> list[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        table, bomb, huge, deep, out = (
            Path(scratch, name) for name in ("huge.csv", "bomb.zip", "Huge.java", "Deep.java", "out")
        )
        with table.open("wb") as file:
            file.truncate(8 * SIZE_LIMIT_MB * 1_000_000)
        with zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("MainTable.csv", bytes(100_000_000))
        huge.write_bytes(b"int f() { return 1; }\n" * 2_300_000)
        deep.write_bytes(b"int f() { return " + b"(" * NESTING + b"1" + b")" * NESTING + b"; }")
        refusals = {
            "kc check, a 50 MB file": ["check", huge],
            f"kc check, {NESTING:,} nested parentheses": ["check", deep],
            "kc report, a 2 GB table": ["report", table, "--out", out],
            "kc report, a zip bomb": ["report", bomb, "--out", out],
            "kc train, a 2 GB table": ["train", table, "--out", out],
        }
        baseline = "kc --help", median_seconds(partial(subprocess.run, [*KC, "--help"], capture_output=True))
        return [
            Row(f"refusal: {what}", median_seconds(partial(_refuse, list(map(str, arguments)))), "s", *baseline)
            for what, arguments in refusals.items()
        ]


if __name__ == "__main__":
    show(measure())
