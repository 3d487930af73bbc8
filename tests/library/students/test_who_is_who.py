import pytest

from aes_desk.exchange.students.matcher import match
from aes_desk.exchange.students.outcome import Doubt
from aes_desk.library.students import changing
from aes_desk.support.errors import InputError
from tests.library.school import EVERYONE, ROSTER

NAMES_ALONE = [(name, "") for name, _ in EVERYONE]


def say(school, title, writer, student, add_strangers=False):
    """The teacher's answer, as the dialog gives it."""
    filed = school.filed(title)
    matching = filed.attendance.matching
    ours = [each.name for each in matching.writers].index(writer)
    theirs = student and [each.label for each in matching.students].index(student)
    settled = match(matching.writers, matching.students, matching.settled(ours, theirs))
    changing.settle(school.library, school.year, filed, settled, add_strangers)


def test_without_a_roster_the_essays_say_who_is_in_the_class(school):
    school.set("One")
    school.set("Two", [("Tanaka, Mei", ""), ("FREYA LINDQVIST", ""), ("Ivo Brandt", "")])
    assert len(school.year.students) == 7 and school.essays_of("Mei Tanaka") == ["One", "Two"]
    assert not school.filed("Two").absences


def test_a_files_name_makes_no_student(school):
    for title in ("One", "Two"):
        school.set(title, [("essay_01", "essay_01"), ("essay_02", "essay_02")])
    assert not school.year.students


def test_a_nickname_is_asked_about_once_and_counts_for_nobody_until_then(school):
    school.enrol()
    writers = [("Bobby Hale", ""), *NAMES_ALONE[2:]]
    school.set("Earlier", writers)
    school.set("One", writers)
    assert len(school.filed("One").questions) == 1 and not school.essays_of("Robert Hale")
    assert [(each.student.name, bool(each.reason)) for each in school.filed("One").absences] == [
        ("Ana Quillfeather", False),
        ("Robert Hale", True),
    ]
    say(school, "One", "Bobby Hale", "Robert Hale (7102)")
    school.set("Two", writers)
    assert school.essays_of("Robert Hale") == ["Earlier", "One", "Two"] and not school.filed("Two").questions
    for title in ("Earlier", "Two"):
        with school.open(title) as assignment:
            assert len(assignment.sections.essays["Period 2"]) == 2


def test_an_answer_on_namesakes_holds_for_that_assignment_alone(school):
    school.enrol([*ROSTER, ("Mei Tanaka", "7200", "Period 2")])
    school.set("One", NAMES_ALONE)
    say(school, "One", "Mei Tanaka", "Mei Tanaka (7200)")
    school.set("Two", NAMES_ALONE)
    assert [len(school.filed(title).questions) for title in ("One", "Two")] == [0, 1]


def test_a_stranger_is_asked_about_where_there_is_a_roster(school):
    school.enrol()
    school.set("One", [*EVERYONE, ("Ivo Brandt", "")])
    assert len(school.year.students) == 6 and len(school.filed("One").questions) == 1
    say(school, "One", "Ivo Brandt", None, add_strangers=True)
    assert school.essays_of("Ivo Brandt") == ["One"] and not school.filed("One").questions


def test_a_roster_that_comes_later_takes_in_the_students_so_far(school):
    school.set("One", [("Bobby Hale", ""), *NAMES_ALONE[2:]])
    asked = school.change_for(ROSTER).matching
    [(row, proposal)] = asked.proposed.items()
    change = school.change_for(ROSTER, asked.settled(row, proposal.students[0]))
    changing.store(school.library, school.year, change.students)
    assert len(school.year.students) == 6 and school.essays_of("Robert Hale") == ["One"]
    assert [each.student.name for each in school.filed("One").absences] == ["Ana Quillfeather"]


def test_a_second_roster_moves_adds_and_drops_only_within_its_sections(school):
    school.enrol()
    change = school.enrol([*ROSTER[:2], ("Mei Tanaka", "7104", "period 2"), ("Omar Okafor", "7300", "Period 2")])
    names = [[each.name for each in some] for some in (change.added, change.moved, change.left)]
    assert names == [["Omar Okafor"], ["Mei Tanaka"], ["Chidi Okafor"]]
    assert school.year.sections == ["Period 2", "Period 10"] and school.student("Omar Haddad").section == "Period 10"


def test_a_name_alone_in_another_section_is_a_question(school):
    school.enrol([(name, "", section) for name, _, section in ROSTER])
    [proposal] = school.change_for([("Mei Tanaka", "", "Period 4")]).matching.proposed.values()
    assert proposal.reason is Doubt.OTHER_SECTION


def test_a_change_of_section_leaves_what_was_exported_as_it_was(school):
    school.enrol()
    school.set("One")
    school.export("One")
    school.set("Two")
    mei = school.student("Mei Tanaka")
    changing.move(school.library, school.year, {mei.id}, "Period 2")
    school.enrol([*ROSTER[4:], ("Ivo Brandt", "7400", "Period 10")])
    for title, section, absent in (("One", "Period 10", []), ("Two", "Period 2", ["Ivo Brandt"])):
        assert school.filed(title).state.roster[mei.id].section == section
        with school.open(title) as assignment:
            assert assignment.state.roster[mei.id].section == section
            assert [each.student.name for each in assignment.sections.not_handed_in()] == absent


def test_a_move_into_a_section_that_was_not_set_it_makes_nobody_absent(school):
    school.enrol()
    school.set("One")
    school.enrol([("Ivo Brandt", "7400", "Year 11"), ("Uma Rao", "7401", "Year 11"), (*EVERYONE[0], "Year 11")])
    assert not school.filed("One").absences


def test_a_new_name_and_a_merge_keep_the_old_essays(school):
    school.set("One", NAMES_ALONE)
    school.set("Two", [("Kit Lowe", ""), *NAMES_ALONE[1:]])
    changing.rename(school.library, school.year, school.student("Mei Tanaka"), "Ren Ito")
    changing.merge(school.library, school.year, school.student("Kit Lowe"), school.student("Ana Quillfeather"))
    assert len(school.year.students) == 6
    assert school.essays_of("Ren Ito") == school.essays_of("Kit Lowe") == ["One", "Two"]
    with pytest.raises(InputError, match="Both have an essay"):
        changing.merge(school.library, school.year, school.student("Kit Lowe"), school.student("Ren Ito"))


def test_moodles_numbers_change_with_each_assignment_and_mislead_nobody(school):
    names = [name for name, _ in EVERYONE]
    school.set("One", [(name, str(5500 + at)) for at, name in enumerate(names)])
    school.set("Two", [(name, str(5610 - at)) for at, name in enumerate(names)])
    assert len(school.year.students) == 6 and school.essays_of("Omar Haddad") == ["One", "Two"]


def test_canvas_files_meet_the_roster_by_id(school):
    school.set("One", [("".join(name.lower().split()[::-1]), id) for name, id in EVERYONE])
    school.enrol()
    assert len(school.year.students) == 6 and school.essays_of("Omar Haddad") == ["One"]


def test_another_class_is_not_taken_for_this_one(school):
    school.set("Year 9", NAMES_ALONE)
    school.set("Year 11", [("Ana Brandt", ""), ("Uma Tanaka", ""), ("Kit Lowe", "")])
    assert len(school.year.students) == 9 and not any(filed.questions for filed in school.year.assignments)
