import pytest

from tests.commands import kc, succeeds
from tests.programs.course import CAR, CAR_TEST, GATE, RAINFALL, TANK, checked, program, write

WRONG = RAINFALL.replace("(double) total", "total")


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    solutions = {
        "rainfall/Rainfall.java": program(RAINFALL, "Rainfall"),
        "gate/ann/Main.java": program(GATE),
        "gate/bob/Main.java": program(GATE.replace(">= 120", "> 119")),
        "garage/Tank.java": TANK,
        "garage/Car.java": CAR,
        "unfinished/Main.java": program("int x = ;"),
    }
    write(folder / "solutions", solutions)
    said = succeeds("train", "--solutions", folder / "solutions", "--depth", "fix", "--out", folder / "model")
    return folder / "model", said


@pytest.fixture
def check(trained, tmp_path):
    def run(folder, files, *options):
        return checked(write(tmp_path / folder, files), "--model", trained[0], *options)

    return run


def test_a_folder_that_cannot_be_used_is_reported_and_the_rest_train(trained):
    assert "Main.java does not compile: line 5" in trained[1]
    assert "3 problems" in trained[1]


def test_a_console_program_gets_its_example_place_and_fix(check):
    code, reports = check("week2-rainfall", {"Main.java": program(WRONG)})
    [hint] = reports["Main.java"]["hints"]
    assert code == 1
    assert hint["example"].startswith("typing ")
    assert hint["range"]["start"]["line"] == 18
    assert hint["fix"]


@pytest.mark.parametrize(("folder", "name"), [("rainfall", "Main"), ("homework", "Rainfall")])
def test_a_folder_or_class_name_with_behaviour_says_which_problem(check, folder, name):
    _, reports = check(folder, {f"{name}.java": program(WRONG, name)})
    assert [method["problem"] for method in reports[f"{name}.java"]["methods"]] == ["rainfall"]


def test_behaviour_alone_does_where_it_is_unmistakable(check):
    _, reports = check("homework", {"Main.java": program(GATE.replace(">=", ">"))})
    assert reports["Main.java"]["hints"][0]["example"].startswith("typing 120 ")


def test_names_alone_never_do_but_the_student_may_choose(check):
    files = {"Rainfall.java": program('System.out.println("It pours.");', "Rainfall")}
    code, reports = check("rainfall", files)
    assert (code, reports["Rainfall.java"]["methods"][0]["state"]) == (0, "ambiguous")
    assert check("rainfall", files, "--problem", "Rainfall")[0] == 1


def test_an_unknown_problem_is_refused_with_the_known_ones(trained, tmp_path):
    ran = kc("check", write(tmp_path, {"Main.java": program(GATE)}), "--model", trained[0], "--problem", "gates")
    assert ran.code == 2
    assert "no problem called gates; it has garage, gate, rainfall" in ran.err


def test_the_hint_goes_to_the_file_at_fault(check):
    _, reports = check("garage", {"Car.java": CAR, "Tank.java": TANK.replace("litres + more", "litres - more")})
    assert [len(reports[name]["hints"]) for name in ("Car.java", "Tank.java")] == [0, 1]
    assert reports["Car.java"]["methods"][0]["summary"].endswith("see Tank.java")


def test_junit_tests_give_a_hint_with_no_model_of_the_problem(tmp_path):
    files = {"src/main/java/Car.java": CAR, "src/main/java/Tank.java": TANK, "src/test/java/CarTest.java": CAR_TEST}
    assert checked(write(tmp_path, files))[0] == 0
    write(tmp_path, {"src/main/java/Tank.java": TANK.replace("Math.min", "Math.max")})
    _, reports = checked(tmp_path / "src/main/java/Tank.java")
    assert reports["Tank.java"]["hints"][0]["range"]["start"]["line"] == 4


def test_a_pair_demands_all_of_its_text(tmp_path):
    pair = {"1.in": "130\n", "1.out": "Height? You may ride\n"}
    assert checked(write(tmp_path, pair | {"Main.java": program(GATE)}))[0] == 0
    _, reports = checked(write(tmp_path, {"Main.java": program(GATE.replace("Height?", "Size?"))}))
    assert reports["Main.java"]["hints"][0]["example"] == (
        'typing 130 prints "Size? You may ride"; expected "Height? You may ride"'
    )


def test_tests_alone_make_a_model_that_says_students_can_read_them(tmp_path):
    write(tmp_path / "tests", {"garage/CarTest.java": CAR_TEST, "garage/Car.java": CAR})
    assert "can read" in succeeds("train", "--tests", tmp_path / "tests", "--out", tmp_path / "model")
    assert b"tank.fill" not in (tmp_path / "model/problems.json").read_bytes()
    project = write(tmp_path / "garage", {"Car.java": CAR, "Tank.java": TANK.replace("Math.min", "Math.max")})
    assert checked(project, "--model", tmp_path / "model")[0] == 1


@pytest.mark.parametrize(("old", "new", "line"), [("days++;", "days++", 15), ("total +=", "totl +=", 14)])
def test_code_that_does_not_compile_gets_its_error_and_no_hint(check, old, new, line):
    code, reports = check("rainfall", {"Main.java": program(WRONG.replace(old, new))})
    report = reports["Main.java"]
    assert (code, report["hints"], report["compile_errors"][0]["range"]["start"]["line"]) == (2, [], line)
    assert report["methods"][0]["summary"].startswith(f"does not compile: line {line}: ")


def test_an_unknown_library_is_not_run_and_is_no_error(check):
    code, reports = check("rainfall", {"Main.java": "import org.rain.Gauge;" + program("Gauge.reset();" + WRONG)})
    assert (code, reports["Main.java"]["methods"][0]["state"]) == (0, "not run")


def test_a_trace_shows_the_failing_run_across_files(tmp_path):
    files = {"Car.java": CAR, "Tank.java": TANK.replace("Math.min", "Math.max"), "CarTest.java": CAR_TEST}
    _, reports = checked(write(tmp_path, files), "--trace")
    [trace] = reports["Tank.java"]["traces"]
    steps = [(step["file"][-9:], step["range"]["start"]["line"], step["text"]) for step in trace["steps"]]
    assert ("Tank.java", 4, "litres = 50") in steps
    assert steps[-1][1:] == (5, "returns 50")
