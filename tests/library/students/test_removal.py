import shutil

import pytest

from aes_desk.assignment.intake.comparing import Decision, Verdict
from aes_desk.library.students.removal import remove_student
from aes_desk.library.students.traces import find_traces
from aes_desk.library.survey import survey
from aes_desk.storage.backups import list_backups
from aes_desk.storage.database import read_state
from aes_desk.storage.whole_files import restore_file
from aes_desk.support.errors import ProjectError
from aes_desk.values.essays import Essay
from aes_desk.values.identity import Identity
from tests.assignment.helpers import batch, snapshot
from tests.library.school import EVERYONE, ROSTER, text_by

ANA = "Ana Quillfeather"
HER_WORDS = (b"Quillfeather", b"rehtaeflliuq", b"Annie Q", b"7101-her-login")


def holding(*folders, words=HER_WORDS):
    files = (path for folder in folders for path in folder.rglob("*") if path.is_file())
    return {path for path in files if any(word in path.read_bytes() for word in words)}


def traces_of(school, name=ANA):
    return find_traces(school.library, school.year, school.student(name))


def remove(school, name=ANA):
    traces = traces_of(school, name)
    return remove_student(school.library, traces, [each for each in traces.others if each.certain])


def test_no_byte_of_a_removed_student_is_left_and_nothing_else_changes(school, private_home):
    school.enrol()
    school.set("One")
    with school.open("One") as one:
        key = next(iter(one.essays.all()))
        one.feedback.set_comment(key, "Well done, Annie Q.")
        one.students.correct(key, Identity(ANA, ("7101", "7101-her-login")))
        one.students.remember({(Identity("Annie Q"), Identity(ANA, ("7101",))): True})
        (one.cache_folder / "deep").mkdir(parents=True)
        (one.cache_folder / "deep" / "words").write_bytes(b"rehtaeflliuq")
    school.set("Two", graded=3)
    with school.open("One") as one:
        revision = batch([Essay("7101", ANA, text_by(ANA, "a second go"))])
        one.essays.add(revision, {0: Decision(Verdict.REVISE, key)})
    with school.open("Two") as two:
        two.scores.keep(snapshot(two, dict.fromkeys(two.essays.all(), 4)))
        others = two.scores.sheet().rows[1:]
    school.set("Three", EVERYONE[1:])
    assert traces_of(school).student.description.endswith(
        "2 essays, 1 earlier draft, 3 held as earlier essays in other assignments"
    )
    assert len(holding(school.folder)) == 3 and len(holding(private_home)) > 4
    removed = remove(school)
    assert not holding(school.folder, private_home) and not removed.left
    assert len(school.year.students) == 5 and school.essays_of("Mei Tanaka") == ["One", "Two", "Three"]
    with school.open("Two") as two:
        assert two.scores.sheet().rows == others and len(two.backups()) == 1
        assert [(len(each.essays), len(each.grades)) for each in two.sources.all().values()] == [(5, 5)]


def test_a_lost_project_can_still_be_restored_for_everyone_else(school, private_home):
    school.set("Earlier")
    lost = school.set("One")
    shutil.copy(lost, list_backups(lost)[0].path.with_name("left by a crash.aesdesk.partial"))
    lost.write_bytes(b"cut short")
    remove(school)
    assert not holding(private_home)
    restore_file(lost, list_backups(lost)[0])
    state = read_state(lost)
    assert (len(state.essays), len(state.grades), len(state.sources[1].grades)) == (5, 5, 5)


@pytest.mark.parametrize("leaving", [0, 1])
def test_a_groups_essay_stays_with_its_other_member(school, private_home, leaving):
    school.enrol()
    school.set("One", [])
    members = [EVERYONE[0], EVERYONE[3]][:: 1 - 2 * leaving]
    with school.open("One") as one:
        essays = [Essay(id, name, "We wrote this together over one long afternoon.", group="A") for name, id in members]
        one.essays.add(batch(essays, {id: 5 for _, id in members}))
    school.set("Two")
    remove(school)
    assert not holding(school.folder, private_home)
    assert school.essays_of("Mei Tanaka") == ["One", "Two"] and school.filed("One").standing.graded == 1


def test_a_classmates_copy_of_their_text_stays(school):
    school.set("One", [])
    with school.open("One") as one:
        essays = [Essay(id, name, "Two students handed in these very same words.") for name, id in EVERYONE[:2]]
        one.essays.add(batch(essays, {essay.id: 3 for essay in essays}))
    two = school.set("Two")
    remove(school)
    assert [essay.name for essay in read_state(two).sources[1].essays.values()] == ["Robert Hale"]


@pytest.mark.parametrize(("id", "certain"), [("7101", True), ("", False)])
def test_last_years_student_goes_by_id_and_is_asked_about_by_name(school, id, certain):
    school.enrol([(ANA, id, "Year 8")])
    school.set("Old", [(ANA, id)])
    school.library.archive("2025")
    school.enrol(ROSTER)
    school.set("New")
    assert [each.certain for each in traces_of(school).others] == [certain]
    remove(school)
    assert len(survey(school.library, "2025").students) == len(read_state(school.path("Old")).essays) == (not certain)


def test_an_essay_in_doubt_goes_only_when_chosen(school):
    school.enrol()
    path = school.set("One", [("A Quillfeather", ""), *EVERYONE[1:]])
    traces = traces_of(school)
    assert [each.certain for each in traces.others] == [False]
    remove_student(school.library, traces, [])
    assert len(read_state(path).essays) == 6
    remove_student(school.library, traces, traces.others)
    assert len(read_state(path).essays) == 5


def test_nothing_changes_while_one_of_the_files_is_open(school):
    first = school.set("One")
    school.set("Two")
    with school.open("Two"), pytest.raises(ProjectError, match="already open"):
        remove(school)
    assert len(read_state(first).essays) == 6


def test_what_could_not_be_cleared_is_named(school):
    shutil.copy(school.set("One"), school.path("One (damaged 2026)"))
    school.set("Two").write_bytes(b"cut short")
    left = remove(school).left
    assert "“Two” could not be read" in left[0] and "One (damaged 2026)" in left[1]


def test_a_student_leaves_a_version_1_project_and_the_backup_of_it(school, version_1, private_home):
    school.library.add([version_1])
    remove(school, "Student 01")
    assert len(read_state(version_1).essays) == 3
    assert not holding(school.folder, private_home, words=["First 🙂 essay".encode()])
