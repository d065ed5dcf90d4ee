"""Which column of a table holds what, from the headings that people and platforms use."""

import re
from collections.abc import Mapping, Sequence

from kc_core.errors import ExportError

# Where a table has several headings for one role, the earliest here wins.
_HEADINGS = {
    "student": "subjectid studentid anonstudentid userid sid studentnumber studentno idnumber learnerid matriculation "
    "matriculationnumber matrikelnummer candidatenumber anonymousid identifier sisuserid sisid",
    "login": "githubusername username login loginid netid sisloginid githublogin github studentusername user",
    "email": "email emailaddress studentemail useremail mail",
    "name": "studentname fullname name displayname learner learnername author rosteridentifier",
    "first": "firstname givenname forename",
    "last": "lastname surname familyname",
    "section": "section sections sectionname coursesection coursesectionid labsection tutorial recitation period",
    "ta": "ta taname teachingassistant tutor",
    "problem": "problemid problem problemname problemtitle exercise exerciseid exercisename question questionid "
    "questionname questiontitle task taskid taskname challenge item itemid",
    "code": "code sourcecode source submittedcode studentcode submissioncode javacode solution answer studentanswer "
    "response program java submission content",
    "score": "score grade points pointsawarded pointsearned mark marks totalscore autograderscore percent percentage "
    "scorepercent percentcorrect fraction testspassed passedtests result",
    "passed": "passed pass passfail ispassed correct iscorrect success solved verdict outcome status",
    "max": "max maxscore maxpoints maxgrade maxmark maxmarks maximum maximumscore maximumgrade outof pointspossible "
    "pointsavailable possible totalpoints totaltests teststotal total",
    "time": "servertimestamp clienttimestamp timestamp submittedat submissiontime submissiontimestamp submittime "
    "timesubmitted submittedon submissiondate datesubmitted createdat datetime time submitted created when",
    "date": "date day",
    "zone": "timezone tz zone utcoffset tzoffset timezoneoffset",
    "attempt": "attempt attemptnumber attemptno attemptnum submissionnumber try version",
    "order": "order sequence",
    "assignment": "assignmentid assignment assignmentname homework lab week problemset quiz",
    "file": "filename file filepath codestatesection",
    "simulated": "simulated",
}
ROLES = tuple(_HEADINGS)
WHO = frozenset({"student", "login", "email", "name", "last"})  # any of these can tell students apart
_ASIDE = re.compile(r"\(.*?\)|\[.*?\]|(?:/|\bout of\b)\s*[\d.,]+\s*$")
_RANKS = {heading: (role, rank) for role, known in _HEADINGS.items() for rank, heading in enumerate(known.split())}


def simplified(heading: str) -> str:
    """'Score (out of 10)', 'score_' and 'SCORE' are one heading."""
    return re.sub(r"[\W_]+", "", _ASIDE.sub("", heading[:200].casefold()))


def find_columns(headings: Sequence[str], chosen: Mapping[str, str]) -> dict[str, int]:
    """The position of each role that `headings` has. The user's `chosen` headings come before the usual ones."""
    if unknown := sorted(chosen.keys() - ROLES):
        raise ExportError(f"--column {unknown[0]}=...: the roles are {', '.join(ROLES)}")
    spelt = [heading.strip().casefold() for heading in headings]
    wanted = {role: heading.strip().casefold() for role, heading in chosen.items()}
    columns = {role: spelt.index(heading) for role, heading in wanted.items() if heading and heading in spelt}
    names = list(map(simplified, headings))
    usual = [(_RANKS[name], at) for at, name in enumerate(names) if name in _RANKS]
    for (role, _), at in sorted(usual):
        if role not in chosen and at not in columns.values():
            columns.setdefault(role, at)
    free = {name: at for at, name in enumerate(names) if at not in columns.values()}
    if "student" in free:  # a name, unless another column holds that
        role = "student" if columns.keys() & {"name", "last"} else "name"
        if role not in chosen:
            columns.setdefault(role, free["student"])
    if "subject" in free and not WHO & columns.keys():  # beside a student's name or id, it is the course
        columns["student"] = free["subject"]
    if "id" in free and not columns.keys() & {*WHO, "code"}:  # beside code, it may be the submission's
        columns["student"] = free["id"]
    return columns
