"""Whether two labels of one export are the same problem, as when it is set again or in two sections."""

from collections.abc import Sequence
from random import Random

from kc_core.course.constants import shared_constants
from kc_core.course.evidence import compile_distinct
from kc_core.course.inputs import InputMaker, can_generate
from kc_core.course.methods.answers import STEPS, Answers
from kc_core.course.oracle import MajorityOracle
from kc_core.java.units import Signature, Unit
from kc_core.model.recognition import SURE, name_points

COMPARED = 5
INPUTS = 120


def are_twins(signature: Signature, one: Sequence[Unit], other: Sequence[Unit]) -> bool:
    """From each label's passing solutions, which share a name and signature: by behaviour, or else by the name."""
    groups = [compile_distinct({"": units[:COMPARED]})[0] for units in (one, other)]
    if not all(groups) or not all(map(can_generate, signature.parameters)):
        return name_points(signature.name) >= SURE
    maker = InputMaker(signature.parameters, shared_constants({"": [*one, *other]}, 1), Random(0))
    inputs = [maker.fresh() for _ in range(INPUTS)]
    first, second = (Answers(signature, group, inputs) for group in groups)
    calm = [each for at, each in enumerate(inputs) if not first.trouble[at] and not second.trouble[at]]
    cases = [call.case for arguments in calm if (call := first.propose(arguments))]
    return bool(cases) and all(map(MajorityOracle(groups[1], True, STEPS).agrees, cases))
