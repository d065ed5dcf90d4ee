"""A failed test in a student's words: the call as the test wrote it, what it gave, and what was expected."""

from __future__ import annotations

from typing import Any, NamedTuple

from kc_core.interpreter.library.expectations import Mismatch
from kc_core.interpreter.outcome import Outcome
from kc_core.interpreter.program import Program
from kc_core.interpreter.stops import Interrupted, Thrown
from kc_core.interpreter.values import EnumConstant
from kc_core.java.literals import from_code_units, quoted
from kc_core.java.syntax import Node
from kc_core.java.types import OBJECT
from kc_core.problems.junit.needs import absence, methods_of
from kc_core.problems.junit.scripts import Script
from kc_core.problems.junit.showing import LONGEST_VALUE, hidden_difference, show, show_beside, text_difference
from kc_core.problems.phrases import ADDRESS, shortened, stop_phrase, without_addresses


class Account(NamedTuple):
    sentence: str
    suspects: tuple[Node, ...] = ()
    got: str = ""
    expected: str = ""
    missing: str = ""


def account_of(program: Program, script: Script, stop: Interrupted) -> Account:
    """For a failed assertion, an exception that the test did not expect, or a loop without end."""
    thrown = stop.got if isinstance(stop, Mismatch) else stop
    if isinstance(thrown, Thrown) and (method := _placeholder(program, thrown)):
        name = method["name"].text
        return Account(f"it needs {name}, which is not written yet", (method,), missing=name)
    if not isinstance(stop, Mismatch):
        return _on_stop(program, script, stop)
    note = shortened(" ".join(from_code_units(stop.note or "").split()), LONGEST_VALUE)
    if stop.aspect == "fail":
        suspects = script.suspects(stop.node) or script.suspects(script.body)
        return Account(f"it says {quoted(note)}" if note else "it reaches fail()", suspects)
    account = (_on_value if stop.aspect == "value" else _on_exception)(program, script, stop)
    account = account._replace(sentence=f"{account.sentence} ({note})") if note else account
    return _without_addresses(script, account)


def _placeholder(program: Program, thrown: Thrown) -> Node | None:
    """The method of the student's whose whole body is the `throw` with which starter code marks work to do."""
    body = thrown.node.parent if thrown.node and thrown.name == "UnsupportedOperationException" else None
    is_alone = body is not None and [each.kind for each in body.named] == ["throw_statement"]
    return body.parent if body and is_alone and body.parent in program.unit.typed.methods else None


def _without_addresses(script: Script, account: Account) -> Account:
    """Text that is just an object's address shows that its class has no `toString`, which is the thing to say."""
    sentence, address = without_addresses(account.sentence), ADDRESS.fullmatch(account.got.strip())
    if address is None:
        return account._replace(sentence=sentence)
    owners = (each for each in script.student.typed.classes.values() if address[1] == each.binary_name)
    owner = next(owners, None)
    if owner is None or "@" in account.expected:
        return Account(sentence, account.suspects)
    reason, place = absence(owner, "method", "toString", methods_of(script.typed, owner), script.body)
    return Account(f"{sentence}. {reason}", (place,) if place else (), missing="toString")


def _on_stop(program: Program, script: Script, stop: Interrupted) -> Account:
    subject = stop.call or (stop.node if stop.node and stop.node.source is script.body.source else None)
    if subject and subject.kind == "lambda_expression":
        subject = script.last_act(subject)
    phrase, exception = _phrase(stop), stop.value if isinstance(stop, Thrown) else None
    if exception and exception.is_message_known and exception.message and not stop.detail:
        phrase += f" ({show(program, exception.message)})"
    return Account(f"{script.retold(subject) if subject else 'it'} {phrase}", script.suspects(subject))


def _on_exception(program: Program, script: Script, mismatch: Mismatch) -> Account:
    subject, got = script.last_act(mismatch.subject or script.body), mismatch.got
    start, suspects = script.retold(subject), script.suspects(subject)
    wanted = mismatch.wanted.format(*(show_beside(program, value, None) for value in mismatch.values))
    if mismatch.aspect == "message":
        sentence = f"{start} throws with the message {show(program, got)}; expected {wanted}"
        return Account(sentence, suspects, *_plain(program, got, mismatch.wanted, mismatch.values))
    if got is None:
        return Account(
            f"{start} throws nothing; expected {'an exception' if wanted == 'Throwable' else wanted}", suspects
        )
    return Account(f"{start} {_phrase(got)}; expected {wanted}", suspects, got.name, wanted)


def _on_value(program: Program, script: Script, mismatch: Mismatch) -> Account:
    got, values, subject = mismatch.got, mismatch.values, mismatch.subject
    is_equation = mismatch.wanted == "{}"
    if subject and is_equation and (other := script.other_side(subject)):
        got, values, subject = values[0], (got,), other
    subject = subject and script.origin(subject)
    if subject is None:
        start = "the value is"
    elif script.is_printed(subject):
        start = f"{script.retold(script.last_act(script.body, subject))} prints"
    else:
        start = f"{script.retold(subject)} {'returns' if subject.kind == 'method_invocation' else 'is'}"
    if is_equation and isinstance(got, str) and isinstance(values[0], str):
        rest = text_difference(from_code_units(got), from_code_units(values[0]))
    else:
        java_type = script.typed.type_of(subject) if subject else OBJECT
        shown = show(program, got, java_type)
        wanted = mismatch.wanted.format(*(show_beside(program, value, got, java_type) for value in values))
        rest = f"{shown}; expected {wanted}"
        if is_equation and (shown == wanted or "…" in rest):
            rest += hidden_difference(program, got, values[0], shown == wanted)
    suspects = script.suspects(subject) or script.suspects(script.body)
    return Account(f"{start} {rest}", suspects, *_plain(program, got, mismatch.wanted, values))


def _plain(program: Program, got: Any, wanted: str, values: tuple[Any, ...]) -> tuple[str, str]:
    """Both as Java prints them, where they are simple and should be equal."""
    pair = (got, *values) if wanted == "{}" else (got, wanted) if wanted in ("true", "false", "0") else ()
    if len(pair) != 2 or not all(isinstance(side, str | int | float | EnumConstant) for side in pair):
        return "", ""
    first, second = (from_code_units(side) if isinstance(side, str) else show(program, side) for side in pair)
    return first, second


def _phrase(stop: Interrupted) -> str:
    name = stop.name if isinstance(stop, Thrown) else None
    return stop_phrase(Outcome(exception=name, endless=name is None, node=stop.node, detail=stop.detail))
