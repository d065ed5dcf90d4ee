"""A project: files that are compiled together. They share one offset space, so a span alone names its file."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Mapping
from functools import cached_property

from kc_core.java.edits import Edits, apply
from kc_core.java.errors import CompileError, in_order
from kc_core.java.resolver.files import TypedProject
from kc_core.java.syntax import Node, Span, check_size, parse_file, parse_members
from kc_core.java.syntax_errors import first_syntax_error

_UNNAMED_CLASS = "Main"
_SURE_IN_BROKEN_CODE = frozenset({"else-without-if", "not-a-statement", "comparison-as-statement"})


class Project:
    """Made by `parse` or `slice`, and never changed."""

    def __init__(self, files: Mapping[str, str], uses: Project | None, slice_of: str | None) -> None:
        self.files = dict(files)
        self.uses = uses
        self.slice_of = slice_of
        self.in_interface = False  # a slice's fields are then constants
        self.text = "\n".join(self.files.values())
        self.spans: dict[str, Span] = {}  # of each file in `text`
        start = 0
        for name, text in self.files.items():
            self.spans[name] = Span(start, start + len(text))
            start += len(text) + 1
        self.root = Node("project", True, None, 0, len(self.text), None, self.text)
        self.root.children = []  # each file's tree; these have no parent
        self._broken: list[Node] = []

    @staticmethod
    def parse(files: Mapping[str, str], uses: Project | None = None) -> Project:
        """`files` are texts by name, broken ones too; `uses` is the class path. Raises LimitError past a limit."""
        project = Project(files, uses, None)
        check_size(project.text)
        for span in project.spans.values():
            tree, is_broken = parse_file(project.text, span)
            project.root.children.append(tree)
            if is_broken:
                project._broken.append(tree)
        return project

    @staticmethod
    def slice(text: str, owner: str = "", in_interface: bool = False) -> Project | None:
        """Some members of the class `owner`, or without one all members of an implicit class; None if broken."""
        tree = parse_members(text)
        if tree is None:
            return None
        project = Project({"": text}, None, owner)
        project.in_interface = in_interface
        project.root.children.append(tree)
        return project

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        if self.slice_of is None:
            return Project.parse, (self.files, self.uses)
        return Project.slice, (self.text, self.slice_of, self.in_interface)

    @property
    def is_broken(self) -> bool:
        """Whether some file cannot be parsed. Its tree then lacks parts."""
        return bool(self._broken)

    @cached_property
    def typed(self) -> TypedProject:
        trees = zip(self.files, self.root.children, strict=True)
        files = [(self.slice_of or _class_name(name), tree) for name, tree in trees]
        typed = TypedProject(files, self.uses.typed if self.uses else None, bool(self.slice_of), self.in_interface)
        if self._broken:
            typed.errors = in_order([_first_error(tree, typed.errors) for tree in self._broken])
        return typed

    def locate(self, span: Span) -> tuple[str, Span]:
        """The file in which a span starts, and the span there."""
        name = list(self.spans)[bisect_right([each.start for each in self.spans.values()], span.start) - 1]
        start, end = self.spans[name]
        return name, Span(span.start - start, min(span.end, end) - start)

    def edited(self, edits: Edits) -> Project:
        """The edits are in source order, each within one file."""
        files = {
            name: apply(self.text, [edit for edit in edits if span.contains(edit.span)], span)
            for name, span in self.spans.items()
        }
        sliced = None if self.slice_of is None else Project.slice(files[""], self.slice_of, self.in_interface)
        return sliced or Project.parse(files, self.uses)


def _class_name(file_name: str) -> str:
    stem = re.split(r"[/\\]", file_name)[-1].removesuffix(".java")
    return stem if stem.isidentifier() else _UNNAMED_CLASS


def _first_error(tree: Node, found: list[CompileError]) -> CompileError:
    """The parser's, unless it had already let something pass that Java does not."""
    error = first_syntax_error(tree)
    earlier = (each for each in found if each.is_syntax and tree.start <= each.span.start < error.span.start)
    return next((each for each in earlier if each.kind in _SURE_IN_BROKEN_CODE), error)
