"""Whether a method is an attempt at a known problem that has its name and signature."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from kc_core.java.units import Unit

if TYPE_CHECKING:
    from kc_core.model.problems import Problem


class Recognition(NamedTuple):
    problem: Problem | None
    candidates: tuple[Problem, ...] = ()  # only where the code cannot settle it, so the student may choose


def recognise(unit: Unit, candidates: Sequence[Problem]) -> Recognition:
    if len(candidates) == 1:
        return Recognition(candidates[0])
    return Recognition(None, tuple(candidates))
