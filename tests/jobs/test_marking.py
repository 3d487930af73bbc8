from dataclasses import replace

import pytest

from aes_desk.jobs import marking
from aes_desk.jobs.requests import Jobs
from aes_desk.values.essays import KeyPoint
from aes_desk.values.marks import MarkKind
from tests.assignment.helpers import sample_batch
from tests.assignment.test_quiz import quiz_batch


@pytest.fixture
def marks(empty, main_thread):
    """Makes a `Marking` that has read the whole class."""
    made = [jobs := Jobs(empty, main_thread.post)]

    def marks():
        made.append(new := marking.Marking(empty, jobs.process, main_thread.post, bool))
        new.want()
        main_thread.finish(new)
        return new

    yield marks
    for each in made:
        each.close()


@pytest.fixture
def read_in_full(monkeypatch):
    """The essays that the second process has marked. A thread stands in for it."""
    from aes_desk.analysis import essay

    texts, in_context = [], essay.EssayInContext
    monkeypatch.setattr(essay, "EssayInContext", lambda text, *rest: texts.append(text) or in_context(text, *rest))
    return texts


@pytest.mark.parametrize("is_quiz", [False, True])
def test_changing_key_points_gives_the_marks_of_a_fresh_reading_without_one(
    empty, marks, main_thread, read_in_full, is_quiz
):
    empty.essays.add(quiz_batch() if is_quiz else sample_batch("class", graded=0))
    at, kept = 2 * is_quiz, marks()
    first, second, *_ = (text.partition(".")[0] for text in empty.quiz.answers(at).values())
    for points in ([first, second], [second], []):
        read_in_full.clear()
        empty.key_points.edit([(None, KeyPoint(each)) for each in points], False, empty.quiz.question(at))
        main_thread.finish(kept)
        assert not read_in_full and not kept.waiting
        labels = {
            mark.label for each in kept.annotations.values() for mark in each.marks if mark.kind is MarkKind.POINT
        }
        assert labels == {str(number) for number in range(1, len(points) + 1)}
        assert kept.annotations == marks().annotations and read_in_full


def test_a_new_passage_has_every_essay_read_again(empty, marks, main_thread):
    empty.essays.add(sample_batch("class", graded=0))
    kept, (key, essay) = marks(), next(iter(empty.essays.all().items()))
    assert not kept.annotations[key].borrowed
    empty.change_setup(task=replace(empty.setup.task, passage=essay.text[:200]))
    main_thread.finish(kept)
    assert kept.annotations[key].borrowed and kept.annotations == marks().annotations
