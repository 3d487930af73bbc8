import pytest

from aes_desk.assignment import sources
from aes_desk.assignment.assignment import Assignment
from aes_desk.assignment.intake.importing import load_essays
from aes_desk.support.errors import InputError, LimitError
from aes_desk.values.essays import Task
from tests.assignment.helpers import batch, essays


def sizes(assignment):
    return [(len(source.essays), len(source.grades)) for source in assignment.sources.all().values()]


def test_a_source_needs_grades_and_can_be_extended_and_removed(assignment):
    with pytest.raises(InputError, match="None of the earlier essays has a grade"):
        assignment.sources.add(batch(essays(3)))
    assignment.sources.add(batch(essays(3), {"s0": 1}))
    assignment.sources.add(batch(essays(2, start=3), {"s3": 2}), into=1)
    assignment.sources.add(batch(essays(4, start=10), {"s10": 2}))
    assert sizes(assignment) == [(5, 2), (4, 1)]
    assignment.sources.remove(1)
    assert (sizes(assignment), len(assignment.essays.all())) == ([(4, 1)], 8)
    assignment.undo()
    assert sizes(assignment) == [(5, 2), (4, 1)]


def test_the_same_essays_brought_again_do_not_count_twice(assignment):
    assignment.sources.add(batch(essays(3), {"s0": 1}))
    assignment.sources.change_task(1, Task("Say why."))
    assignment.sources.add(batch(essays(4), {"s0": 1, "s3": 2}))
    assert sizes(assignment) == [(4, 2)] and assignment.sources.all()[1].task.text == "Say why."


def test_a_project_brings_its_task_and_is_brought_up_to_date(assignment, tmp_path):
    with Assignment.create(tmp_path / "Autumn") as earlier:
        earlier.essays.add(batch(essays(3), {"s0": 1}))
        earlier.change_setup(task=Task("Say why.", "Once."))
        for grade in (2, 5):
            earlier.grading.grade(min(earlier.essays.all()), grade)
            assignment.sources.add(load_essays([earlier.path]), [earlier.path])
    [source] = assignment.sources.all().values()
    assert (source.title, source.task.text, source.task.passage) == ("Autumn", "Say why.", "Once.")
    assert [grade.value for grade in source.grades.values()] == [5]


def test_the_number_of_sources_is_limited(assignment, monkeypatch):
    monkeypatch.setattr(sources, "MAX_SOURCES", 1)
    assignment.sources.add(batch(essays(1), {"s0": 1}))
    with pytest.raises(LimitError, match="at most 1"):
        assignment.sources.add(batch(essays(1, start=1), {"s1": 1}))
