import shutil

import pytest

from aes_desk.assignment.assignment import Assignment
from aes_desk.library.library import Library
from aes_desk.library.stage import Stage, as_finished
from aes_desk.library.students.changing import move
from aes_desk.library.students.portfolio import handed_in
from aes_desk.library.updating import mark_finished, set_date
from aes_desk.library.year_index import index_year
from aes_desk.storage.database import read_state
from aes_desk.support.errors import InputError
from aes_desk.values.essays import Essay
from aes_desk.values.results import Flag, FlagKind
from tests.assignment.helpers import batch, snapshot
from tests.library.school import EVERYONE, ROSTER


def summary(year):
    students = sorted((each.name, each.section) for each in year.students)
    return students, [(f.entry.title, f.standing, sorted(f.attendance.essays.values())) for f in year.assignments]


def test_an_assignment_goes_from_to_grade_to_exported_and_back_for_late_work(school):
    def stands():
        standing = school.indexed("One").standing
        return standing.stage, standing.waiting

    school.set("One", EVERYONE[:5], graded=2)
    assert stands() == (Stage.TO_GRADE, "3 without a score")
    with school.open("One") as assignment:
        keys = list(assignment.essays.all())
        flags = {keys[4]: (Flag(FlagKind.OFF_TOPIC, "Look."),)}
        assignment.scores.keep(snapshot(assignment, dict.fromkeys(keys, 3), flags))
    assert stands() == (Stage.TO_REVIEW, "1 flagged")
    school.export("One")
    assert stands() == (Stage.EXPORTED, "")
    with school.open("One") as assignment:
        assignment.grading.grade(keys[3], 5)
    assert stands() == (Stage.TO_REVIEW, "1 to export")
    mark_finished(school.library, school.indexed("One"))
    assert stands() == (Stage.EXPORTED, "")
    with school.open("One") as assignment:
        assignment.essays.add(batch([Essay("7106", "Freya Lindqvist", "A late essay, with enough words to count.")]))
    assert stands() == (Stage.TO_GRADE, "1 without a score")


@pytest.mark.parametrize("how", ["renamed", "into a subfolder", "with its folder"])
def test_a_file_that_has_moved_nearby_is_followed(school, how):
    path = school.set("One")
    if how == "with its folder":
        moved = school.folder.rename(school.folder.with_name("English 9")) / path.name
    else:
        (school.folder / "Done").mkdir()
        moved = path.rename(school.folder / ("Uniforms.aesdesk" if how == "renamed" else "Done/One.aesdesk"))
    assert [indexed.entry.path for indexed in school.year.assignments] == [moved]
    assert [entry.path for entry in school.library.year().entries] == [moved]


def test_a_file_that_has_gone_is_listed_as_such_until_it_is_found(school, tmp_path_factory):
    first, second = school.set("One"), school.set("Two")
    far = first.rename(tmp_path_factory.mktemp("stick") / "deep.aesdesk")
    (far.parent / "a" / "b").mkdir(parents=True)
    far = far.rename(far.parent / "a" / "b" / "One.aesdesk")
    [unavailable] = school.year.unavailable
    assert unavailable.is_gone and school.essays_of("Mei Tanaka") == ["Two"]
    with pytest.raises(InputError, match="another assignment"):
        school.library.relocate(unavailable.entry, second)
    school.library.relocate(unavailable.entry, far)
    assert school.essays_of("Mei Tanaka") == ["One", "Two"]


def test_a_damaged_file_does_not_hide_the_others(school):
    first = school.set("One")
    school.set("Two")
    first.write_bytes(first.read_bytes()[:5000])
    year = school.year
    assert [indexed.entry.title for indexed in year.assignments] == ["Two"]
    assert "damaged" in year.unavailable[0].problem and not year.unavailable[0].is_gone


@pytest.mark.parametrize("loss", ["its folder", "another computer"])
def test_the_library_is_rebuilt_from_its_assignments(school, private_home, loss):
    school.enrol()
    school.set("One")
    school.export("One")
    move(school.library, school.year, {school.student("Mei Tanaka").id}, "Period 2")
    school.set("Two", EVERYONE[1:], graded=3)
    before = summary(school.year)
    if loss == "its folder":
        shutil.rmtree(school.library.folder)
    else:
        shutil.rmtree(private_home)
        assert not school.year.assignments
        school.library.add([school.folder])
    assert summary(school.year) == before and ("Mei Tanaka", "Period 2") in before[0]


def test_a_roster_imported_again_after_a_loss_meets_the_old_files(school, private_home):
    school.enrol()
    school.set("One")
    shutil.rmtree(private_home)
    school.enrol()
    school.library.add([school.folder])
    assert len(school.year.students) == 6 and not school.indexed("One").absences


def test_a_version_1_project_joins_unchanged_and_opens_whole(school, version_1):
    before, state = version_1.read_bytes(), read_state(version_1)
    school.library.add([school.folder])
    [indexed] = school.year.assignments
    assert version_1.read_bytes() == before
    assert (indexed.standing.essays, indexed.state.grades, indexed.entry.set_at) == (4, state.grades, state.set_at)
    with school.open("version-1") as assignment:
        assert assignment.state == state and assignment.undo_label is None
    assert [entry.id for entry in school.library.year().entries] == [assignment.id]


def test_of_two_copies_in_a_folder_one_joins(school, private_home):
    shutil.copy(school.set("One"), school.path("One (conflicted copy)"))
    shutil.rmtree(private_home)
    (school.folder / "notes.aesdesk").write_text("not a project")
    joined = school.library.add([school.folder])
    assert (len(joined.added), len(joined.notes), joined.unreadable) == (1, 2, 1)


def test_an_archived_year_keeps_its_own_and_comes_back(school):
    school.enrol()
    school.set("One")
    before = summary(school.year)
    school.library.archive(" 2026–27 ")
    school.open("One").close()
    assert summary(school.year) == ([], []) and summary(index_year(Library(), "2026–27")) == before
    with pytest.raises(InputError, match="already archived"):
        school.library.archive("2026–27")
    school.library.bring_back("2026–27")
    assert summary(school.year) == before and list(school.library.catalogue()) == [""]


def test_a_date_moves_an_assignment_in_the_year(school):
    school.set("One")
    school.set("Two")
    set_date(school.library, school.indexed("Two"), school.indexed("One").entry.set_at.replace(year=2001))
    assert [indexed.entry.title for indexed in school.year.assignments] == ["Two", "One"]


def test_an_assignment_has_its_sections_with_no_library(school, private_home):
    school.enrol()
    path = school.set("One", EVERYONE[:5])
    shutil.rmtree(private_home)
    with Assignment.open(path) as assignment:
        assert {name: len(keys) for name, keys in assignment.sections.essays.items()} == {"Period 2": 3, "Period 10": 2}
        assert [each.student.name for each in assignment.sections.not_handed_in()] == ["Freya Lindqvist"]


@pytest.mark.parametrize("change", ["regraded", "rescored"])
def test_a_new_score_is_not_covered_by_an_earlier_mark_as_exported(school, change):
    school.set("One", graded=5)
    with school.open("One") as one:
        keys = list(one.essays.all())
        one.scores.keep(snapshot(one, dict.fromkeys(keys, 3)))
        one.start_from(as_finished(one.state))
        if change == "regraded":
            one.grading.grade(keys[0], 6)
        else:
            one.scores.keep(snapshot(one, dict.fromkeys(keys, 4)))
        assert school.indexed("One").standing.waiting == "1 to export"
        one.undo()
    assert school.indexed("One").standing.stage is Stage.EXPORTED


def test_a_scan_counts_as_handed_in_and_a_blank_does_not(school):
    school.enrol(ROSTER[:2])
    school.set("One", [])
    with school.open("One") as one:
        one.essays.add(
            batch([Essay("7101", "Ana Quillfeather", "", notice="A scan."), Essay("7102", "Robert Hale", "")])
        )
    assert [handed_in(school.year, each) for each in school.year.students] == [(1, 1), (0, 1)]
    assert [each.student.name for each in school.indexed("One").absences] == ["Robert Hale"]


def test_an_emptied_file_is_unreadable_and_no_crash(school):
    school.set("One").write_bytes(b"")
    assert "not an AES Desk project" in school.year.unavailable[0].problem
