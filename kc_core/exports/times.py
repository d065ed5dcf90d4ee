"""Dates and times in the spellings of platforms, spreadsheets and locales. Those with a zone become UTC."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from kc_core.errors import ExportError
from kc_core.exports.options import AmbiguousDates, DateOrder
from kc_core.exports.records import Record, is_blank, number

_YEAR_LAST = re.compile(r"(?<![\d:./-])(\d\d?)([./-]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)")
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_UNIX_EPOCH = datetime(1970, 1, 1)
_NO_YEAR = datetime(1904, 1, 1)


def times(records: Sequence[Record], order: DateOrder | None) -> list[datetime | None]:
    first_with = {record.time: record for record in reversed(records) if not is_blank(record.time)}
    day_first = (order or _date_order(list(first_with.values()))) is DateOrder.DAY_FIRST
    parsed = {}
    for text, record in reversed(first_with.items()):
        try:
            time = _parse(text.strip(), day_first)
            parsed[text] = time.astimezone(UTC).replace(tzinfo=None) if time.tzinfo else time
        except (ValueError, ArithmeticError) as error:
            raise ExportError(
                f"{record.place}: cannot read the time {text[:40]!r}; write it as 2026-01-31 14:05, "
                "or choose another column with --column time=HEADING (or none, with --column time=)"
            ) from error
    return [parsed.get(record.time) for record in records]


def _date_order(records: Sequence[Record]) -> DateOrder | None:
    dates = [(record, match) for record in records if (match := _YEAR_LAST.search(record.time))]
    if any(int(date[1]) > 12 for _, date in dates):
        return DateOrder.DAY_FIRST
    if any(int(date[3]) > 12 for _, date in dates):
        return DateOrder.MONTH_FIRST
    for record, date in dates:
        if date[2] != "." and int(date[1]) != int(date[3]):  # dots are written only where the day comes first
            raise AmbiguousDates(record.place, date[0])
    return DateOrder.DAY_FIRST


def _parse(text: str, day_first: bool) -> datetime:
    if (value := number(text)) is not None and not re.fullmatch(r"20\d{6}(\d{6})?", text):
        return _from_number(value)
    if date := _YEAR_LAST.search(text):
        day, month = (date[1], date[3]) if day_first else (date[3], date[1])
        year = date[4] if len(date[4]) == 4 else f"20{date[4]}"
        text = f"{year}-{month:0>2}-{day:0>2} {text[: date.start()].strip()}{text[date.end() :].strip(' ,.')}".strip()
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        from dateutil import parser

        time = parser.parse(text[:100], default=_NO_YEAR, tzinfos=lambda name, offset: offset)
    if time.year == _NO_YEAR.year:
        raise ValueError("it has no year")
    return time


def _from_number(value: float) -> datetime:
    if 30_000 < value < 80_000:  # days, as a spreadsheet counts them
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(value * 86_400))
    for per_second in (1, 1e3, 1e6, 1e9):
        if 5e8 < value / per_second < 5e9:
            return _UNIX_EPOCH + timedelta(seconds=value / per_second)
    raise ValueError("it is not a count of days or seconds")
