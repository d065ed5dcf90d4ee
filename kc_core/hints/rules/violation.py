"""What a rule reports."""

from dataclasses import dataclass

from kc_core.java.edits import Edits
from kc_core.java.syntax import Node


@dataclass(frozen=True)
class Violation:
    node: Node
    remark: str
    edits: Edits = ()  # empty where the right code depends on what the student meant
    pattern: str | None = None  # the usual form, where there are no edits to show it
