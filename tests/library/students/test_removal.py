import shutil

import pytest

from aes_desk.assignment.intake.comparing import Decision, Verdict
from aes_desk.library.students.removal import remove_student
from aes_desk.library.students.traces import find_traces
from aes_desk.library.year_index import index_year
from aes_desk.storage.backups import backups_of, list_backups
from aes_desk.storage.database import read_state
from aes_desk.storage.file import restore_file
from aes_desk.support.errors import InputError, ProjectError
from aes_desk.values.essays import Essay, Provenance
from aes_desk.values.identity import Identity
from aes_desk.values.marks import MarkStatus, highlight
from aes_desk.values.pages import Page, Picture
from tests.assignment.helpers import batch, concern, snapshot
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
        assert two.scores.sheet().rows == others and len(backups_of(two.id)) == 1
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
    assert school.essays_of("Mei Tanaka") == ["One", "Two"] and school.indexed("One").standing.graded == 1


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
    assert (
        len(index_year(school.library, "2025").students) == len(read_state(school.path("Old")).essays) == (not certain)
    )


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


def test_their_name_leaves_what_was_written_to_others(school, private_home):
    school.enrol()
    school.set("One", EVERYONE[1:])
    with school.open("One") as one:
        first, second, *_ = one.essays.all()
        one.feedback.set_comment(first, "Copied from QUILLFEATHER, ANA. Ana Quillfeather told me.")
        one.feedback.set_comment(second, "Ask Quillfeather about Ana’s part in the play.")
        one.feedback.add_to_bank("See how Ana Quillfeather opens.")
        one.marks.decide({first: [highlight(0, 2, "Like Ana Quillfeather’s.")]}, MarkStatus.ACCEPTED)
    with school.open("One") as one:
        one.essays.add(
            batch([Essay("7102", "Robert Hale", text_by("Hale", "two"))]), {0: Decision(Verdict.REVISE, first)}
        )
    school.set("Two")
    removed = remove(school)
    assert not holding(school.folder, private_home, words=(*HER_WORDS, b"QUILLFEATHER"))
    [draft] = read_state(school.path("One")).drafts.values()
    assert draft.comment == "Copied from a classmate. A classmate told me."
    assert list(read_state(school.path("Two")).comment_bank.values()) == ["See how a classmate opens."]
    assert "Ask a classmate about Ana’s part in the play." in read_state(school.path("One")).comments.values()
    [left] = removed.left
    assert "“One”" in left and "“Ana”" in left


@pytest.mark.parametrize("id", ["7106", "Ana Quillfeather essay"])
def test_their_name_leaves_an_essay_that_was_given_to_someone_else(school, private_home, id):
    school.enrol()
    path = school.set("One", [])
    with school.open("One") as one:
        origin = Provenance("Moodle", "Ana Quillfeather_31_assignsubmission_file/essay.docx")
        one.essays.add(batch([Essay("Ana Quillfeather essay", ANA, text_by("Freya", "One"), provenance=origin)]))
        one.students.correct(next(iter(one.essays.all())), Identity("Freya Lindqvist", (id,)))
    remove(school)
    assert not holding(school.folder, private_home)
    assert [essay.name for essay in read_state(path).essays.values()] == ["Freya Lindqvist"]


@pytest.mark.parametrize("archived", [True, False])
def test_a_namesake_who_stays_is_whole_in_their_assignment_and_its_backups(school, archived):
    others = [(name, "") for name in (ANA, "Uma Rao", "Kit Lowe")]
    if archived:
        school.enrol([(name, "", "Year 8") for name, _ in others])
    else:
        school.set("New", [(name, "") for name, _ in EVERYONE], graded=0)
    old = school.set("Old", others)
    with school.open("Old") as assignment:
        assignment.feedback.set_comment(next(iter(assignment.essays.all())), f"Well done, {ANA}.")
    if archived:
        school.library.archive("2025")
        school.set("New", [(name, "") for name, _ in EVERYONE])

    def held():
        states = [read_state(path) for path in (old, *(backup.path for backup in list_backups(old)))]
        return {repr((state.essays, state.roster, state.comments)) for state in states}

    before = held()
    remove(school)
    assert len(read_state(school.path("New")).essays) == 5 and len(read_state(old).essays) == 3
    assert held() == before and len(before) == 2


@pytest.mark.parametrize("essay_deleted", [False, True])
def test_an_unread_concern_must_be_read_before_its_writer_goes(school, private_home, essay_deleted):
    school.enrol()
    school.set("One")
    with school.open("One") as one:
        ana, robert, *_ = one.essays.all()
        one.concerns.add([concern(one, ana), concern(one, robert)])
        one.essays.delete([ana] if essay_deleted else [])
    with pytest.raises(InputError, match="“One” has a concern"):
        remove(school)
    with school.open("One") as one:
        one.concerns.decide(next(each for each in one.concerns.all() if each.name == ANA), MarkStatus.ACCEPTED)
    remove(school)
    assert not holding(school.folder, private_home) and school.indexed("One").unread_concerns == 1


def test_a_removed_students_pages_leave_the_project_and_its_backups(school, private_home):
    def scan(id, name, data):
        return batch([Essay(id, name, "", pages=(Page(Picture.of(data)),))])

    school.enrol()
    school.set("One", EVERYONE[2:])
    with school.open("One") as one:
        one.essays.add(scan("IMG_1", "IMG 1", b"her first go"))
        one.essays.add(scan(*EVERYONE[1][::-1], b"his only go"))
    with school.open("One") as one:
        key = next(key for key, essay in one.essays.all().items() if essay.id == "IMG_1")
        one.students.correct(key, Identity(ANA, ("7101",)))
        one.essays.add(scan("7101", ANA, b"her second go"), {0: Decision(Verdict.REVISE, key)})
    hers = (b"her first go", b"her second go")
    assert len(holding(school.folder, private_home, words=hers)) > 2
    remove(school)
    assert not holding(school.folder, private_home, words=hers)
    assert len(holding(school.folder, private_home, words=[b"his only go"])) > 1
