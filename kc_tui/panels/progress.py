"""A stage's name over its progress bar."""

from textual.content import Content

from kc_tui.text import MUTED, bar, lines, text


def progress_line(stage: str, done: int, total: int) -> Content:
    share = min(done / total, 1) if total else 0
    return lines(
        text(stage[:1].upper() + stage[1:], (f"  {share:.0%}" if total else "", MUTED)), bar(share, 40, "$primary")
    )
