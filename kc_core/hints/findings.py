"""All that is known of one fault, from a repair, a rule or a suspicion, whatever the student may be told of it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from kc_core.behaviour.examples import Example
from kc_core.behaviour.program import Case, Rejected, Unsupported, WouldNotCompile, compile_unit
from kc_core.hints.places import head, subject, subject_after, touched, underline
from kc_core.hints.results import Basis
from kc_core.hints.rules.breach import Breach
from kc_core.java.edits import Edits, apply, distance, words
from kc_core.java.patterns import join_tokens, kind_of, pattern_of, pattern_tokens, placeholders, readable
from kc_core.java.syntax import Node, Span
from kc_core.java.units import Unit
from kc_core.model.kcs import KnowledgeComponent
from kc_core.model.model import Model
from kc_core.model.problems import Problem

if TYPE_CHECKING:
    from kc_core.hints.repair.search import Repair

_LONG_PATTERN = 24  # tokens
_LONG_GUESS = 16
_SUGGESTIONS = 12
_STEPS = 20_000


@dataclass(frozen=True)
class Finding:
    basis: Basis
    span: Span
    kc: KnowledgeComponent
    remark: str  # a sentence about the place; empty where the underline says enough
    pattern: str | None
    pattern_source: str
    is_pattern_sure: bool = True
    edits: Edits = ()
    related: tuple[Span, ...] = ()
    example: str | None = None


def from_repair(model: Model, unit: Unit, repair: Repair, breaches: Sequence[Breach], example: Example) -> Finding:
    """Of several places, the hint is on one that the failing example is about."""
    edits, fixed = repair.changed.edits, repair.changed.unit
    # A bracket only serves another edit, so it is no place of its own.
    telling = [n for n, edit in enumerate(edits) if (unit.text[slice(*edit.span)] + edit.text).strip("(){} \t\r\n")]
    spans = {n: underline(touched(unit, edits[n])) for n in telling or [0]}
    nearest = sorted(spans, key=lambda n: abs(edits[n].span.start - repair.first[0].span.start))
    main = next((n for n in nearest if not _passes(unit, edits[:n] + edits[n + 1 :], example)), nearest[0])
    related = tuple(dict.fromkeys(span for span in spans.values() if span != spans[main]))
    edit, node = edits[main], subject_after(fixed, edits, main)
    remark = next((breach.remark for breach in breaches if _is_answered(breach, edit.span)), "")
    if not remark and edit.span.start == edit.span.end and edit.text.rstrip().endswith((";", "}")):
        remark = f"A step is missing {'after' if edit.text[0].isspace() else 'before'} this."
    elif not remark and not edit.text.strip():
        remark = "Part of this should not be here."
    if related:
        remark += (
            f" {'One other place needs' if len(related) == 1 else f'{len(related)} other places need'} a change too."
        )
    kc = model.kcs.of(node, fixed)
    return Finding(Basis.EXAMPLE, spans[main], kc, remark.strip(), sketch(node), repair.source, True, edits, related)


def from_breach(model: Model, unit: Unit, breach: Breach) -> Finding:
    fixed = _compiling(unit, breach.edits)
    node = subject_after(fixed, breach.edits, 0) if fixed else subject(breach.node)
    kc, pattern = model.kcs.of(node, fixed or unit), breach.pattern or (sketch(node) if fixed else None)
    return Finding(Basis.RULE, head(breach.node), kc, breach.remark, pattern, "rule", True, breach.edits * bool(fixed))


def from_suspicion(model: Model, unit: Unit, problem: Problem, node: Node, span: Span, remark: str) -> Finding:
    """Its pattern has not been run: it is the VAE's for the place, or else the likest of the place's KC."""
    kc, networks = model.kcs.of(node, unit), model.networks
    suggested = networks.suggest(unit, problem.key, [node], _SUGGESTIONS)[0] if networks.knows(problem.key) else []
    own = pattern_of(node, unit)
    for pattern, _ in suggested:
        is_news = 1 < len(words(pattern)) <= _LONG_GUESS and bare(pattern) != bare(own)
        if is_news and (text := _in_own_names(pattern, node, unit)):
            return Finding(Basis.LEARNED, span, kc, remark, text, "vae", is_pattern_sure=False)
    others = [pattern for pattern in kc.patterns if pattern != own]
    nearest = min(others, key=lambda pattern: distance(pattern, own), default=None)
    return Finding(Basis.LEARNED, span, kc, remark, nearest and readable(nearest), "kc", is_pattern_sure=False)


def sketch(node: Node) -> str:
    """The node on one line; a long statement's body is left out."""
    tokens, tail = node.tokens(), ""
    body = node.get("consequence") or node.get("body")
    if len(tokens) > _LONG_PATTERN and body and node.kind.endswith("statement"):
        tokens, tail = [token for token in tokens if token.end <= body.start], " { ... }"
    return join_tokens(tokens, [token.text for token in tokens]) + tail


def bare(pattern: str) -> tuple[str, ...]:
    """Its tokens without brackets, in which alone two students' code often differs."""
    return tuple(word for word in words(pattern) if word not in "(){}")


def _is_answered(breach: Breach, edited: Span) -> bool:
    return any(edit.span.contains(edited) for edit in breach.edits)


def _passes(unit: Unit, edits: Edits, example: Example) -> bool:
    edited = Unit.parse(apply(unit.text, edits), unit.owner) if edits else None
    try:
        return edited is not None and compile_unit(edited).passes(Case(unit.signature, example), _STEPS)
    except Rejected:
        return False


def _compiling(unit: Unit, edits: Edits) -> Unit | None:
    """The edited unit, unless there are no edits or they are known to leave a compile error."""
    fixed = Unit.parse(apply(unit.text, edits), unit.owner) if edits else None
    try:
        return fixed if fixed and compile_unit(fixed) else None
    except Unsupported:
        return fixed
    except WouldNotCompile:
        return None


def _in_own_names(pattern: str, place: Node, unit: Unit) -> str | None:
    """The pattern in the student's variables, or None where it needs one that they do not have."""
    names = {word: token.text for token, word in pattern_tokens(place, unit) if word[0] == "$"}
    earlier = [v for v in unit.variables.values() if v.role != "parameter" and v.declaration.start < place.end]
    for placeholder in placeholders(pattern):
        if placeholder not in names and not placeholder[2:].isdecimal():
            fitting = (v.name for v in reversed(earlier) if placeholder.startswith(f"${kind_of(v)}_"))
            if not (name := next((name for name in fitting if name not in names.values()), None)):
                return None
            names[placeholder] = name
    return readable(pattern, unit.parameter_names, names)
