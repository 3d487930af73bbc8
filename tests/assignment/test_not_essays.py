from aes_desk.analysis.class_analysis import ClassAnalysis
from aes_desk.reports.reteach import reteaching
from aes_desk.storage.state import class_prompt
from aes_desk.text.annotation import Annotation
from aes_desk.values.essays import Essay, Task
from tests.assignment.helpers import batch, essays, snapshot


def test_the_teacher_has_the_last_word_on_what_is_an_essay(empty):
    empty.essays.add(batch([*essays(3), Essay("odd", "Ann Lee", "None")]))
    *_, key = empty.essays.all()
    assert list(empty.essays.not_essays()) == [key]
    empty.essays.confirm(key)
    assert not empty.essays.not_essays()


def test_taking_it_back_voids_the_score_and_no_other(empty):
    empty.essays.add(batch([*essays(1), Essay("odd", "Ann Lee", "None", confirmed=True)]))
    other, key = empty.essays.all()
    empty.scores.keep(snapshot(empty, {other: 4, key: 2}))
    empty.scores.accept(key)
    empty.essays.confirm(key, is_essay=False)
    assert (empty.scores.row(key).marks, empty.scores.row(key).reviewed) == ((None,), False)
    assert empty.scores.machine(other).score == 4


def test_a_covering_note_gets_no_marks_or_feedback_and_is_not_counted_for_reteaching(empty):
    empty.essays.add(batch([Essay("odd", "Ann Lee", "Please see attached becuase i could not paste thier text.")]))
    [key] = empty.essays.all()

    def made():
        annotation = ClassAnalysis.of(class_prompt(empty.state)).essays[list(empty.state.essays).index(key)].annotation
        return annotation, empty.remarks.draft(key, annotation), reteaching(empty.state, {key: annotation}).read

    assert made() == (Annotation(), (), 0)
    empty.essays.confirm(key)
    annotation, remarks, counted = made()
    assert (bool(annotation.marks), bool(remarks), counted) == (True, True, 1)


def test_a_score_goes_when_the_task_shows_that_nothing_was_added_to_it(empty):
    task = "Should our town build a wall along the river? Give three reasons."
    empty.essays.add(batch([*essays(1), Essay("odd", "Ann Lee", task)]))
    other, key = empty.essays.all()
    empty.scores.keep(snapshot(empty, {other: 4, key: 2}))
    empty.change_setup(task=Task(task))
    assert (empty.scores.machine(key), empty.scores.machine(other).score) == (None, 4)
