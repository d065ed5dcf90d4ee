"""kc-lsp as an editor meets it: launch, the cost of one edit, and memory after a long sitting."""

import asyncio
import statistics
import tempfile
import time
from itertools import count
from pathlib import Path

from benchmarks.editor import KC_LSP, launched
from benchmarks.sample_projects import LARGE_LINES, other_methods, tested_project
from benchmarks.timing import Row, show

SITTING_EDITS = 500
ROUNDS = 5
EDITS_A_ROUND = 10
LAUNCHES = 3
PROJECT_EDITS = 7

EMPTY_SERVER = (
    "-c",
    """
from lsprotocol import types
from pygls.lsp.server import LanguageServer
server = LanguageServer("empty", "0")
@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
def opened(params):
    server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(
        params.text_document.uri, [], params.text_document.version))
server.start_io()
""",
)
_EDITED = """\
    public int sortaSum(int a, int b) {{
        int total{n} = a + b;
        if (total{n} >= 10 && total{n} {comparison} 19) {{
            return 20;
        }}
        return total{n};
    }}
"""
_fresh_numbers = count()


def homework(lines: int, failing: bool) -> str:
    """A file of about that many lines. Its middle method is new on every call, so no cache has seen it."""
    others = other_methods(lines)
    others.insert(len(others) // 2, _EDITED.format(n=next(_fresh_numbers), comparison="<" if failing else "<="))
    return "public class Homework {\n" + "".join(others) + "}\n"


async def launch_seconds(server: tuple[str, ...], text: str) -> float:
    seconds = []
    for _ in range(LAUNCHES):
        started = time.perf_counter()
        async with launched(server) as editor:
            await editor.open("untitled:launch", text)
            seconds.append(time.perf_counter() - started)
    return statistics.median(seconds)


async def launch_rows() -> list[Row]:
    baseline = await launch_seconds(EMPTY_SERVER, homework(0, failing=True))
    files = {
        "a passing method": homework(0, failing=False),
        "a failing method, with its fix": homework(0, failing=True),
        f"{LARGE_LINES:,} lines, one method failing": homework(LARGE_LINES, failing=True),
    }
    return [
        Row(f"kc-lsp launch to diagnostics: {name}", await launch_seconds(KC_LSP, text), "s", "empty pygls", baseline)
        for name, text in files.items()
    ]


async def edit_rows() -> list[Row]:
    rows = []
    async with launched(KC_LSP) as editor:
        for lines in (0, LARGE_LINES):
            await editor.open(f"untitled:{lines}", homework(lines, failing=True))
        for failing in (False, True):
            seconds: dict[int, list[float]] = {0: [], LARGE_LINES: []}
            for _ in range(ROUNDS):  # the files take turns, so that a busy spell slows both
                for lines, taken in seconds.items():
                    for _ in range(EDITS_A_ROUND):
                        taken.append(await editor.edit(f"untitled:{lines}", homework(lines, failing), failing))
            alone, large = (1000 * statistics.median(taken) for taken in seconds.values())
            what = f"kc-lsp edit of a {'failing' if failing else 'passing'} method in {LARGE_LINES:,} lines"
            rows.append(Row(what, large, "ms", "the method alone", alone))
    return rows


async def project_rows() -> list[Row]:
    """Each edit adds a comment that is new, and all the project is then read and tested again."""
    seconds: dict[bool, list[float]] = {False: [], True: []}
    with tempfile.TemporaryDirectory() as scratch:
        async with launched(KC_LSP) as editor:
            for lines in (0, LARGE_LINES):
                file = tested_project(Path(scratch, str(lines)), lines)
                uri, faulty = file.as_uri(), file.read_text(encoding="utf-8")
                await editor.open(uri, faulty)
                for failing, medians in seconds.items():
                    text = faulty if failing else faulty.replace("amount < balance", "amount <= balance")
                    taken = [await editor.edit(uri, f"{text}// {n}\n", failing) for n in range(PROJECT_EDITS)]
                    medians.append(1000 * statistics.median(taken))
    what = f"class with JUnit tests in a project of {LARGE_LINES:,} lines"
    return [
        Row(f"kc-lsp edit of a {'failing' if failing else 'passing'} {what}", large, "ms", "the class alone", alone)
        for failing, (alone, large) in seconds.items()
    ]


async def memory_row(lines: int) -> Row:
    async with launched(KC_LSP) as editor:
        await editor.open("untitled:sitting", homework(lines, failing=True))
        before = editor.process.memory_info().rss / 1e6
        for number in range(SITTING_EDITS):
            failing = number % 4 == 0
            await editor.edit("untitled:sitting", homework(lines, failing), failing)
        what = f"kc-lsp memory after {SITTING_EDITS:,} edits: {f'{lines:,} lines' if lines else 'one method'}"
        return Row(what, editor.process.memory_info().rss / 1e6, "MB", "before the edits", before)


def measure() -> list[Row]:
    async def rows() -> list[Row]:
        return [*await launch_rows(), *await edit_rows(), *await project_rows(), await memory_row(LARGE_LINES)]

    return asyncio.run(rows())


if __name__ == "__main__":
    show(measure())
