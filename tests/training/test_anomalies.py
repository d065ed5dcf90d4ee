from kc_core.course.corpus import Sample
from kc_core.exports.submissions import Submission
from kc_core.training.anomalies import anomalous_students


def first_attempts(**students):
    return [
        Sample(Submission(name, str(problem), 1, "", float(mark), mark == "1"), None, str(problem))
        for name, marks in students.items()
        for problem, mark in enumerate(marks)
    ]


def test_only_a_leap_onto_harder_problems_is_anomalous():
    hard_later = {"ann": "11110000", "bo": "11110100", "cy": "11111111", "leaper": "00001111"}
    assert anomalous_students(first_attempts(**hard_later)) == {"leaper"}
    assert anomalous_students(first_attempts(ann="01001111", bo="00001111")) == set()
