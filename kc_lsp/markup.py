"""Builds what editors render, so that text from a student, a model or a setting stays text."""

import re

from lsprotocol import types

# Some editors show the backslashes, so a character is escaped only where Markdown would act on it.
_ACTIVE = re.compile(r"[\\`*_\[\]~|$@]|<(?=[^\s=])|&(?=#?\w+;)|^[#>+=-]|(?<=\d)[.)](?= |$)|:(?=//)|(?<=www)\.")


class Page:
    """Paragraphs and Java, as Markdown or as plain text."""

    def __init__(self, markdown: bool) -> None:
        self._markdown = markdown
        self._blocks: list[str] = []

    def paragraph(self, text: str, lead: str = "") -> None:
        """`lead` goes first, in bold."""
        lead, text = (" ".join(part.split()) for part in (lead, text))
        if self._markdown:
            lead, text = lead and f"**{_escape(lead)}**", _escape(text)
        self._blocks.append(f"{lead} {text}".strip())

    def quote(self, label: str, line: str) -> None:
        """A short piece of code on the same line as its label."""
        line, fence = " ".join(line.splitlines()), _fence(line)
        self._blocks.append(f"{_escape(label)} {fence} {line} {fence}" if self._markdown else f"{label} {line}")

    def java(self, text: str) -> None:
        fence = _fence(text, shortest=3)
        self._blocks.append(f"{fence}java\n{text}\n{fence}" if self._markdown else text)

    def content(self) -> types.MarkupContent:
        kind = types.MarkupKind.Markdown if self._markdown else types.MarkupKind.PlainText
        return types.MarkupContent(kind, "\n\n".join(self._blocks))


def without_links(message: str) -> str:
    """VS Code makes `[text](command:...)` in a plain message into a link that runs the command."""
    return message.replace("](", "] (")


def _escape(text: str) -> str:
    return _ACTIVE.sub(r"\\\g<0>", text)


def _fence(text: str, shortest: int = 1) -> str:
    return "`" * max([shortest, *(len(run) + 1 for run in re.findall("`+", text))])
