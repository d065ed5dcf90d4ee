"""Fills the page's template. It has no script and fetches nothing, and the template escapes every value."""

from functools import partial
from typing import NamedTuple

import jinja2
from markupsafe import Markup

from kc_core.cli.findings import Findings
from kc_core.java.patterns import readable
from kc_core.mastery.measure import DEFINITION, level_of
from kc_core.mastery.mistakes import mistakes_in
from kc_core.mastery.results import Mistake
from kc_core.presentation import legend
from kc_core.terminal import printable

MISTAKES_SHOWN = 5
_LINES_AROUND = 25


class Excerpt(NamedTuple):
    before: str
    fault: str
    after: str


def render(findings: Findings) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=_printable,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        percent=legend.percent, readable=readable, level=lambda value: level_of(value).name.lower()
    )
    analysis = findings.analysis
    return environment.get_template("report.html").render(
        analysis=analysis,
        students=legend.by_need(analysis.students.values()),
        names=findings.names,
        kcs={kc.id: kc for kc in findings.kcs},
        kc_names={kc.id: kc.name for kc in findings.kcs},
        mistakes=lambda kc: mistakes_in(analysis, [kc])[:MISTAKES_SHOWN],
        excerpt=partial(_excerpt, findings),
        legend=legend,
        definition=DEFINITION,
    )


def _printable(value: object) -> object:
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _excerpt(findings: Findings, mistake: Mistake) -> Excerpt:
    """A submission that makes the mistake, cut down if it is a long file."""
    student, position, (start, end) = (first := mistake.example).student, first.attempt, first.fault.span
    code = findings.analysis.students[student].attempts[position].submission.code
    before, after = code[:start].split("\n")[-_LINES_AROUND:], code[end:].split("\n")[:_LINES_AROUND]
    return Excerpt("\n".join(before).lstrip("\n"), code[start:end], "\n".join(after).rstrip())
