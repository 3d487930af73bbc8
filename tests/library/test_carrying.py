from dataclasses import replace

import pytest

from aes_desk.assignment.assignment import Assignment
from aes_desk.exchange.grades.points import blank_table
from aes_desk.library.carrying import Inheritance, create_assignment, next_title, path_for, usual_inheritance
from aes_desk.library.sample import sample_library
from aes_desk.library.stage import Stage
from aes_desk.library.year_index import index_year
from aes_desk.storage.database import read_state
from aes_desk.support.errors import InputError
from aes_desk.values.essays import Task
from aes_desk.values.identity import Identity
from aes_desk.values.rubric import Criterion
from aes_desk.values.scales import Scale
from tests.assignment.helpers import snapshot


def test_a_new_assignment_inherits_what_the_teacher_made_and_no_machine_score(school):
    school.enrol()
    school.set("Ungraded", graded=0)
    school.set("One", graded=0)
    rubric = (Criterion("Ideas", Scale(1, 4), 2, ("a", "b", "c", "d")), Criterion("Style", Scale(1, 4)))
    answers = {(Identity("Bobby Hale"), Identity("Robert Hale", ("7102",))): True}
    with school.open("One") as one:
        keys = list(one.essays.all())
        one.rubric.edit([(None, criterion) for criterion in rubric])
        one.change_setup(task=Task("Write."))
        one.grading.grade(keys[0], 3)
        one.grading.grade(keys[1], 2, criterion=1)
        one.scores.keep(snapshot(one, dict.fromkeys(keys, 4)))
        one.scores.accept(keys[2])
        one.feedback.add_to_bank("Say why.")
        one.students.remember(answers)
        assert one.exporting.take_points_table(table := replace(blank_table(rubric), points={12: 100, 8: 85}))
    with Assignment.open(school.set("Two", writers=[])) as two:
        [source] = two.sources.all().values()
        assert (source.title, source.task.text, source.project) == ("One", "Write.", one.id)
        assert sorted(grade.value for grade in source.grades.values()) == [2, 3]
        assert (two.rubric.criteria, two.feedback.bank, two.students.answers) == (rubric, ("Say why.",), answers)
        assert two.exporting.points_table == table
        assert len(two.state.roster) == 6 and not two.setup.task.text and two.undo_label is None


def test_only_the_sections_chosen_are_set_it(school):
    school.enrol()
    create_assignment(school.path("One"), school.year, Inheritance(sections=["Period 10"]))
    school.open("One").close()
    assert {each.section for each in read_state(school.path("One")).roster.values()} == {"Period 10"}
    assert usual_inheritance(school.year).sections == ["Period 10"]


@pytest.mark.parametrize(
    ("titles", "following"),
    [([], "Essay 1"), (["Essay 2 - Uniforms"], "Essay 3"), (["Task 4", "Task 3"], "Task 5"), (["Macbeth"], "Essay 2")],
)
def test_the_name_that_is_offered(titles, following):
    assert next_title(titles) == following


@pytest.mark.parametrize(("title", "cause"), [(" ", "a name"), ("Essay 2: Phones", "“:”"), ("One", "already")])
def test_a_name_that_cannot_be_a_files_is_refused(school, title, cause):
    school.set("One")
    with pytest.raises(InputError, match=cause):
        path_for(school.folder, title)


def test_the_sample_is_four_assignments_of_one_class_and_keeps_the_users_work(school):
    year = index_year(sample_library())
    assert [indexed.standing.stage for indexed in year.assignments] == [
        Stage.EXPORTED,
        Stage.TO_REVIEW,
        *[Stage.TO_GRADE] * 2,
    ]
    assert [len(task.key_points) for task in year.assignments[2].state.setup.tasks] == [1, 2, 2]
    assert [len(indexed.attendance.essays) for indexed in year.assignments] == [30, 28, 28, 30] and len(
        year.students
    ) == 30
    assert [each.student.name for each in year.assignments[1].absences] == ["Student 15", "Student 26"]
    with Assignment.open(year.assignments[-1].entry.path) as latest:
        assert latest.is_sample and [len(source.grades) for source in latest.sources.all().values()] == [30, 12]
        latest.grading.grade(latest.grading.next_essay(), 3)
    assert index_year(sample_library()).assignments[-1].standing.graded == 1
    assert not school.year.assignments
