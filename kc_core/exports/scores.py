"""Fractions, percentages, points and pass/fail words as a score from 0 to 1 and an outcome."""

import re
from collections.abc import Sequence
from functools import lru_cache

from kc_core.errors import ExportError
from kc_core.exports.columns import simplified
from kc_core.exports.options import BEST, AmbiguousScale, ReadOptions
from kc_core.exports.records import Account, Record, counted, is_blank, number, squashed

_PASSES = "pass passed passing p true t yes y correct ok accepted ac success successful solved "
_PASSES += "wahr vrai verdadero vero waar ja oui"  # a spreadsheet writes TRUE in the user's language
_FAILS = "fail failed failing failure f false no n incorrect wrong wronganswer wa rejected error unsolved "
_FAILS += "partial partiallycorrect notpassed compileerror compilationerror ce runtimeerror re timeout tle "
_FAILS += "timelimitexceeded falsch faux falso onwaar nein non nee"
# These say how far the work or its marking has got, and nothing of whether it is right.
_PROGRESS = "complete completed incomplete done finished submitted notsubmitted graded ungraded notgraded needsgrading "
_PROGRESS += "notyetgraded inprogress pending queued processed late ontime missing draft ex excused exempt"
_VERDICTS = dict.fromkeys(_PASSES.split(), True) | dict.fromkeys(_FAILS.split(), False)
_MARKS = {"\u2713": True, "\u2714": True, "\u2705": True, "\u2717": False, "\u2718": False, "\u274c": False}
_OUT_OF = re.compile(r"(.+?)(?:/|\bout of\b|\bof\b)(.+)")
_STATED_MAXIMUM = re.compile(
    r"(?:/|out of|max\w*\.?:?|\(\s*0\s*-)\s*(\d+(?:[.,]\d+)?)|(\d+(?:[.,]\d+)?)\s*(?:pts|points)"
)
_MOST_EXTRA_CREDIT = 1.5  # past this share of the maximum, the maximum must be wrong
_LOWEST_PASS = 0.5  # a "pass" with no more than this says that the run ended, more likely than that the code is right

Outcome = tuple[float | None, bool | None]


@lru_cache(maxsize=256)
def verdict(cell: str) -> bool | None:
    value = number(cell)
    if value is not None:
        return bool(value) if value in (0, 1) else None
    return _MARKS.get(cell.strip()[:1], _VERDICTS.get(simplified(cell)))


@lru_cache(maxsize=256)
def says_nothing(cell: str) -> bool:
    return is_blank(cell) or simplified(cell) in _PROGRESS.split()


def stated_maximum(heading: str) -> str:
    """The full marks that a heading such as 'Grade/10' or 'Score (%)' states, if any."""
    if "%" in heading or "percent" in heading.lower():
        return "100"
    match = _STATED_MAXIMUM.search(heading.lower())
    return match[1] or match[2] if match else ""


def outcomes(records: Sequence[Record], options: ReadOptions, account: Account) -> list[Outcome]:
    verdicts = [_verdict_of(record) for record in records]
    points = [_points_of(record) for record in records]
    bare = [(r.problem, p[0], v) for r, p, v in zip(records, points, verdicts, strict=True) if p and p[1] is None]
    full_marks = _full_marks(bare, options, account)
    pass_mark = 1 if options.pass_mark is None else options.pass_mark
    results: list[Outcome] = []
    outside = 0
    for record, scored, passed in zip(records, points, verdicts, strict=True):
        if scored is None:
            results.append((None if passed is None else float(passed), passed))
            continue
        maximum = scored[1] or full_marks[record.problem]
        share = round(scored[0] / maximum, 9)
        if share > _MOST_EXTRA_CREDIT:
            raise ExportError(f"{record.place}: the score {record.score!r} is far above the maximum of {maximum:g}")
        outside += not 0 <= share <= 1
        if options.pass_mark is None and passed is None and any(test.failed for test in record.tests):
            results.append((min(max(share, 0.0), 1.0), False))
        else:
            by_score = passed is None or options.pass_mark is not None
            results.append((min(max(share, 0.0), 1.0), share >= pass_mark if by_score else passed))
    if options.pass_mark is None:
        _check_agreement(
            [(r, o) for r, o, p, v in zip(records, results, points, verdicts, strict=True) if p and v is not None]
        )
    results = [_of_part(r, o, pass_mark) if r.part else o for r, o in zip(records, results, strict=True)]
    if outside:
        account.notes.append(f"Counted as 0 or as full marks: {counted(outside, 'score')} outside that range.")
    if any(points) and (options.pass_mark is not None or all(passed is None for passed in verdicts)):
        account.notes.append(f"An attempt passes with {pass_mark:.0%} of full marks; --pass-mark changes that.")
    if unscored := sum(passed is None for _, passed in results):
        account.notes.append(f"The export has no score for {counted(unscored, 'attempt')}.")
    return results


def _check_agreement(judged: Sequence[tuple[Record, Outcome]]) -> None:
    """Verdicts agree with scores where one pass mark for each problem would give them all."""
    best_failure: dict[str, float] = {}
    for record, (share, passed) in judged:
        if not passed:
            best_failure[record.problem] = max(share or 0, best_failure.get(record.problem, 0))
    for record, (share, passed) in judged:
        bar = max(_LOWEST_PASS, best_failure.get(record.problem, 0)) if best_failure else 1
        if (passed and (share or 0) <= bar and share != 1) or (not passed and share == 1):
            raise ExportError(
                f"{record.place}: the verdict {record.verdict[:40]!r} conflicts with the score {record.score[:40]!r}; "
                "go by the scores with --pass-mark 100% (or a lower mark), or by the verdicts with --column score="
            )


def _of_part(record: Record, whole: Outcome, pass_mark: float) -> Outcome:
    """One total cannot say which part failed, so a part needs tests of its own, or full marks for the whole."""
    own = [test for test in record.tests if squashed(record.part) in squashed(test.name)]
    if (maximum := sum(test.maximum for test in own)) > 0:
        share = round(sum(test.points for test in own) / maximum, 9)
        return share, share >= pass_mark and not (pass_mark == 1 and any(test.failed for test in own))
    return whole if whole == (1, True) else (None, None)


def _verdict_of(record: Record) -> bool | None:
    if says_nothing(record.verdict):
        return None
    if (passed := verdict(record.verdict)) is None:
        raise ExportError(f"{record.place}: {record.verdict[:40]!r} is not a known word for passing or failing")
    return passed


def _points_of(record: Record) -> tuple[float, float | None] | None:
    """The points and, where the row itself says, the maximum."""
    try:
        return _points(record.score, record.maximum)
    except ValueError as error:
        raise ExportError(f"{record.place}: {error}") from error


@lru_cache(maxsize=4096)
def _points(score: str, maximum: str) -> tuple[float, float | None] | None:
    if says_nothing(score):
        return None
    earned = re.sub(r"(?:pts?|points?)$", "", score.strip().lower()[:100])
    if earned.endswith("%"):
        earned, maximum = earned[:-1], "100"
    elif parts := _OUT_OF.fullmatch(earned):
        earned, maximum = parts.groups()
    value = number(earned)
    if value is None:
        if (passed := verdict(score)) is not None:
            return float(passed), 1.0
        raise ValueError(
            f"the score {score[:40]!r} is not a number, a percentage, points such as 7/10, or pass or fail"
        )
    if is_blank(maximum):
        return value, None
    full = number(maximum)
    if full == 0:  # nothing was tested
        return (value, None) if value else None
    if full is None or full <= 0:
        raise ValueError(f"the maximum score {maximum[:40]!r} is not a number above 0")
    return value, full


def _full_marks(
    bare: Sequence[tuple[str, float, bool | None]], options: ReadOptions, account: Account
) -> dict[str, float]:
    """The maximum for each problem that has scores without one."""
    best: dict[str, float] = {}
    passing: dict[str, set[float]] = {}
    for problem, value, passed in bare:
        best[problem] = max(value, best.get(problem, 0))
        if passed:
            passing.setdefault(problem, set()).add(value)
    highest = max(best.values(), default=0)
    if options.max_score == BEST:
        account.notes.append("Each problem's highest score is taken as its full marks.")
        return {problem: value or 1 for problem, value in best.items()}
    if options.max_score is not None:
        return dict.fromkeys(best, options.max_score)
    if highest <= 1:
        return dict.fromkeys(best, 1)
    if all(passing.get(problem) == {value} and value for problem, value in best.items()):
        account.notes.append("The score of each problem's passing attempts is taken as its full marks.")
        return best
    # A problem whose scores all stay low may have been marked out of less.
    if highest == 100 and all(value > 50 or not value for value in best.values()):
        account.notes.append("The scores run up to 100 and are read as percentages; --max-score changes that.")
        return dict.fromkeys(best, 100)
    raise AmbiguousScale(highest)
