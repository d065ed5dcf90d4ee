from dataclasses import replace

import pytest

from kc_core.course.anonymity import anonymised
from kc_core.exports.submissions import Person
from tests.course.classes import export, learned, submitted

PEOPLE = {
    "s0": Person("20481977", "Zoë Quenneville", "zq77@example.edu"),
    "s1": Person(name="Max Long"),
    "s2": Person(name="Ida Price"),
}


def cleaned(*codes):
    return [each.code for each in anonymised(replace(export(submitted("1", codes)), people=PEOPLE)).submissions]


@pytest.mark.parametrize(
    "word", ["zoeCount", "Zoë", "QUENNEVILLE", "myquennevillelab", "zq77", "id20481977", "20481977"]
)
def test_a_name_that_three_friends_wrote_reaches_no_two_of_them(word):
    codes = cleaned(*[f'f({word}, "by\\n{word}!")'] * 3, "f()", "f()", "f()", "f()")
    assert word not in "".join(codes)
    assert len(set(codes[:3])) == 3


def test_the_code_means_what_it_did():
    [code] = cleaned('long maxSoFar = Math.max(Long.MAX_VALUE, valid); return maxSoFar + "%d";')
    assert code == 'long x0_0 = Math.max(Long.MAX_VALUE, valid); return x0_0 + "%d";'


def test_a_word_of_the_assignment_stays_though_a_student_bears_it():
    assert set(cleaned(*['print("Price: " + price);'] * 6)) == {'print("Price: " + price);'}


def test_parameters_have_only_names_that_three_students_gave_them():
    codes = [f"int cap(int {name}, int most) {{ return Math.min({name}, most); }}" for name in ("own", "own", "b", "c")]
    assert learned(submitted("1", codes))["cap"].parameter_names == ("p1", "most")
