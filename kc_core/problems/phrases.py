"""Words that every kind of example uses to say what a run did."""

from __future__ import annotations

import re

from kc_core.interpreter.library.objects import ADDRESS_MARK
from kc_core.interpreter.outcome import Outcome

LONGEST_SHOWN = 200
ADDRESS = re.compile(rf"(?<![\w.$])([\w.$]*){ADDRESS_MARK}[0-9a-f]{{7}}")  # an object without toString
_MEANINGS = {
    "ArithmeticException": "divides by zero",
    "ArrayIndexOutOfBoundsException": "goes outside the array",
    "ClassCastException": "treats an object as one of another class",
    "ConcurrentModificationException": "changes a collection while looping over it",
    "IndexOutOfBoundsException": "goes outside the list",
    "InputMismatchException": "reads a number where the input has something else",
    "NegativeArraySizeException": "makes an array of negative size",
    "NullPointerException": "uses a value that is null",
    "NumberFormatException": "reads a number from text that is not one",
    "StackOverflowError": "calls itself too many times",
    "StringIndexOutOfBoundsException": "goes outside the string",
}


def stop_phrase(outcome: Outcome) -> str:
    """Why a run gave no result, such as `never ends`; empty if it gave one."""
    if outcome.endless:
        return "never ends"
    if outcome.abstained:
        return "takes too long to check" if outcome.exhausted else "could not be run"
    if not outcome.exception:
        return ""
    if outcome.exception == "NoSuchElementException" and outcome.read_past_input:
        return f"reads more input than there is ({outcome.exception})"
    meaning = _MEANINGS.get(outcome.exception)
    is_exact = outcome.node and outcome.node.kind == "method_invocation" and outcome.exception == "ArithmeticException"
    if not meaning or is_exact or (outcome.node and outcome.node.kind == "throw_statement"):
        return f"throws {outcome.exception}"
    return f"{meaning}{outcome.detail and ': '}{outcome.detail} ({outcome.exception})"


def without_addresses(text: str) -> str:
    """Their digits are made up."""
    return ADDRESS.sub(r"\1@…", text)


def shortened(text: str, longest: int | None = LONGEST_SHOWN) -> str:
    return text if longest is None or len(text) <= longest else text[:longest] + "…"
