"""What a user can say about an export that its files do not, and the errors that ask for it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Final, Literal

from kc_core.errors import ExportError
from kc_core.exports.records import number

BEST: Final = "best"  # as a maximum score: the highest that anyone got on each problem
SIZE_LIMIT_MB = 256


class DateOrder(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


@dataclass(frozen=True)
class ReadOptions:
    columns: Mapping[str, str] = field(default_factory=dict)  # a role ("student") to the table's heading for it
    pass_mark: float | None = None  # a share of the maximum; None: the export's verdicts, or else full marks
    max_score: float | Literal["best"] | None = None
    date_order: DateOrder | None = None
    scores: Path | None = None  # a table of scores for a folder of code
    starter: Path | None = None  # the code that every student was given
    size_limit: int = SIZE_LIMIT_MB
    layout: str | None = None  # what each level of plain folders is, such as "problem/student"
    roster: Path | None = None  # a table of the students' names, sections and TAs


def parse_pass_mark(text: str) -> float:
    text = text.strip()
    share = (number(text.removesuffix("%")) or 0) / (100 if text.endswith("%") else 1)
    if not 0 < share <= 1:
        raise ExportError(f"the pass mark must be a share of full marks, such as 0.8 or 80%, not {text!r}")
    return share


def parse_max_score(text: str) -> float | Literal["best"]:
    if text.strip().lower() == BEST:
        return BEST
    if (points := number(text) or 0) <= 0:
        raise ExportError(f"the maximum score must be a number above 0, or {BEST!r}, not {text!r}")
    return points


class AmbiguousScale(ExportError):
    def __init__(self, highest: float) -> None:
        super().__init__(
            f"the scores go up to {highest:g}, but the export does not say what full marks are; give --max-score "
            f"POINTS, or --max-score {BEST} to take each problem's highest score as full marks"
        )
        self.highest = highest


class AmbiguousDates(ExportError):
    def __init__(self, place: str, date: str) -> None:
        super().__init__(
            f"{place}: the date {date!r} could have the day or the month first; "
            f"give --date-order {DateOrder.DAY_FIRST} or --date-order {DateOrder.MONTH_FIRST}"
        )
        self.date = date
