"""What each source gives before scores, times and order are worked out, and the account kept of it."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache

_WHOLE_NUMBER = re.compile(r"(\d+)[.,]0")
_BLANKS = frozenset({"", "-", "--", "\u2013", "\u2014", "na", "n/a", "#n/a", "nan", "nat", "none", "null", "\\n"})


@dataclass(slots=True)
class Record:
    """One attempt, as the export spells it."""

    place: str  # where to find it, for a message
    student: str
    problem: str
    code: str = ""
    score: str = ""
    maximum: str = ""
    verdict: str = ""
    time: str = ""
    attempt: str = ""
    order: str = ""
    assignment: str = ""
    is_project: bool = False  # a whole piece of homework, which may solve several problems
    tests: tuple[tuple[str, float, float], ...] = ()  # each test's name, points and maximum
    files: tuple[tuple[str, str], ...] = ()
    starter: tuple[str, ...] = ()


@dataclass
class Account:
    """Everything that the user should be told about how an export was read."""

    left_out: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)
    simulated: bool = False


def label(text: str) -> str:
    """A name or id on one line and in one spelling: spreadsheets write the id 439 as 439.0."""
    if text.isascii() and text.isalnum():
        return text
    text = " ".join(unicodedata.normalize("NFKC", text.encode(errors="replace").decode()).split())
    return whole[1] if (whole := _WHOLE_NUMBER.fullmatch(text)) else text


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
