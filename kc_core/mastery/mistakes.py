"""A KC's commonest mistakes, each leading to the submissions that make it."""

from kc_core.java.patterns import one_line
from kc_core.java.syntax import parse_expression, parse_statement
from kc_core.mastery.results import ClassAnalysis, Mistake, Occurrence


def commonest_mistakes(analysis: ClassAnalysis, kc: int, limit: int = 10) -> list[Mistake]:
    """Failing attempts that count against `kc`, grouped by problem and faulty pattern; most students first."""
    groups: dict[tuple[str, str], dict[str, list[Occurrence]]] = {}
    for student in analysis.students.values():
        for opportunity in student.of(kc).opportunities:
            for position in opportunity.attempts if opportunity.faults else ():
                attempt = student.attempts[position]
                if kc in attempt.at_fault:
                    focus = next(focus for focus in attempt.focus if focus.kc == kc)
                    group = groups.setdefault((opportunity.problem, focus.pattern), {})
                    group.setdefault(student.name, []).append(Occurrence(student.name, position, focus.span))
    ranked = sorted(groups.items(), key=lambda item: (-len(item[1]), -sum(map(len, item[1].values())), item[0]))
    mistakes = []
    for (problem, _), by_student in ranked[:limit]:
        firsts = [made[0] for made in by_student.values()]
        repeats = [again for made in by_student.values() for again in made[1:]]
        mistakes.append(Mistake(_code_of(firsts[0], analysis), problem, len(firsts), (*firsts, *repeats)))
    return mistakes


def _code_of(occurrence: Occurrence, analysis: ClassAnalysis) -> str:
    text = analysis.students[occurrence.student].attempts[occurrence.attempt].submission.code[slice(*occurrence.span)]
    node = parse_expression(text) or parse_statement(text)  # to drop comments, which may name the student
    return one_line(node) if node else " ".join(text.split())
