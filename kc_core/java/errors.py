"""The kinds of compile error, each with a sentence for a novice."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from kc_core.java.syntax import Node, Span

_SYNTAX = {
    "missing-token": "A `{}` is missing here.",
    "unexpected-token": "Java does not expect `{}` here. Look for something missing or extra just before it.",
    "unfinished": "Something is missing after `{}`.",
    "unclosed-brace": "The file ends before every `{{` has its `}}`.",
    "extra-brace": "There is one `}}` too many, here or further up.",
    "method-in-method": "A `}}` is missing above: this method starts before the one above it has ended.",
    "unclosed-string": 'This text has no closing `"` on its line.',
    "unclosed-character": "This `'` has no partner. One character goes in single quotes, and text in double quotes.",
    "unclosed-comment": "This comment is never closed with `*/`.",
    "illegal-character": "The character `{}` cannot stand in Java code. If it was pasted in, type it again.",
    "bad-literal": "Java cannot read this value: {}.",
    "misplaced": "`{}` cannot stand here.",
    "else-without-if": "This `else` has no `if`. Look for a `;` after the `if (...)`, or for missing braces.",
    "keyword-as-name": "`{}` is one of Java's own words, so it cannot be a name.",
    "repeated-modifier": "`{}` is written twice.",
    "modifier-on-local": "`{}` cannot stand inside a method. Is a `}}` missing above?",
    "not-a-statement": "This is a value, not a statement: nothing is done with it.",
    "comparison-as-statement": "`==` compares two values. To store a value, write `=`.",
    "assignment-to-value": "`=` stores a value, and its left side is not a variable. To compare, write `==`.",
    "declaration-without-braces": "A declaration needs braces around it to be the body of an `if` or a loop.",
    "statement-outside-method": "This statement is outside every method. Look for a `}}` too many above it.",
    "missing-return-type": "`{}` needs a return type, or the name of its class if it is a constructor.",
}
_MEANING = {
    "no-such-variable": "There is no variable called `{}` here. Declare it before you use it.",
    "out-of-scope": "`{}` was declared inside a block or loop that has ended, so it does not exist here.",
    "misspelt-name": "Java does not know `{}`. Did you mean `{}`?",
    "missing-import": "`{}` needs an import at the top of the file: `import {};`",
    "no-such-class": "There is no class called `{}`.",
    "no-such-package": "There is no package called `{}`.",
    "import-of-package": "An import names a class, or ends in `.*`, and `{}` does neither.",
    "no-such-field": "`{}` has no field called `{}`.",
    "no-such-method": "`{}` has no method called `{}`.",
    "no-such-own-method": "There is no method called `{}` in this class.",
    "no-members": "A value of type `{}` is not an object, so it has no `{}`.",
    "method-without-parentheses": "`{0}` is a method, so it needs parentheses: `{0}()`.",
    "array-length": "An array has no method `{}()`. Its size is `.length`, without parentheses.",
    "missing-new": "`{0}` is a class. To make an object of it, write `new {0}(...)`.",
    "used-before-declared": "`{}` is used before the place where it gets its value.",
    "duplicate-variable": "There already is a variable called `{}`. To change it, leave out the type.",
    "duplicate-method": "There already is a `{}` with these parameter types.",
    "duplicate-class": "There already is a class called `{}`.",
    "duplicate-case": "This switch already has `{}`.",
    "wrong-type": "This is of type `{}`, but `{}` is needed here.",
    "lossy-conversion": "This is of type `{}`, and storing it as `{}` could lose part of it.",
    "text-as-number": "This is a `{}`, but `{}` is needed here. Text is not a number or a character.",
    "not-a-condition": "A condition must be true or false, but this is of type `{}`.",
    "assignment-as-condition": "`=` stores a value. To compare two values, write `==`.",
    "no-value": "This method is `void`, so its call has no value to use.",
    "void-variable": "Only a method can be `void`.",
    "var-without-type": "`var` needs a first value that shows the type.",
    "wrong-operand": "`{}` cannot be used on a value of type `{}`.",
    "wrong-operands": "`{}` cannot be used between `{}` and `{}`.",
    "incomparable": "Values of the types `{}` and `{}` cannot be compared.",
    "bad-cast": "A value of type `{}` can never be of type `{}`.",
    "not-a-variable": "`{}` is not a variable, so nothing can be stored in it.",
    "final-assigned": "`{}` is final, so it cannot be given another value.",
    "not-an-array": "`[ ]` is for arrays, and this is of type `{}`.",
    "braces-without-array": "Values in braces make an array, but the type here is `{}`.",
    "generic-array": "Java cannot make an array of `{}`. A list can hold them.",
    "not-iterable": "A for-each loop needs an array or a collection, and this is of type `{}`.",
    "wrong-element-type": "The items here are of type `{}`, but the loop's variable is of type `{}`.",
    "not-generic": "`{}` takes nothing between `<` and `>`.",
    "type-argument-count": "The number of types between `<` and `>` for `{}` must be {}.",
    "primitive-type-argument": "`{}` cannot stand between `<` and `>`. Write `{}`.",
    "not-within-bound": "This call needs `{}` to be a kind of `{}`, and it is not.",
    "wrong-argument": "`{}` needs a value of type `{}` here, but this is of type `{}`.",
    "wrong-function": "`{}` cannot take this lambda or method reference.",
    "argument-count": "`{}` takes {}, but is given {}.",
    "no-such-overload": "There is no `{}` that takes {}.",
    "ambiguous-call": "More than one `{}` takes {}, and Java cannot choose.",
    "function-shape": "This does not fit `{}`, whose method's number of parameters is {}.",
    "not-functional": "A lambda or method reference cannot be of type `{}`.",
    "return-without-value": "This method must return a value of type `{}`.",
    "return-with-value": "This method is `void` or a constructor, so it cannot return a value.",
    "instance-from-static": "`{}` belongs to an object, and static code has none. Make it static, or use an object.",
    "instance-through-class": "`{}` is not static, so it needs an object before the dot, not the class `{}`.",
    "this-in-static": "Static code has no object, so it cannot use `{}`.",
    "no-enclosing-object": "This needs an object of `{}`, and there is none here. Should the inner class be static?",
    "no-access": "`{0}` is {2} in `{1}`, so it cannot be used here.",
    "cannot-instantiate": "`new` cannot make a `{}`. Use a class that is not abstract, an interface or an enum.",
    "constructor-call-misplaced": "`{}(...)` can only be a statement of a constructor.",
    "missing-super-call": "`{}` has no constructor without parameters, so call one with `super(...)`.",
    "abstract-super-call": "`{}` is abstract in the superclass, so there is nothing to call.",
    "modifier-on-top-level": "Only a class inside another can be `{}`.",
    "cannot-extend": "`{}` cannot be extended.",
    "extends-interface": "`{}` is an interface, so a class `implements` it.",
    "implements-class": "`{}` is a class, not an interface.",
    "cyclic-inheritance": "`{}` cannot inherit from itself.",
    "missing-method": "This class needs the method `{}`, which `{}` requires.",
    "abstract-in-concrete": "`{}` is abstract, so `{}` must be abstract too.",
    "missing-body": "`{}` needs a body in braces. Look for a `;` after its parentheses.",
    "abstract-with-body": "`{}` is abstract, so it cannot have a body.",
    "overrides-nothing": "`{}` is marked `@Override`, but no inherited method has this name and these parameters.",
    "cannot-override": "`{}` cannot override the one in `{}`: that is final, or only one of the two is static.",
    "weaker-access": "`{}` overrides a method of `{}`, so it must be {} too.",
    "override-returns": "`{}` overrides a method of `{}`, so it must return `{}`.",
    "override-throws": "The method that this one overrides does not throw `{}`, so this one cannot.",
    "not-throwable": "`{}` is not an exception.",
    "switch-type": "A switch cannot choose by a value of type `{}`.",
    "case-not-constant": "A case needs a constant.",
    "switch-without-value": "This switch must give a value.",
    "record-pattern": "A pattern for `{}` needs one part for each of a record's components.",
    "nothing-to-leave": "There is no loop here for `{}`.",
}
_FLOW = {
    "unreachable": "This statement can never be reached.",
    "missing-return": "This method can reach its end without returning a value.",
    "unassigned": "`{}` might not have a value yet.",
    "final-unassigned": "`{}` is final, so every constructor must give it a value.",
    "final-assigned-twice": "`{}` is final, and may already have its value.",
    "captured-variable-changes": "`{}` changes, so a lambda or an inner class cannot use it.",
    "switch-incomplete": "This switch has no value for some cases. Add a `default`.",
    "unhandled-exception": "This can throw `{}`. Catch it, or add it to the method's `throws`.",
    "already-caught": "An earlier `catch` already takes `{}`.",
    "never-thrown": "Nothing in this `try` throws `{}`.",
}
_SENTENCES = _SYNTAX | _MEANING | _FLOW
KINDS = tuple(_SENTENCES)

# Of code on several lines, javac marks this child.
_MARKED_CHILD = {"binary_expression": 1, "assignment_expression": 1, "ternary_expression": 1, "method_invocation": -2}


class CompileError(NamedTuple):
    span: Span  # it starts on the line that javac would name
    kind: str  # one of KINDS; stable, so that a class's errors can be grouped
    sentence: str

    @property
    def is_syntax(self) -> bool:
        return self.kind in _SYNTAX


def error_at(span: Span, kind: str, *words: object) -> CompileError:
    return CompileError(span, kind, _SENTENCES[kind].format(*words))


def compile_error(node: Node, kind: str, *words: object) -> CompileError:
    while node.children and any(line_break in node.text for line_break in "\r\n"):
        node = node.children[_MARKED_CHILD.get(node.kind, 0)]
    return error_at(node.span, kind, *words)


def in_order(errors: Iterable[CompileError]) -> list[CompileError]:
    """As javac does, this keeps only the errors of the first stage that has any: syntax, meaning or flow."""
    found = sorted(set(errors))
    for stage in (_SYNTAX, _MEANING):
        if of_stage := [error for error in found if error.kind in stage]:
            return of_stage
    return found
