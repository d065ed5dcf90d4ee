"""Tables of scores: a row for each attempt, or a gradebook with a column for each assignment."""

import re
from collections.abc import Collection
from dataclasses import replace

from kc_core.errors import ExportError
from kc_core.exports.one_table import table_records
from kc_core.exports.options import ReadOptions
from kc_core.exports.people import people_of
from kc_core.exports.records import Record, is_blank, label, number, squashed
from kc_core.exports.scores import stated_maximum
from kc_core.exports.tables import Table

_CANVAS = re.compile(r"(?P<title>.+) \(\d+\)")
_CANVAS_TOTAL = re.compile(r"(?:Current|Final|Override) (?:Score|Points|Grade)$")  # of a period such as "(2026)"
_BLACKBOARD = re.compile(r"(?P<title>.+?) \[Total Pts: (?P<maximum>[\d.,]+)(?P<shown> \w+)?\] ?\|\d+")
_MOODLE = re.compile(r"(?:Assignment|Virtual programming lab): (?P<title>.+) \((?:Real|(?P<shown>Percentage))\)")
_POSSIBLE = "pointspossible"


def without_preamble(table: Table) -> Table:
    preamble = _preamble(table)
    kept = [at for at in range(len(table.rows)) if at not in preamble]
    return replace(table, numbers=[table.numbers[at] for at in kept], rows=[table.rows[at] for at in kept])


def _preamble(table: Table) -> set[int]:
    """Canvas gives each assignment's points, and whether it is posted, in rows that have no student's id."""
    return {at for at, cell in enumerate(table.headed("ID")) if is_blank(cell)} if _is_canvas(table) else set()


def _is_canvas(table: Table) -> bool:
    headings = set(map(squashed, table.headings))
    has_points = any(_POSSIBLE in map(squashed, row) for row in table.rows[:3])
    return "id" in headings and ("sisloginid" in headings or has_points)


def is_gradebook(table: Table) -> bool:
    return table.has("student") and bool(_items(table))


def score_rows(table: Table, tasks: Collection[str], options: ReadOptions) -> list[Record]:
    """`tasks` are the labels of the problems and assignments that have code."""
    table.require("student")
    wanted = set(map(squashed, tasks))
    items = _items(table)
    chosen = table.columns.get("score") if "score" in options.columns else None
    if not items and chosen is None and not table.columns.keys() & {"score", "problem"}:
        titles = {at: re.sub(r"\s*[(/].*", "", heading) for at, heading in enumerate(table.headings)}
        items = {
            at: (title, stated_maximum(table.headings[at])) for at, title in titles.items() if squashed(title) in wanted
        }
    if not items or (chosen is not None and chosen not in items):
        table.require("passed" if "passed" in table.columns else "score")
        return table_records(without_preamble(table), options)
    columns = [at for at, (title, _) in items.items() if squashed(title) in wanted or len(items) == 1]
    if name := options.columns.get("score"):
        columns = [at for at, (title, _) in items.items() if at == chosen or squashed(title) == squashed(name)]
    if not columns:
        choices = ", ".join(repr(title[:60]) for title, _ in list(items.values())[:40])
        raise ExportError(
            f"{table.name} has scores for {choices}; say which are for this code with --column score=HEADING"
        )
    table = without_preamble(table)
    return [
        Record(f"{table.name}, row {row}", who, label(items[at][0]), score=cells[at], maximum=items[at][1])
        for row, who, cells in zip(table.numbers, people_of(table), table.rows, strict=True)
        for at in columns
    ]


def _items(table: Table) -> dict[int, tuple[str, str]]:
    """The title and maximum of each assignment's column, in a gradebook of Canvas, Blackboard or Moodle."""
    preamble, is_canvas = [table.rows[at] for at in sorted(_preamble(table))], _is_canvas(table)
    items = {}
    for at, heading in enumerate(map(label, table.headings)):
        if is_canvas and (item := _CANVAS.fullmatch(heading)) and not _CANVAS_TOTAL.search(item["title"]):
            items[at] = item["title"], next((row[at] for row in preamble if number(row[at]) is not None), "")
        elif (item := _BLACKBOARD.fullmatch(heading) or _MOODLE.fullmatch(heading)) and not item["title"].endswith(
            "Total"
        ):
            items[at] = (
                item["title"],
                "100" if "Percentage" in (item["shown"] or "") else item.groupdict().get("maximum", ""),
            )
    return items
