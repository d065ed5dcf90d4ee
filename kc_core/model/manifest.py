"""manifest.json: what a model is and how it was made."""

from enum import StrEnum
from typing import Any

import msgspec

NAMES = "kc-names.txt"  # instructors edit it, so it has no checksum
FORMAT = 2
KIND = "kc-model"


class Depth(StrEnum):
    """How much a hint gives away."""

    PLACE = "place"
    PATTERN = "pattern"
    FIX = "fix"

    def allows(self, other: "Depth") -> bool:
        order = list(Depth)
        return order.index(other) <= order.index(self)


class Manifest(msgspec.Struct, frozen=True, kw_only=True):
    kind: str = KIND
    format: int = FORMAT
    depth: Depth = Depth.PATTERN
    recipe: str = "default"
    seed: int = 0
    data: dict[str, Any] = {}  # counts only: never a name or an id
    settings: dict[str, Any] = {}
    thresholds: dict[str, float] = {}
    validation: dict[str, float | None] = {}
    problems: tuple[str, ...] = ()  # the keys of the problems that it knows
    checksums: dict[str, str] = {}  # SHA-256 of each file that people do not edit; filled in on saving
