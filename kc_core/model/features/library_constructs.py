"""Which construct a call or a `new` shows, from the class that it uses."""

from kc_core.java.resolver.files import TypedProject
from kc_core.java.syntax import Node
from kc_core.model.features.operations import operation_of

_STRING_CALLS = {
    **dict.fromkeys(("equals", "equalsIgnoreCase", "compareTo", "compareToIgnoreCase"), "strings/equals"),
    **dict.fromkeys(("indexOf", "lastIndexOf", "contains", "startsWith", "endsWith"), "strings/search"),
    **dict.fromkeys(("append", "concat", "insert"), "strings/build"),
    **dict.fromkeys(("length", "isEmpty"), "strings/length"),
    **dict.fromkeys(("toLowerCase", "toUpperCase", "trim", "strip", "replace", "replaceAll"), "strings/result"),
    "charAt": "strings/character",
    "substring": "strings/substring",
}
_LIST_CALLS = {"add": "collections/list/add", "size": "collections/list/size", "isEmpty": "collections/list/size"}
_TEXTS = ("String", "StringBuilder", "StringBuffer", "CharSequence")
_READERS = ("Scanner", "BufferedReader", "InputStreamReader", "FileReader", "File", "Paths", "Path", "Files")
_WRITERS = ("PrintStream", "PrintWriter")
_NUMBERS = ("Integer", "Long", "Double", "Float", "Boolean")
_BY_CLASS = {
    **dict.fromkeys((*_TEXTS, "Character"), "strings"),
    **dict.fromkeys(("Collection", "Collections", "Iterator"), "collections"),
    "Arrays": "arrays",
    "List": "collections/list",
    "Map": "collections/map",
    "Math": "arithmetic/math",
}


def construct_of_call(node: Node, typed: TypedProject) -> str:
    family, name = operation_of(node, typed).family, node["name"].text
    owner, arguments = family.removeprefix("call "), node["arguments"].named
    if family == "recursion":
        return "methods/recursion"
    if owner == "own":
        return "methods/helper"
    if owner in _TEXTS or (owner == "unknown" and name in ("charAt", "substring", "length")):
        return _STRING_CALLS.get(name, "strings")
    if owner in _WRITERS:
        return "output/text" if all(typed.constant(one) is not None for one in arguments) else "output/value"
    if owner in _READERS:
        return (
            "input/more"
            if name.startswith("has")
            else "input/read"
            if name.startswith(("next", "read"))
            else "input/open"
        )
    if owner in _NUMBERS and name.startswith(("valueOf", "parse")):
        return "input/number"
    if owner == "List" and name in _LIST_CALLS:
        return _LIST_CALLS[name]
    if owner in _BY_CLASS:
        return _BY_CLASS[owner]
    return "comparing/match" if name == "equals" else "objects/call" if owner == "object" else "methods"


def construct_of_new(node: Node, typed: TypedProject) -> str:
    made = operation_of(node, typed).family.removeprefix("new ")
    return "input/open" if made in _READERS else _BY_CLASS.get(made, "objects/new")
