import pytest

from aes_desk.exchange.students.outcome import Doubt
from aes_desk.library.membership import rematched
from aes_desk.library.students import changing
from aes_desk.support.errors import InputError
from tests.library.school import EVERYONE, ROSTER

NAMES_ALONE = [(name, "") for name, _ in EVERYONE]


def say(school, title, writer, student, add_strangers=False):
    """The teacher's answer, as the dialog gives it."""
    indexed = school.indexed(title)
    matching = indexed.attendance.matching
    ours = [each.name for each in matching.writers].index(writer)
    theirs = student and [each.label for each in matching.students].index(student)
    settled = rematched(indexed.attendance, matching.settled(ours, theirs))
    changing.settle(school.library, school.year, indexed, settled, add_strangers)


def test_without_a_roster_the_essays_say_who_is_in_the_class(school):
    school.set("One")
    school.set("Two", [("Tanaka, Mei", ""), ("FREYA LINDQVIST", ""), ("Ivo Brandt", "")])
    assert len(school.year.students) == 7 and school.essays_of("Mei Tanaka") == ["One", "Two"]
    assert not school.indexed("Two").absences


def test_a_files_name_makes_no_student(school):
    for title in ("One", "Two"):
        school.set(title, [("essay_01", "essay_01"), ("essay_02", "essay_02")])
    assert not school.year.students


def test_a_nickname_is_asked_about_once_and_counts_for_nobody_until_then(school):
    school.enrol()
    writers = [("Bobby Hale", ""), *NAMES_ALONE[2:]]
    school.set("Earlier", writers)
    school.set("One", writers)
    assert len(school.indexed("One").questions) == 1 and not school.essays_of("Robert Hale")
    assert [(each.student.name, bool(each.reason)) for each in school.indexed("One").absences] == [
        ("Ana Quillfeather", False),
        ("Robert Hale", True),
    ]
    say(school, "One", "Bobby Hale", "Robert Hale (7102)")
    school.set("Two", writers)
    assert school.essays_of("Robert Hale") == ["Earlier", "One", "Two"] and not school.indexed("Two").questions
    for title in ("Earlier", "Two"):
        with school.open(title) as assignment:
            assert len(assignment.sections.essays["Period 2"]) == 2


def test_an_answer_on_namesakes_holds_for_that_assignment_alone(school):
    school.enrol([*ROSTER, ("Mei Tanaka", "7200", "Period 2")])
    school.set("One", NAMES_ALONE)
    say(school, "One", "Mei Tanaka", "Mei Tanaka (7200)")
    school.set("Two", NAMES_ALONE)
    assert [len(school.indexed(title).questions) for title in ("One", "Two")] == [0, 1]


def test_a_stranger_is_asked_about_where_there_is_a_roster(school):
    school.enrol()
    school.set("One", [*EVERYONE, ("Ivo Brandt", "")])
    assert len(school.year.students) == 6 and len(school.indexed("One").questions) == 1
    say(school, "One", "Ivo Brandt", None, add_strangers=True)
    assert school.essays_of("Ivo Brandt") == ["One"] and not school.indexed("One").questions


def test_a_roster_that_comes_later_takes_in_the_students_so_far(school):
    school.set("One", [("Bobby Hale", ""), *NAMES_ALONE[2:]])
    asked = school.change_for(ROSTER).matching
    [(row, proposal)] = asked.proposed.items()
    change = school.change_for(ROSTER, asked.settled(row, proposal.students[0]))
    changing.store(school.library, school.year, change.students)
    assert len(school.year.students) == 6 and school.essays_of("Robert Hale") == ["One"]
    assert [each.student.name for each in school.indexed("One").absences] == ["Ana Quillfeather"]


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
        assert school.indexed(title).state.roster[mei.id].section == section
        with school.open(title) as assignment:
            assert assignment.state.roster[mei.id].section == section
            assert [each.student.name for each in assignment.sections.not_handed_in()] == absent


def test_a_move_into_a_section_that_was_not_set_it_makes_nobody_absent(school):
    school.enrol()
    school.set("One")
    school.enrol([("Ivo Brandt", "7400", "Year 11"), ("Uma Rao", "7401", "Year 11"), (*EVERYONE[0], "Year 11")])
    assert not school.indexed("One").absences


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
    assert len(school.year.students) == 9 and not any(indexed.questions for indexed in school.year.assignments)


YEAR_11 = [(name, "") for name in ("Mei Tanaka", "Uma Rao", "Kit Lowe", "Ivo Hale")]


@pytest.mark.parametrize("known_by", ["essays", "a new name", "a roster"])
def test_a_namesake_in_another_class_is_asked_about(school, known_by):
    school.set("Year 9", NAMES_ALONE)
    if known_by == "a roster":
        school.enrol()
    elif known_by == "a new name":
        changing.rename(school.library, school.year, school.student("Mei Tanaka"), "Mei Ito")
    school.set("Year 11", YEAR_11)
    mei, found = school.student("Mei Ito" if known_by == "a new name" else "Mei Tanaka"), school.indexed("Year 11")
    assert school.essays_of(mei.name) == ["Year 9"] and 0 in found.questions


def test_one_answer_keeps_two_namesakes_apart_for_the_year(school):
    school.set("9A", NAMES_ALONE)
    school.set("11A", YEAR_11)
    assert school.indexed("11A").questions == [0]
    say(school, "11A", "Mei Tanaka", None, add_strangers=True)
    school.set("11B", YEAR_11)
    school.set("9B", NAMES_ALONE)
    year = school.year
    meis = [each.id for each in year.students if each.name == "Mei Tanaka"]
    essays = [[each.entry.title for each in year.assignments if mei in each.attendance.essays] for mei in meis]
    assert essays == [["9A", "9B"], ["11A", "11B"]] and not any(each.questions for each in year.assignments)


def test_a_student_who_changed_class_is_asked_about_once_and_a_third_class_again(school):
    school.set("9A", NAMES_ALONE)
    school.set("11A", YEAR_11)
    say(school, "11A", "Mei Tanaka", "Mei Tanaka")
    school.set("11B", YEAR_11)
    school.set("12A", [("Mei Tanaka", ""), ("Pia Lund", ""), ("Gus Moreau", "")])
    assert school.essays_of("Mei Tanaka") == ["9A", "11A", "11B"] and school.indexed("12A").questions == [0]


def test_an_assignment_for_both_classes_joins_no_namesakes(school):
    school.set("9A", NAMES_ALONE)
    school.set("11A", YEAR_11)
    school.set("Both", NAMES_ALONE + YEAR_11[1:])
    assert school.essays_of("Mei Tanaka") == ["9A"] and school.essays_of("Uma Rao") == ["11A", "Both"]


def test_namesakes_in_one_class_are_two_students_even_when_one_is_absent(school):
    school.set("One", [*NAMES_ALONE, ("Mei Tanaka", "")])
    school.set("Two", NAMES_ALONE)
    assert len(school.year.students) == 7 and len(school.indexed("Two").questions) == 1


@pytest.mark.parametrize(
    "double", [("Kit Lowe", "7900", "Period 2"), ("Kit Lowe", "", "Period 10"), ("Ana Quillfeather", "", "Period 10")]
)
@pytest.mark.parametrize("keeping", [0, -1])
def test_a_merge_outlasts_the_next_import_of_the_roster(school, double, keeping):
    rows = [*((name, double[1] and id, section) for name, id, section in ROSTER), double]
    students = school.enrol(rows).students
    changing.merge(school.library, school.year, students[keeping], students[-1 - keeping])
    merged = school.year.students
    assert "kept as one" in school.enrol(rows).sentences[-1] and school.year.students == merged


def test_a_changed_name_outlasts_it_too_and_a_new_namesake_is_new(school):
    school.enrol()
    changing.rename(school.library, school.year, school.student("Mei Tanaka"), "Ren Ito")
    change = school.enrol([*ROSTER, ("Mei Tanaka", "7200", "Period 2")])
    assert [each.school_id for each in change.added] == ["7200"] and school.student("Ren Ito").school_id == "7104"


@pytest.mark.parametrize("earlier", [[], NAMES_ALONE])
def test_a_newcomer_with_the_name_of_a_student_in_another_section_is_asked_about(school, earlier):
    school.enrol([(name, "", section) for name, _, section in ROSTER])
    school.set("Both", earlier)
    school.set("Period 2", NAMES_ALONE[:4])
    assert school.indexed("Period 2").questions == [3] and not school.indexed("Both").questions
    assert "Period 2" not in school.essays_of("Mei Tanaka")


def test_a_student_without_an_id_keeps_their_exported_essay_after_a_change_of_section(school):
    school.enrol([(name, "", section) for name, _, section in ROSTER])
    school.set("One", NAMES_ALONE[:3])
    school.export("One")
    changing.move(school.library, school.year, {school.student("Robert Hale").id}, "Period 10")
    assert school.essays_of("Robert Hale") == ["One"]
