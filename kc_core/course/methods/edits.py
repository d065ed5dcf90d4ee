"""An instructor's changes to a problem's examples."""

from collections.abc import Sequence

from msgspec.structs import replace

from kc_core.course.inputs import element_type
from kc_core.course.methods.conditions import Condition
from kc_core.interpreter.shapes import Value
from kc_core.model.problem import Edits
from kc_core.model.problems import Problem
from kc_core.problems.examples import Example
from kc_core.problems.notation import ExampleError, call_text


def with_edits(problem: Problem, edits: Edits) -> Problem:
    """The problem with these edits recorded and applied; applying them twice changes nothing more."""
    conditions = [Condition(text, problem) for text in edits.conditions]
    overridden = [*edits.removed, *(example.arguments for example in edits.added)]
    any_order = edits.any_order or any(example.any_order for example in problem.examples)

    def stands(example: Example) -> bool:
        return example.arguments not in overridden and all(each.holds(example.arguments) for each in conditions)

    def edited(examples: Sequence[Example], added: Sequence[Example] = edits.added) -> tuple[Example, ...]:
        return tuple(replace(example, any_order=any_order) for example in (*added, *filter(stands, examples)))

    accepted, doubtful = (problem.doubtful, ()) if edits.accepts_doubtful else ((), problem.doubtful)
    return replace(
        problem,
        examples=edited((*problem.examples, *accepted)),
        confirmations=problem.confirmations and edited((*problem.confirmations, *accepted)),
        doubtful=edited(doubtful, ()),
        questions=tuple(q for q in problem.questions if stands(q.example) and q.example not in accepted),
        edits=edits,
    )


def add_example(problem: Problem, example: Example) -> Problem:
    """It takes the place of any example with the same arguments."""
    edits = problem.edits
    for text in edits.conditions:
        if not Condition(text, problem).holds(example.arguments):
            raise ExampleError(f"{call_text(problem.signature, example.arguments)} is outside the valid inputs: {text}")
    added = (*(other for other in edits.added if other.arguments != example.arguments), example)
    removed = tuple(arguments for arguments in edits.removed if arguments != example.arguments)
    return with_edits(problem, replace(edits, added=added, removed=removed))


def remove_example(problem: Problem, arguments: Sequence[Value]) -> Problem:
    known = (*problem.strict_examples, *problem.doubtful, *(question.example for question in problem.questions))
    if all(example.arguments != arguments for example in known):
        raise ExampleError(f"{call_text(problem.signature, arguments)} is not an example of {problem.key}")
    added = tuple(other for other in problem.edits.added if other.arguments != arguments)
    return with_edits(problem, replace(problem.edits, added=added, removed=(*problem.edits.removed, tuple(arguments))))


def narrow(problem: Problem, text: str) -> Problem:
    """Keep only the inputs that meet a condition, now and in later training."""
    condition, edits = Condition(text, problem), problem.edits
    added = tuple(example for example in edits.added if condition.holds(example.arguments))
    conditions = tuple(dict.fromkeys((*edits.conditions, text)))
    narrowed = with_edits(problem, replace(edits, added=added, conditions=conditions))
    if problem.examples and not narrowed.examples:
        raise ExampleError(
            f"no example of {problem.key} meets '{text}', so nothing was changed; add one that does first"
        )
    return narrowed


def widen(problem: Problem) -> Problem:
    """Forget the conditions. The examples that they removed come back with the next training."""
    return with_edits(problem, replace(problem.edits, conditions=()))


def accept_doubtful(problem: Problem) -> Problem:
    """The inputs that seemed to be outside the problem are part of it, so failing one is a fault."""
    return with_edits(problem, replace(problem.edits, accepts_doubtful=True))


def allow_any_order(problem: Problem) -> Problem:
    signature = problem.signature
    if not any(map(element_type, signature.parameters if signature.returns == "void" else [signature.returns])):
        raise ExampleError(f"the answer of {problem.key} is not an array or a list, so it has no order")
    return with_edits(problem, replace(problem.edits, any_order=True))
