"""How the library's methods are declared. `library.CLASSES` maps the name of a JDK class to such a table.

    "add(int,Object)"   the overload with these erased parameters; `T...` is `Object[]`, and arrives as an Array
    "add/1"             any other overload with one parameter
    "add"               any other overload
    "new(int)"          a constructor, in any of the three forms; it returns the object
    ".out"              a field that is not a constant; it takes no arguments

A function takes the Machine, then the receiver unless it is static, then the arguments, converted to the parameters'
types and boxed where those are classes. It returns a value of the declared type, and None for `void`. An entry of None
marks an overload that is not supported, so that a looser key does not catch it. Such a call abstains.

An instance method is looked up from the receiver's own class through its supertypes, so `List` may hold what lists
share, `Comparator` its default methods, and `Object`, `Enum` and `Throwable` what the program's classes inherit. An
array's class is `[]`. The receiver is never null. A TypeError or AttributeError, as from a null argument, abstains.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from kc_core.interpreter.values import Function

Table = Mapping[str, Function | None]


def find(classes: Mapping[str, Table], lineage: Iterable[str], signature: str) -> Function | None:
    """The function for a signature, from the first of these classes that has an entry for it."""
    name, _, parameters = signature.partition("(")
    count = 0 if parameters == ")" else parameters.count(",") + 1
    keys = (signature, f"{name}/{count}", name)
    for class_name in lineage:
        table = classes.get(class_name, {})
        for key in keys:
            if key in table:
                return table[key]
    return None


def find_field(classes: Mapping[str, Table], lineage: Iterable[str], name: str) -> Function | None:
    tables = (classes.get(class_name, {}) for class_name in lineage)
    return next((table["." + name] for table in tables if "." + name in table), None)
