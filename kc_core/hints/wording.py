"""The words of a hint, down to the depth that is allowed."""

from __future__ import annotations

import zlib

from kc_core.hints.findings import Change, Finding
from kc_core.hints.results import Basis, Fix, Hint
from kc_core.hints.titles import title_of
from kc_core.java.edits import words
from kc_core.java.units import Unit
from kc_core.model.manifest import Depth


def word(finding: Finding, unit: Unit, depth: Depth) -> Hint:
    change = finding.change
    condition = f"It is wrong whenever {finding.condition}." if finding.condition else None
    pattern, lead = _pattern(finding, depth)
    sentences = [
        _example(finding),
        condition,
        finding.remark,
        finding.values,
        f"Skill: {finding.kc.skill}." if finding.is_sure else None,
        f"{lead}: `{pattern}`" if pattern else None,
    ]
    offers_fix = finding.offers_change and depth.allows(Depth.FIX)
    holders = [method for method in unit.methods if method.span.contains(finding.span)]
    method = (holders[0]["name"].text if holders else "") if unit.is_whole else unit.signature.name
    faulty = " ".join((finding.basis, method, *words(unit.text[slice(*finding.span)])))
    return Hint(
        span=finding.span,
        message=" ".join(filter(None, sentences)),
        basis=finding.basis,
        kc=finding.kc,
        key=f"{zlib.crc32(faulty.encode(errors='replace')):08x}",
        example=finding.example,
        pattern=pattern,
        pattern_source=(change.source if change else "rule") if pattern else None,
        fix=_fix(unit, change, finding.is_by_tests) if change and offers_fix else None,
        related=finding.related,
        condition=condition,
        remark=finding.remark or None,
        values=finding.values,
        is_sure=finding.is_sure,
    )


def _example(finding: Finding) -> str | None:
    if not finding.example:
        return None
    if finding.basis is Basis.REFERENCE and "the reference solution" not in finding.example:
        return f"This differs from the reference solution: {finding.example}."
    if finding.is_beyond_course:
        return f"This may pass the course's tests, but it is wrong: {finding.example}."
    return f"{finding.example}."


def _pattern(finding: Finding, depth: Depth) -> tuple[str | None, str]:
    """The code to show, and what to call it."""
    if not (depth.allows(Depth.PATTERN) and finding.is_sure):
        return None, ""
    if finding.change is None:
        return finding.illustration, "An illustration, in other names"
    is_whole = depth.allows(Depth.FIX) and finding.offers_change
    return finding.change.pattern if is_whole else finding.change.shape, "Suggested pattern"


def _fix(unit: Unit, change: Change, is_by_tests: bool) -> Fix:
    title = title_of(unit, change.edits, change.main, change.kind)
    if change.steps_left:
        title = f"Next step ({change.steps_left} more after it): {title}"
    elif is_by_tests:
        title += " (passes your tests)"
    return Fix(title, change.edits, change.steps_left)
