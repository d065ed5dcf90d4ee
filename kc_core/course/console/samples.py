"""Variations on an assignment's sample inputs, which keep a structure that made-up input would seldom have."""

from collections.abc import Sequence
from random import Random

from kc_core.course.console.typist import Input
from kc_core.problems.console.output import is_number


def repeats_itself(typed: str) -> bool:
    """Whether a row of numbers begins with one twice, or as an earlier row does, which statements mostly rule out."""
    rows = [row for row in map(str.split, typed.splitlines()) if len(row) > 1 and all(map(is_number, row))]
    starts = [(len(row), frozenset(row[:2])) for row in rows[1:]]  # the first row is a heading
    return any(len(start) == 1 for _, start in starts) or len(set(starts)) < len(starts)


def varied(samples: Sequence[str], random: Random) -> Input:
    """A few numbers changed, or two rows swapped. What no longer fits the problem, the solutions will disagree on."""
    rows = [line.split(" ") for line in random.choice(samples).splitlines()]
    places = [(row, at) for row in rows for at, token in enumerate(row) if token and is_number(token)]
    for _ in range(random.choice((1, 1, 2, 3, 5)) if places else 0):
        row, at = random.choice(places)
        alike = [other for other in rows if len(other) == len(row)]
        other, chance = random.choice(alike), random.random()
        if chance < 0.2:
            row[:], other[:] = other[:], row[:]
        elif chance < 0.6:
            row[at] = other[at] if other is not row else random.choice(row)
        elif chance > 0.9 and row[at].isdecimal():
            row[at] = str(int(row[at]) * random.choice((3, 10)))
        elif row[at].isdecimal():
            row[at] = str(max(1, int(row[at]) + random.choice((-2, -1, 1, 2, 5))))
    return Input("".join(" ".join(row) + "\n" for row in rows))
