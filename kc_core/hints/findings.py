"""All that is known of one fault, from a fix, a rule or a suspicion, whatever the student may be told of it."""

from __future__ import annotations

from dataclasses import dataclass

from kc_core.hints.places import head, mark, subject, subject_after, touched
from kc_core.hints.results import Basis
from kc_core.hints.rules.violation import Violation
from kc_core.hints.shapes import shape, sketch
from kc_core.hints.titles import REARRANGEMENTS
from kc_core.interpreter.program import Unsupported, WouldNotCompile, compile_unit
from kc_core.java.edits import Edits, landing
from kc_core.java.layout import operator_of
from kc_core.java.syntax import Node, Span
from kc_core.java.units import Unit
from kc_core.model.kcs import KnowledgeComponent
from kc_core.model.model import Model

# By the kind of patch that mends it.
_REMARKS = {
    "name": "Java does not take {old} for {new}: a name must match letter for letter.",
    "constructor": "With a result type, this is a method and not a constructor.",
    "static": "A static field is one value that all objects share.",
    "shadow": "This declares a new variable, so the field of that name is not set.",
    "this": "This name means the parameter or local variable, not the field.",
    "super": "Without super, this calls the very method that it is in.",
    "start": "A largest or smallest value so far must start at one that every element can beat or match.",
    "type": "This type cannot hold every value that is needed.",
    "cast": "Dividing one int by another drops the fraction.",
}


@dataclass(frozen=True)
class Change:
    """Edits that have been checked, or that a rule vouches for."""

    original: Unit
    edits: Edits
    fixed: Unit
    main: int = 0  # the edit that the hint is about
    kind: str = ""  # of the patch that made the main edit
    steps_left: int = 0
    is_roundabout: bool = False  # it passes, but may not be what the student meant

    @property
    def source(self) -> str:
        return self.kind if self.kind in ("vae", "rule") else "search"

    @property
    def adds_statement(self) -> bool:
        edit = self.edits[self.main]
        return edit.span.start == edit.span.end and edit.text.strip().endswith((";", "}")) and edit.text.strip() != "}"

    @property
    def node(self) -> Node:
        """What the main edit has become, in the fixed code."""
        return subject_after(self.fixed, self.edits, self.main)

    @property
    def blamed(self) -> tuple[Node, Unit]:
        """The code whose KC the fault shows: the mended code, or a statement that has to go."""
        edit = self.edits[self.main]
        gone = touched(self.original, edit)
        if not edit.text.strip() and gone[-1].kind in ";}":
            return subject(gone[0]), self.original
        divisions = (part for part in self.node.walk() if self.kind == "cast" and operator_of(part) == "/")
        return next(divisions, self.node), self.fixed

    @property
    def pattern(self) -> str | None:
        is_new_code = self.edits[self.main].text.strip() and self.kind not in REARRANGEMENTS
        return sketch(self.node) if is_new_code else None

    @property
    def shape(self) -> str | None:
        return shape(self.node, landing(self.edits)) if self.pattern else None


@dataclass(frozen=True)
class Finding:
    basis: Basis
    span: Span
    kc: KnowledgeComponent
    remark: str = ""  # about the place; empty where the underline says enough
    change: Change | None = None
    offers_change: bool = True  # else it only gives the pattern
    illustration: str | None = None  # a rule's usual form, in neutral names
    is_sure: bool = True  # of the place and the KC
    related: tuple[Span, ...] = ()
    example: str | None = None
    condition: str | None = None  # under which every example fails
    values: str | None = None
    is_beyond_course: bool = False  # only examples fail that the course's own tests are known to miss
    is_by_tests: bool = False  # only the assignment's tests stand behind the change


def from_change(model: Model, unit: Unit, change: Change, places: list[int], remark: str = "") -> Finding:
    """`places` are the edits that are worth marking."""
    spans = {number: mark(unit, change.edits[number], change.kind) for number in places}
    span = spans[change.main]
    related = tuple(dict.fromkeys(other for other in spans.values() if other != span))
    if change.kind in REARRANGEMENTS:
        remark = REARRANGEMENTS[change.kind].remark
    is_sure = bool(remark) or not change.is_roundabout
    remark = remark or (_remark_on(unit, change) if is_sure else "One way to mend it begins here.")
    if change.steps_left:
        remark += " More will need to change after this."
    elif related and not is_sure:
        remark += f" It changes {'one other place' if len(related) == 1 else f'{len(related)} other places'} too."
    elif related and change.kind not in REARRANGEMENTS:
        others = "One other place needs" if len(related) == 1 else f"{len(related)} other places need"
        remark += f" {others} a change too."
    kc = model.kcs.of(*change.blamed)
    return Finding(Basis.EXAMPLE, span, kc, remark.strip(), change, is_sure=is_sure, related=related)


def from_violation(model: Model, unit: Unit, violation: Violation) -> Finding:
    fixed = _compiling(unit, violation.edits)
    change = Change(unit, violation.edits, fixed, kind="rule") if fixed else None
    kc = model.kcs.of(*change.blamed) if change else model.kcs.of(subject(violation.node), unit)
    return Finding(Basis.RULE, head(violation.node), kc, violation.remark, change, illustration=violation.pattern)


def from_suspicion(model: Model, unit: Unit, node: Node, remark: str, is_sure: bool = False) -> Finding:
    """It has no pattern: code that has not been run is more often wrong than right, and novices type it in."""
    return Finding(Basis.LEARNED, head(node), model.kcs.of(node, unit), remark, is_sure=is_sure)


def _remark_on(unit: Unit, change: Change) -> str:
    edit = change.edits[change.main]
    if change.kind in _REMARKS:
        return _REMARKS[change.kind].format(old=unit.text[slice(*edit.span)], new=edit.text)
    if edit.text.startswith("else if"):
        return "One more case is needed before this else."
    if change.adds_statement:
        return f"A step is missing {'after' if edit.text[0].isspace() else 'before'} this."
    return "" if edit.text.strip() else "Part of this should not be here."


def _compiling(unit: Unit, edits: Edits) -> Unit | None:
    """The edited unit, unless there are no edits or they are known to leave a compile error."""
    fixed = unit.edited(edits) if edits else None
    try:
        return fixed if fixed and compile_unit(fixed) else None
    except Unsupported:
        return fixed
    except WouldNotCompile:
        return None
