"""What a user can say about an export that its files do not."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path


class DateOrder(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


@dataclass(frozen=True)
class ReadOptions:
    columns: Mapping[str, str] = field(default_factory=dict)  # a role ("student") to the table's heading for it
    pass_mark: float | None = None  # a fraction of the maximum; None: the export's verdicts, or else full marks
    max_score: float | None = None
    date_order: DateOrder | None = None
    scores: Path | None = None  # a table of scores for a folder of code
    starter: Path | None = None  # the code that every student was given
