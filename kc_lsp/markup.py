"""Builds what editors render, so that text from a student, a model or a setting stays text."""

import re

from lsprotocol import types

# Some editors show the backslashes, so a character is escaped only where Markdown would act on it.
_ACTIVE = re.compile(r"[\\`*_\[\]~|$@]|<(?=[^\s=])|&(?=#?\w+;)|^[#>+=-]|(?<=\d)[.)](?= |$)|:(?=//)|(?<=www)\.")


def paragraph(text: str, markdown: bool, lead: str = "") -> types.MarkupContent:
    """`lead` goes first, in bold."""
    lead, text = (" ".join(part.split()) for part in (lead, text))
    if markdown:
        lead, text = lead and f"**{_escape(lead)}**", _escape(text)
    kind = types.MarkupKind.Markdown if markdown else types.MarkupKind.PlainText
    return types.MarkupContent(kind, f"{lead} {text}".strip())


def without_links(message: str) -> str:
    """VS Code makes `[text](command:...)` in a plain message into a link that runs the command."""
    return message.replace("](", "] (")


def _escape(text: str) -> str:
    return _ACTIVE.sub(r"\\\g<0>", text)
