"""Which method of a submission is the problem's own, among drivers, tests, helpers and starter code."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from kc_core.errors import LimitError
from kc_core.exports.submissions import Submission
from kc_core.java.outline import Method, outline
from kc_core.java.project import Project
from kc_core.java.units import Signature, Unit

VOTING_STUDENTS = 24
VOTING_ATTEMPTS = 2  # a student's last ones, which are the likeliest to be complete

_TEST = re.compile(r"\s*@(\w*Test|Before\w*|After\w*)\b|[\w\s]*\bvoid\s+(test\w*|setUp|tearDown)\s*\(\s*\)")
_IMPLEMENTATION = re.compile(r"\b(?:Array|Linked|Hash|Tree)+(?=(?:List|Map|Set)<)")


class Missing(StrEnum):
    """Why a submission has no unit to judge, worded to follow a count."""

    NO_CODE = "without code"
    BROKEN = "with a syntax error"
    NO_METHOD = "without the problem's method"
    TOO_LARGE = "past the size limit"


@dataclass
class _Tally:
    signature: Signature
    texts: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))  # by student
    helping: set[str] = field(default_factory=set)  # the students in whose code it is a helper
    drives: bool = False


def loosened(signature: Signature) -> Signature:
    """The signature with `ArrayList` read as `List` and so on, since the same examples serve both."""
    parameters = tuple(_IMPLEMENTATION.sub("", java_type) for java_type in signature.parameters)
    return replace(signature, parameters=parameters, returns=_IMPLEMENTATION.sub("", signature.returns))


def find_unit(code: str, signature: Signature) -> Unit | Missing:
    """The method of `code` that has this signature, with its helpers."""
    if not code.strip():
        return Missing.NO_CODE
    try:
        methods = outline(code)
        units = [method.unit() for method in methods if method.name == signature.name]
    except LimitError:
        return Missing.TOO_LARGE
    for unit in units:
        if unit and (unit.signature == signature or loosened(unit.signature) == loosened(signature)):
            return unit
    return Missing.NO_METHOD if methods and all(units) else Missing.BROKEN


def whole_unit(submission: Submission) -> Unit | Missing:
    if not submission.code.strip():
        return Missing.NO_CODE
    try:
        project = Project.parse(dict(submission.files) or {"": submission.code})
    except LimitError:
        return Missing.TOO_LARGE
    if project.is_broken:
        return Missing.BROKEN
    return unit if (unit := Unit.whole(project)).methods else Missing.NO_METHOD


def by_label(submissions: Iterable[Submission]) -> dict[str, list[Submission]]:
    grouped: dict[str, list[Submission]] = defaultdict(list)
    for submission in submissions:
        grouped[submission.problem].append(submission)
    return dict(grouped)


def voters(submissions: Sequence[Submission]) -> list[Submission]:
    """A sample of one problem's submissions in which no student weighs much."""
    attempts: dict[str, list[Submission]] = defaultdict(list)
    for submission in submissions:
        if submission.code.strip():
            attempts[submission.student].append(submission)
    students = sorted(attempts)
    chosen = students[:: max(1, len(students) // VOTING_STUDENTS)]
    return [submission for student in chosen for submission in attempts[student][-VOTING_ATTEMPTS:]]


def shared_signatures(submissions: Sequence[Submission]) -> list[Signature]:
    """The methods that could be this one problem's own, the likeliest first."""
    tallies = _tally(voters(submissions))
    if not tallies:
        return []
    label = submissions[0].problem.casefold()
    most = max(len(tally.texts) for tally in tallies)
    shared = [tally for tally in tallies if 2 * len(tally.texts) > most]
    versions = {id(tally): len(set().union(*tally.texts.values())) for tally in shared}
    anything_varies = max(versions.values()) > 1

    def rank(tally: _Tally) -> tuple[bool, bool, bool, bool, int, int]:
        is_starter_code = anything_varies and versions[id(tally)] == 1
        is_helper = 2 * len(tally.helping) > len(tally.texts)
        is_named = tally.signature.name.casefold() in re.findall(r"\w+", label)
        edits = sum(len(texts) - 1 for texts in tally.texts.values())
        return is_starter_code, tally.drives, not is_named, is_helper, -edits, -versions[id(tally)]

    ranked = sorted(shared, key=rank)
    return [tally.signature for tally in ranked if rank(tally)[:4] == rank(ranked[0])[:4]]


def _tally(submissions: Iterable[Submission]) -> list[_Tally]:
    tallies: dict[Signature, _Tally] = {}
    for submission in submissions:
        try:
            found = [(method, method.unit()) for method in outline(submission.code) if not _is_test(method)]
        except LimitError:
            continue
        workers = {method.name for method, unit in found if unit and not is_driver(unit.signature)}
        for method, unit in found:
            if unit:
                tally = tallies.setdefault(
                    loosened(unit.signature), _Tally(unit.signature, drives=is_driver(unit.signature))
                )
                tally.texts[submission.student].add("".join(unit.text.split()))
                if (method.callers - {method.name}) & workers:
                    tally.helping.add(submission.student)
    return list(tallies.values())


def _is_test(method: Method) -> bool:
    return bool(_TEST.match(method.unit_text))


def is_driver(signature: Signature) -> bool:
    return signature.returns == "void" and (signature.name == "main" or not signature.parameters)
