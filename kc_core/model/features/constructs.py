"""The words for naming KCs: a tree of Java constructs, each with a name and a sentence that a first-year can read.

A key is a path, so `comparing/limit/range` is a case of `comparing/limit`. A name is true of everything below it.
"""

from typing import NamedTuple


class Construct(NamedTuple):
    name: str
    description: str


CONSTRUCTS = {
    "comparing": Construct("comparing values", "Pick the comparison that is true for exactly the cases you mean."),
    "comparing/limit": Construct(
        "comparing with a limit", "Decide whether the limit itself counts: < and > leave it out, <= and >= take it in."
    ),
    "comparing/limit/range": Construct(
        "range check with &&", "A value is inside a range when both ends hold; check whether each end counts."
    ),
    "comparing/limit/outside": Construct(
        "outside-a-range check with ||",
        "A value is outside a range when it is past either end; check whether each end counts.",
    ),
    "comparing/order": Construct(
        "finding the larger or smaller value",
        "Compare the values the right way round, and decide what happens when they tie.",
    ),
    "comparing/constant": Construct(
        "testing for a particular value", "Compare the right variable with the special value, using == or !=."
    ),
    "comparing/match": Construct(
        "checking whether two values match",
        "Compare each pair that matters; one pair matching says nothing about the others.",
    ),
    "comparing/divisible": Construct(
        "divisibility test with %",
        "A number divides evenly when the remainder is 0; a negative number leaves a negative remainder.",
    ),
    "logic": Construct(
        "true/false logic", "Work out for which inputs the condition is true, and for which it is false."
    ),
    "logic/flag": Construct(
        "testing a boolean",
        "A boolean is already a condition: use it for the true case, and put ! before it for the false case.",
    ),
    "logic/combine": Construct(
        "combining conditions with && and ||",
        "&& needs every part to be true and || needs just one; use parentheses when you mix them.",
    ),
    "logic/remember": Construct(
        "keeping a true/false flag",
        "Give the flag the right starting value, and change it only when its answer really changes.",
    ),
    "branching": Construct(
        "choosing between cases", "Every input should reach exactly the branch that is meant for it."
    ),
    "branching/chain": Construct(
        "ordering cases with else if", "The first true condition wins, so put special cases before general ones."
    ),
    "branching/nested": Construct(
        "nesting one if in another",
        "The inner test runs only when the outer one lets it; check what happens to the other cases.",
    ),
    "branching/guard": Construct(
        "handling a case with an early return",
        "A return ends the method, so deal with special cases before the general one.",
    ),
    "branching/switch": Construct(
        "choosing with switch", "Give each value its case, and end each case so that it does not run into the next."
    ),
    "returning": Construct(
        "returning the right result", "Each path through the method must return the answer for the inputs that take it."
    ),
    "returning/boolean": Construct(
        "returning true or false",
        "Check which cases reach this return, and whether the answer is true or false for all of them.",
    ),
    "returning/loop": Construct(
        "returning from a search loop",
        "Return inside the loop only once the answer is certain; the other answer comes after the loop.",
    ),
    "variables": Construct(
        "storing values in variables", "A variable holds the last value put into it; follow it line by line."
    ),
    "variables/start": Construct(
        "giving a variable its starting value", "Start with the value that is right when nothing changes it afterwards."
    ),
    "variables/total": Construct(
        "keeping a running total or count", "Start from the right value, and add each item exactly once."
    ),
    "arithmetic": Construct(
        "calculating with numbers", "Try the calculation on a small example, with Java's order of operations."
    ),
    "arithmetic/sum": Construct(
        "adding and subtracting", "Include each value that belongs in the result once, with the right sign."
    ),
    "arithmetic/division": Construct(
        "division and remainder", "Dividing two ints drops the fraction, and % gives what is left over."
    ),
    "arithmetic/math": Construct(
        "using Math methods", "Math.abs gives a distance; Math.min and Math.max pick one of two values."
    ),
    "loops": Construct("repeating with a loop", "Check the first pass, the last pass, and what changes in between."),
    "loops/bound": Construct("where a loop stops", "The condition must let the last pass run, and no pass after it."),
    "loops/bound/string": Construct(
        "loop bound over a string", "The last character is at length() - 1; stop sooner if the loop looks ahead."
    ),
    "loops/bound/array": Construct(
        "loop bound over an array", "The last element is at length - 1; stop sooner if the loop looks ahead."
    ),
    "loops/counter": Construct(
        "starting and stepping a loop counter",
        "Start at the first position you need, and move by the right amount on each pass.",
    ),
    "strings": Construct(
        "working with strings",
        "String methods count positions from 0, and return a new string instead of changing the old one.",
    ),
    "strings/equals": Construct(
        "comparing strings with equals",
        "Use equals to compare the text of two strings; == only asks whether they are the same object.",
    ),
    "strings/character": Construct(
        "reading characters with charAt",
        "Positions run from 0 to length() - 1, and a char is written in single quotes.",
    ),
    "strings/substring": Construct(
        "cutting a string with substring",
        "substring includes its start and leaves out its end, and both must lie within the string.",
    ),
    "strings/search": Construct(
        "searching in a string",
        "Search the right string for the right text; indexOf and lastIndexOf give -1 when it is missing.",
    ),
    "strings/length": Construct(
        "checking a string's length",
        "Make sure that the string is long enough before using a position; it may be empty.",
    ),
    "strings/result": Construct(
        "keeping a string method's result",
        "toLowerCase, trim and replace return a new string, and leave the old one as it was.",
    ),
    "strings/build": Construct(
        "building a new string", "Add each piece once and in order, and keep the result in a variable."
    ),
    "arrays": Construct(
        "working with arrays", "An array has a fixed length, and its positions run from 0 to length - 1."
    ),
    "arrays/element": Construct(
        "using array elements by index",
        "An index must stay between 0 and length - 1, also when you look at a neighbour.",
    ),
    "arrays/write": Construct(
        "filling or changing an array",
        "Put each value at the right index, without overwriting one that you still need.",
    ),
    "collections": Construct(
        "using lists, sets and maps", "Check what each call returns, and how it changes the size and the positions."
    ),
    "collections/list": Construct(
        "using a list", "Positions run from 0 to size() - 1, and removing an item shifts the ones after it."
    ),
    "collections/map": Construct(
        "looking up keys in a map", "A key that is not in the map gives null, and put replaces the old value."
    ),
    "methods": Construct("using methods and objects", "Pass each method what it needs, and use what it returns."),
    "methods/helper": Construct(
        "calling a helper method", "Pass the helper the right value, and use the result that it returns."
    ),
    "methods/recursion": Construct(
        "calling a method recursively", "Each call must move closer to a base case, and its result must be used."
    ),
}
# Each with the construct that such code showed in format 1, whose models know only those above.
_ADDED = {
    "comparing/boundary": (
        "comparing",
        Construct(
            "comparing with < or >", "Check which side must be larger, and what should happen when they are equal."
        ),
    ),
    "comparing/equality": (
        "comparing",
        Construct(
            "testing with == or !=", "Compare the right two values, and check whether they must match or differ."
        ),
    ),
    "comparing/null": (
        "comparing/constant",
        Construct("checking for null", "Test for null before using an object that may be missing."),
    ),
    "loops/each": (
        "loops",
        Construct("going through every item", "A for-each loop visits each item once, in order, with no index."),
    ),
    "loops/exit": (
        "loops",
        Construct(
            "leaving a loop with break", "break ends the loop at once, so check what has and has not been done by then."
        ),
    ),
    "loops/skip": (
        "loops",
        Construct("skipping a pass with continue", "continue leaves out the rest of this pass, and the loop goes on."),
    ),
    "input": ("methods", Construct("reading input", "Read each value once, in the order in which it is typed.")),
    "input/read": (
        "methods",
        Construct("reading the next input", "Each read uses up one line or word, so keep what it gives in a variable."),
    ),
    "input/number": (
        "methods",
        Construct(
            "turning text into a number", "Convert text only once you know that it is a number, to the right type."
        ),
    ),
    "input/more": (
        "methods",
        Construct(
            "checking for more input", "Ask whether there is more before each read, and read once for each asking."
        ),
    ),
    "input/open": (
        "methods",
        Construct("opening the input", "Make one reader for the keyboard or the file, and do all the reading with it."),
    ),
    "output": ("methods", Construct("printing", "Print what is asked for, as often as it is asked for, and in order.")),
    "output/text": (
        "methods",
        Construct(
            "printing a message", "Check the words, and which cases reach this line; println also ends the line."
        ),
    ),
    "output/value": (
        "methods",
        Construct("printing a result", "Print the right value, once it is ready; + joins text from left to right."),
    ),
    "objects": (
        "methods",
        Construct("using objects", "Each object has its own fields, and its methods read or change them."),
    ),
    "objects/new": (
        "methods",
        Construct("making an object", "new runs a constructor; pass its arguments in the order that it declares them."),
    ),
    "objects/call": (
        "methods",
        Construct("calling an object's method", "Call the method on the right object, and use what it returns."),
    ),
    "objects/field": (
        "variables",
        Construct("using a field", "A field keeps its value between calls; this.name is the field, not the parameter."),
    ),
    "objects/field/start": (
        "variables",
        Construct("setting up a field", "The constructor must give every field its first value."),
    ),
    "objects/field/change": (
        "variables",
        Construct("changing a field", "Change the field itself, by the right amount, and only when that is allowed."),
    ),
    "objects/text": (
        "strings/build",
        Construct("describing an object in toString", "toString returns the text, with each field in its place."),
    ),
    "objects/type": (
        "methods",
        Construct("checking and casting a type", "Test an object with instanceof before you cast it to a class."),
    ),
    "collections/list/add": (
        "collections/list",
        Construct("adding to a list", "Add the right item, once, to a list that has been made."),
    ),
    "collections/list/size": (
        "collections/list",
        Construct("checking a list's size", "The last position is size() - 1, and an empty list has none."),
    ),
    "methods/exception": (
        "methods",
        Construct("throwing and catching exceptions", "An exception skips the rest of the code, up to a catch for it."),
    ),
}
CONSTRUCTS |= {key: construct for key, (_, construct) in _ADDED.items()}
TOPICS = tuple(key for key in CONSTRUCTS if "/" not in key)


def in_format_1(key: str) -> str:
    return _ADDED[key][0] if key in _ADDED else key


def lineage(key: str) -> list[str]:
    """The construct and the wider ones that it is a case of, ending with its topic."""
    parts = key.split("/")
    return ["/".join(parts[:length]) for length in range(len(parts), 0, -1)]
