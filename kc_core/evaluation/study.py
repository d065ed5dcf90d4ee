"""One run of `kc evaluate`: its folds, and the folder in which finished steps wait for a later run."""

import hashlib
import random
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import msgspec

from kc_core.course.build import learn_course
from kc_core.course.corpus import Corpus, build_corpus
from kc_core.errors import KcError
from kc_core.exports.submissions import Export
from kc_core.files import replace_file
from kc_core.model.problems import PROBLEMS, Problems
from kc_core.progress import Progress, silent

Result = TypeVar("Result")

STEPS = "steps"
SETUP = "setup.json"


class Setup(msgspec.Struct, frozen=True):
    """What two runs must share for one to resume the other."""

    data: str  # a digest
    students: int
    submissions: int
    test_students: int | None  # None where folds take the place of a test export
    folds: int
    seed: int


@dataclass(frozen=True, eq=False)
class Fold:
    number: int  # from 0
    training: Export
    test: Export

    @cached_property
    def corpus(self) -> Corpus:
        return build_corpus(self.training)

    @cached_property
    def test_corpus(self) -> Corpus:
        """Only the problems that the training students met, recognised by their code."""
        everything = build_corpus(self.test, self.corpus.problems)
        return replace(everything, samples=[s for s in everything.samples if self.corpus.problems.get(s.problem)])


@dataclass(frozen=True, eq=False)
class Study:
    export: Export
    out: Path
    test: Export | None = None
    fold_count: int = 5
    seed: int = 0
    device: str = "cpu"
    encoder: str | None = None  # a Hugging Face name or a folder; None tries CodeT5, then a small one
    progress: Progress = silent

    @property
    def how_to_fit(self) -> tuple[int, str, Progress]:
        return self.seed, self.device, self.progress

    @cached_property
    def students(self) -> list[str]:
        return sorted({submission.student for submission in self.export.submissions})

    @cached_property
    def setup(self) -> Setup:
        digest = hashlib.sha256()
        for export in self.export, self.test:
            for submission in export.submissions if export else ():
                digest.update(ascii(submission).encode())
            digest.update(b"end")
        tested = len({submission.student for submission in self.test.submissions}) if self.test else None
        folds = 1 if self.test else self.fold_count
        return Setup(digest.hexdigest(), len(self.students), len(self.export.submissions), tested, folds, self.seed)

    def fold(self, number: int) -> Fold:
        if self.test:
            return Fold(number, self.export, self.test)
        held_out = set(random.Random(self.seed).sample(self.students, len(self.students))[number :: self.fold_count])
        training, test = (
            replace(
                self.export, submissions=tuple(s for s in self.export.submissions if (s.student in held_out) is side)
            )
            for side in (False, True)
        )
        return Fold(number, training, test)

    def examples(self, fold: Fold) -> Problems:
        """The problems, with examples from the fold's training students. They are slow to learn, so are kept."""
        path = self.path(fold.number, PROBLEMS)
        if not path.is_file():
            replace_file(path, learn_course(fold.corpus, self.seed, self.progress, None).to_files()[PROBLEMS])
        return Problems.from_files({PROBLEMS: path.read_bytes()})

    def open(self) -> None:
        """Refuses data that cannot be split, and a folder that holds anything but an earlier run of the same study."""
        if all(submission.passed is None for submission in self.export.submissions):
            raise KcError(f"{self.export.name} has no scores, so there is nothing to measure the models against")
        if len(self.students) < self.setup.folds:
            raise KcError(f"{self.setup.folds} folds need as many students; the export has {len(self.students)}")
        if self.test and set(self.test.submissions) & set(self.export.submissions):
            raise KcError("the test export shares submissions with the training export; it needs other students")
        marker, wanted = self.out / STEPS / SETUP, msgspec.json.encode(self.setup)
        if marker.is_file():
            if marker.read_bytes() != wanted:
                raise KcError(f"{self.out} holds a run with other data, folds or seed; choose another folder")
        elif self.out.exists() and any(path.name != STEPS for path in self.out.iterdir()):
            raise KcError(f"{self.out} is not empty and holds no earlier run; choose another folder")
        replace_file(marker, wanted)

    def path(self, fold: int, *names: str) -> Path:
        return self.out.joinpath(STEPS, f"fold-{fold + 1}", *names)


def recall(path: Path, kind: type[Result]) -> Result | None:
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind)
    except (FileNotFoundError, msgspec.DecodeError):
        return None
