"""Which submissions a recipe learns from, and whether there are enough of them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import javalang

from kc_core.course.corpus import Corpus, Sample, by_problem
from kc_core.errors import ExportError
from kc_core.interpreter.program import Unsupported, WouldNotCompile, compile_unit
from kc_core.java.patterns import MIN_STORED_STUDENTS
from kc_core.java.units import Unit
from kc_core.training.recipes import Recipe

FEWEST_STUDENTS = 8
FEWEST_OF_EACH_OUTCOME = 10
NOT_ADMITTED = "that would not compile or that javalang cannot parse"


def admitted(corpus: Corpus, recipe: Recipe) -> Corpus:
    if not recipe.only_compiling:
        return corpus
    compiles = cache(_compiles)
    samples = [sample for sample in corpus.samples if compiles(sample.unit)]
    dropped = len(corpus.samples) - len(samples)
    return replace(corpus, samples=samples, left_out=corpus.left_out | ({NOT_ADMITTED: dropped} if dropped else {}))


def learnable_problems(samples: Sequence[Sample]) -> list[str]:
    """Those that enough students passed for the networks to have seen what right looks like."""
    return [key for key, own in by_problem(samples).items() if len(_passers(own)) >= MIN_STORED_STUDENTS]


def check_enough(corpus: Corpus, recipe: Recipe) -> None:
    passers = len(_passers(corpus.samples))
    passing = sum(bool(sample.submission.passed) for sample in corpus.samples)
    failing = len(corpus.samples) - passing
    lacking = [
        f"{needed} {what} (it has {found})"
        for what, found, needed in (
            ("students with a passing submission", passers, FEWEST_STUDENTS),
            ("passing submissions", passing, FEWEST_OF_EACH_OUTCOME),
            ("failing submissions", failing, 0 if recipe.sann.mutants else FEWEST_OF_EACH_OUTCOME),
        )
        if found < needed
    ]
    if not learnable_problems(corpus.samples):
        lacking.append(f"a problem that {MIN_STORED_STUDENTS} students have passed")
    if lacking:
        left_out = "".join(f" Left out: {count:,} {reason}." for reason, count in corpus.left_out.items())
        raise ExportError(
            f"the export is too small to learn from: it needs {', and '.join(lacking)}.{left_out} "
            "`kc train --solutions FOLDER` makes a model from reference solutions alone."
        )


def _passers(samples: Sequence[Sample]) -> set[str]:
    return {sample.submission.student for sample in samples if sample.submission.passed}


def _compiles(unit: Unit) -> bool:
    try:
        for text in unit.project.files.values() if unit.is_whole else [f"class Submission {{{unit.text}\n}}"]:
            javalang.parse.parse(text)
        compile_unit(unit)
    except (javalang.parser.JavaSyntaxError, javalang.tokenizer.LexerError, RecursionError, WouldNotCompile):
        return False
    except Unsupported:
        return True
    return True
