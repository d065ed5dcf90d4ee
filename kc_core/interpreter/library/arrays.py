"""The Arrays class, and the methods of arrays themselves."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from kc_core.interpreter.arithmetic import to_int
from kc_core.interpreter.callbacks import equals, hash_code, to_string
from kc_core.interpreter.library.checks import failure, illegal, present
from kc_core.interpreter.library.containers import check_storable
from kc_core.interpreter.library.functions import function
from kc_core.interpreter.library.ordering import binary_search, compare_floating, in_order, order_of, sign, total_order
from kc_core.interpreter.library.pipelines import STREAM_CLASSES, Stream, stream_of
from kc_core.interpreter.library.sequences import fixed_list
from kc_core.interpreter.library.tables import alike
from kc_core.interpreter.library.texts import PRIMITIVE_TEXTS, listed
from kc_core.interpreter.machine import Machine
from kc_core.interpreter.natives import Table
from kc_core.interpreter.stops import Abstained, Thrown
from kc_core.interpreter.values import BOXERS, Array, default_value

_OUTSIDE = "ArrayIndexOutOfBoundsException"
_DEEPEST = 20


def boxed(array: Array) -> Sequence[Any]:
    boxer = BOXERS.get(array.element)
    return list(map(boxer, array)) if boxer else array


def array_copy(machine: Machine, source: Any, start: int, target: Any, to: int, count: int) -> None:
    kinds = [getattr(present(array), "element", None) for array in (source, target)]
    if None in kinds or (kinds[0] != kinds[1] and any(kind in PRIMITIVE_TEXTS for kind in kinds)):
        raise Thrown("ArrayStoreException", "these are not arrays of the same type")
    if min(start, to, count) < 0 or start + count > len(source) or to + count > len(target):
        raise Thrown(_OUTSIDE, f"{count} from index {start} of {len(source)}, to index {to} of {len(target)}")
    machine.spend_on_elements(count)
    part = source[start : start + count]
    if kinds[0] != kinds[1]:
        check_storable(machine, target, part)
    target[to : to + count] = part


def text_of(machine: Machine, array: Array | None, depth: int = 0) -> str:
    """Arrays within it are written out too, as many levels down as `depth` says."""
    if array is None:
        return "null"
    if depth == 1:
        raise Abstained("this array is nested too deeply")
    write = PRIMITIVE_TEXTS.get(array.element, to_string)
    texts = (text_of(machine, x, depth - 1) if depth and isinstance(x, Array) else write(machine, x) for x in array)
    return listed(machine, texts)


def deep_text(machine: Machine, value: Any) -> str:
    return text_of(machine, value, _DEEPEST) if isinstance(value, Array) else to_string(machine, value)


def deep_equals(machine: Machine, left: Any, right: Any) -> bool:
    if left is right and isinstance(left, Array):
        return True
    if not (isinstance(left, Array) and isinstance(right, Array)):
        return equals(machine, left, right)
    if left.element in PRIMITIVE_TEXTS or right.element in PRIMITIVE_TEXTS:
        return left.element == right.element and _equal(machine, left, right)
    machine.spend(len(left))
    return len(left) == len(right) and all(deep_equals(machine, *pair) for pair in zip(left, right, strict=True))


def _equal(machine: Machine, left: Array | None, right: Array | None) -> bool:
    if left is right or left is None or right is None or len(left) != len(right):
        return left is right
    if left.element in PRIMITIVE_TEXTS and left.element not in ("float", "double"):
        machine.spend_on_elements(len(left))
        return list.__eq__(left, right)
    machine.spend(len(left))
    return all(equals(machine, *pair) for pair in zip(left, right, strict=True))


def _mismatch(machine: Machine, left: Array, right: Array) -> int:
    machine.spend(min(len(present(left)), len(present(right))))
    differing = (at for at, pair in enumerate(zip(left, right, strict=False)) if not equals(machine, *pair))
    return next(differing, -1 if len(left) == len(right) else min(len(left), len(right)))


def _compare(machine: Machine, left: Array | None, right: Array | None) -> int:
    if left is None or right is None:
        return sign(left is not None, right is not None)
    at = _mismatch(machine, left, right)
    return sign(left[at], right[at]) if 0 <= at < min(len(left), len(right)) else len(left) - len(right)


def _hash(machine: Machine, array: Array | None, is_deep: bool = False) -> int:
    code = 0 if array is None else 1
    for item in () if array is None else boxed(array):
        machine.spend(1)
        part = _hash(machine, item, True) if is_deep and isinstance(item, Array) else hash_code(machine, item)
        code = to_int(31 * code + part)
    return code


def _checked(array: Array, start: int = 0, end: int | None = None) -> slice:
    length = len(present(array))
    end = length if end is None else end
    if start > end:
        raise illegal(f"fromIndex({start}) > toIndex({end})")
    if start < 0 or end > length:
        raise failure(_OUTSIDE, f"Array index out of range: {start if start < 0 else end}")
    return slice(start, end)


def _sort(machine: Machine, array: Array, start: int = 0, end: int | None = None, comparator: Any = None) -> None:
    span = _checked(array, start, end)
    if array.element in PRIMITIVE_TEXTS:
        machine.spend((span.stop - start) // 2)
        array[span] = sorted(array[span], key=total_order if array.element in ("float", "double") else None)
    else:
        array[span] = in_order(machine, array[span], comparator)


def _fill(machine: Machine, array: Array, value: Any, start: int = 0, end: int | None = None) -> None:
    span = _checked(array, start, end)
    check_storable(machine, array, [value][: span.stop - start])
    machine.spend_on_elements(span.stop - start)
    array[span] = [value] * (span.stop - start)


def _copy_of(machine: Machine, array: Array, length: int) -> Array:
    if length < 0:
        raise failure("NegativeArraySizeException", str(length))
    return _copy_of_range(machine, array, 0, length)


def _copy_of_range(machine: Machine, array: Array, start: int, end: int) -> Array:
    if to_int(end - start) < 0:
        raise illegal(f"{start} > {end}")
    machine.spend_on_elements(abs(end - start))
    if not 0 <= start <= len(present(array)):
        raise Thrown(_OUTSIDE, f"from {start} to {end}, length {len(array)}")
    part = array[start:end]
    return type(array)(part + [default_value(array.element)] * (end - start - len(part)))


def _search(machine: Machine, array: Array, wanted: Any, comparator: Any = None) -> int:
    order = order_of(machine, comparator)
    if present(array).element in PRIMITIVE_TEXTS:
        order = compare_floating if array.element in ("float", "double") else sign
    return binary_search(machine, array, wanted, order)


def _stream(machine: Machine, array: Array, start: int = 0, end: int | None = None) -> Stream:
    if end is not None and not 0 <= start <= end <= len(present(array)):
        raise Thrown(_OUTSIDE, f"from {start} to {end}, length {len(array)}")
    items = array if end is None else array[start:end]
    return stream_of(machine, items, STREAM_CLASSES.get(present(array).element, "Stream"))


def _set_all(machine: Machine, array: Array, generator: Any) -> None:
    make = function(machine, generator)
    for index in range(len(present(array))):
        machine.spend(1)
        array[index] = make(index)


CLASSES: dict[str, Table] = {
    "[]": {"clone": lambda m, array: _copy_of(m, array, len(array))},
    "Arrays": {
        "sort/2": lambda m, array, comparator: _sort(m, array, comparator=comparator),
        "sort": _sort,
        "parallelSort/1": _sort,
        "mismatch/2": _mismatch,
        "compare(int[],int[])": _compare,
        "fill/2": _fill,
        "fill/4": lambda m, array, start, end, value: _fill(m, array, value, start, end),
        "setAll": _set_all,
        "copyOf/2": _copy_of,
        "copyOfRange/3": _copy_of_range,
        "equals/2": _equal,
        "deepEquals": deep_equals,
        "hashCode": _hash,
        "deepHashCode": lambda m, array: _hash(m, array, is_deep=True),
        "toString": text_of,
        "deepToString": deep_text,
        **alike(("binarySearch/2", "binarySearch/3"), _search),
        "asList": lambda _, array: fixed_list(present(array)),
        "stream": _stream,
    },
}
