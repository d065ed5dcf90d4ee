"""The two reasons for which code is not run."""

from kc_core.errors import KcError
from kc_core.java.syntax import Node


class Rejected(KcError):
    """`node` is the place, where one is known."""

    def __init__(self, reason: str, node: Node | None = None) -> None:
        super().__init__(reason)
        self.node = node


class WouldNotCompile(Rejected):
    """A Java compiler would refuse the code."""


class Unsupported(Rejected):
    """The code may be good Java, but it uses something that is not modelled here."""
