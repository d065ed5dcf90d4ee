"""What the tables and the page hold, for a fixed analysis."""

import csv
import io
from pathlib import Path

import pytest

from kc_core.cli.export_tables import table_bytes
from kc_core.cli.findings import Findings
from kc_core.cli.report_page.page import render
from kc_core.mastery.measure import DEFINITION
from kc_core.mastery.results import Practice
from kc_core.presentation.legend import practice_in_words
from tests.tui.fixed_class import HOSTILE, NAMES, fixed_analysis, fixed_model

KINDS = ["mastery", "predictions", "qmatrix", "datashop"]


def findings(**analysis):
    return Findings(fixed_analysis(**analysis), fixed_model().kcs)


def table(kind, found):
    text = table_bytes(kind, found).decode("utf-8-sig")
    return list(csv.reader(io.StringIO(text), delimiter="\t" if kind == "datashop" else ","))


def test_mastery_is_blank_where_a_kc_is_not_met():
    rows = table("mastery", findings())
    assert rows[0] == ["SubjectID", "Overall", "comparing with a bound", "adding up", "cutting text"]
    assert rows[1] == ["Ada", "0.5030", "0.2256", "", ""]
    assert rows[6] == ["Fay", "0.7678", "0.5500", "0.9755", "0.9570"]


def test_mistakes_has_a_row_for_each_failed_attempt():
    found = findings()
    headings, *rows = table("mistakes", found)
    assert len(rows) == sum(one.passed is False for one in found.analysis.export.submissions)
    assert dict(zip(headings, rows[1], strict=True)) == {
        "SubjectID": "Ada",
        "ProblemID": "atLeast",
        "Attempt": "2",
        "File": "",
        "Line": "3",
        "KC": "comparing with a bound",
        "Topic": found.kcs.get(1).topic,
        "Mistake": "stop a range one short",
        "Wrong": "return n > limit;",
        "Corrected": "return n >= limit;",
        "Example": "f(1, 1) is false",
        "Basis": "the student's own later change",
    }


def test_the_q_matrix():
    rows = table("qmatrix", findings())
    assert ["atLeast", "1", "1", "0"] in rows
    assert ["richEnough", "1", "0", "1"] in rows


def test_datashop_steps_count_opportunities_in_time_order():
    headings, *rows = table("datashop", findings())
    steps = [dict(zip(headings, row, strict=True)) for row in rows]
    assert [step["Row"] for step in steps] == [str(n + 1) for n in range(len(steps))]
    own = [s for s in steps if s["Anon Student Id"] == "Fay" and s["KC (Patterns)"] == "comparing with a bound"]
    assert [s["Opportunity (Patterns)"] for s in own] == ["1", "2", "3", "4"]
    assert [s["First Attempt"] for s in own] == ["incorrect", "incorrect", "correct", "correct"]
    assert own[0]["First Transaction Time"] == "2026-02-02 01:00:00"
    assert own[0]["Correct Transaction Time"] == "2026-02-02 02:00:00"


@pytest.mark.parametrize("kind", ["mastery", "predictions", "datashop"])
def test_no_cell_is_a_formula_or_an_escape_sequence(kind):
    cells = {cell for row in table(kind, findings(names=[*HOSTILE, "+1+1", "@x", "a;=1+1"])) for cell in row}
    assert {"'=SUM(A1)", "'+1+1", "'@x", "a;'=1+1", "a[/b]", "<script>alert(1)</script>"} <= cells
    assert not any("\x1b" in cell for cell in cells)


@pytest.mark.parametrize("kind", KINDS)
def test_every_row_of_a_simulated_class_is_marked(kind):
    headings, *rows = table(kind, findings(simulated=True))
    assert headings[-1] == "Simulated"
    assert {row[-1] for row in rows} == {"true"}


def test_the_page_of_a_simulated_class_is_marked():
    assert "This class is simulated" in render(findings(simulated=True))
    assert "simulated" not in render(findings())


def test_the_page_escapes_names_and_code():
    page = render(findings(names=HOSTILE[2:] + NAMES, title="</title><b>"))
    assert "&lt;script&gt;alert(1)" in page
    assert "<script" not in page
    assert "</title><b>" not in page
    assert "\x1b" not in page


def test_the_docs_define_mastery_as_the_screens_do():
    page = (Path(__file__).parents[2] / "docs" / "instructors.md").read_text("utf-8")
    assert DEFINITION in page.replace("\n> ", " ")


def test_a_sentence_names_kcs_without_their_patterns_and_once():
    names = {1: "comparing, as in a < b", 2: "comparing, as in a == b", 3: "adding up"}
    practice = Practice("atLeast", (1, 2, 3), tried=True, solved=False, chance=None)
    assert practice_in_words(practice, names) == "not passed yet; practises comparing, adding up"
