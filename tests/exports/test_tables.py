"""One table: its columns, scores, times and order."""

from datetime import datetime

import openpyxl
import pytest

from kc_core.errors import ExportError
from kc_core.exports.options import BEST, AmbiguousDates, AmbiguousScale, DateOrder
from kc_core.exports.reader import read_export
from tests.exports.formats import read_rows, table_text, write_tree

CODE = "int twice(int n) { return n + n; }"


def scored(folder, scores, heading="score", problems=None, **options):
    rows = [[f"s{at}", problems[at] if problems else "p", CODE, score] for at, score in enumerate(scores)]
    return read_rows(folder, [["student", "problem", "code", heading], *rows], **options)


def results(export):
    return [(s.score, s.passed) for s in export.submissions]


@pytest.mark.parametrize(
    ("heading", "scores"),
    [
        ("score", ["1", "0.5", "0"]),
        ("score", ["1,0", "0,5", "0,0"]),
        ("score", ["100%", "50 %", "0%"]),
        ("score", ["100", "50", "0"]),
        ("score", ["8/8", "2 of 4", "0/3"]),
        ("Score (%)", ["100", "50", "0"]),
        ("Points (out of 4)", ["4 pts", "2", "0"]),
    ],
)
def test_scales(tmp_path, heading, scores):
    assert results(scored(tmp_path, scores, heading)) == [(1, True), (0.5, False), (0, False)]


@pytest.mark.parametrize("heading", ["passed", "Result", "Verdict"])
@pytest.mark.parametrize("words", [("PASS", "fail"), ("Accepted", "Wrong Answer"), ("WAHR", "FALSCH"), ("1", "0")])
def test_verdicts(tmp_path, heading, words):
    assert results(scored(tmp_path, words, heading)) == [(1, True), (0, False)]


def test_points_with_a_maximum_column(tmp_path):
    rows = [["student", "problem", "code", "passed", "total"], ["a", "p", CODE, 3, 4], ["a", "q", CODE, 9, 9]]
    assert results(read_rows(tmp_path, rows)) == [(0.75, False), (1, True)]


def test_an_ambiguous_scale_is_never_guessed(tmp_path):
    with pytest.raises(AmbiguousScale, match=r"up to 8.*--max-score"):
        scored(tmp_path, [8, 4])
    with pytest.raises(AmbiguousScale):
        scored(tmp_path, [100, 10], problems="pq")
    assert results(scored(tmp_path, [8, 4], max_score=10)) == [(0.8, False), (0.4, False)]
    assert results(scored(tmp_path, [8, 4, 2], problems="pqq", max_score=BEST)) == [(1, True), (1, True), (0.5, False)]


def test_percentages_are_said_to_be_assumed(tmp_path):
    assert any("read as percentages" in note for note in scored(tmp_path, [100, 70]).notes)


def judged(folder, heading, rows, **options):
    table = [
        ["student", "problem", "code", "score", heading],
        *([f"s{at}", "p", CODE, *row] for at, row in enumerate(rows)),
    ]
    return results(read_rows(folder, table, **options))


def test_verdicts_stand_where_a_pass_mark_explains_them(tmp_path):
    rows = [(0.7, "yes"), (0.4, "no")]
    assert judged(tmp_path, "passed", rows) == [(0.7, True), (0.4, False)]
    assert judged(tmp_path, "passed", rows, pass_mark=0.8) == [(0.7, False), (0.4, False)]


@pytest.mark.parametrize(
    "rows", [[(0.8, "no"), (0.7, "yes")], [(1, "fail")], [(0, "pass"), (1, "pass")], [(0.9, "Success"), (1, "Success")]]
)
def test_a_verdict_that_conflicts_with_its_score_stops_the_run(tmp_path, rows):
    with pytest.raises(ExportError, match=r"conflicts with the score.*--pass-mark.*--column score="):
        judged(tmp_path, "status", rows)
    assert judged(tmp_path, "status", rows, pass_mark=1) == [(score, score == 1) for score, _ in rows]
    assert [passed for _, passed in judged(tmp_path, "status", rows, columns={"score": ""})] == [
        word not in ("no", "fail") for _, word in rows
    ]


def test_completed_is_not_a_pass(tmp_path):
    rows = [(0.5, "Completed"), (1, "Completed"), (0, "Failed"), ("", "Completed"), ("0/0", "")]
    assert judged(tmp_path, "Status", rows) == [(0.5, False), (1, True), (0, False), (None, None), (None, None)]


def test_a_total_after_a_penalty_is_not_the_maximum(tmp_path):
    assert judged(tmp_path, "Total", [(6, 10), (10, 10)]) == [(0.6, False), (1, True)]
    with pytest.raises(AmbiguousScale):
        judged(tmp_path, "Total", [(6, 6), (10, 9)])
    assert judged(tmp_path, "Total", [(6, 6), (10, 9)], max_score=10) == [(0.6, False), (1, True)]


@pytest.mark.parametrize(("value", "style"), [(85, '0"%"'), (85, "0\\%"), (0.85, "0%")])
def test_a_workbooks_percent_sign_may_be_only_a_label(tmp_path, value, style):
    book = openpyxl.Workbook()
    for row in (["student", "problem", "code", "score"], ["a", "p", CODE, value]):
        book.active.append(row)
    book.active["D2"].number_format = style
    book.save(tmp_path / "class.xlsx")
    assert results(read_export(tmp_path / "class.xlsx")) == [(0.85, False)]


@pytest.mark.parametrize(
    ("headings", "people", "shown"),
    [
        (["Name", "Email"], [("Li Na", "A@x.org"), ("Li Na", "b@x.org"), ("Al", "a@x.org")], ["Al", "Li Na"]),
        (["Student", "Student ID"], [("Li Na", 7), ("Li Na", 8), ("Li Na", 7)], ["Li Na (7)", "Li Na (8)"]),
        (["Name", "ID"], [("Li Na", 7), ("Li Na", 8), ("Li Na", 7)], ["Li Na (7)", "Li Na (8)"]),
        (["Name", "ID"], [("Li Na", 1), ("Al", 2), ("Li Na", 3)], ["Al", "Li Na"]),
        (["SID", "Name"], [(7, "Loops"), (7, "Arrays")], ["7"]),
        (["Name", "Subject"], [("Li Na", "CS1"), ("Al", "CS1")], ["Al", "Li Na"]),
        (["First name", "Surname"], [("Li", "Na"), ("Al", "Na")], ["Al Na", "Li Na"]),
        (["SID", "Email"], [(7, "a@x.org"), ("", "a@x.org"), ("", "b@x.org")], ["7", "b@x.org"]),
    ],
)
def test_a_student_is_their_id_or_email(tmp_path, headings, people, shown):
    export = read_rows(tmp_path, [[*headings, "problem", "code"], *([*who, "p", CODE] for who in people)])
    assert list(map(export.name_of, export.people)) == shown


def test_q1_of_two_assignments_is_two_problems(tmp_path):
    rows = [["a", week, problem, CODE] for week in ("HW1", "HW2") for problem in ("Q1", "twice")]
    rows += [["a", "HW1", "warm-up", CODE], ["a", "HW2", "warm-up", "int half(int n) { return n / 2; }"]]
    export = read_rows(tmp_path, [["student", "assignment", "problem", "code"], *rows])
    assert {s.problem for s in export.submissions} == {"HW1 Q1", "HW2 Q1", "twice", "HW1 warm-up", "HW2 warm-up"}


def test_code_that_lost_its_line_breaks_is_said_not_to_parse(tmp_path):
    with pytest.raises(ExportError, match="does not parse, because the line breaks are missing"):
        read_rows(tmp_path, [["student", "problem", "code"], ["a", "p", "int f() { // one  return 1; }"]])


def test_coderunners_steps_are_refused_by_name(tmp_path):
    with pytest.raises(ExportError, match="CodeRunner"):
        read_rows(tmp_path, [["email", "qname", "attemptstepid", "qasdname", "value"], ["a", "p", 1, "answer", CODE]])


def test_extra_credit_passes_but_a_wrong_maximum_is_refused(tmp_path):
    export = scored(tmp_path, [11, -1], max_score=10)
    assert results(export) == [(1, True), (0, False)]
    assert any("2 scores outside" in note for note in export.notes)
    with pytest.raises(ExportError, match="row 2: the score '85' is far above the maximum of 10"):
        scored(tmp_path, [85], max_score=10)


def test_missing_scores_are_counted_and_unreadable_ones_refused(tmp_path):
    export = scored(tmp_path, ["n/a", "", "1"])
    assert results(export) == [(None, None), (None, None), (1, True)]
    assert "The export has no score for 2 attempts." in export.notes
    with pytest.raises(ExportError, match="row 3: the score '#DIV/0!'"):
        scored(tmp_path, ["1", "#DIV/0!"])


def test_unknown_columns_are_listed_with_the_option(tmp_path):
    rows = [["Wer", "Aufgabe", "code", "Note"], ["a", "p", CODE, "1"]]
    with pytest.raises(
        ExportError, match=r"'Wer', 'Aufgabe', 'code', 'Note'.*--column student=HEADING --column problem="
    ):
        read_rows(tmp_path, rows)
    export = read_rows(tmp_path, rows, columns={"student": "wer", "problem": "Aufgabe"})
    assert any("'Note' not used" in note for note in export.notes)
    with pytest.raises(ExportError, match="--column score=Punkte"):
        read_rows(tmp_path, rows, columns={"student": "Wer", "problem": "Aufgabe", "score": "Punkte"})
    with pytest.raises(ExportError, match="the roles are student"):
        read_rows(tmp_path, rows, columns={"pupil": "Wer"})


def timed(folder, times, **options):
    rows = [["a", "p", f"{CODE} // {at}", time] for at, time in enumerate(times)]
    return [s.time for s in read_rows(folder, [["student", "problem", "code", "time"], *rows], **options).submissions]


@pytest.mark.parametrize(
    "spelling",
    [
        "2026-03-14T15:30:00Z",
        "2026-03-14 10:30:00 -0500",
        "2026/03/14 15:30",
        "14/03/2026 15:30",
        "3/14/26 3:30 PM",
        "14.3.2026, 15:30",
        "Saturday, 14 March 2026, 3:30 PM",
        "46095.6458333",
        "1773502200",
        "2026/03/14 10:30:00 AM GMT-5",
        "2026-03-14 21:00 UTC+05:30",
        "2026-03-14 11:30:00 EDT",
        "Sat Mar 14 16:30:00 CET 2026",
        "Sat Mar 14 2026 10:30:00 GMT-0500 (Central Daylight Time)",
        "2026-03-14 16:30 Europe/Paris",
        "2026-03-14 15.30",
        "2026-03-14 15.30.00",
        "14.3.2026 15.30",
        "14.03.2026 klo 15.30.00",
        "14 Mar 2026 3.30 PM",
        "2026-03-14-15-30-00",
    ],
)
def test_time_spellings(tmp_path, spelling):
    assert timed(tmp_path, [spelling]) == [datetime(2026, 3, 14, 15, 30)]


def test_ambiguous_dates_are_never_guessed(tmp_path):
    with pytest.raises(AmbiguousDates, match=r"'01/02/2026'.*--date-order"):
        timed(tmp_path, ["01/02/2026"])
    assert timed(tmp_path, ["01/02/2026"], date_order=DateOrder.MONTH_FIRST) == [datetime(2026, 1, 2)]
    assert timed(tmp_path, ["01/02/2026", "13/01/2026"]) == [datetime(2026, 1, 13), datetime(2026, 2, 1)]


@pytest.mark.parametrize("time", ["soon", "15:30", "12"])
def test_an_unreadable_time_names_its_row_and_can_be_ignored(tmp_path, time):
    with pytest.raises(ExportError, match=f"row 2: cannot read the time '{time}'"):
        timed(tmp_path, [time])
    assert timed(tmp_path, [time], columns={"time": ""}) == [None]


def test_a_date_column_and_a_clock_column_are_joined(tmp_path):
    rows = [["student", "problem", "code", "Date", "Time"], ["a", "p", CODE, "2026-03-14", "15:30"]]
    assert read_rows(tmp_path, rows).submissions[0].time == datetime(2026, 3, 14, 15, 30)


@pytest.mark.parametrize("zone", ["-05:00", "-0500", "-5", "UTC-5", "EST", "America/Chicago"])
def test_a_zone_in_its_own_column(tmp_path, zone):
    rows = [["student", "problem", "code", "Date", "Time", "Time zone"], ["a", "p", CODE, "2026-03-14", "10.30", zone]]
    assert read_rows(tmp_path, rows).submissions[0].time == datetime(2026, 3, 14, 15, 30)


def test_the_hour_that_repeats_is_ordered_by_its_zone(tmp_path):
    times = ["2026-11-01 01:10 CST", "2026-11-01 01:50 CDT"]
    assert timed(tmp_path, times) == [datetime(2026, 11, 1, 6, 50), datetime(2026, 11, 1, 7, 10)]


@pytest.mark.parametrize(
    "times",
    [
        ["2026-03-14 10:00 IST", "2026-03-14 09:00 UTC"],
        ["2026-03-14 10:00", "2026-03-14 09:00 -05:00"],
        ["2026-11-01 01:10 America/Chicago", "2026-11-01 01:50 America/Chicago"],
    ],
)
def test_times_that_could_be_in_either_order_stop_the_run(tmp_path, times):
    with pytest.raises(ExportError, match="--column time="):
        timed(tmp_path, times)


def order(folder, heading, rows):
    table = [["student", "problem", "code", heading], *(["a", code[0], code, cell] for code, cell in rows)]
    return [s.code for s in read_rows(folder, table).submissions]


def test_attempt_numbers_order_shuffled_rows(tmp_path):
    assert order(tmp_path, "attempt", [("q1", 1), ("p10", 10), ("p1", 1), ("p2", 2)]) == ["p1", "p2", "p10", "q1"]


def test_rows_in_order_also_order_the_problems(tmp_path):
    assert order(tmp_path, "attempt", [("q1", 1), ("p1", 1), ("q2", 2)]) == ["q1", "p1", "q2"]


def test_ties_in_a_newest_first_table_are_read_upwards(tmp_path):
    rows = [("p3", "2026-01-02"), ("p2", "2026-01-01"), ("p1", "2026-01-01")]
    assert order(tmp_path, "time", rows) == ["p1", "p2", "p3"]


def test_an_attempt_without_a_time_stays_beside_the_others(tmp_path):
    rows = [("p1", "2026-01-01"), ("p2", ""), ("q1", "2026-01-02"), ("p3", "2026-01-03")]
    assert order(tmp_path, "time", rows) == ["p1", "p2", "q1", "p3"]


def test_nothing_is_dropped_silently(tmp_path):
    good = ["a", "p", CODE, 1, 1]
    rows = [good, good, ["", "p", CODE, 1, 1], ["Total", "", "", 3, ""], ["b", "p", "", "", 1], ["c", "p", "", 0, 1]]
    export = read_rows(tmp_path, [["student", "problem", "code", "score", "attempt"], *rows])
    assert [(s.student, s.code) for s in export.submissions] == [("a", CODE), ("c", "")]
    assert export.left_out == {
        "a copy of another row": 1,
        "no student": 1,
        "no problem": 1,
        "neither code nor a score": 1,
    }
    assert "The export has no code for 1 attempt." in export.remarks


def test_equal_rows_with_no_time_or_number_are_resubmissions(tmp_path):
    export = read_rows(tmp_path, [["student", "problem", "code"], ["a", "p", CODE], ["a", "p", CODE]])
    assert [s.attempt for s in export.submissions] == [1, 2]


def test_spellings_of_one_name_are_one_student(tmp_path):
    rows = [[name, problem, CODE] for name, problem in [("Zoë", 7), (" Zoe\u0308 ", "7.0"), ("zoë", "7")]]
    export = read_rows(tmp_path, [["student", "problem", "code"], *rows])
    assert [(s.student, s.problem, s.attempt) for s in export.submissions] == [("Zoë", "7", n) for n in (1, 2, 3)]


def test_code_as_databases_and_web_pages_spell_it(tmp_path):
    rows = [["a", "p", 'int f() {\\n\\treturn "\\\\n";\\n}'], ["b", "p", 'int\xa0f() { return "\\n"; }']]
    export = read_rows(tmp_path, [["student", "problem", "code"], *rows])
    assert [s.code for s in export.submissions] == ['int f() {\n\treturn "\\n";\n}', 'int f() { return "\\n"; }']


def test_a_row_for_each_file_is_one_attempt(tmp_path):
    files = [("Twice.java", CODE), ("TwiceTest.java", "class TwiceTest {}"), ("notes.md", "hello")]
    export = read_rows(tmp_path, [["student", "problem", "filename", "code"], *(["a", "p", *file] for file in files)])
    assert [(s.code, s.files) for s in export.submissions] == [(CODE, (("Twice.java", CODE),))]


def test_a_folder_of_weekly_tables_is_one_class(tmp_path):
    weeks = {f"week{n}.csv": table_text([["student", "problem", "code"], ["a", f"p{n}", CODE]]) for n in (1, 2)}
    export = read_export(write_tree(tmp_path, {**weeks, "roster.csv": "student,section\na,1\n"}))
    assert [s.problem for s in export.submissions] == ["p1", "p2"]
    assert "roster.csv has no students' code and was not read." in export.notes


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"student,problem,code\n", "has no submissions"),
        (b'student,problem,code\na,p,"int f() {', "row 2: its double quotes do not pair up"),
        (b"student,problem,code\na,p,int f(int a, int b)\n", "row 2: it has more cells"),
        (b"\xd0\xcf\x11\xe0 an old workbook", "save it as CSV or xlsx"),
    ],
)
def test_damaged_tables(tmp_path, content, message):
    with pytest.raises(ExportError, match=message):
        read_export(write_tree(tmp_path, {"class.csv": content}) / "class.csv")
