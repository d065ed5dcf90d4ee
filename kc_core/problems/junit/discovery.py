"""Finding the tests, and what JUnit would run around each."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from kc_core.interpreter.library.strings import hash_of_text
from kc_core.java.declared import ClassSymbol, MethodSymbol
from kc_core.java.resolver.files import TypedProject
from kc_core.java.syntax import Node
from kc_core.problems.junit.annotations import annotations_of, elements_of, last_word

_TEST_MARKS = frozenset({"Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate"})
_OFF = frozenset({"Disabled", "Ignore"})
_NOT_RUN = ("TestFactory", "TestTemplate", "ExtendWith", "Enabled", "Disabled", "SpringBoot", "ParameterizedClass")
_RUNNERS = frozenset({"JUnit4", "BlockJUnit4ClassRunner", "Parameterized"})
_RULES = frozenset({"ExpectedException", "Timeout"})
_HARMLESS_ON_FIELDS = frozenset({"SuppressWarnings", "Deprecated"})


@dataclass(eq=False)
class TestClass:
    __test__ = False  # for pytest
    typed: TypedProject
    symbol: ClassSymbol
    outer: TestClass | None  # of a nested one

    @cached_property
    def lineage(self) -> list[ClassSymbol]:
        """Without the JDK's classes, and with superclasses first."""
        return [above for above in reversed(self.typed.hierarchy.lineage(self.symbol)) if not above.is_library]

    @cached_property
    def nesting(self) -> list[TestClass]:
        """Outermost first."""
        return [*(self.outer.nesting if self.outer else ()), self]

    @cached_property
    def marks(self) -> dict[str, Node]:
        found = dict(self.outer.marks) if self.outer else {}
        for above in self.lineage:
            found |= annotations_of(above.node)
        return found

    @cached_property
    def methods(self) -> list[tuple[MethodSymbol, dict[str, Node]]]:
        """Those that are not overridden, with their annotations, in the order written."""
        by_key: dict[str, MethodSymbol] = {}
        for above in self.lineage:
            own = [method for member in above.members if (method := self.typed.methods.get(member))]
            by_key |= {method.key: method for method in own if not method.is_constructor}
        return [(method, annotations_of(method.node)) for method in by_key.values()]

    def marked(self, *names: str) -> list[MethodSymbol]:
        """In the order in which JUnit runs set-up methods: superclasses first, and then by their names' hash codes."""
        found = [(method, "Before" in marks) for method, marks in self.methods if any(name in marks for name in names)]
        found.sort(
            key=lambda each: (self.lineage.index(each[0].owner), hash_of_text(each[0].name) * (-1 if each[1] else 1))
        )
        return [method for method, _ in found]

    @cached_property
    def set_up_once(self) -> list[MethodSymbol]:
        return self.marked("BeforeAll", "BeforeClass")

    @cached_property
    def set_up(self) -> list[MethodSymbol]:
        return self.marked("BeforeEach", "Before")

    @cached_property
    def tear_down(self) -> list[MethodSymbol]:
        return self.marked("AfterEach", "After")[::-1]

    @cached_property
    def runner(self) -> str:
        return last_word(elements_of(self.marks["RunWith"])["value"][0]) if "RunWith" in self.marks else "JUnit4"

    @cached_property
    def has_one_instance(self) -> bool:
        return "TestInstance" in self.marks and "PER_CLASS" in self.marks["TestInstance"].text

    @cached_property
    def can_run(self) -> bool:
        """Whether nothing but what is modelled here takes part: no extension, runner, rule or injected field."""
        fields = [m for above in self.lineage for m in above.members if m.kind == "field_declaration"]
        for field in fields:
            marks = annotations_of(field).keys() - _HARMLESS_ON_FIELDS
            if marks and not (marks <= {"Rule", "ClassRule"} and last_word(field["type"]) in _RULES):
                return False
        is_plain = self.runner in _RUNNERS and not _has_condition(self.marks)
        takes_nothing = not any(m.parameter_types for m in (*self.set_up_once, *self.set_up, *self.tear_down))
        constructors = self.symbol.constructors
        is_made_here = len(constructors) == 1 and (
            self.runner == "Parameterized" or not constructors[0].parameter_types
        )
        is_known = not self.typed.hierarchy.is_open(self.symbol.type)
        return is_plain and takes_nothing and is_made_here and is_known and (self.outer is None or self.outer.can_run)


@dataclass(eq=False)
class TestMethod:
    __test__ = False
    owner: TestClass
    method: MethodSymbol
    marks: dict[str, Node]

    @property
    def key(self) -> tuple[str, str]:
        """Finds it again when the tests are typed against edited code."""
        return self.owner.symbol.name, self.method.key

    @property
    def body(self) -> Node:
        assert self.method.node
        return self.method.node["body"]

    @property
    def can_run(self) -> bool:
        has_its_arguments = "ParameterizedTest" in self.marks or not self.method.parameter_types
        return self.owner.can_run and has_its_arguments and not _has_condition(self.marks)

    def turn(self) -> tuple[float, int | str]:
        """Sorts a class's tests into the order in which JUnit runs them."""
        order = self.owner.marks.get("TestMethodOrder") or self.owner.marks.get("FixMethodOrder")
        written = order.text if order else ""
        rank = elements_of(self.marks["Order"])["value"][0].text if "Order" in self.marks else ""
        first = int(rank) if rank.isdecimal() and "OrderAnnotation" in written else float("inf")
        by_name = any(word in written for word in ("NAME_ASCENDING", "MethodName", "Alphanumeric"))
        return first, self.method.name if by_name else hash_of_text(self.method.name)


def find_tests(typed: TypedProject) -> Iterator[TestMethod]:
    """All but the disabled ones, in the order written."""
    for symbol in typed.classes.values():
        is_its_own = symbol.outer is None or not (symbol.has_outer_instance or symbol.is_local)
        if is_its_own and symbol.kind == "class" and "abstract" not in symbol.modifiers:
            yield from _tests_in(TestClass(typed, symbol, None))


def _tests_in(owner: TestClass) -> Iterator[TestMethod]:
    if _OFF & owner.marks.keys():
        return
    written = owner.symbol.node.get("superclass") if owner.symbol.node else None
    is_junit_3 = written is not None and last_word(written.named[0]) == "TestCase"
    for method, marks in owner.methods:
        is_test = _TEST_MARKS & marks.keys() or (is_junit_3 and method.name.startswith("test"))
        if is_test and not _OFF & marks.keys() and not method.modifiers & {"private", "static", "abstract"}:
            yield TestMethod(owner, method, marks)
    for inner in owner.symbol.classes.values():
        if inner.has_outer_instance and "Nested" in annotations_of(inner.node):
            yield from _tests_in(TestClass(owner.typed, inner, owner))


def _has_condition(marks: dict[str, Node]) -> bool:
    return any(name.startswith(_NOT_RUN) for name in marks)
