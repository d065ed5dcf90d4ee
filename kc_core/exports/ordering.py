"""Puts each student's attempts in the order they were made, whatever the order of the rows."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from datetime import datetime
from itertools import pairwise

from kc_core.exports.records import Account, Record, counted, natural, number

_Scope = Callable[[Record], tuple[str, ...]]
# A counter runs through all of a student's work, or starts again with each assignment or each problem.
_SCOPES: tuple[_Scope, ...] = (lambda r: (), lambda r: (r.assignment,), lambda r: (r.assignment, r.problem))


def in_order(records: Sequence[Record], times: Sequence[datetime | None], account: Account) -> list[int]:
    """The records' positions, by student and then by time, counter and row."""
    rows = range(len(records))
    histories: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    for row, record in enumerate(records):
        histories[record.student, record.problem].append(row)
    ranks, scope = _counter(records)
    when = _filled(times, [sorted(history, key=ranks.__getitem__) for history in histories.values()])
    if account.order_outranks_time and any(ranks):
        _follow_counter(when, ranks, [(record.student, scope(record)) for record in records])
    steps = [((when[a], ranks[a]), (when[b], ranks[b])) for h in histories.values() for a, b in pairwise(h)]
    backwards = sum(after < before for before, after in steps)
    direction = -1 if backwards and not any(before < after for before, after in steps) else 1

    # Rows that keep one direction within every problem also tell which problem came first, where nothing else does.
    rows_tell = scope is _SCOPES[-1] and (not backwards or direction == -1)

    def key(row: int) -> tuple[object, ...]:
        count = () if rows_tell else (*map(natural, scope(records[row])), ranks[row])
        return natural(records[row].student), when[row], count, row * direction

    untimed = sum(time is None for time in times)
    if untimed == len(records) and steps and not any(ranks):
        account.notes.append("The export has no times or attempt numbers, so the rows are taken to be in order.")
    elif 0 < untimed < len(records):
        account.notes.append(f"Placed beside the student's other attempts: {counted(untimed, 'attempt')} with no time.")
    return sorted(rows, key=key)


def _follow_counter(when: list[datetime], ranks: Sequence[float], scopes: Sequence[Hashable]) -> None:
    """Deals out the times of each scope again, so that they rise with the counter."""
    groups: defaultdict[Hashable, list[int]] = defaultdict(list)
    for row, scope in enumerate(scopes):
        if ranks[row] < math.inf:
            groups[scope].append(row)
    for rows in groups.values():
        for row, time in zip(sorted(rows, key=ranks.__getitem__), sorted(when[row] for row in rows), strict=True):
            when[row] = time


def _counter(records: Sequence[Record]) -> tuple[list[float], _Scope]:
    """The order or attempt numbers, and the widest scope within which none repeats."""
    counters = []
    for cells in ([record.order for record in records], [record.attempt for record in records]):
        numbers = list(map(number, cells))
        if 2 * numbers.count(None) < len(numbers):
            counters.append([math.inf if value is None else value for value in numbers])
    for scope in _SCOPES:
        for values in counters:
            if len({(r.student, scope(r), value) for r, value in zip(records, values, strict=True)}) == len(records):
                return values, scope
    return (counters[-1] if counters else [0.0] * len(records)), _SCOPES[-1]


def _filled(times: Sequence[datetime | None], histories: Sequence[Sequence[int]]) -> list[datetime]:
    """An attempt with no time sorts with the one before it on that problem."""
    filled = [datetime.max] * len(times)
    for history in histories:
        latest = next((time for row in history if (time := times[row])), datetime.max)
        for row in history:
            filled[row] = latest = times[row] or latest
    return filled
