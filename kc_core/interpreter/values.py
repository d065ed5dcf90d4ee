"""Java's values while a program runs. Every reference knows its class.

    byte, short, char, int, long   int            Integer, Double, Boolean   int, float, bool
    float, double                  float          the other wrappers         Byte, Short, Character, Long, Float
    boolean                        bool           String                     str, in UTF-16 code units
    null                           None           arrays and objects         Array, Instance, Lambda, Native

A JDK class goes by its simple name, such as `ArrayList` or `Map.Entry`.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any, ClassVar

Function = Callable[..., Any]  # a method: it takes the Machine, any receiver, and then the arguments


class _Whole(int):
    """A wrapper that, as in Java, equals no wrapper of another class."""

    __slots__ = ()
    __hash__ = int.__hash__

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and int.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other


class Byte(_Whole):
    __slots__ = ()


class Short(_Whole):
    __slots__ = ()


class Character(_Whole):
    __slots__ = ()


class Long(_Whole):
    __slots__ = ()


class Float(float):
    __slots__ = ()


# The primitives that change when they are boxed. `int` or `float` unboxes them.
BOXERS: dict[str, Callable[[Any], Any]] = {
    "byte": Byte,
    "short": Short,
    "char": Character,
    "long": Long,
    "float": Float,
}


class NewString(str):
    """A String made while running, which `==` tells from every other. A plain str is an interned String."""

    __slots__ = ()


class MaybeNewString(str):
    """A String that may or may not be a new object."""

    __slots__ = ()


class Array(list[Any]):
    """Make one with `array_class("int")(items)`, and copy one with `type(array)(array)`."""

    __slots__ = ()
    element: ClassVar[str]  # erased: `int`, `String`, `int[]`, or the `key` of a program's class


@cache
def array_class(element: str) -> type[Array]:
    return type(f"{element}[]", (Array,), {"__slots__": (), "element": element})


def default_value(type_name: str) -> Any:
    """What a new field or array element holds."""
    return _DEFAULTS.get(type_name)


_DEFAULTS = {"byte": 0, "short": 0, "char": 0, "int": 0, "long": 0, "float": 0.0, "double": 0.0, "boolean": False}


class Class:
    """A class or interface of the program or of the JDK, and what `getClass()` returns."""

    def __init__(
        self, key: str, simple_name: str, binary_name: str, lineage: tuple[str, ...], is_interface: bool = False
    ) -> None:
        self.key = key  # a JDK class's simple name; for a program's class, a name that no JDK class has
        self.simple_name = simple_name
        self.binary_name = binary_name  # as `getName()` gives it
        self.lineage = lineage  # the keys of this class, its superclasses and its interfaces, with Object last
        self.is_interface = is_interface
        self.supertypes = frozenset(lineage)
        self.methods: dict[str, Function] = {}  # those looked up so far, by signature

    def __repr__(self) -> str:
        return f"<class {self.binary_name}>"


class Instance:
    """An object of a program's class. Its `fields` are the program's own business."""

    __slots__ = ("cls", "fields")

    def __init__(self, cls: Class, fields: list[Any]) -> None:
        self.cls = cls
        self.fields = fields


class EnumConstant(Instance):
    __slots__ = ("name", "ordinal")
    name: str
    ordinal: int


class Throwable(Instance):
    """An exception of the JDK's or of the program's. The interpreter runs the JDK's constructors of these."""

    __slots__ = ("cause", "is_message_known", "message", "node", "suppressed")

    def __init__(self, cls: Class, fields: list[Any]) -> None:
        super().__init__(cls, fields)
        self.message: str | None = None
        self.is_message_known = True  # False where the wording is the JVM's own
        self.cause: Throwable | None = None
        self.suppressed: list[Throwable] = []
        self.node: Any = None  # where it was first thrown


class Lambda:
    """A lambda, a method reference, or the library's own, such as `Lambda("Comparator", compare)`.

    `function` takes and returns what the interface's erased method does: a boxed value for a `T`.
    """

    __slots__ = ("function", "interface")

    def __init__(self, interface: str, function: Callable[..., Any]) -> None:
        self.interface = interface  # its key
        self.function = function


class Native:
    """The base of the library's objects. Methods are looked up from `java_class`, which an object may set itself."""

    __slots__ = ()
    java_class: str

    def state(self) -> list[Any] | None:
        """Every value that bears on what this object does next, or None where that is not told.

        A loop is shown never to end when all that it depends on is again as it was.
        """
        return None
