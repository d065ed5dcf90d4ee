"""Times `kc check` on projects that have JUnit tests, beside javac and JUnit on the same projects.

python -m benchmarks.junit [FOLDER ...]

It needs a JDK and Debian's packages junit5, junit4, libhamcrest-java and libassertj-core-java. The JDK runs the code
with the user's rights, so give it only projects that you trust.
"""

from __future__ import annotations

import os
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from xml.etree import ElementTree

from benchmarks.sample_projects import LARGE_LINES, tested_project
from benchmarks.timing import Row, show

_JUPITER = ("api", "engine", "params")
_PLATFORM = ("commons", "console", "engine", "launcher", "reporting")
_OTHERS = ("junit4", "junit-vintage-engine", "hamcrest", "assertj-core", "byte-buddy", "opentest4j", "apiguardian-api")
_FOR_THE_LAUNCHER = ("picocli", "univocity-parsers", "opentest4j-reporting-events", "opentest4j-reporting-schema")
JARS = [
    Path(f"/usr/share/java/{name}.jar")
    for name in (
        *(f"junit-jupiter-{part}" for part in _JUPITER),
        *(f"junit-platform-{part}" for part in _PLATFORM),
        *_OTHERS,
        *_FOR_THE_LAUNCHER,
    )
]
_TIME_LIMIT_S = 40
_RUNS = 3


def run_junit(project: Path) -> list[tuple[str, str]]:
    """Compiles every Java file in the folder, and gives the name of each test that ran, with "pass" or "fail"."""
    with tempfile.TemporaryDirectory() as out:
        path, sources = os.pathsep.join([out, *map(str, JARS)]), project.resolve().rglob("*.java")
        compiling = ["javac", "-encoding", "UTF-8", "-proc:none", "-cp", path, "-d", out, *sources]
        subprocess.run(compiling, check=True, capture_output=True, timeout=_TIME_LIMIT_S)
        launcher = ["java", "-cp", path, "org.junit.platform.console.ConsoleLauncher", "--details=none"]
        running = [*launcher, f"--scan-classpath={out}", f"--reports-dir={out}"]
        subprocess.run(running, cwd=out, stdin=subprocess.DEVNULL, capture_output=True, timeout=_TIME_LIMIT_S)
        tests = [test for report in Path(out).glob("TEST-*.xml") for test in ElementTree.parse(report).iter("testcase")]
    told = [(re.split(r"\W", test.attrib["name"])[0], {child.tag for child in test}) for test in tests]
    return [(name, "fail" if tags & {"failure", "error"} else "pass") for name, tags in told if "skipped" not in tags]


def run_kc(project: Path) -> None:
    command = [sys.executable, "-c", "from kc_core.cli.app import main; main()", "check", str(project)]
    installed = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}  # pip leaves compiled modules, so a checkout must too
    if not subprocess.run(command, env=installed, capture_output=True, timeout=_TIME_LIMIT_S).stdout:
        raise RuntimeError(f"kc check said nothing about {project}")


def _timed(run: Callable[[Path], object], project: Path) -> tuple[float, float]:
    """Seconds on the clock, and of the processor."""

    def now() -> tuple[float, float]:
        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.perf_counter(), used.ru_utime + used.ru_stime

    before = now()
    run(project)
    after = now()
    return after[0] - before[0], after[1] - before[1]


def measure(projects: Sequence[Path] = ()) -> list[Row]:
    if projects:
        return _rows("projects", projects)
    with tempfile.TemporaryDirectory() as scratch:
        small, large = (tested_project(Path(scratch, str(lines)), lines).parents[1] for lines in (0, LARGE_LINES))
        return _rows("runs on one class", [small] * _RUNS) + _rows(f"runs on {LARGE_LINES:,} lines", [large] * _RUNS)


def _rows(what: str, projects: Sequence[Path]) -> list[Row]:
    times = []
    run_kc(projects[0])  # compiles the modules
    for project in projects:
        try:
            theirs = _timed(run_junit, project)
        except subprocess.TimeoutExpired:
            print(f"left out, as JUnit does not finish: {project}", file=sys.stderr)
        else:
            times.append((_timed(run_kc, project), theirs))
    rows = []
    for position, kind in enumerate(("clock", "processor")):
        ours, jdk = (statistics.median(pair[side][position] for pair in times) for side in (0, 1))
        rows.append(
            Row(f"kc check with tests, median of {len(times)} {what}: {kind}", ours, "s", "javac and JUnit", jdk)
        )
    return rows


if __name__ == "__main__":
    show(measure([Path(folder) for folder in sys.argv[1:]]))
