"""Text for the screens. A plain string would be read as markup, so everything from an export passes through here."""

from textual.content import Content

from kc_core.mastery.attempts import Attempt, Standing
from kc_core.model.kc_table import BEFORE_PATTERN
from kc_core.presentation.cells import Shade
from kc_core.presentation.legend import percent
from kc_core.terminal import printable

MUTED = "$quiet"
SHADE_STYLES = {
    Shade.WEAK: "bold $weak-text",
    Shade.LOW: "$weak-text",
    Shade.LEARNING: "$learning-text",
    Shade.MASTERED: "$mastered-text",
    Shade.NOT_MET: MUTED,
}

Part = str | tuple[str, str] | Content


def text(*parts: Part) -> Content:
    """Each part is literal text, literal text with a style, or content."""
    return Content("").join(
        part if isinstance(part, Content) else _styled(part) if isinstance(part, str) else _styled(*part)
        for part in parts
    )


def _styled(words: str, style: str = "") -> Content:
    content = Content(printable(words))
    return content.stylize(style) if style else content


def lines(*parts: Part) -> Content:
    return Content("\n").join(map(text, parts))


def column(part: Part, width: int) -> Content:
    return text(part).truncate(max(width, 1), ellipsis=True, pad=True)


def kc_name(name: str, width: int) -> str:
    """Where it is too long, the words give way before the pattern, which is what tells sibling KCs apart."""
    words, _, pattern = name.partition(BEFORE_PATTERN)
    if len(name) <= width or not pattern:
        return name
    room = max(width // 3, width - len(pattern) - 2)
    return f"{words if len(words) <= room else words[: room - 1].rstrip() + '…'}: {pattern}"


def bar(share: float, width: int, style: str) -> Content:
    filled = round(share * width)
    return text(("━" * filled, style), ("┄" * (width - filled), MUTED))


def outcome(attempt: Attempt) -> Content:
    if attempt.passed is None:
        return text(("? no score", MUTED))
    if attempt.passed:
        return text(("✓ passed", "$mastered-text"))
    return text(("✗ failed" + (f" {percent(attempt.score)}%" if attempt.score else ""), "$weak-text"))


def why_no_evidence(attempt: Attempt) -> str:
    return "" if attempt.standing is Standing.EVIDENCE else f"no evidence: {attempt.standing}"
