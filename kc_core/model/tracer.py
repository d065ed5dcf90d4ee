"""Inference with KC-DKT: the chance that a student's next attempt passes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import msgspec
import numpy as np

from kc_core.model.architectures import dkt
from kc_core.model.architectures.layers import Arrays, Weights, decode_weights
from kc_core.model.architectures.onnx_weights import onnx_weights
from kc_core.model.embeddings import Floats
from kc_core.model.trace_inputs import Inputs, Layout, TracedAttempt

TRACER = "tracer.json"
TRACER_WEIGHTS = "tracer.weights"
MEMBER = "networks.{}."  # starts the names of the weights of each network that is averaged
_FORMAT_1_WEIGHTS = "tracer.onnx"
_BATCH = 64  # students


class TracerCard(msgspec.Struct, frozen=True):
    layout: Layout
    beats_problem_mean: bool  # on students that it was not fitted to


class Trace(msgspec.Struct, frozen=True, array_like=True):
    before: list[float | None]  # each attempt's chance as known before it; None for a problem that the tracer lacks
    afterwards: dict[str, float]  # by `Problem.key`


class Tracer:
    def __init__(self, card: TracerCard, weights: Weights) -> None:
        self.card = card
        count = sum(name.endswith(".output.bias") for name in weights)
        self._networks = [Arrays(weights, MEMBER.format(number)) for number in range(count)]

    @staticmethod
    def from_files(files: Mapping[str, bytes]) -> Tracer | None:
        card = msgspec.json.decode(files.get(TRACER, b"null"), type=TracerCard | None)
        if card is None:
            return None
        if TRACER_WEIGHTS in files:
            return Tracer(card, decode_weights(files[TRACER_WEIGHTS]))
        return Tracer(card, onnx_weights(files[_FORMAT_1_WEIGHTS], (MEMBER + "recurrent").format))

    def trace(self, attempts: Sequence[TracedAttempt], afterwards: Sequence[str] = ()) -> Trace:
        """For one student. Attempts at problems that the tracer lacks change nothing."""
        return self.trace_all([attempts], afterwards)[0]

    def trace_all(self, students: Sequence[Sequence[TracedAttempt]], afterwards: Sequence[str] = ()) -> list[Trace]:
        """For a class, which is faster than a student at a time."""
        layout = self.card.layout
        afterwards = [key for key in afterwards if key in layout.problems]
        order = sorted(range(len(students)), key=lambda number: len(students[number]))  # so that little is padding
        traces = {}
        for start in range(0, len(order), _BATCH):
            batch = order[start : start + _BATCH]
            chances = self._chances([layout.encode(students[number], afterwards) for number in batch])
            answers = (round(chance, 5) for chance in chances.tolist())
            for number in batch:
                before = [next(answers) if one.problem in layout.problems else None for one in students[number]]
                traces[number] = Trace(before, {key: next(answers) for key in afterwards})
        return [traces[number] for number in range(len(students))]

    def _chances(self, students: Sequence[Inputs]) -> Floats:
        """For every question, student after student."""
        length = max(len(one.history) for one in students)
        history = np.zeros((len(students), length, self.card.layout.width), np.float32)
        for rows, one in zip(history, students, strict=True):
            rows[: len(one.history)] = one.history
        questions = [(one.positions + number * length, *one[2:]) for number, one in enumerate(students)]
        positions, problems, facts, cells = map(np.concatenate, zip(*questions, strict=True))
        logits = [dkt.forward(net, history, positions, problems) for net in self._networks]
        if self.card.layout.rich:
            logits = [own + dkt.skip(net, facts, cells) for own, net in zip(logits, self._networks, strict=True)]
        return np.asarray(self._networks[0].sigmoid(np.mean(logits, 0)))


def tracer_files(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Those of a model's files that are KC-DKT's."""
    return {name: files[name] for name in (TRACER, TRACER_WEIGHTS, _FORMAT_1_WEIGHTS) if name in files}
