"""What is known about one attempt. KCs appear by id only, so that renaming one changes nothing here."""

from enum import StrEnum

from msgspec import Struct

from kc_core.exports.submissions import Submission
from kc_core.java.positions import Lines
from kc_core.java.syntax import Span


class Standing(StrEnum):
    """How an attempt counts. Only the first kind is evidence about KCs."""

    EVIDENCE = "evidence"
    BROKEN = "code that does not compile"  # an attempt all the same, but no KC is to blame
    CONFLICT = "failed in the export, but passes the model's examples"
    NO_METHOD = "code without the problem's method"
    STUB = "untouched stub"
    REPEAT = "identical resubmission"
    NO_CODE = "attempt without its code"
    UNKNOWN = "problem that the model does not know"
    NO_OUTCOME = "no score, and the examples cannot judge it"
    TOO_LARGE = "code past the size limit"
    UNREAD = "not read yet"  # only in a first look


class Basis(StrEnum):
    """Why a fault is believed, the surest first."""

    COMPILER = "compile error"
    OWN_CHANGE = "the student's own later change"
    CHECKED_FIX = "checked fix"
    RULE = "a pattern that is always wrong"
    CRASH = "where the run stopped"
    ATTENTION = "attention, not yet checked"


class Fault(Struct, frozen=True, array_like=True):
    """What was wrong with a failed attempt."""

    basis: Basis
    span: Span  # indexes the submission's code
    kc: int | None = None  # None for a compile error, and where the KC is hidden
    mistake: str = ""  # words that follow "23 students"; empty where nothing short and true can be said
    wrong: str = ""  # the line, without comments
    corrected: str | None = None  # empty where the line should go, and None where no correction is known
    example: str = ""  # "twice(2) returns 2; expected 4", or the compiler's sentence
    is_whole_fix: bool = False  # this one correction makes the code pass


class Focus(Struct, frozen=True, array_like=True):
    """A high-attention subtree."""

    span: Span  # indexes the submission's code
    attention: float
    kc: int


class Attempt(Struct, frozen=True):
    submission: Submission
    problem: str | None  # the model's `Problem.key`; None where it does not know the problem
    standing: Standing
    passed: bool | None  # the export's word or, where it has none, the examples'
    score: float | None
    shown: tuple[int, ...] = ()  # the KCs that a passing attempt is evidence for
    fault: Fault | None = None  # of a failed attempt; None where nothing is sure
    focus: tuple[Focus, ...] = ()  # highest first; empty where the networks do not know the problem
    failing: float | None = None  # SANN's probability that the code fails
    predicted: float | None = None  # KC-DKT's chance of passing, as known before this attempt
    tokens: int = 0  # in the problem's own code

    @property
    def at_fault(self) -> tuple[int, ...]:
        """The KC that a failing attempt counts against, if any."""
        return () if self.fault is None or self.fault.kc is None else (self.fault.kc,)

    def place_of(self, span: Span) -> tuple[str, int]:
        """The file in which a span of the submission's code starts, and the line there, from 1."""
        submission, start = self.submission, span.start
        own = [(name, text) for name, text in submission.files if name not in submission.starter]
        for name, text in own or [("", submission.code)]:
            if start <= len(text):
                return name, Lines(text).position(start)[0] + 1
            start -= len(text) + 1
        return "", 1

    @property
    def is_try(self) -> bool:
        """Whether it has an outcome of its own: not a stub, and not the same code again."""
        return self.passed is not None and self.standing not in (Standing.STUB, Standing.REPEAT)
