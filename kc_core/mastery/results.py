"""What the analysis of a class gives. KCs appear by id only, so that renaming one changes nothing here."""

from collections.abc import Mapping
from enum import StrEnum

from msgspec import Struct

from kc_core.exports.submissions import Export, Submission
from kc_core.java.syntax import Span


class Standing(StrEnum):
    """How an attempt counts. Only the first kind is evidence about KCs."""

    EVIDENCE = "evidence"
    BROKEN = "code that does not compile"  # an attempt all the same, but no KC is to blame
    NO_METHOD = "code without the problem's method"
    STUB = "untouched stub"
    REPEAT = "identical resubmission"
    NO_CODE = "attempt without its code"
    UNKNOWN = "problem that the model does not know"
    NO_OUTCOME = "no score, and the examples cannot judge it"
    TOO_LARGE = "code past the size limit"


class Level(StrEnum):
    NOT_MET = "not met yet"
    WEAK = "weak"
    LEARNING = "learning"
    MASTERED = "mastered"


class Category(StrEnum):
    """DataShop's kinds of learning curve."""

    GOOD = "good learning"
    STILL_HIGH = "still learning"
    NO_LEARNING = "no learning"
    LOW_AND_FLAT = "low and flat"
    TOO_LITTLE_DATA = "too little data"


class Focus(Struct, frozen=True, array_like=True):
    """A high-attention subtree."""

    span: Span  # indexes the submission's code
    attention: float
    kc: int
    pattern: str  # its tokens, with variables renamed as in java.patterns; empty in passing code


class Attempt(Struct, frozen=True):
    submission: Submission
    problem: str | None  # the model's `Problem.key`; None where it does not know the problem
    standing: Standing
    passed: bool | None  # the export's word or, where it has none, the examples'
    score: float | None
    shown: tuple[int, ...] = ()  # the KCs that a passing attempt is evidence for
    at_fault: tuple[int, ...] = ()  # the KCs that a failing attempt counts against, likeliest first
    focus: tuple[Focus, ...] = ()  # likeliest fault first
    failing: float | None = None  # SANN's probability that the code fails
    predicted: float | None = None  # KC-DKT's chance of passing, as known before this attempt
    tokens: int = 0  # in the problem's own method and its helpers
    suspected: tuple[int, ...] = ()  # `at_fault` as it stood before any later attempt, which is all KC-DKT may know

    @property
    def is_try(self) -> bool:
        """Whether it has an outcome of its own: not a stub, and not the same code again."""
        return self.passed is not None and self.standing not in (Standing.STUB, Standing.REPEAT)


class Opportunity(Struct, frozen=True):
    """One student's work on one KC in one problem: a row of a student-step table."""

    kc: int
    problem: str  # the export's label
    number: int  # from 1, within this student and KC
    faults: int  # failed attempts that counted against the KC
    solved: bool  # whether the student passed the problem
    attempts: tuple[int, ...]  # the evidence, as positions in `Student.attempts`

    @property
    def correct(self) -> bool:
        return self.faults == 0


class Mastery(Struct, frozen=True):
    value: float | None  # from 0 to 1; None while the KC is not met yet
    level: Level
    opportunities: tuple[Opportunity, ...] = ()
    right: int = 0  # the tries that count, with those that everyone starts with: value = right / (right + wrong)
    wrong: int = 0


NOT_MET = Mastery(None, Level.NOT_MET)


class Need(Struct, frozen=True):
    """Why a student needs help."""

    urgency: float  # only for ordering
    weak: tuple[int, ...]  # KCs, weakest first
    stuck: tuple[tuple[str, int], ...]  # each unsolved problem's label, with its number of failed attempts

    def reason(self, kc_names: Mapping[int, str]) -> str:
        parts = []
        if self.weak:
            parts.append("weak in " + _first_few([kc_names[kc] for kc in self.weak]))
        if self.stuck:
            parts.append("stuck on " + _first_few([f"{problem} ({failed} tries)" for problem, failed in self.stuck]))
        return "; ".join(parts)


class Practice(Struct, frozen=True):
    """The problem to practise next."""

    problem: str  # the export's label
    kcs: tuple[int, ...]  # the student's weakest KCs that it practises
    tried: bool
    solved: bool  # if so, it is worth doing again from scratch
    chance: float | None  # of passing at the next attempt

    def reason(self, kc_names: Mapping[int, str]) -> str:
        parts = [
            "passed, but worth doing again" if self.solved else "not passed yet" if self.tried else "not tried yet"
        ]
        if self.kcs:
            parts.append("practises " + _first_few([kc_names[kc] for kc in self.kcs]))
        if self.chance is not None:
            parts.append(f"{self.chance:.0%} chance of passing next time")
        return "; ".join(parts)


class Student(Struct, frozen=True):
    name: str
    attempts: tuple[Attempt, ...]  # all of them, in order; `predicted` and `passed` make the trajectory
    mastery: dict[int, Mastery]  # only the KCs that the student has met
    overall: float | None  # the mean mastery of those
    pass_rate: float | None  # over attempts with an outcome, but stubs and identical resubmissions
    chances: dict[str, float] = {}  # of passing each problem at the next attempt, by label
    need: Need | None = None
    practice: Practice | None = None  # None once every problem is passed and no KC is weak

    def of(self, kc: int) -> Mastery:
        return self.mastery.get(kc, NOT_MET)


class CurvePoint(Struct, frozen=True):
    opportunity: int  # from 1
    students: int
    error: float
    fitted: float  # AFM's error rate for the same students


class Curve(Struct, frozen=True):
    points: tuple[CurvePoint, ...]  # those with enough students
    category: Category
    intercept: float  # AFM's, in log-odds of being right
    slope: float


class KcSummary(Struct, frozen=True):
    kc: int
    students: int  # who have met it
    weak: int  # of those
    mean: float  # mastery among those
    problems: tuple[str, ...]  # the export's labels, from the Q-matrix
    curve: Curve


class ProblemSummary(Struct, frozen=True):
    label: str
    key: str | None  # the model's; None where it does not know the problem
    assignment: str
    students: int
    solved: int  # students who passed
    kcs: tuple[int, ...]  # its row of the Q-matrix

    @property
    def title(self) -> str:
        """The label, with the method's name where the label lacks it: "13 caughtSpeeding"."""
        return self.label if not self.key or self.key.lower() in self.label.lower() else f"{self.label} {self.key}"


class AfmSummary(Struct, frozen=True):
    observations: int
    parameters: int
    log_likelihood: float
    aic: float
    bic: float
    rmse: float


class Occurrence(Struct, frozen=True):
    student: str
    attempt: int  # a position in `Student.attempts`
    span: Span  # indexes the submission's code


class Mistake(Struct, frozen=True):
    """Failing submissions whose likeliest fault is the same code but for variable names."""

    code: str  # as one of the students wrote it, on one line
    problem: str  # the export's label
    students: int
    occurrences: tuple[Occurrence, ...]  # the first of each student comes before any student's second


class ClassAnalysis(Struct, frozen=True):
    export: Export
    students: dict[str, Student]  # by name, in name order
    kcs: dict[int, KcSummary]  # the KCs that someone has met, weakest first
    problems: dict[str, ProblemSummary]  # by label
    assignments: tuple[str, ...]
    needing_help: tuple[str, ...]  # names, most urgent first
    counts: dict[Standing, int]  # attempts of each standing that occurs
    afm: AfmSummary | None
    no_trajectory: str | None  # a sentence to show in place of a trajectory
    outcomes_from_examples: int  # attempts that the export gave no score and the model's examples judged
    notes: tuple[str, ...]  # sentences to show: what was no evidence, where outcomes came from, unknown problems

    @property
    def unknown_problems(self) -> list[str]:
        return [problem.label for problem in self.problems.values() if problem.key is None]

    @property
    def knows_any_problem(self) -> bool:
        return any(problem.key for problem in self.problems.values())


def _first_few(names: list[str]) -> str:
    return ", ".join(names[:2]) + (f" and {len(names) - 2} more" if len(names) > 2 else "")
