"""Whether an assignment asks for methods, each judged by itself, or for a whole program."""

from collections.abc import Sequence

from kc_core.course.console.typist import reads_input
from kc_core.course.inputs import can_generate
from kc_core.exports.submissions import Submission
from kc_core.interpreter.program import compile_unit
from kc_core.java.rejections import Rejected
from kc_core.java.units import Signature, Unit
from kc_core.model.own_method import is_driver, shared_signatures, whole_unit

_POLLED = 7


def own_methods(submissions: Sequence[Submission]) -> list[Signature]:
    """The methods that one assignment asks for, the likeliest first; none if it asks for a whole program."""
    latest = {
        each.student: each for each in sorted(submissions, key=lambda each: bool(each.passed)) if each.code.strip()
    }
    polled = sorted(latest.values(), key=lambda each: not each.passed)[:_POLLED]
    units = [unit for each in polled if isinstance(unit := whole_unit(each), Unit)]
    if 2 * sum(has_state(unit) or asks_for_input(unit) for unit in units) > len(units):
        return []
    signatures = shared_signatures(submissions)
    if any(is_driver(each) or not all(map(can_generate, each.parameters)) for each in signatures):
        return signatures if _are_bare(units) else []
    return signatures


def asks_for_input(unit: Unit) -> bool:
    try:
        return unit.has_main and reads_input(compile_unit(unit))
    except Rejected:
        return False


def has_state(unit: Unit) -> bool:
    """Whether it has a class whose objects hold something, which a method judged alone could not show."""
    classes = (symbol for symbol in unit.project.typed.classes.values() if not symbol.is_implicit)
    return any(not field.is_static and field.constant is None for each in classes for field in each.fields.values())


def _are_bare(units: Sequence[Unit]) -> bool:
    """Methods with no class and no `main` around them can be nothing but method problems."""
    return all(not u.has_main and all(c.is_implicit for c in u.project.typed.classes.values()) for u in units)
