import shutil
import subprocess
from pathlib import Path
from random import Random

import pytest

from benchmarks.jdk.inputs import calls_for
from benchmarks.jdk.judge import compare
from benchmarks.jdk.object_programs import generated_projects
from benchmarks.jdk.programs import generated_units
from benchmarks.jdk.projects import Job, compare_projects
from tests.interpreter import snippets
from tests.interpreter.snippets import checked_unit, unit_of, value_unit


@pytest.fixture(scope="module", autouse=True)
def jdk_17():
    version = shutil.which("javac") and subprocess.run(["javac", "--version"], capture_output=True, text=True).stdout
    if not version or not version.startswith("javac 17"):
        pytest.skip("needs JDK 17, whose behaviour the interpreter follows")


def agreed(jobs):
    comparison = compare(jobs)
    assert not comparison.disagreements, "\n\n".join(comparison.disagreements[:3])
    return comparison.counts


def test_the_tables_of_snippets():
    jobs = [
        *((value_unit(expression), [()]) for expression in snippets.VALUES),
        *((unit_of(body, "String f()"), [()]) for body in snippets.BODIES),
        *((unit_of(body), [(3,)]) for body in (*snippets.ENDLESS, *snippets.SLOW)),
        *((checked_unit(body), []) for body in (*snippets.COMPILE, *snippets.DO_NOT_COMPILE)),
    ]
    counts = agreed(jobs)
    assert counts["run in full"] + counts["would not compile"] == len(jobs)


def test_the_order_of_large_sets_and_maps():
    random = Random(0)
    body = (
        "var keys = new HashSet<{0}>(n); var map = new HashMap<{0}, Integer>();"
        "for ({0} key : all) if (!keys.add(key)) map.remove(key); else map.put(key, n);"
        'return "" + keys + map + new HashSet<>(keys) + new HashMap<>(map) + given;'
    )
    makers = {
        "Integer": lambda: random.randint(-40, 40) * random.choice((1, 16, 65536)),
        "Long": lambda: random.randint(-40, 40) << random.choice((0, 33)),
        "String": lambda: "".join(random.choices("abc", k=random.randrange(5))),
    }
    jobs = []
    for key_type, make in makers.items():
        unit = unit_of(body.format(key_type), f"String f(int n, {key_type}[] all, Set<{key_type}> given)")
        lists = [[make() for _ in range(size)] for size in range(70)]
        jobs.append((unit, [(random.randrange(20), keys, sorted(set(keys))) for keys in lists]))
    assert agreed(jobs)["calls"] > 120


def test_numbers_as_text():
    random = Random(0)
    unit = unit_of('return x + " " + (float) x + String.format(" %.2f", x);', "String f(double x)")
    numbers = [random.uniform(-1, 1) * 10.0 ** random.randint(-12, 9) for _ in range(600)]
    numbers += [round(number, 3) for number in numbers] + [2.0**power for power in range(-40, 40)]
    assert agreed([(unit, [(number,) for number in numbers])])["calls"] > 1000


def test_generated_programs():
    random = Random(0)
    counts = agreed((unit, calls_for(unit, random, 5)) for unit in generated_units(0, 120))
    assert counts["calls"] > 480


def test_generated_mistakes():
    counts = agreed((unit, []) for unit in generated_units(1, 200, slips=0.015))
    assert min(counts["run in full"], counts["would not compile"]) > 60


def corners():
    """Each paragraph of the file has any members, and then the body of `main`."""
    imports = "import java.util.*; import java.util.function.*; import java.util.stream.*;"
    for paragraph in Path(__file__).with_name("corners.txt").read_text().split("\n\n"):
        members, body = paragraph.split("main:")
        members += "private static void p(Object o) { System.out.println(o); }"
        main = f"public static void main(String[] arguments) throws Exception {{ {body} }}"
        yield Job(paragraph, {"Main.java": f"{imports} class Main {{ {members} {main} }}"})


def test_corners_of_the_language_and_generated_programs_with_objects_and_input():
    jobs = [*corners(), *generated_projects(0, 12)]
    comparison = compare_projects(jobs)
    assert not comparison.disagreements, "\n\n".join(comparison.disagreements[:3])
    assert comparison.counts["run in full"] == len(jobs), comparison.abstentions
