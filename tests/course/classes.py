"""Small classes written in a line or two."""

from kc_core.course.build import learn_course
from kc_core.course.corpus import build_corpus
from kc_core.exports.submissions import Export, Submission
from kc_core.hints.results import State
from kc_core.java.outline import outline
from kc_core.problems.case import Verdict
from kc_core.problems.grading import grade_unit


def submitted(label, passing=(), failing=()):
    """Each piece of code is another student's."""
    graded = [(code, True) for code in passing] + [(code, False) for code in failing]
    return [Submission(f"s{at}", label, 1, code, float(passed), passed) for at, (code, passed) in enumerate(graded)]


def export(*groups):
    return Export("test", tuple(submission for group in groups for submission in group))


def learned(*groups, previous=None, seed=0):
    return learn_course(build_corpus(export(*groups), previous), seed, previous=previous)


def unit(code):
    return outline(code)[0].unit()


def state(code, problem):
    states = {Verdict.PASS: State.PASSES, Verdict.FAIL: State.FAILS, Verdict.UNKNOWN: State.NOT_RUN}
    return states[grade_unit(unit(code), problem.suite).verdict]
