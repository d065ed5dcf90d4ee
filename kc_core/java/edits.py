"""Edits to source text: applying, combining and measuring them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz.distance import Levenshtein

from kc_core.java.syntax import Span

# Edited text is measured before it is parsed, so this splits it without the parser.
_TOKEN = re.compile(
    r"""(//[^\r\n]*|/\*.*?\*/)|("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[\w$]+|&&|\|\||\+\+|--|[-+*/%<>=!&|^]=|\S)""", re.S
)


@dataclass(frozen=True)
class TextEdit:
    span: Span
    text: str


Edits = tuple[TextEdit, ...]


def insert(offset: int, text: str) -> TextEdit:
    return TextEdit(Span(offset, offset), text)


def apply(text: str, edits: Iterable[TextEdit], within: Span | None = None) -> str:
    """The text, or the stretch `within` it, after edits that are in source order."""
    position, end = within or (0, len(text))
    parts = []
    for edit in edits:
        parts += [text[position : edit.span.start], edit.text]
        position = edit.span.end
    return "".join(parts) + text[position:end]


def compose(original: str, earlier: Edits, later: Edits) -> Edits:
    """Edits of `original` that do what `earlier` does and then what `later` does to the result."""
    for edit in reversed(later):
        current, placed = apply(original, earlier), list(zip(earlier, landing(earlier), strict=True))
        before = [old for old, span in placed if span.end < edit.span.start]
        after = [old for old, span in placed if span.start > edit.span.end]
        touched = placed[len(before) : len(placed) - len(after)]
        start = min([edit.span.start, *(span.start for _, span in touched)])
        end = max([edit.span.end, *(span.end for _, span in touched)])
        shift = _growth(before)
        span = Span(start - shift, end - shift - _growth(old for old, _ in touched))
        earlier = (*before, TextEdit(span, apply(current, [edit], Span(start, end))), *after)
    return earlier


def landing(edits: Sequence[TextEdit]) -> list[Span]:
    """Where each edit's new text stands once all are applied."""
    starts = (edit.span.start + _growth(edits[:count]) for count, edit in enumerate(edits))
    return [Span(start, start + len(edit.text)) for start, edit in zip(starts, edits, strict=True)]


def tighten(text: str, edit: TextEdit) -> Edits:
    """The edit without the tokens that it leaves alone, which so keep their spacing."""
    old = [match for match in _TOKEN.finditer(text, *edit.span) if match[2]]
    new = [match for match in _TOKEN.finditer(edit.text) if match[2]]
    swaps = [(a, b) for a, b in zip(old, new, strict=False) if a[0] != b[0]]
    is_token_for_token = len(old) == len(new) and len(swaps) <= min(
        len(old) // 2, distance(text[slice(*edit.span)], edit.text)
    )
    if is_token_for_token and all(_is_plain_swap(a[0], b[0]) for a, b in swaps):
        return tuple(TextEdit(Span(*a.span()), b[0]) for a, b in swaps)
    most = min(len(old), len(new))
    head = next((n for n in range(most) if old[n][0] != new[n][0]), most)
    tail = next((n for n in range(most - head) if old[-1 - n][0] != new[-1 - n][0]), most - head)
    start, new_start = (old[head - 1].end(), new[head - 1].end()) if head else (edit.span.start, 0)
    end, new_end = (old[-tail].start(), new[-tail].start()) if tail else (edit.span.end, len(edit.text))
    replacement = edit.text[new_start:new_end]
    if head + tail < most and _is_plain_swap(text[start:end], replacement):
        kept = text[start:end]
        start, end = start + len(kept) - len(kept.lstrip()), end - len(kept) + len(kept.rstrip())
        replacement = replacement.strip()
    return (TextEdit(Span(start, end), replacement),)


@lru_cache(maxsize=4096)
def words(text: str) -> tuple[str, ...]:
    return tuple(word for _, word in _TOKEN.findall(text) if word)


def comments(text: str) -> list[str]:
    return sorted(comment for comment, _ in _TOKEN.findall(text) if comment)


def distance(before: str, after: str) -> int:
    """How many tokens must be added, removed or replaced."""
    return Levenshtein.distance(words(before), words(after))


def _growth(edits: Iterable[TextEdit]) -> int:
    return sum(len(edit.text) - (edit.span.end - edit.span.start) for edit in edits)


def _is_plain_swap(old: str, new: str) -> bool:
    """Whether `new` can stand in the spacing around `old` without joining a neighbouring word."""
    old, new = old.strip(), new.strip()
    if new.startswith(".") or old.endswith("."):  # a dot has no space around it, unlike what is swapped with it
        return False
    return "\n" not in old + new and all(old[side].isalnum() or not new[side].isalnum() for side in (0, -1))
