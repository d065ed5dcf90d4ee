"""Groups failed attempts by the change that puts them right."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from kc_core.java.edits import words
from kc_core.mastery.attempts import Attempt
from kc_core.mastery.results import ClassAnalysis, Mistake, Occurrence

LEAST_STUDENTS = 3  # for Reteach
LEAST_PROBLEMS = 2  # for one student's mistake to recur
_SLIDE_WIDTH = 70  # characters
_BARE_TOKENS = 4  # `return 0;` and `if (done)` mean little by themselves


def occurrences_of(student: str, attempts: Sequence[Attempt]) -> Iterator[Occurrence]:
    for position, attempt in enumerate(attempts):
        if attempt.fault and attempt.fault.mistake:
            yield Occurrence(student, position, attempt.submission.problem, attempt.fault)


def group_mistakes(occurrences: Iterable[Occurrence], least_problems: int = 1) -> list[Mistake]:
    """Those made by the most students first, and then those in the most problems."""
    groups: dict[str, list[Occurrence]] = {}
    for occurrence in occurrences:
        groups.setdefault(occurrence.fault.mistake, []).append(occurrence)
    spread = (own for own in groups.values() if len({one.problem for one in own}) >= least_problems)
    return sorted(map(_mistake, spread), key=lambda one: (-one.students, -len(one.problems), one.title))


def worth_reteaching(mistakes: Iterable[Mistake]) -> list[Mistake]:
    return [one for one in mistakes if one.students >= LEAST_STUDENTS and one.example.fault.corrected is not None]


def mistakes_in(analysis: ClassAnalysis, kcs: Iterable[int]) -> list[Mistake]:
    """Only the occurrences that count against these KCs: one, or a topic's."""
    wanted = set(kcs)
    return group_mistakes(one for group in analysis.mistakes for one in group.occurrences if one.fault.kc in wanted)


def _mistake(occurrences: Sequence[Occurrence]) -> Mistake:
    firsts: dict[str, Occurrence] = {}
    for one in occurrences:
        firsts.setdefault(one.student, one)
    repeats = [one for one in occurrences if one is not firsts[one.student]]
    problems = Counter(problem for _, problem in dict.fromkeys((one.student, one.problem) for one in occurrences))
    kcs = Counter(one.fault.kc for one in occurrences if one.fault.kc is not None)
    return Mistake(
        title=occurrences[0].fault.mistake,
        kcs=tuple(kc for kc, _ in kcs.most_common()),
        students=len(firsts),
        problems=tuple(problem for problem, _ in problems.most_common()),
        example=_clearest(occurrences, problems),
        occurrences=(*firsts.values(), *repeats),
    )


def _clearest(occurrences: Sequence[Occurrence], problems: Counter[str]) -> Occurrence:
    """One whose correction is shown and is all that the code needs, and that is short and typical."""
    writers = Counter(line for _, line in {(one.student, one.fault.wrong) for one in occurrences})

    def obscurity(one: Occurrence) -> tuple[int, ...]:
        fault, corrected = one.fault, one.fault.corrected or ""
        lines = max(len(fault.wrong), len(corrected)) // _SLIDE_WIDTH
        is_fragment = len(words(fault.wrong)) <= _BARE_TOKENS or corrected.count("{") != corrected.count("}")
        rarity = -writers[fault.wrong], -problems[one.problem]
        return fault.corrected is None, is_fragment, not corrected, not fault.is_whole_fix, lines, *rarity

    return min(occurrences, key=obscurity)
