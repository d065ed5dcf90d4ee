"""What each source gives before scores, times and order are worked out, and the account kept of it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from kc_core.exports.submissions import Person

_WHOLE_NUMBER = re.compile(r"(\d+)[.,]0")
_BLANKS = frozenset({"", "-", "--", "\u2013", "\u2014", "na", "n/a", "#n/a", "nan", "nat", "none", "null", "\\n"})


class Covers(Enum):
    """How much a record holds, which says whether it may be split into several problems."""

    PROBLEM = auto()  # never split
    FOLDER = auto()  # a folder that is named for a problem, which may be a sheet of independent methods
    ASSIGNMENT = auto()  # what was handed in for one assignment
    COURSE = auto()  # any of a student's work


class TestResult(NamedTuple):
    name: str
    points: float
    maximum: float
    failed: bool


@dataclass(slots=True)
class Record:
    """One attempt, as the export spells it."""

    place: str  # where to find it, for a message
    who: Person
    problem: str = ""
    code: str = ""
    score: str = ""
    maximum: str = ""
    verdict: str = ""
    time: str = ""
    attempt: str = ""
    order: str = ""
    assignment: str = ""
    covers: Covers = Covers.PROBLEM
    files: Mapping[str, str] = field(default_factory=dict)  # by name within the project
    path: str = ""  # where its files are in the export
    tests: tuple[TestResult, ...] = ()
    is_logged: bool = False  # known to be an attempt, even with neither code nor a score
    student: str = ""  # the key that `people.identify` gives
    starter: tuple[str, ...] = ()
    wholes: tuple[str, ...] = ()  # the labels of the file and the homework that hold this problem, innermost first
    part: str = ""  # the method or file that this problem is, while the score is that of the whole


@dataclass
class Account:
    """Everything that is learned about an export beside its attempts."""

    left_out: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)
    simulated: bool = False
    people: dict[str, Person] = field(default_factory=dict)
    unmatched: dict[str, tuple[Person, ...]] = field(default_factory=dict)
    order_outranks_time: bool = False
    labels_are_unique: bool = False  # whether the format promises that no two problems share a label


def label(text: str) -> str:
    """A name or id on one line and in one spelling: spreadsheets write the id 439 as 439.0."""
    if text.isascii() and text.isalnum():
        return text
    text = " ".join(unicodedata.normalize("NFKC", text.encode(errors="replace").decode()).split())
    return whole[1] if (whole := _WHOLE_NUMBER.fullmatch(text)) else text


@lru_cache(maxsize=4096)
def squashed(text: str) -> str:
    """Only the letters and digits, in lower case and without accents: 'Lab 1' is 'lab-1'."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


@lru_cache(maxsize=4096)
def is_blank(cell: str) -> bool:
    return cell.strip().lower() in _BLANKS


def number(cell: str) -> float | None:
    """A decimal point or a decimal comma; None for anything but a finite number."""
    try:
        value = float((cell if cell.isascii() else unicodedata.normalize("NFKC", cell)).replace(",", "."))
    except ValueError:
        return None
    return value if abs(value) < float("inf") else None


@lru_cache(maxsize=4096)
def natural(text: str) -> tuple[str | int, ...]:
    """A sort key that puts 'week 2' before 'week 10'."""
    parts = re.split(r"(\d{1,18})", text.casefold())
    return (*(int(part) if at % 2 else part for at, part in enumerate(parts)), -1, text)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")
