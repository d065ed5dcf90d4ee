import pickle

import pytest

from kc_core.java.edits import TextEdit
from kc_core.java.libraries import parse_type
from kc_core.java.project import Project
from kc_core.java.syntax import parse_expression, parse_statement
from kc_core.java.types import DOUBLE, INT
from kc_core.java.units import Unit

CONTEXT = """
record Pet(String name, int age) {}
class Dog extends Animal {} class Cat extends Animal {} static class Animal {}
void f(int n, long big, char c, String s, int[] a, Integer boxed, List<Pet> pets, Map<String, Integer> counts) { %s }
"""


def node_of(project, text):
    return [node for node in project.root.walk() if node.text == text and node.kind != "expression_statement"][-1]


def typed_expression(expression):
    project = Project.parse({"Main.java": CONTEXT % f"var it = {expression};"})
    assert (project.typed.errors, project.typed.unknown) == ([], [])
    return project.typed, node_of(project, expression)


@pytest.mark.parametrize(
    ("expression", "java_type"),
    [
        ("c + 1", "int"),
        ("n * big", "long"),
        ("n > 0 ? c : 0", "char"),
        ("n > 0 ? boxed : 1.5", "double"),
        ("n > 0 ? new Dog() : new Cat()", "Main.Animal"),
        ("(a.length) - 1", "int"),
        ("(s) + n * 2", "String"),
        ("a.clone()", "int[]"),
        ("List.of(a)", "List<int[]>"),
        ("new ArrayList<>(counts.entrySet())", "ArrayList<Map.Entry<String,Integer>>"),
        ("Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey()", "String"),
        ("Comparator.comparing(Pet::name).thenComparing(p -> p.age()).reversed()", "Comparator<Main.Pet>"),
        ("pets.stream().map(p -> p.name().length()).toList()", "List<Integer>"),
        ("pets.stream().map(Pet::name).toArray(String[]::new)", "String[]"),
        ("pets.stream().flatMap(p -> Stream.of(p.name())).findFirst()", "Optional<String>"),
        ("pets.stream().collect(Collectors.groupingBy(Pet::age, Collectors.counting()))", "Map<Integer,Long>"),
        ("pets.stream().collect(Collectors.toMap(Pet::name, p -> p.age(), Integer::sum))", "Map<String,Integer>"),
        ("counts.keySet().stream().collect(Collectors.toCollection(TreeSet::new))", "TreeSet<String>"),
        ("switch (n) { case 1 -> 1; default -> { yield 2.5; } }", "double"),
    ],
)
def test_types(expression, java_type):
    typed, node = typed_expression(expression)
    assert str(typed.type_of(node)) == java_type


@pytest.mark.parametrize(
    ("call", "key", "packs"),
    [
        ("String.valueOf(c)", "valueOf(char)", False),
        ("Math.max(n, big)", "max(long,long)", False),
        ("new ArrayList<Integer>().remove(c)", "remove(int)", False),
        ("new ArrayList<Integer>().remove(boxed)", "remove(Object)", False),
        ("new StringBuilder().append(boxed)", "append(Object)", False),
        ("String.format(s, n, s)", "format(String,Object[])", True),
        ("Arrays.asList(s.split(s))", "asList(Object[])", False),
    ],
)
def test_overloads(call, key, packs):
    typed, node = typed_expression(call)
    assert (typed.method(node).key, typed.call(node).packs_arguments) == (key, packs)


@pytest.mark.parametrize(("body", "chosen"), [("() -> IO.println()", "run(Runnable)"), ("() -> g()", "run(Supplier)")])
def test_a_lambda_with_a_value_prefers_the_overload_that_takes_it(body, chosen):
    code = f"int g() {{ run({body}); return 1; }} void run(Runnable r) {{}} <T> void run(Supplier<T> s) {{}}"
    project = Project.parse({"Main.java": code})
    assert project.typed.method(node_of(project, f"run({body})")).key == chosen


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("Integer.MAX_VALUE + 1", -(2**31)),
        ("-7 / 2 + -7 % 2", -4),
        ("-1 >>> 28", 15),
        ("(byte) 200.7", -56),
        ("\"a\" + 1.0f + 'b' + (1 < 2)", "a1.0btrue"),
        ("9__000", 9000),
        ("1 / 0", None),
        ("n + 1", None),
    ],
)
def test_constants(expression, value):
    typed, node = typed_expression(expression)
    assert typed.constant(node) == value


def test_a_lambda_and_a_local_class_know_what_they_capture():
    project = Project.parse({"A.java": CONTEXT % "Runnable r = () -> new Object() { int g(int m) { return m + n; } };"})
    [function] = project.typed.functions.values()
    assert [each.name for each in function.captured] == ["n"]
    assert [each.name for each in project.typed.classes["A$1"].captured] == ["n"]


def test_files_share_one_offset_space_and_see_each_other():
    files = {"a/A.java": "package a; public class A { public static int one = 1; }"}
    project = Project.parse(files | {"B.java": "import a.A; class B { double d = A.one; }"})
    use = node_of(project, "A.one")
    assert project.typed.variable(use).owner.name == "a.A" and project.typed.converted(use) is DOUBLE
    assert project.locate(use.span) == ("B.java", (33, 38))
    edited = project.edited((TextEdit(use.span, "A.two"),))
    assert edited.files["a/A.java"] == files["a/A.java"]
    assert [error.kind for error in edited.typed.errors] == ["no-such-field"]
    assert not Project.parse({"T.java": "class T { double d = new B().d; }"}, uses=project).typed.unknown


def test_a_fragment_is_typed_where_it_would_stand():
    project = Project.parse({"A.java": CONTEXT % "int early = 1; n = 2; int late = 3;"})
    typed, place = project.typed, node_of(project, "n = 2")
    assert "early" in typed.variables_at(place) and "late" not in typed.variables_at(place)
    assert not typed.fragment(parse_expression("early + a[0]"), place, INT).errors
    assert typed.fragment(parse_expression("late"), place, INT).errors
    assert typed.fragment(parse_statement("return 1;"), place.parent).errors
    assert not typed.errors


def test_a_whole_unit_starts_at_main_and_survives_pickling():
    unit = Unit.whole(Project.parse({"A.java": "class A { A() {} }", "B.java": "class B { void main() { new A(); } }"}))
    copy = pickle.loads(pickle.dumps(unit))
    assert (copy.owner, copy.signature.name, len(copy.methods), copy.text) == ("B", "main", 2, unit.text)


@pytest.mark.parametrize("spelling", ["int[][]", "Map<String,List<int[]>>", "List<?extendsNumber>", "Pet"])
def test_a_type_is_read_back_from_its_spelling(spelling):
    assert str(parse_type(spelling)) == spelling
