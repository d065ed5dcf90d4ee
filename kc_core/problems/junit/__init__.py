"""An assignment's own JUnit 4 or 5 tests as examples. They run in the interpreter, so no JDK is needed."""

from kc_core.problems.junit.cases import suite_of

__all__ = ["suite_of"]
