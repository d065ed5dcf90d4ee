"""Moved to `kc_core.problems`."""

from kc_core.problems.examples import Example, describe

__all__ = ["Example", "describe"]
