"""The class report."""

from functools import partial
from typing import NamedTuple

from kc_core.cli.findings import Findings
from kc_core.cli.report_page.filling import template
from kc_core.mastery.mistakes import mistakes_in
from kc_core.mastery.results import ClassAnalysis, Mistake
from kc_core.presentation.legend import by_need

# So many fit on the two printed pages that open the report. The rest follow them.
OPENING = {"mistakes": 6, "names": 6, "students": 18}
MISTAKES_LISTED = 12
_MISTAKES_OF_A_KC = 3
_LINES_AROUND = 8


class Listing(NamedTuple):
    file: str
    line: int  # of the fault
    before: str
    fault: str
    after: str


def render(findings: Findings) -> str:
    analysis, kc_names = findings.analysis, {kc.id: kc.name for kc in findings.kcs}
    return template("report.html").render(
        analysis=analysis,
        students=by_need(analysis.students.values()),
        names=findings.names,
        kcs={kc.id: kc for kc in findings.kcs},
        kc_names=kc_names,
        topic_columns=[(topic, topic, f"topic-{number}") for number, topic in enumerate(analysis.topics, 1)],
        kc_columns={
            topic: [(kc, kc_names[kc], f"kc-{kc}") for kc in summary.kcs] for topic, summary in analysis.topics.items()
        },
        opening=OPENING,
        listed=analysis.reteach[:MISTAKES_LISTED],
        mistakes=lambda kc: mistakes_in(analysis, [kc])[:_MISTAKES_OF_A_KC],
        listing=partial(_listing, analysis),
    )


def _listing(analysis: ClassAnalysis, mistake: Mistake) -> Listing:
    """The code around the mistake's clearest example, from that one file."""
    example = mistake.example
    attempt, span = analysis.students[example.student].attempts[example.attempt], example.fault.span
    file, line = attempt.place_of(span)
    code = attempt.submission.code
    before = code[: span.start].split("\n")[-min(line, _LINES_AROUND + 1) :]
    lines_left = dict(attempt.submission.files).get(file, code).count("\n") + 1 - line
    after = code[span.end :].split("\n")[: min(lines_left, _LINES_AROUND) + 1]
    return Listing(file, line, "\n".join(before).lstrip("\r\n"), code[span.start : span.end], "\n".join(after).rstrip())
