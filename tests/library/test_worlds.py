"""What the JDK cannot judge: the fakes that a World supplies, the limits on work, and where the library abstains."""

import importlib
import pkgutil

import pytest

from kc_core.interpreter import library
from kc_core.interpreter.program import compile_unit
from kc_core.interpreter.world import World
from kc_core.java.project import Project
from kc_core.java.units import Unit


def run(body, steps=100_000, **world):
    project = Project.parse({"Main.java": f"class Plain {{}} void main() throws Exception {{ {body} }}"})
    return compile_unit(Unit.whole(project)).run_main(World(**world), steps)


def test_the_index_names_every_class_of_every_module():
    modules = [importlib.import_module(f"{library.__name__}.{m.name}") for m in pkgutil.iter_modules(library.__path__)]
    declared = [pair for module in modules for pair in getattr(module, "CLASSES", {}).items()]
    assert sorted(name for name, _ in declared) == sorted(library.CLASSES)
    assert all(library.CLASSES[name] is table for name, table in declared)


def test_files_are_read_and_written_in_the_world_alone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {"in.txt": "a,1\r\nä,2\n"}
    body = """try (var in = new Scanner(Paths.get("./in.txt")); var out = new PrintWriter("out.txt")) {
            while (in.hasNextLine()) out.println(in.nextLine().split(",")[0]);
            IO.println(Files.readAllLines(Path.of("out.txt")));
        }
        try (var more = new FileWriter("out.txt", true)) { more.write("z"); }
        Files.writeString(Path.of("in.txt"), "new");
        IO.println(Files.readAllLines(Path.of("out.txt")) + Files.readString(Path.of("in.txt")));
        IO.println(new File("out.txt").delete() + " " + new File("out.txt").exists());"""
    assert run(body, files=files).printed == "[]\n[a, ä, z]new\ntrue false\n"
    assert files == {"in.txt": "a,1\r\nä,2\n"}
    assert not list(tmp_path.iterdir())


def test_input_is_asked_for_by_kind_and_only_when_it_runs_out():
    asked = []
    body = """var in = new Scanner(System.in); IO.print(in.nextInt() + in.nextInt() + in.nextLine() + in.nextLine());
        IO.print(in.nextDouble()); IO.print(IO.readln("?"));"""
    outcome = run(body, typed="1\n", supply=lambda kind, node: asked.append(kind) or "7")
    assert (outcome.printed, asked) == ("877.0?7", ["int", "line", "double", "line"])


def test_each_scanner_gets_the_next_line_until_one_is_closed():
    body = "var a = new Scanner(System.in); IO.print(a.next() + new Scanner(System.in).next()); a.close();"
    outcome = run(body + "new Scanner(System.in).next();", typed="a b\nc\nd\n")
    assert (outcome.printed, outcome.exception) == ("ac", "NoSuchElementException")


@pytest.mark.parametrize(
    "value",
    ["Math.random()", "new Random().nextInt()", "Set.of(1, 2)", "new Plain().hashCode()", "System.nanoTime()"],
)
def test_what_differs_between_runs_needs_a_seed(value):
    assert run(f"IO.print({value});").needs_seed
    first, again, other = (run(f"IO.print({value});", seed=seed).printed for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    "body",
    [
        "var set = new HashSet<Integer>(); for (int i = 0; i < 40; i++) set.add(i << 10); IO.print(set);",
        "var set = new TreeSet<Integer>((a, b) -> a == b + 0 ? 0 : 1); for (int i = 0; i < 9; i++) set.add(i % 3);",
        "var all = new ArrayList<>(Collections.nCopies(40, 1)); all.sort((a, b) -> a > b ? 1 : -1);",
        'String.format(Locale.GERMANY, "%f", 1.5);',
        'double big = 2e23; String text = "" + big;',
        "IO.print(new Integer(1) == new Integer(1));",
        'new File("/etc/passwd").exists();',
        'System.getProperty("user.home");',
    ],
)
def test_what_depends_on_the_jdk_or_the_computer_abstains(body):
    outcome = run(body)
    assert outcome.abstained
    assert not outcome.exhausted


@pytest.mark.parametrize(
    "body",
    [
        '("a".repeat(60) + "!").matches("(a|aa)+(a*)*\\\\2\\\\d");',
        "Stream.iterate(1, n -> n + 1).sorted().findFirst();",
        "IntStream.generate(() -> 1).skip(1L << 40).sum();",
        '"ab".repeat(1 << 30);',
        "BigInteger.TEN.pow(1 << 30);",
        "Collections.nCopies(1 << 30, 1);",
        "Arrays.copyOf(new int[0], 1 << 30);",
        "var all = new ArrayList<>(List.of(1)); for (int i = 0; i < 40; i++) all.addAll(all);",
    ],
)
def test_work_is_bounded(body):
    assert run(body).exhausted


def test_a_loop_that_never_takes_its_input_is_shown_endless():
    assert run("var in = new Scanner(System.in); while (!in.hasNextInt()) {}", typed="a\n").endless
    assert run("var in = new Scanner(System.in); while (in.hasNext()) in.next();", typed="a\n" * 3000).returned


def test_methods_of_newer_jdks():
    body = """var all = new ArrayList<>(List.of(1, 2)); var back = all.reversed(); all.addFirst(0);
        IO.print(back + " " + back.getFirst() + all.removeLast() + Math.clamp(9L, 0, 5) + Math.ceilDiv(7, 2));
        IO.print(new StringBuilder().repeat("ab", 2).repeat('!', 1));"""
    assert run(body).printed == "[2, 1, 0] 2254abab!"
