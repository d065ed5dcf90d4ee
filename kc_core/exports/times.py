"""Dates and times in the spellings of platforms, spreadsheets and locales. Those with a zone become UTC."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from itertools import pairwise
from zoneinfo import ZoneInfo

from kc_core.errors import ExportError
from kc_core.exports.options import AmbiguousDates, DateOrder
from kc_core.exports.records import Record, is_blank, number

_YEAR_LAST = re.compile(r"(?<![\d:./-])(\d\d?)([./-]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)")
_YEAR = re.compile(r"(?<![\d:.+])(?:19|20)\d\d(?!\d)")
_CLOCK = re.compile(r"\s*\d\d?[:.h]\d\d(?![./-]\d{4})")
_DOTTED_CLOCK = re.compile(r"(?<=[\sT])(?:klo |kl\.? )?(\d\d?)[.h](\d\d)(?:\.(\d\d))?(?![\d:])")
_OFFSET = re.compile(r"\(?(?:UTC|GMT)? ?([+\-\u2212]) ?(\d\d?)(?::?(\d\d))?\)?")
_ZONE = re.compile(
    r"(?:(?<=\d)|(?<=[\d.Mm] ))\(?((?:UTC|GMT) ?[+\-\u2212] ?[\d:]+"
    r"|[A-Z][a-z]+/[\w/+-]+|US/\w+|(?![AP]M)[A-Z]{2,4}T|UTC|MSK)\)?"
    r"(?: \(.*\))?(?=$| \d{4}$)"
)
# Hours east of UTC. CST and IST are missing because each names several zones.
_ABBREVIATIONS = {
    name: float(hours)
    for name, hours in re.findall(
        r"([A-Z]+)(\S+)",
        "UTC+0 GMT+0 Z+0 WET+0 WEST+1 BST+1 CET+1 CEST+2 EET+2 EEST+3 MSK+3 SAST+2 SGT+8 HKT+8 JST+9 KST+9 "
        "EST-5 EDT-4 CDT-5 MST-7 MDT-6 PST-8 PDT-7 AKST-9 AKDT-8 HST-10 "
        "AWST+8 ACST+9.5 ACDT+10.5 AEST+10 AEDT+11 NZST+12 NZDT+13",
    )
}
_WIDEST_OFFSET = timedelta(hours=14)
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_UNIX_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_NO_YEAR = datetime(1904, 1, 1)
_IN_ZONE = "\t"  # between a time and the zone from another column


def joined(date: str, time: str, zone: str) -> str:
    """One cell from a table's columns for the date, the time and the zone."""
    if date and (not time or _CLOCK.match(time)):
        time = f"{date.removesuffix(' 00:00:00')} {time}".strip()
    return time if is_blank(zone) or is_blank(time) else time.strip() + _IN_ZONE + zone.strip()


def times(records: Sequence[Record], order: DateOrder | None) -> list[datetime | None]:
    first_with = {record.time: record for record in reversed(records) if not is_blank(record.time)}
    day_first = (order or _date_order(list(first_with.values()))) is DateOrder.DAY_FIRST
    split = {text: _without_zone(text) for text in first_with}
    names = {zone for _, zone in split.values()}
    # Beside CDT, CST is Chicago's. A lone zone needs no offset to give the right order.
    hours = _ABBREVIATIONS | ({"CST": -6} if names & {"CDT", "EST", "EDT", "PST", "PDT", "MST"} else {})
    parsed = {}
    for text, record in reversed(first_with.items()):
        local, zone = split[text]
        try:
            time = _parse(local, day_first)
            if zone and not time.tzinfo:
                time = time.replace(tzinfo=_zone(zone, hours, is_alone=len(names) == 1))
            parsed[text] = time, time.astimezone(UTC).replace(tzinfo=None) if time.tzinfo else time
        except (ValueError, ArithmeticError, LookupError, OSError) as error:
            raise ExportError(
                f"{record.place}: cannot read the time {' '.join(text.split())[:60]!r}; write it as 2026-01-31 14:05 "
                "-05:00, or choose another column with --column time=HEADING (or none, with --column time=)"
            ) from error
    if any(time.tzinfo for time, _ in parsed.values()):
        _check_comparable(records, parsed)
    return [parsed[record.time][1] if record.time in parsed else None for record in records]


def _check_comparable(records: Sequence[Record], parsed: Mapping[str, tuple[datetime, datetime]]) -> None:
    """Stops where two attempts could be in either order: one has no zone, or both are in the hour that repeats."""
    histories: defaultdict[tuple[str, str], list[Record]] = defaultdict(list)
    for record in records:
        if record.time in parsed:
            histories[record.student, record.problem].append(record)
    for history in histories.values():
        for before, after in pairwise(sorted(history, key=lambda record: parsed[record.time][1])):
            (one, start), (other, end) = parsed[before.time], parsed[after.time]
            is_mixed = (one.tzinfo is None) != (other.tzinfo is None) and end - start < _WIDEST_OFFSET
            is_repeated = all(time.utcoffset() != time.replace(fold=1).utcoffset() for time in (one, other))
            if is_mixed or (is_repeated and timedelta(0) < end - start < timedelta(hours=1)):
                raise ExportError(
                    f"{after.place}: {' '.join(after.time.split())!r} could be before or after "
                    f"{' '.join(before.time.split())!r}; "
                    "give both an offset such as -05:00, or go by the rows or attempt numbers with --column time="
                )


def _without_zone(text: str) -> tuple[str, str]:
    time, _, zone = text.strip()[:200].partition(_IN_ZONE)
    if own := _ZONE.search(time):
        return (time[: own.start()] + time[own.end() :]).strip(), own[1]
    return time, zone


def _zone(name: str, hours: Mapping[str, float], is_alone: bool) -> tzinfo | None:
    if name.upper() in hours:
        return timezone(timedelta(hours=hours[name.upper()]))
    if offset := _OFFSET.fullmatch(f"+{name}" if name[0].isdigit() else name):
        size = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(size if offset[1] == "+" else -size)
    return None if is_alone and "/" not in name else ZoneInfo(name)


def _year_last(text: str) -> re.Match[str] | None:
    """In '2026-03-01 10.05.30', the numbers with dots are a clock."""
    date, year = _YEAR_LAST.search(text), _YEAR.search(text)
    return date if date and not (year and year.start() < date.start()) else None


def _date_order(records: Sequence[Record]) -> DateOrder | None:
    dates = [(record, match) for record in records if (match := _year_last(record.time))]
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
    if date := _year_last(text):
        day, month = (date[1], date[3]) if day_first else (date[3], date[1])
        year = date[4] if len(date[4]) == 4 else f"20{date[4]}"
        text = f"{year}-{month:0>2}-{day:0>2} {text[: date.start()].strip()}{text[date.end() :].strip(' ,.')}".strip()
    text = _DOTTED_CLOCK.sub(lambda clock: f"{clock[1]:0>2}:{clock[2]}:{clock[3] or '00'}", text, count=1)
    text = re.sub(r"(?<=\d)[ T_-](\d\d)-(\d\d)-(\d\d)$", r" \1:\2:\3", text) if len(text) == 19 else text
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        from dateutil import parser

        time = parser.parse(text[:100], default=_NO_YEAR, tzinfos=_stated_offset)
    if time.year == _NO_YEAR.year:
        raise ValueError("it has no year")
    return time


def _stated_offset(name: str | None, offset: int | None) -> int | None:
    """dateutil would drop a zone that it does not know, and it reads GMT-5 with POSIX's sign."""
    if name not in (None, "UTC", "Z"):
        raise ValueError("its zone is not known")
    return offset


def _from_number(value: float) -> datetime:
    if 30_000 < value < 80_000:  # days, as a spreadsheet counts them
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(value * 86_400))
    for per_second in (1, 1e3, 1e6, 1e9):
        if 5e8 < value / per_second < 5e9:
            return _UNIX_EPOCH + timedelta(seconds=value / per_second)
    raise ValueError("it is not a count of days or seconds")
