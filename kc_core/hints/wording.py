"""The words of a hint, down to the depth that is allowed."""

from __future__ import annotations

import re
import zlib

from kc_core.hints.findings import Finding
from kc_core.hints.results import Basis, Fix, Hint
from kc_core.java.edits import Edits, words
from kc_core.java.units import Unit
from kc_core.model.manifest import Depth

_BLANK = "___"
_UNSURE_LEADS = {"vae": "A pattern that may help", "kc": "In other code, this pattern looks like"}
_LONG_QUOTE = 50  # characters
_VALUE = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])+'|(?<![\w$.])(?![01]\b(?!\.))\d[\w.]*""")


def word(finding: Finding, unit: Unit, depth: Depth) -> Hint:
    pattern = finding.pattern if depth.allows(Depth.PATTERN) else None
    if pattern and not depth.allows(Depth.FIX):
        pattern = without_values(pattern)
    sentences = [finding.remark, f"Skill: {finding.kc.name}."]
    if finding.example:
        opening = "This differs from the reference solution: " if finding.basis is Basis.REFERENCE else ""
        sentences.insert(0, f"{opening}{finding.example}.")
    if pattern:
        lead = "Suggested pattern" if finding.is_pattern_sure else _UNSURE_LEADS[finding.pattern_source]
        sentences.append(f"{lead}: `{pattern}`")
    fix = Fix(_title(unit, finding.edits), finding.edits) if finding.edits and depth.allows(Depth.FIX) else None
    faulty = " ".join((finding.basis, unit.signature.name, *words(unit.text[slice(*finding.span)])))
    return Hint(
        span=finding.span,
        message=" ".join(filter(None, sentences)),
        basis=finding.basis,
        kc=finding.kc,
        key=f"{zlib.crc32(faulty.encode(errors='replace')):08x}",
        example=finding.example,
        pattern=pattern,
        pattern_source=finding.pattern_source if pattern else None,
        fix=fix,
        related=finding.related,
    )


def without_values(pattern: str) -> str:
    """The pattern with its particular numbers and texts left for the student to work out."""
    return _VALUE.sub(lambda match: match[0] if match[0] == '""' else _BLANK, pattern)


def _title(unit: Unit, edits: Edits) -> str:
    old, new = (" ".join(text.split()) for text in (unit.text[slice(*edits[0].span)], edits[0].text))
    if len(edits) > 1 or max(len(old), len(new)) > _LONG_QUOTE:
        return "Apply the suggested change" + f" in {len(edits)} places" * (len(edits) > 1)
    return f"Change {old} to {new}" if old and new else f"Add {new}" if new else f"Remove {old}"
