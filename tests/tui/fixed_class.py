"""A class analysis and a model that are written out here, so that no trained weights decide what a screen shows."""

from datetime import datetime, timedelta
from pathlib import Path

from kc_core.exports.submissions import Export, Person, Submission
from kc_core.java.syntax import Span
from kc_core.java.units import Signature
from kc_core.mastery.attempts import Attempt, Basis, Fault, Focus, Standing
from kc_core.mastery.summary import summarise
from kc_core.model.features.constructs import TOPICS
from kc_core.model.kcs import KcTable, KnowledgeComponent, KnowledgeComponents
from kc_core.model.manifest import Manifest
from kc_core.model.model import Model
from kc_core.model.problems import Problem, Problems
from kc_core.problems.examples import Example
from kc_tui.classroom import Classroom, Request

BOUNDS, SUMS, TEXT = 1, 2, 3
NAMES = ["Ada", "Ben", "Cleo", "Dev", "Emil", "Fay", "Gus", "Hana", "Ivo", "Jo", "Kai", "Núñez"]
HOSTILE = ["a[/b]", "[bold]x[", "<script>alert(1)</script>", "=SUM(A1)", "\x1b]0;title\x07\x1b[2J"]
METHODS = ["atLeast", "oldEnough", "tallEnough", "richEnough"]
RIGHT, WRONG = "n >= limit", "n > limit"
TOPIC_OF = {BOUNDS: "deciding", SUMS: "working with values", TEXT: "working with values"}
ROSTER = {
    "people": {name: Person(name=name, sections=("AB"[rank % 2],)) for rank, name in enumerate([*NAMES, "Olo"])},
    "unmatched": {"Not on the roster": (Person("99", "Zed Quill"),)},
    "has_roster": True,
}


def fixed_model(kc_names=("comparing with a bound", "adding up", "cutting text")):
    about = "Decide whether the bound itself counts.", ("$p0 >= $p1",), tuple(METHODS)
    kcs = tuple(
        KnowledgeComponent(id, name, *about, topic=TOPIC_OF[id])
        for id, name in zip((BOUNDS, SUMS, TEXT), kc_names, strict=True)
    )
    examples = tuple(Example((n, limit), n >= limit) for n in range(6) for limit in range(6))
    problems = Problems(Problem(m, Signature(m, ("int", "int"), "boolean"), ("n", "limit"), examples) for m in METHODS)
    table = KnowledgeComponents(KcTable(kcs, dict.fromkeys(TOPICS, BOUNDS)))
    return Model(Manifest(problems=problems.keys), table.to_files() | problems.to_files())


def _history(name, rank, remark):
    """The first student never passes; the later the student, the sooner the bound is right."""
    for number, method in enumerate(METHODS):
        failures = 3 if rank == 0 else int(rank % 12 < 9 - 2 * number)
        for attempt, passed in enumerate([False] * failures + [True] * (rank > 0), 1):
            test = RIGHT if passed else WRONG
            code = f"// by {name}{remark}\nboolean {method}(int n, int limit) {{\n\treturn {test};\n}}\n"
            time = datetime(2026, 2, 2) + timedelta(days=7 * number, hours=attempt)
            score = 1.0 if passed else 0.75
            submission = Submission(name, method, attempt, code, score, passed, f"Week {number // 2 + 1}", time)
            focus = Focus(Span(start := code.rindex(test), start + len(test)), 0.9, BOUNDS)
            shown = (BOUNDS, SUMS if number < 3 else TEXT) if passed else ()
            lines = f"return {WRONG};", f"return {RIGHT};"
            blame = Fault(Basis.OWN_CHANGE, focus.span, BOUNDS, "stop a range one short", *lines, "f(1, 1) is false")
            fault = None if passed else blame
            predicted = 0.2 + 0.15 * number + 0.05 * attempt
            yield Attempt(
                submission, method, Standing.EVIDENCE, passed, score, shown, fault, (focus,), predicted=predicted
            )


def fixed_analysis(names=NAMES, title="CS 101", simulated=False, no_trajectory=None, remark="", **roster):
    attempts = {name: list(_history(name, rank, remark)) for rank, name in enumerate(names)}
    submissions = tuple(attempt.submission for history in attempts.values() for attempt in history)
    export = Export(title, submissions, {"no student": 2}, ("A note from the reader.",), simulated, **roster)
    return summarise(export, attempts | {name: [] for name in export.absent}, TOPIC_OF, {}, no_trajectory)


def fixed_classroom(request=None, model=None, **analysis):
    return Classroom(request or Request(Path("class.csv")), model or fixed_model(), fixed_analysis(**analysis))
