"""The fault of code that does not compile: its first error, and the line as the student next wrote it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from difflib import SequenceMatcher, get_close_matches

from kc_core.errors import LimitError
from kc_core.exports.submissions import Submission
from kc_core.java.errors import CompileError
from kc_core.java.project import Project
from kc_core.java.survey import NOT_CODE
from kc_core.java.syntax import Span
from kc_core.mastery.attempts import Basis, Fault

_LATER_ATTEMPTS = 3
_MOST_NEW_LINES = 2
_LONGEST_LINE = 300  # characters
_MOST_LINES = 2000  # beyond which comparing two versions takes too long
# Each title follows "23 students".
KINDS_BY_TITLE = {
    "leave their braces unbalanced": "unclosed-brace extra-brace method-in-method modifier-on-local",
    "put a statement outside every method": "statement-outside-method",
    "leave a quotation mark unpaired": "unclosed-string unclosed-character",
    "write a symbol where Java does not expect it": "unexpected-token misplaced illegal-character",
    "leave an expression unfinished": "unfinished",
    "write an else that has no if": "else-without-if",
    "work out a value and do nothing with it": "not-a-statement",
    "write == where = is needed": "comparison-as-statement",
    "write = in a condition, which does not compile": "assignment-as-condition",
    "use a variable that they have not declared": "no-such-variable used-before-declared",
    "use a variable outside its block": "out-of-scope",
    "misspell a name": "misspelt-name",
    "leave out an import": "missing-import",
    "use a class that does not exist": "no-such-class no-such-package",
    "call a method that does not exist": "no-such-method no-such-own-method no-members",
    "mix up methods and fields, as in length() and length": "method-without-parentheses array-length",
    "declare a variable twice": "duplicate-variable",
    "use a value of the wrong type": "wrong-type lossy-conversion text-as-number wrong-element-type not-a-condition",
    "use an operator on types that it does not fit": "wrong-operand wrong-operands incomparable",
    "pass the wrong arguments to a method": "wrong-argument argument-count no-such-overload",
    "use [ ] on something that is no array": "not-an-array",
    "use an object's members from static code": "instance-from-static instance-through-class this-in-static",
    "use a private member from outside its class": "no-access",
    "leave a path through a method without a return": "missing-return return-without-value",
    "return or use a value where a method is void": "return-with-value no-value",
    "write a statement that can never run": "unreachable",
    "use a variable before it has a value": "unassigned",
    "leave an exception unhandled": "unhandled-exception",
}
_TITLES = {kind: title for title, kinds in KINDS_BY_TITLE.items() for kind in kinds.split()}


def compile_fault(submission: Submission, later: Sequence[Submission]) -> Fault | None:
    """None where the code compiles. `later` has the student's following attempts at the problem."""
    found = _first_error(submission)
    if found is None:
        return None
    project, error = found
    passing = next((one for one in later if one.passed), None)
    if passing and _has_error(passing, error):  # the course has something that the export lacks, such as a class
        return None
    name, span = project.locate(error.span)
    text, start = project.files[name], max(submission.code.find(project.files[name]), 0)
    lines, number = _lines(text), len(re.findall(r"\r\n?|\n", text[: span.start]))
    mended = next((one for one in later[:_LATER_ATTEMPTS] if not _has_error(one, error)), None)
    corrected = _corrected(lines, number, _lines(_files(mended).get(name, ""))) if mended else None
    place = Span(start + span.start, start + span.end) if text in submission.code else Span(0, 0)
    return Fault(Basis.COMPILER, place, None, _title(error), lines[number], corrected, error.sentence, bool(corrected))


def _title(error: CompileError) -> str:
    if error.kind == "missing-token":
        token = error.sentence.split("`")[1]
        return "leave out a semicolon" if token == ";" else f"leave out a {token}"
    return _TITLES.get(error.kind) or f'get the compile error "{error.kind.replace("-", " ")}"'


def _files(submission: Submission) -> dict[str, str]:
    return dict(submission.files) or {"": submission.code}


def _first_error(submission: Submission) -> tuple[Project, CompileError] | None:
    try:
        project = Project.parse(_files(submission))
        return (project, project.typed.errors[0]) if project.typed.errors else None
    except LimitError:
        return None


def _has_error(submission: Submission, error: CompileError) -> bool:
    found = _first_error(submission)
    return found is not None and found[1].sentence == error.sentence


def _lines(text: str) -> list[str]:
    """Without comments, in which students sign their work, and with the spacing made plain."""
    code = NOT_CODE.sub(lambda found: re.sub(r"[^\r\n]", "", found[0]) if found[0][0] == "/" else found[0], text)
    return [" ".join(line.split())[:_LONGEST_LINE] for line in re.split(r"\r\n?|\n", code)]


def _corrected(before: Sequence[str], number: int, after: Sequence[str]) -> str | None:
    """What became of a line or, where it stayed, the line with the few that were added nearest to it."""
    if max(len(before), len(after)) > _MOST_LINES:
        return None
    changes = [one for one in SequenceMatcher(None, before, after).get_opcodes() if one[0] != "equal"]
    for _, start, end, new_start, new_end in changes:
        if start <= number < end:
            new = [line for line in after[new_start:new_end] if line]
            return next(iter(get_close_matches(before[number], new, 1)), None) if new else ""
    if len(changes) == 1 and changes[0][0] == "insert":
        _, start, _, new_start, new_end = changes[0]
        new = [line for line in after[new_start:new_end] if line]
        if 0 < len(new) <= _MOST_NEW_LINES:
            return " ".join([*new, before[number]] if start <= number else [before[number], *new])
    return None
