"""Plain folders: whose code it is, and which of it is evidence."""

import pytest

from kc_core.errors import ExportError
from kc_core.exports.reader import ReadOptions, read_export
from kc_core.java.outline import outline
from tests.exports.formats import table_text, write_tree, zipped

JUNIT = "import org.junit.Test;\nclass Checks { @Test void works() { } }"


def twice(who):
    return f"package hw;\nimport java.util.*;\nclass Twice {{ int twice(int {who}) {{ return {who} * 2; }} }}"


def homework(who):
    return f"""class Homework {{
        int sum(int {who}) {{ return {who} + half({who}); }}
        int half(int {who}) {{ return {who} / 2; }}
        int sumEven(int {who}) {{ return {who} - 1; }}
        int given(int n) {{ return n * n; }}
        public static void main(String[] args) {{ new Homework().sum(1); }}
    }}"""


def identities(export):
    return [(s.student, s.problem, s.assignment) for s in export.submissions]


def thrice(who):
    return twice(who).replace("wice", "hrice")


def console(text):
    return f'class Main {{ public static void main(String[] a) {{ System.out.println("{text}"); }} }}'


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize(
    "path",
    [
        "{who}/{problem}/Solution.java",
        "{who}/{problem}/src/main/java/hw/Solution.java",
        "{problem}/{who}/Solution.java",
        "{problem}/{who}/hw/Solution.java",
        "{problem}/{who}.java",
        "{who}/{problem}.java",
        "{who}/{who}_{problem}.java",
        "{who}/{who}s project/{problem}.java",
        "section 1/{who}/{problem}/Solution.java",
        "week 1/{problem}/{who}/Solution.java",
    ],
)
def test_layouts(tmp_path, path, packed):
    work = [
        (who, problem, code(who)) for who in ("ann", "bob") for problem, code in (("double", twice), ("triple", thrice))
    ]
    files = {path.format(who=who, problem=problem): code for who, problem, code in work}
    folder = write_tree(tmp_path / "class", files | {".git/x/y/Old.java": "", "__MACOSX/a/b/Twice.java": ""})
    assert [
        (s.student, s.problem, s.code) for s in read_export(zipped(folder) if packed else folder).submissions
    ] == work


@pytest.mark.parametrize("path", ["{who}/{problem}/Main.java", "{problem}/{who}/Main.java"])
def test_console_programs_are_told_apart_by_what_they_print(tmp_path, path):
    work = [(who, problem) for who in ("ann", "bob") for problem in ("greeting", "stars")]
    write_tree(tmp_path, {path.format(who=who, problem=problem): console(problem + "!") for who, problem in work})
    assert [(s.student, s.problem) for s in read_export(tmp_path).submissions] == work


def test_folders_that_could_be_read_either_way_stop_the_run(tmp_path):
    folder = write_tree(
        tmp_path / "class", {f"{a}/{b}/Main.java": console("") for a in ("red", "blue") for b in ("oak", "elm")}
    )
    with pytest.raises(ExportError, match="--layout problem/student"):
        read_export(folder)
    export = read_export(zipped(folder), ReadOptions(layout="problem/student"))
    assert {s.student for s in export.submissions} == {"oak", "elm"}
    write_tree(tmp_path, {"roster.csv": "Username\nred\nblue\n"})
    assert set(read_export(folder, ReadOptions(roster=tmp_path / "roster.csv")).people) == {"red", "blue"}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("2026-03-05-09-10-00/Twice.java", "2026-03-05-09-20-00/Twice.java"),
        ("double/20260305T0910/Twice.java", "double/20260305T1010/Twice.java"),
        ("double/attempt 9/Twice.java", "double/attempt 10/Twice.java"),
        ("double/1/Twice.java", "double/2/Twice.java"),
        ("20260305/Twice.java", "20260306/Twice.java"),
        ("03-15-2026-09-10-00/Twice.java", "03-15-2026-10-00-00/Twice.java"),
        ("2026-03-05T10-00+0200/Twice.java", "2026-03-05T09-00-00Z/Twice.java"),
        ("Twice_2026-03-05-09-10.java", "Twice_2026-03-05-10-00.java"),
        ("1/Twice.java", "2/Twice.java"),
        ("Twice.java", "Twice (1).java"),
        ("double/Twice_v9.java", "double/Twice_v10.java"),
        ("double/Twice1.java", "double/Twice2.java"),
        ("double/1.java", "double/2.java"),
        ("attempt1.java", "attempt2.java"),
    ],
)
def test_timestamps_and_numbers_are_attempts(tmp_path, first, second):
    work = [(who, at, twice(f"{who}{at}")) for who in ("ann", "bob") for at in (1, 2)]
    export = read_export(write_tree(tmp_path, {f"{who}/{(first, second)[at - 1]}": code for who, at, code in work}))
    assert [(s.student, s.attempt, s.code) for s in export.submissions] == work
    assert {name for s in export.submissions for name, _ in s.files} == {"Twice.java"}


@pytest.mark.parametrize("path", ["Q{}.java", "{}.java", "{}/Solution.java"])
def test_numbered_problems_are_not_attempts(tmp_path, path):
    files = {
        f"{who}/{path.format(n)}": code(who) for who in ("ann", "bob") for n, code in enumerate((twice, thrice), 1)
    }
    export = read_export(write_tree(tmp_path, files))
    assert [s.attempt for s in export.submissions] == [1] * 4
    assert len({s.problem for s in export.submissions}) == 2


def test_attempts_are_not_taken_for_students_where_solutions_differ(tmp_path):
    def own(who, problem, attempt):
        return f'class {who}{problem} {{ void main() {{ IO.println("{problem}?"); }} }} // {attempt}'

    work = [(who, problem, at) for who in ("ann", "bob") for problem in ("maze", "primes") for at in (1, 2)]
    write_tree(tmp_path, {"{}/{}/{}/A.java".format(*place): own(*place) for place in work})
    assert [(s.student, s.problem, s.attempt) for s in read_export(tmp_path).submissions] == work


def test_one_program_under_many_names_is_one_problem(tmp_path):
    names = ["Maze", "Maze", "Walk", "Lab3", "Paths", "Solver", "Exit", "Run", "Grid", "Grid"]
    write_tree(tmp_path, {f"s{at}/{name}.java": console(name).replace("Main", name) for at, name in enumerate(names)})
    assert len({s.problem for s in read_export(tmp_path).submissions}) == 1


@pytest.mark.parametrize("folder", ["{}_attempt{}", "{} 2026-03-0{}-09-00"])
def test_a_folder_named_for_a_student_and_an_attempt(tmp_path, folder):
    work = [(who, at) for who in ("ann", "bob") for at in (1, 2)]
    write_tree(tmp_path, {f"lab 2026-03-09/{folder.format(*place)}/Twice.java": twice(place[0]) for place in work})
    assert [(s.student, s.attempt) for s in read_export(tmp_path).submissions] == work


def test_the_programs_of_two_homeworks_are_a_problem_each(tmp_path):
    places = [(homework, who, question) for homework in ("HW1", "HW2") for who in ("ann", "bob") for question in (1, 2)]
    write_tree(tmp_path, {f"{hw}/{who}/Q{q}.java": console(f"{hw}, {q}") for hw, who, q in places})
    assert {s.problem for s in read_export(tmp_path).submissions} == {"HW1 Q1", "HW1 Q2", "HW2 Q1", "HW2 Q2"}


def test_clones_are_named_after_their_assignment(tmp_path):
    write_tree(tmp_path, {f"lab-1-{who}/src/Twice.java": twice(who) for who in ("ann", "bob")})
    assert identities(read_export(tmp_path)) == [("ann", "Twice", "lab-1"), ("bob", "Twice", "lab-1")]


def test_one_student(tmp_path):
    write_tree(tmp_path, {"ann/ex1/Twice.java": twice("ann"), "ann/ex2/Thrice.java": thrice("x")})
    assert identities(read_export(tmp_path)) == [("ann", "ex1", ""), ("ann", "ex2", "")]


def test_files_that_use_each_other_are_one_problem(tmp_path):
    for who in ("ann", "bob"):
        account = f"class Account {{ int {who}; void pay(int n) {{ {who} += n; }} void take(int n) {{ {who} -= n; }} }}"
        main = f"class Main {{ void main() {{ Account {who} = new Account(); }} }}"
        write_tree(tmp_path / who, {"Account.java": account, "Main.java": main, "Twice.java": twice(who)})
    assert [(s.problem, list(dict(s.files))) for s in read_export(tmp_path).submissions[:2]] == [
        ("Account", ["Account.java", "Main.java"]),
        ("Twice", ["Twice.java"]),
    ]


def test_a_program_that_reads_input_is_one_problem(tmp_path):
    files = {
        f"{who}/lab/A.java": homework(who).replace("sum(1)", "sum(new Scanner(System.in).nextInt())") for who in "xy"
    }
    assert len(read_export(write_tree(tmp_path, files)).submissions) == 2


def test_tests_and_starter_files_are_no_evidence_and_the_rest_still_parses(tmp_path):
    for who in ("ann", "bob", "cy"):
        files = {
            "Twice.java": twice(who),
            "TestScores.java": f"package hw;\nclass TestScores {{ void show() {{ int {who}; }} }}",
            "Checks.java": JUNIT + f"// {who}",
            "TwiceTest.java": f"class TwiceTest {{ int {who}; }}",
            "Console.java": "class Console { int ask(int n) { return n; } }",
        }
        write_tree(tmp_path / who / "double", files)
    export = read_export(tmp_path)
    methods = outline(export.submissions[0].code)
    assert [(method.name, method.unit() is not None) for method in methods] == [("show", True), ("twice", True)]
    assert list(dict(export.submissions[0].files)) == ["TestScores.java", "Twice.java", "Console.java"]
    assert export.submissions[0].starter == ("Console.java",)
    assert {"Not counted as evidence: 6 test files.", "Not counted as evidence: 3 starter files."} <= set(export.notes)


def test_given_starter_code_is_cut_out(tmp_path):
    helper, sample = "int half(int n) { return n / 2; }", "int sample(int n) { return n + 1; }"
    own = "int mine(int n) { return half(n); }"
    starter = write_tree(tmp_path / "starter", {"A.java": f"{helper}\n{sample}"})
    folder = write_tree(
        tmp_path / "class", {"ann/p/A.java": f"{helper}{sample}{own}", "bob/p/A.java": f"{sample} {helper}"}
    )
    export = read_export(folder, ReadOptions(starter=starter))
    assert [s.code for s in export.submissions] == [helper + own]
    assert export.left_out == {"nothing but starter code": 1}


def test_a_table_gives_scores_and_earlier_attempts(tmp_path):
    folder = write_tree(tmp_path / "class", {f"{who}/double/Twice.java": twice(who) for who in ("ann", "bob")})
    rows = [["student", "problem", "attempt", "score"], ["Ann", "double", 2, 1], ["Ann", "double", 1, 0.5]]
    write_tree(tmp_path, {"marks.csv": table_text(rows), "other.csv": "student,score\n1234,1\n"})
    export = read_export(folder, ReadOptions(scores=tmp_path / "marks.csv"))
    assert [(s.code, s.score) for s in export.submissions] == [("", 0.5), (twice("ann"), 1), (twice("bob"), None)]
    with pytest.raises(ExportError, match=r"no row of other\.csv matches a student"):
        read_export(folder, ReadOptions(scores=tmp_path / "other.csv"))


def test_classroom_grades_score_the_whole_repository(tmp_path):
    files = {f"lab-submissions/lab-{who}/src/Twice.java": twice(who) for who in ("ann", "bob")}
    headings = ["assignment_name", "github_username", "points_awarded", "points_available"]
    files["grades.csv"] = table_text([headings, ["Lab one", "ann", 5, 10], ["Lab one", "bob", 10, 10]])
    export = read_export(write_tree(tmp_path, files))
    assert [(s.problem, s.score, s.code) for s in export.submissions] == [
        ("Lab one", 0.5, twice("ann")),
        ("Lab one", 1, twice("bob")),
    ]


def test_a_homework_file_is_a_problem_for_each_method(tmp_path):
    export = read_export(write_tree(tmp_path, {f"{who}/Homework.java": homework(who) for who in ("ann", "bob")}))
    assert identities(export)[:2] == [("ann", "sum", "Homework"), ("ann", "sumEven", "Homework")]
    assert len(export.submissions) == 4
