"""kc-lsp as an editor meets it: launch, the cost of one edit, and memory after a long sitting."""

import asyncio
import statistics
import time
from itertools import count

from benchmarks.editor import KC_LSP, launched
from benchmarks.timing import Row, show

LARGE_LINES = 2000
SITTING_EDITS = 2000
ROUNDS = 5
EDITS_A_ROUND = 20
LAUNCHES = 5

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
_OTHER = """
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
_fresh_numbers = count()


def homework(lines: int, failing: bool) -> str:
    """A file of about that many lines. Its middle method is new on every call, so no cache has seen it."""
    others = [_OTHER.format(n=n) for n in range(lines // _OTHER.count("\n"))]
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
        return [*await launch_rows(), *await edit_rows(), await memory_row(0), await memory_row(LARGE_LINES)]

    return asyncio.run(rows())


if __name__ == "__main__":
    show(measure())
