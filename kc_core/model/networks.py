"""Inference with SANN and the VAE."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from kc_core.java.syntax import Node, Span
from kc_core.java.units import Unit


@dataclass(frozen=True)
class Reading:
    failing: float
    alarm: bool
    subtrees: Sequence[Node]
    attention: Sequence[float]
    focus: list[Node]
    place: Span


class Networks:
    @staticmethod
    def from_files(files: Mapping[str, bytes]) -> Networks:
        return Networks()

    def knows(self, problem_key: str) -> bool:
        return False

    def read(self, items: Sequence[tuple[Unit, str]]) -> list[Reading]:
        raise NotImplementedError

    def suggest(self, unit: Unit, problem_key: str, nodes: Sequence[Node], count: int) -> list[list[tuple[str, float]]]:
        raise NotImplementedError
