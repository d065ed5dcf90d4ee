"""A class of whole programs, with a model that was made from the assignment's tests alone."""

import csv
import io

from tests.commands import kc

MAIN = """import java.util.Scanner;
public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.println(new Gate(Integer.parseInt(in.nextLine())).opens() ? "open" : "shut");
    }
}
"""
GATE = """public class Gate {
    private int age;
    public Gate(int age) { this.age = age; }
    public boolean opens() {
        return age %s 18;
    }
}
"""


def test_mistakes_in_a_second_file_are_blamed_and_retaught(tmp_path):
    (tests := tmp_path / "tests" / "gate").mkdir(parents=True)
    for age in (3, 17, 18, 40):
        (tests / f"{age}.in").write_text(f"{age}\n")
        (tests / f"{age}.out").write_text("open\n" if age >= 18 else "shut\n")
    with (export := tmp_path / "class.csv").open("w", newline="") as file:
        csv.writer(file).writerows(
            [("student", "problem", "attempt", "passed", "file", "code")]
            + [
                (student, "gate", attempt, attempt - 1, name, code)
                for student in ("s1", "s2", "s3")
                for attempt, operator in ((1, ">"), (2, ">="))
                for name, code in (("Main.java", MAIN), ("Gate.java", GATE % operator))
            ]
        )
    assert kc("train", "--tests", tmp_path / "tests", "--out", tmp_path / "model").code == 0
    ran = kc("export", "mistakes", export, "--model", tmp_path / "model", "--out", tmp_path / "mistakes.csv")
    assert ran.code == 0, ran.err
    rows = list(csv.DictReader(io.StringIO((tmp_path / "mistakes.csv").read_text("utf-8-sig"))))
    assert [(row["Mistake"], row["File"], row["Line"], row["Corrected"]) for row in rows] == [
        ("stop a range one short", "Gate.java", "5", "return age >= 18;")
    ] * 3
    assert kc("report", export, "--model", tmp_path / "model", "--out", tmp_path / "report.html").code == 0
    assert "3 students stop a range one short" in (tmp_path / "report.html").read_text("utf-8")
