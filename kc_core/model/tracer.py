"""Inference with KC-DKT: the chance that a student's next attempt passes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property

import msgspec

from kc_core.model.session import Session, open_session
from kc_core.model.trace_inputs import Layout, TracedAttempt

TRACER = "tracer.json"
TRACER_NETWORK = "tracer.onnx"


class TracerCard(msgspec.Struct, frozen=True):
    layout: Layout
    beats_problem_mean: bool  # on students that it was not fitted to


class Trace(msgspec.Struct, frozen=True, array_like=True):
    before: list[float | None]  # each attempt's chance as known before it; None for a problem that the tracer lacks
    afterwards: dict[str, float]  # by `Problem.key`


class Tracer:
    def __init__(self, card: TracerCard, network: bytes) -> None:
        self.card = card
        self._network = network

    @staticmethod
    def from_files(files: Mapping[str, bytes]) -> Tracer | None:
        card = msgspec.json.decode(files.get(TRACER, b"null"), type=TracerCard | None)
        return Tracer(card, files[TRACER_NETWORK]) if card else None

    def trace(self, attempts: Sequence[TracedAttempt], afterwards: Sequence[str] = ()) -> Trace:
        """For one student. Attempts at problems that the tracer lacks change nothing."""
        known = self.card.layout.problems
        afterwards = [key for key in afterwards if key in known]
        inputs = self.card.layout.encode(attempts, afterwards)
        chances = self._session(**inputs._asdict())[0].tolist() if len(inputs.problems) else []
        answers = (round(chance, 5) for chance in chances)
        before = [next(answers) if attempt.problem in known else None for attempt in attempts]
        return Trace(before, dict(zip(afterwards, answers, strict=True)))

    @cached_property
    def _session(self) -> Session:
        return open_session(self._network)
