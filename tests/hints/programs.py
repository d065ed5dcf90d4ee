"""Whole programs of our own, each with a suite, and the hint that a change to one gets."""

from functools import cache

from kc_core.hints.judging import Judge
from kc_core.hints.wording import word
from kc_core.interpreter.program import World, compile_unit
from kc_core.java.project import Project
from kc_core.java.units import Unit
from kc_core.model.manifest import Depth
from kc_core.problems.case import Source, Suite
from kc_core.problems.console.sessions import PairCase, Session
from kc_core.problems.grading import grade
from kc_core.problems.junit import suite_of
from tests.hints.course import small_model

RAIN = {
    "Rain.java": """import java.util.Scanner;

public class Rain {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int days = 0;
        int total = 0;
        while (true) {
            String line = in.nextLine();
            if (line.equals("done")) {
                break;
            }
            int fall = Integer.parseInt(line);
            if (fall >= 20) {
                System.out.println("Heavy rain");
            }
            total += fall;
            days++;
        }
        System.out.println("Days: " + days);
        double mean = (double) total / days;
        System.out.printf("Mean: %.1f mm%n", mean);
    }
}
"""
}
FALLS = ["3", "20", "19 4", "1 2", "25 0 6", "7 7 21 2"]
LOCKERS = {
    "Parcel.java": """public class Parcel {
    private String label;
    private int grams;

    public Parcel(String label, int grams) {
        this.label = label;
        this.grams = grams;
    }

    public int getGrams() {
        return this.grams;
    }

    public String toString() {
        return this.label + " (" + this.grams + " g)";
    }
}
""",
    "Locker.java": """import java.util.ArrayList;

public class Locker {
    private ArrayList<Parcel> parcels;
    private int limit;
    private int load;

    public Locker(int limit) {
        this.limit = limit;
        this.parcels = new ArrayList<>();
    }

    public boolean put(Parcel parcel) {
        if (this.load + parcel.getGrams() > this.limit) {
            return false;
        }
        this.parcels.add(parcel);
        this.load += parcel.getGrams();
        return true;
    }

    public String contents() {
        return this.parcels.toString();
    }
}
""",
}
LOCKER_TEST = """import static org.junit.jupiter.api.Assertions.*;
import org.junit.jupiter.api.Test;

class LockerTest {
    @Test void isEmpty() { assertEquals("[]", new Locker(5).contents()); }
    @Test void takesAllThatFits() { assertTrue(new Locker(5).put(new Parcel("tea", 5))); }
    @Test void refusesMore() { assertFalse(new Locker(5).put(new Parcel("jam", 6))); }
    @Test void fillsUp() {
        Locker locker = new Locker(9);
        assertTrue(locker.put(new Parcel("tea", 5)));
        assertTrue(new Locker(4).put(new Parcel("egg", 1)));
        assertTrue(locker.put(new Parcel("oil", 4)));
        assertFalse(locker.put(new Parcel("jam", 1)));
        assertEquals("[tea (5 g), oil (4 g)]", locker.contents());
    }
}
"""


@cache
def _sessions(count):
    program = compile_unit(Unit.whole(Project.parse(RAIN)))
    typed = (falls.replace(" ", "\n") + "\ndone\n" for falls in FALLS[:count])
    return Suite([PairCase(Session(lines, program.run_main(World(lines)).printed)) for lines in typed], Source.TESTS)


def hint_after(files, right, wrong, depth=Depth.FIX, sessions=None):
    """The program with `wrong` in place of `right`, and its hint."""
    assert any(right in text for text in files.values())
    unit = Unit.whole(Project.parse({name: text.replace(right, wrong) for name, text in files.items()}))
    suite = _sessions(sessions) if files is RAIN else suite_of(unit.project, {"LockerTest.java": LOCKER_TEST})
    program = compile_unit(unit)
    finding = Judge(small_model(), run=True).explain(unit, program, suite, grade(program, suite).failure, None)
    return unit, word(finding, unit, depth)
