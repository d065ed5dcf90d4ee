"""What the analysis of a class gives. KCs appear by id only, so that renaming one changes nothing here."""

from collections.abc import Mapping
from enum import StrEnum

from msgspec import Struct

from kc_core.exports.submissions import Export
from kc_core.mastery.attempts import Attempt, Basis, Fault, Standing
from kc_core.mastery.norms import Norms

GAP = 0.1  # below what the student's general level alone would give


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


class Concern(StrEnum):
    """A reason to get in touch with a student."""

    STUCK = "stuck"  # on a recent problem
    STOPPED = "stopped"  # the class has gone on to problems past the student's last
    FALLING = "falling"
    MISSING = "missing work"  # earlier problems left unpassed, or never tried
    BEHIND = "behind everywhere"


class Opportunity(Struct, frozen=True):
    """One student's work on one KC or topic in one problem: a row of a student-step table."""

    problem: str  # the export's label
    number: int  # from 1, within this student and KC
    faults: int  # failed attempts that counted against the KC
    solved: bool  # whether the student passed the problem
    attempts: tuple[int, ...]  # the evidence, as positions in `Student.attempts`

    @property
    def correct(self) -> bool:
        return self.faults == 0


class Mastery(Struct, frozen=True):
    value: float | None  # the chance of getting it right in the next problem; None while it is not met yet
    level: Level
    low: float = 0.0  # with `high`, an 80% interval
    high: float = 1.0
    usual: float = 0.0  # what the class's rate and the student's general level alone would give
    opportunities: tuple[Opportunity, ...] = ()

    @property
    def is_gap(self) -> bool:
        """Weak in this, and not only as part of being behind everywhere."""
        return self.level is Level.WEAK and self.usual - (self.value or 0.0) >= GAP


NOT_MET = Mastery(None, Level.NOT_MET)


class Reason(Struct, frozen=True):
    concern: Concern
    problems: tuple[str, ...] = ()  # labels: stuck on; not begun; failed since the fall; not passed
    tries: int = 0  # failed, on the first of them, where stuck


class Need(Struct, frozen=True):
    """Why a student needs help."""

    urgency: float  # only for ordering
    reasons: tuple[Reason, ...]  # the most pressing first
    gaps: tuple[int, ...] = ()  # KCs that are weak beyond the student's general level, weakest first


class Turn(Struct, frozen=True):
    """A point of a trajectory at which a concern began."""

    attempt: int  # a position in `Student.attempts`
    concern: Concern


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
            parts.append("practises " + first_few([kc_names[kc] for kc in self.kcs]))
        if self.chance is not None:
            parts.append(f"{self.chance:.0%} chance of passing next time")
        return "; ".join(parts)


class Occurrence(Struct, frozen=True):
    student: str
    attempt: int  # a position in `Student.attempts`
    problem: str  # the export's label
    fault: Fault


class Mistake(Struct, frozen=True):
    """Failed attempts that the same kind of change puts right, in whichever problem."""

    title: str  # words that follow "23 students"
    kcs: tuple[int, ...]  # those blamed, the commonest first; none for a compile error
    students: int
    problems: tuple[str, ...]  # labels, the commonest first
    example: Occurrence  # the one that is clearest on a slide
    occurrences: tuple[Occurrence, ...]  # the first of each student comes before any student's second

    @property
    def is_compile_error(self) -> bool:
        return self.example.fault.basis is Basis.COMPILER


class Student(Struct, frozen=True):
    name: str  # a key of `Export.people`
    attempts: tuple[Attempt, ...]  # all of them, in order; `predicted` and `passed` make the trajectory
    mastery: dict[int, Mastery]  # only the KCs that the student has met
    topics: dict[str, Mastery]  # likewise: the chance of getting all of the topic right
    overall: float | None  # the chance on a KC of middling difficulty
    is_behind: bool  # everywhere: the general level is clearly below the class's
    pass_rate: float | None  # over attempts with an outcome, but stubs and identical resubmissions
    chances: dict[str, float] = {}  # of passing each problem at the next attempt, by label
    need: Need | None = None
    turns: tuple[Turn, ...] = ()
    mistakes: tuple[Mistake, ...] = ()  # the student's own that recur, in the most problems first
    practice: Practice | None = None  # None once every problem is passed and nothing recurs

    def of(self, kc_or_topic: int | str) -> Mastery:
        found = self.topics.get(kc_or_topic) if isinstance(kc_or_topic, str) else self.mastery.get(kc_or_topic)
        return found or NOT_MET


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
    at_fault: int  # of those, how many had a failure blamed on it
    weak: int
    mean: float  # mastery among those who have met it
    problems: tuple[str, ...]  # the export's labels, from the Q-matrix
    curve: Curve


class TopicSummary(Struct, frozen=True):
    """As `KcSummary`."""

    topic: str
    kcs: tuple[int, ...]  # those that someone has met, in the order of `ClassAnalysis.kcs`
    students: int
    at_fault: int
    weak: int
    mean: float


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
    log_likelihood: float  # with the students' penalty, as DataShop gives it
    aic: float
    bic: float
    rmse: float


class ClassAnalysis(Struct, frozen=True):
    export: Export
    is_checked: bool  # otherwise a first look: few attempts were read, and attention took the blame
    students: dict[str, Student]  # by key, in that order; then those of a roster who submitted nothing
    topics: dict[str, TopicSummary]  # those that someone has met, in the model's order
    kcs: dict[int, KcSummary]  # the KCs that someone has met, the most troublesome first
    problems: dict[str, ProblemSummary]  # by label
    assignments: tuple[str, ...]
    mistakes: tuple[Mistake, ...]  # made by the most students first
    reteach: tuple[Mistake, ...]  # those of them that enough students made, and that have a correction to show
    needing_help: tuple[str, ...]  # students, the most urgent first
    counts: dict[Standing, int]  # attempts of each standing that occurs
    norms: Norms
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


def first_few(names: list[str]) -> str:
    return ", ".join(names[:2]) + (f" and {len(names) - 2} more" if len(names) > 2 else "")
