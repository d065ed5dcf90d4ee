import pytest

from kc_core.problems.case import Verdict
from tests.programs.course import GATE, LEDGER, NAG, RAINFALL, STAIRS, TALLEST, TILL, UNTIL_THE_END, graded, learned

AVERAGE = 'System.out.println("Average: " + (double) total / days);'


@pytest.mark.parametrize(
    ("solution", "old", "new"),
    [
        (RAINFALL, 'println("Millimetres (0 stops):")', 'print("Day " + (days + 1) + ", from 1 to 500: ")'),
        (RAINFALL, 'System.out.println("Millimetres (0 stops):");', ""),
        (RAINFALL, "int total = 0;", 'int total = 0; System.out.println("== Rain gauge 2.0 ==\\n");'),
        (RAINFALL, '"Average: " +', '"The mean is\\n\\n   " +'),
        (RAINFALL, AVERAGE, AVERAGE + 'System.out.println("Goodbye!");'),
        (RAINFALL, "(double) total / days", "(float) total / days"),
        (GATE, '"You may not ride"', '"Sorry, you may NOT ride."'),
        (GATE, '"You may ride"', '"At " + height + " you may ride"'),
        (TILL, "String[] parts", 'System.out.print("sell, refund, show or close> "); String[] parts'),
        (STAIRS, "repeat(row))", 'repeat(row) + "  ")'),
        (NAG, "Done yet?", "Say yes to stop"),
    ],
)
def test_prompts_labels_and_spacing_raise_no_alarm(solution, old, new):
    assert old in solution
    assert graded(solution.replace(old, new), learned(solution)).verdict is Verdict.PASS


@pytest.mark.parametrize(
    ("solution", "old", "new", "told"),
    [
        (RAINFALL, "(double) total", "total", '"; expected "Average: '),
        (RAINFALL, AVERAGE, "", 'does not print "Average: '),
        (RAINFALL, "days++;", "days++; System.out.println(total);", "which is not expected there"),
        (RAINFALL, "rain == 0", "rain < 0", "leaves it waiting for more input"),
        (RAINFALL, "/ days", "/ (days - 1) + 1 / (days - 1)", ""),
        (GATE, ">= 120", "> 120", 'typing 120 prints "You may not ride"; expected "You may ride"'),
        (GATE, "} else {", "} {", 'prints "You may not ride", which is not expected there'),
        (TILL, "Math.min(cash, Integer.parseInt(parts[1]))", "Integer.parseInt(parts[1])", 'expected "Cash '),
        (TALLEST, "most = height;", "most += height;", 'an empty line prints "Tallest: '),
        (LEDGER, "sum +=", "sum =", "with data.txt holding "),
        (STAIRS, "size - row", "size - row + 1", '#"; expected "'),
        (NAG, "!in.nextLine().equals", "in.nextLine().equals", ""),
        (NAG, '!in.nextLine().equals("yes")', "in.nextLine().isEmpty()", "expected it to read on"),
        (UNTIL_THE_END, "!= 0", "== 0", "; expected "),
    ],
)
def test_a_wrong_missing_or_extra_result_is_told_as_the_terminal_shows_it(solution, old, new, told):
    assert old in solution
    grade = graded(solution.replace(old, new), learned(solution))
    assert grade.verdict is Verdict.FAIL
    assert told in grade.failure.result.describe()


def test_a_label_counts_once_many_students_agree_on_it():
    misspelt = RAINFALL.replace("Average", "Avrage")
    problem = learned(*(RAINFALL.replace("total", f"total{n}") for n in range(8)), from_reference=False)
    assert graded(misspelt, problem).verdict is Verdict.FAIL
    assert graded(misspelt, learned(RAINFALL)).verdict is Verdict.PASS


def test_one_passing_student_with_other_words_frees_the_label():
    class_ = [RAINFALL.replace("total", f"total{n}") for n in range(8)] + [RAINFALL.replace("Average", "Mean")]
    assert graded(RAINFALL.replace("Average", "Avg"), learned(*class_, from_reference=False)).verdict is Verdict.PASS


def test_a_maximum_that_starts_at_zero_is_caught_where_a_count_is_read_first():
    warmest = """
        int days = in.nextInt(), most = Integer.MIN_VALUE;
        for (int day = 0; day < days; day++) { most = Math.max(most, in.nextInt()); }
        System.out.println("Warmest: " + most);"""
    problem = learned(*(warmest.replace("most", f"most{n}") for n in range(8)), from_reference=False)
    grade = graded(warmest.replace("Integer.MIN_VALUE", "0"), problem)
    assert grade.verdict is Verdict.FAIL
    assert 'prints "Warmest: 0"; expected "Warmest: -' in grade.failure.result.describe()


def test_what_one_student_wrote_stays_out_of_the_sessions():
    own = TILL.replace('"Cash "', '"Zanzibar cash "').replace(
        'equals("show")', 'equals("show") || parts[0].equals("peek")'
    )
    problem = learned(own, *(TILL.replace("cash", f"cash{n}") for n in range(3)), from_reference=False)
    stored = repr(problem.console).lower()
    assert "cash" in stored
    assert "zanzibar" not in stored
    assert "peek" not in stored


def test_input_that_the_solution_does_not_provide_for_is_only_doubtful():
    grade = graded(TALLEST.replace("most = 0", "most = Integer.MIN_VALUE"), learned(TALLEST))
    assert grade.verdict is Verdict.PASS


@pytest.mark.parametrize(
    ("bodies", "reason"),
    [
        (["System.out.println(new Random().nextInt(6));"], "random"),
        ([f'System.out.println("{text}");' for text in ("I like trains", "Hello there", "Cats rule")], "open-ended"),
    ],
)
def test_random_and_open_ended_exercises_are_left_alone(bodies, reason):
    problem = learned(*bodies)
    assert not problem.has_examples
    assert reason in problem.note
