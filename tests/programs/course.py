"""Console exercises written for these tests, and ways to learn and check them."""

import json
from functools import cache

from msgspec.structs import replace

from kc_core.course.evidence import Evidence
from kc_core.course.programs import learn_program
from kc_core.java.project import Project
from kc_core.java.units import Unit
from kc_core.model.problem import Problem
from kc_core.problems.grading import grade_unit
from tests.commands import kc


def program(body, name="Main", members=""):
    return (
        f"import java.util.*;\nimport java.nio.file.*;\npublic class {name} {{\n"
        f"    public static void main(String[] args) throws Exception {{\n"
        f"        Scanner in = new Scanner(System.in);{body}    }}\n{members}}}\n"
    )


RAINFALL = """
        int total = 0;
        int days = 0;
        while (true) {
            System.out.println("Millimetres (0 stops):");
            int rain = Integer.parseInt(in.nextLine());
            if (rain == 0) {
                break;
            }
            total += rain;
            days++;
        }
        if (days > 0) {
            System.out.println("Average: " + (double) total / days);
        }
"""
GATE = """
        System.out.print("Height? ");
        int height = in.nextInt();
        if (height >= 120) {
            System.out.println("You may ride");
        } else {
            System.out.println("You may not ride");
        }
"""
TILL = """
        int cash = 0;
        while (true) {
            String[] parts = in.nextLine().split(" ");
            if (parts[0].equals("close")) {
                break;
            } else if (parts[0].equals("sell")) {
                cash += Integer.parseInt(parts[1]);
            } else if (parts[0].equals("refund")) {
                cash -= Math.min(cash, Integer.parseInt(parts[1]));
            } else if (parts[0].equals("show")) {
                System.out.println("Cash " + cash);
            }
        }
"""
TALLEST = """
        String tallest = "";
        int most = 0;
        for (String line = in.nextLine(); !line.isEmpty(); line = in.nextLine()) {
            String[] parts = line.split(",");
            int height = Integer.parseInt(parts[1]);
            if (height > most) {
                most = height;
                tallest = parts[0];
            }
        }
        System.out.println("Tallest: " + tallest + " at " + most);
"""
LEDGER = """
        int sum = 0;
        Scanner file = new Scanner(Paths.get(in.nextLine()));
        while (file.hasNextLine()) {
            sum += Integer.parseInt(file.nextLine());
        }
        System.out.println("Sum " + sum);
"""
STAIRS = """
        int size = in.nextInt();
        for (int row = 1; row <= size; row++) {
            System.out.println(" ".repeat(size - row) + "#".repeat(row));
        }
"""
NAG = """
        do {
            System.out.println("Done yet?");
        } while (!in.nextLine().equals("yes"));
"""
UNTIL_THE_END = """
        int odd = 0;
        while (in.hasNextInt()) {
            if (in.nextInt() % 2 != 0) odd++;
        }
        System.out.println(odd);
"""
TANK = """public class Tank {
    private int litres;
    public void fill(int more) {
        litres = Math.min(50, litres + more);
    }
    public int level() {
        return litres;
    }
}
"""
CAR = """public class Car {
    private final Tank tank = new Tank();
    public int refuel(int litres) {
        tank.fill(litres);
        return tank.level();
    }
}
"""
CAR_TEST = """import org.junit.jupiter.api.Test;
import static org.junit.jupiter.api.Assertions.*;
class CarTest {
    @Test void fills() { assertEquals(20, new Car().refuel(20)); }
    @Test void fillsTwice() { Car car = new Car(); car.refuel(20); assertEquals(25, car.refuel(5)); }
    @Test void overflows() { assertEquals(50, new Car().refuel(80)); }
}
"""


def whole(body):
    return Unit.whole(Project.parse({"Main.java": program(body)}))


@cache
def learned(*bodies, from_reference=True):
    problem = replace(Problem.of_program("exercise"), from_reference=from_reference)
    return learn_program(Evidence(problem, {str(at): [whole(body)] for at, body in enumerate(bodies)}, {}, 0))


def graded(body, problem):
    return grade_unit(whole(body), problem.suite)


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def checked(*arguments):
    """The exit code, and each file's report by its name."""
    ran = kc("check", "--format", "json", *arguments)
    return ran.code, {report["file"].replace("\\", "/").rpartition("/")[2]: report for report in json.loads(ran.out)}
