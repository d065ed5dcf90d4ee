"""Writes one class as each platform downloads it."""

from datetime import datetime, timedelta
from typing import NamedTuple

import yaml

from tests.exports.formats import table_text

STAMP = "%Y-%m-%d-%H-%M-%S"


class Student(NamedTuple):
    id: int
    first: str
    last: str
    login: str
    points: tuple[int | None, ...]  # of each attempt, out of 10

    @property
    def name(self):
        return f"{self.first} {self.last}"

    @property
    def attempts(self):
        """The number, time, points and code of each."""
        for at, points in enumerate(self.points, 1):
            time = datetime(2026, 3, 1) + timedelta(hours=7 * at, minutes=self.id % 60)
            yield at, time, points, f"class Twice {{ int twice(int n) {{ return n * {self.id} + {at}; }} }}"

    @property
    def last_attempt(self):
        return list(self.attempts)[-1]


def canvas(students):
    files, rows = {}, []
    for s in students:
        at, _, points, code = s.last_attempt
        name = "".join(filter(str.isalnum, s.last + s.first)).lower() + "_LATE" * (s.id % 2)
        files[f"{name}_{s.id}_{9000 + s.id}_Twice{f'-{at - 1}' * (at > 1)}.java"] = code
        rows.append([f"{s.last}, {s.first}", s.id, s.login, "S1", points, 55.5])
    headings = ["Student", "ID", "SIS Login ID", "Section", "Lab (12)", "Current Score"]
    preamble = [["", "", "", "", "Manual Posting", ""], ["    Points Possible", "", "", "", "10.00", "(read only)"]]
    return files | {"grades.csv": table_text([headings, *preamble, *rows])}


def moodle(students, blind=False, separator="/"):
    files, rows = {}, [["Identifier", "Full name", "Status", "Grade", "Maximum Grade"]]
    for s in students:
        _, _, points, code = s.last_attempt
        files[f"{'Participant' if blind else s.name}_{s.id}_assignsubmission_file{separator}Twice.java"] = code
        rows.append([f"Participant {s.id}", "" if blind else s.name, "Submitted for grading", points, "10.00"])
    return files | {"grades.csv": table_text(rows)}


def moodle_blind_in_one_folder(students):
    return moodle(students, blind=True, separator="_")


def vpl(students):
    files = {}
    for s in students:
        for _, time, points, code in s.attempts:
            folder = f"{s.last} {s.first} {s.id} {s.login}/{time:{STAMP}}"
            files[f"{folder}/Twice.java"] = code
            files |= {} if points is None else {f"{folder}.ceg/grade.txt": f"{points:.5f}"}
    return files


def blackboard(students):
    files, rows = {}, [["Last Name", "First Name", "Username", "Lab_1 [Total Pts: 10 Score] |71"]]
    for s in students:
        for _, time, _, code in s.attempts:
            stem = f"Lab_1_{s.login}_attempt_{time:{STAMP}}"
            files[f"{stem}_Twice.java"] = code
            files[f"{stem}.txt"] = (
                f"Name: {s.name} ({s.login})\r\nAssignment: Lab_1\r\nCurrent Grade: Needs Grading\r\n"
            )
        rows.append([s.last, s.first, s.login, "Needs Grading" if s.points[-1] is None else s.points[-1]])
    return files | {"grades.tsv": table_text(rows, delimiter="\t").encode("utf-16")}


def classroom(students):
    headings = (
        "assignment_name github_username roster_identifier student_repository_name points_awarded points_available"
    )
    files, rows = {}, [headings.split()]
    for s in students:
        _, _, points, code = s.last_attempt
        files[f"lab-submissions/lab-{s.login}/src/Twice.java"] = code
        rows.append(["Lab", s.login, s.name, f"lab-{s.login}", points or 0, 0 if points is None else 10])
    return files | {"grades.csv": table_text(rows)}


def gradescope(students):
    files, entries = {}, {}
    for s in students:
        *history, final = [
            {
                ":created_at": f"{time} Z",
                ":results": None if points is None else {"tests": [{"score": points, "max_score": 10}]},
            }
            for _, time, points, _ in s.attempts
        ]
        submitter = {":name": s.name, ":sid": s.id if s.id % 2 else None, ":email": f"{s.login}@example.edu"}
        entries[f"submission_{s.id}"] = final | {":submitters": [submitter], ":history": history}
        files[f"submission_{s.id}/Twice.java"] = s.last_attempt[3]
    return files | {"submission_metadata.yml": yaml.dump(entries)}


def progsnap2(students):
    files, rows = {}, [["EventType", "SubjectID", "ProblemID", "CodeStateID", "ServerTimestamp", "Score"]]
    for s in students:
        for at, time, points, code in reversed(list(s.attempts)):
            files[f"CodeStates/{s.id}/{100 + at}/Twice.java"] = code
            rows.append(["Submit", s.id, "p", 100 + at, time.isoformat(), None if points is None else f"{points}/10"])
    return files | {"MainTable.csv": table_text(rows)}


def table(students):
    rows = [[s.name, f"{s.login}@example.edu", "p", *attempt[1:]] for s in students for attempt in s.attempts]
    return {"class.csv": table_text([["Name", "Email", "Problem", "Time", "Points", "Code"], *rows])}
