"""CSV, TSV, xlsx and JSON Lines as rows of text under the row that holds the headings."""

import csv
import io
import json
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from kc_core.errors import ExportError, LimitError
from kc_core.exports.columns import WHO, find_columns, simplified
from kc_core.exports.files import Files, has_suffix, open_archive, open_files
from kc_core.files import decode

TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".jsonl", ".ndjson", ".json")
MAX_COLUMNS = 1_000
_ROW_BYTES, _CELL_BYTES = 64, 8
_LITERAL = re.compile(r'"[^"]*"|\\.')  # in a cell's format: shown as it is, so a % here does not scale the value
_ROWS_ABOVE = 30  # titles and export details above the headings


@dataclass(frozen=True)
class Table:
    name: str
    headings: list[str]
    columns: dict[str, int]  # role to position
    numbers: list[int]  # of each row, as a spreadsheet counts them
    rows: list[list[str]]

    def cells(self, role: str) -> list[str]:
        """Empty cells where the table has no column for the role."""
        return self._at(self.columns.get(role))

    def headed(self, *headings: str) -> list[str]:
        """The cells under the first of these headings that the table has."""
        spelt = [simplified(heading) for heading in self.headings]
        return self._at(next((spelt.index(h) for h in map(simplified, headings) if h in spelt), None))

    def heading(self, role: str) -> str:
        return self.headings[self.columns[role]] if role in self.columns else ""

    def has(self, role: str) -> bool:
        return bool(WHO & self.columns.keys()) if role == "student" else role in self.columns

    def require(self, *roles: str) -> None:
        if missing := [role for role in roles if not self.has(role)]:
            found = ", ".join(repr(heading[:40]) for heading in self.headings[:40] if heading)
            options = " ".join(f"--column {role}=HEADING" for role in missing)
            raise ExportError(
                f"{self.name} has no column that is known to hold the {' or the '.join(missing)}. "
                f"Its columns are {found}. Say which to use with {options}"
            )

    def _at(self, position: int | None) -> list[str]:
        return [""] * len(self.rows) if position is None else [row[position] for row in self.rows]


def read_tables(files: Files, name: str, chosen: Mapping[str, str]) -> list[Table]:
    """The file's table, or one for each visible sheet of a workbook. Raises ExportError if it has none."""
    content = files.read(name)
    if has_suffix(name, ".xlsx", ".xlsm"):
        sheets = _sheets(content, name, files)
    else:
        text = decode(content)
        if "\0" in text[:8] or content.startswith((b"PK\3\4", b"\xd0\xcf", b"\x1f\x8b", b"%PDF")):
            raise ExportError(f"{name} is not a table that can be read; save it as CSV or xlsx, or give a .zip")
        is_json = has_suffix(name, ".jsonl", ".ndjson", ".json")
        sheets = {name: _json_rows(text, name) if is_json else _delimited_rows(text, name, chosen)}
    tables = [table for title, rows in sheets.items() if (table := _table(title, _charged(rows, files), chosen))]
    if not tables:
        raise ExportError(f"{name} is empty")
    return tables


def tables_at(path: Path, size_limit: int, chosen: Mapping[str, str]) -> list[Table]:
    """Those of a file, or of the files in a folder or a zip."""
    with open_files(path, size_limit) as files:
        names = [name for name in files.names if name == path.name or has_suffix(name, *TABLE_SUFFIXES)]
        if not names:
            raise ExportError(f"{path} has no table")
        return [table for name in names for table in read_tables(files, name, chosen)]


def _charged(rows: Iterable[list[str]], files: Files) -> Iterator[list[str]]:
    """A row takes memory however few bytes it was, so it counts against the size limit too."""
    width = 0
    for row in rows:
        width = max(width, len(row))
        files.reserve(_ROW_BYTES + _CELL_BYTES * width)
        yield row


def _table(name: str, rows: Iterator[list[str]], chosen: Mapping[str, str]) -> Table | None:
    numbered = ((number, row) for number, row in enumerate(rows, 1) if any(map(str.strip, row)))
    top = []
    for number, row in islice(numbered, _ROWS_ABOVE):
        if len(row) > MAX_COLUMNS:
            raise LimitError(f"{name} has more than the limit of {MAX_COLUMNS:,} columns")
        top.append((number, row))
    if not top:
        return None
    at = max(range(len(top)), key=lambda at: _likeness(top[at][1], chosen))
    headings = top[at][1]
    width = len(headings)
    table = Table(name, [heading.strip() for heading in headings], find_columns(headings, chosen), [], [])
    for part in (top[at + 1 :], numbered):
        for number, row in part:
            if len(row) > width and table.columns and any(map(str.strip, row[width:])):
                raise ExportError(
                    f"{name}, row {number}: it has more cells than the {width} headings; "
                    "a cell that contains the separator must be in double quotes"
                )
            if row != headings:  # tables that were pasted together repeat their headings
                table.numbers.append(number)
                table.rows.append(row if len(row) >= width else row + [""] * (width - len(row)))
    return table


def _likeness(row: list[str], chosen: Mapping[str, str]) -> tuple[bool, int, int]:
    """How much a row looks like the headings."""
    known = len(find_columns(row[:MAX_COLUMNS], chosen))
    return known > 1, known if known > 1 else 0, sum(map(bool, row))


def _delimited_rows(text: str, name: str, chosen: Mapping[str, str]) -> Iterator[list[str]]:
    csv.field_size_limit(2**31 - 1)
    top = [line[:20_000] for line in islice(io.StringIO(text[:200_000], newline=""), _ROWS_ABOVE)]

    def fit(separator: str) -> tuple[int, int]:
        rows = [row for row in csv.reader(top, delimiter=separator, skipinitialspace=True) if row] or [[]]
        return max(_likeness(row, chosen)[1] for row in rows), len(rows[0])

    lines = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", newline="")  # StringIO takes 4 bytes a character
    number = 0
    try:
        for row in csv.reader(lines, delimiter=max(",;\t|", key=fit), skipinitialspace=True, strict=True):
            number += 1
            yield row
    except csv.Error as error:
        raise ExportError(
            f"{name}, row {number + 1}: its double quotes do not pair up ({error}); the file may have been cut short"
        ) from error


def _json_rows(text: str, name: str) -> Iterable[list[str]]:
    """One object a line, or an array of them. A nested key is headed by its path: 'student id'."""
    decoder, values, at = json.JSONDecoder(parse_float=str, parse_int=str, strict=False), [], 0
    try:
        while start := re.compile(r"\S").search(text, at):
            value, at = decoder.raw_decode(text, start.start())
            values += value if isinstance(value, list) else [value]
        if not all(isinstance(value, dict) for value in values):
            raise ValueError("each submission must be an object")
        records = [dict(_flattened(value, "")) for value in values]
    except (ValueError, RecursionError) as error:
        raise ExportError(f"{name} is not JSON Lines: {error}") from error
    headings = list(dict.fromkeys(key for record in records for key in record))
    yield headings
    for record in records:
        yield [record.get(heading, "") for heading in headings]


def _flattened(record: dict[str, object], prefix: str) -> Iterator[tuple[str, str]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key} ")
        else:
            yield prefix + key, "" if value is None else str(value).encode(errors="replace").decode()


def _sheets(content: bytes, name: str, files: Files) -> dict[str, Iterable[list[str]]]:
    with open_archive(io.BytesIO(content), name) as archive:
        files.reserve(sum(member.file_size for member in archive.infolist()))

    import openpyxl
    from openpyxl.utils.escape import unescape

    def text(value: object, number_format: str | None) -> str:
        if isinstance(value, int | float) and "%" in (number_format or ""):
            scale = 100 if "%" in _LITERAL.sub("", number_format or "") else 1
            return f"{value * scale:.12g}%"
        return "" if value is None else unescape(str(value))

    def rows(sheet: Any) -> Iterator[list[str]]:
        with _opening(name):
            sheet.reset_dimensions()  # many programs state them wrongly
            for row in sheet.iter_rows():
                yield [text(cell.value, cell.number_format) for cell in row[:MAX_COLUMNS]]

    with _opening(name):
        sheets = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets
    visible = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
    return {f"{name} (sheet {sheet.title})" if len(visible) > 1 else name: rows(sheet) for sheet in visible}


@contextmanager
def _opening(workbook: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # they are about styles, which are not read
            yield
    except Exception as error:  # openpyxl has no error of its own for a damaged workbook
        raise ExportError(f"cannot open the workbook {workbook}: {error}") from error
