"""Tells when an edit can change nothing outside one method, so that its file need not be read as a whole again."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from kc_core.java.outline import Method
from kc_core.java.survey import NOT_CODE

# A method alone cannot show whether a class is imported, and the rules for other methods ask how the file may end.
_FAR_REACHING = re.compile(r"(?<![\w$.])[\w$.]*?\b[A-Z][\w$]*|\b(?:throw|exit|try|class|interface|enum|record)\b")


@dataclass(frozen=True)
class QuietFile:
    """One class that compiles, in which reading it as a whole found no more than its methods gave one by one."""

    text: str
    methods: Sequence[Method]
    classes: frozenset[str]

    def lone_edit(self, text: str, methods: Sequence[Method]) -> Method | None:
        """The one method whose body differs in `text`, if it stands alone and is sure to compile still."""
        pairs = zip(self.methods, methods, strict=False)
        old, new = next(((old, new) for old, new in pairs if old.unit_text != new.unit_text), (None, None))
        if not old or not new or new.name == "main" or any(m.callers or m.pieces[1:] for m in (old, new)):
            return None
        body = old.span.start + old.unit_text.find("{") + 1
        if text[:body] != self.text[:body] or text[new.span.end :] != self.text[old.span.end :]:
            return None
        reach = _reach(new.unit_text)
        if reach != _reach(old.unit_text) or reach & self.classes or f"::{new.name}" in text:
            return None
        unit = new.unit()
        return new if unit and not unit.typed.errors and not unit.typed.unknown else None


def _reach(method_text: str) -> frozenset[str]:
    """What the rest of the file has a say in, and the fixed texts by which a program is recognised."""
    texts = (found for found in NOT_CODE.findall(method_text) if found[0] == '"')
    return frozenset([*_FAR_REACHING.findall(NOT_CODE.sub(" ", method_text)), *texts])
