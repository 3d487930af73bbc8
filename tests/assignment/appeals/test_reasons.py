from dataclasses import replace

import pytest

from aes_desk.assignment.appeals.reasons import influences, neighbours, observations, rubric_words
from aes_desk.storage.state import in_use
from aes_desk.text.analysed import Extent
from aes_desk.text.annotation import Annotation, Outline, PointFinding, PointStatus
from aes_desk.values.essays import Essay, KeyPoint, Task
from aes_desk.values.marks import Mark, MarkKind, MarkStatus
from aes_desk.values.results import Explanation
from aes_desk.values.rubric import Criterion
from aes_desk.values.scales import Scale
from aes_desk.values.score_sheet import Penalty
from tests.assignment.helpers import SIX, batch

TEXT = 'Schools should open later. Pupils recieve too little sleep. It says "teens need nine hours". Some disagree.'


def mark(kind, label, words, confidence=0.9, **fields):
    return Mark(kind, label, TEXT.index(words), TEXT.index(words) + len(words), confidence, **fields)


POSITION = mark(MarkKind.ARGUMENT, "position", "Schools should open later.")
SLIP = mark(MarkKind.LANGUAGE, "spelling", "recieve", suggestion="receive")
MARKED = Annotation(
    (
        POSITION,
        SLIP,
        mark(MarkKind.QUOTATION, "in-passage", "teens need nine hours"),
        mark(MarkKind.ARGUMENT, "counterclaim", "Some disagree.", 0.4),
    ),
    Outline({"position": 1}, ("rebuttal",)),
    points=(PointFinding(PointStatus.MADE, 0.9, Extent(27, 59)), PointFinding(PointStatus.UNSURE, 0.5, Extent(0, 26))),
)


@pytest.fixture
def found(empty):
    empty.essays.add(batch([Essay("1", "Ada Quill", TEXT)]))
    points = (KeyPoint("Teenagers lack sleep."), KeyPoint("Buses run early."))
    empty.change_setup(task=Task("Argue.", "Doctors say teens need nine hours.", points))

    def found(criterion, annotation=MARKED):
        empty.rubric.edit([(0, criterion if isinstance(criterion, Criterion) else Criterion(criterion, SIX))])
        [key], [on] = empty.essays.all(), in_use(empty.state.criteria)
        every = observations(empty.state, key, on, annotation)
        return {each.topic: (each.verdict, *each.examples) for each in every}

    return found


def test_each_criterion_is_shown_its_own_evidence_and_nothing_doubtful_is_quoted(found):
    assert found("Thesis") == {"Position": ("Found", "“Schools should open later.”")}
    assert found("Conventions") == {"Possible slips": ("1 found", "spelling: “recieve” for “receive”")}
    assert found("Grammar") == {"Possible slips": ("None found",)}
    assert found("Counterclaim") == {"Counterclaim": ("Unclear",), "Rebuttal": ("Not found",)}
    assert found("Use of the text")["Quotations from the passage"] == ("1 found", "“teens need nine hours”")
    assert found("Content")["Teenagers lack sleep."] == ("Made", "“Pupils recieve too little sleep.”")
    assert found("Content")["Buses run early."] == ("Unclear",)
    assert found("Voice") == {} and found("Structure")["Paragraphs"] == ("1",)
    assert found("Overall")["Length"] == ("17 words",)
    assert found(Criterion("Voice", SIX, evidence="position")) == found("Thesis")


def test_the_teachers_decisions_stand_above_the_machines_marks(found, empty):
    [key] = empty.essays.all()
    empty.marks.decide({key: [SLIP, POSITION]}, MarkStatus.REJECTED)
    empty.key_points.correct(key, "Teenagers lack sleep.", False)
    assert found("Conventions") == {"Possible slips": ("None found",)} and found("Thesis") == {"Position": ("Unclear",)}
    assert found("Content")["Teenagers lack sleep."] == ("Not found, confirmed by the teacher",)


@pytest.mark.parametrize("kind", [MarkKind.CONCERN, MarkKind.SHARED])
def test_a_concern_or_a_classmates_passage_is_never_quoted(found, kind):
    annotation = replace(MARKED, marks=(*MARKED.marks, mark(kind, "any", "open later")))
    assert found("Thesis", annotation) == {"Position": ("Found",)}


def test_the_neighbours_are_the_teachers_nearest_grades_and_never_a_penalty(assignment, keys):
    for key, grade in zip(keys, (1, 2, 2, 4, 4, 5, 6, 6), strict=True):
        assignment.grading.grade(key, grade)
    assignment.grading.penalise(keys[5], Penalty.LOWERED)

    def beside(key, score):
        return [(each.relation, each.essay, each.grade) for each in neighbours(assignment.state, key, 0, score)]

    assert beside(keys[3], 4) == [
        ("Just above", keys[6], 6),
        ("Same grade", keys[4], 4),
        ("Just below", keys[2], 2),
    ]
    assert beside(keys[0], 1) == [("Just above", keys[1], 2)]


def test_the_rubrics_words_are_those_of_this_level_and_the_next():
    criterion = Criterion("Claim", Scale(1, 4), descriptions=("", "Vague", "Vague", "Clear"))
    assert rubric_words(criterion, 2) == [("2–3", "Vague"), ("4", "Clear")]
    assert rubric_words(criterion, 4) == [("4", "Clear")] and rubric_words(criterion, 1) == [("2–3", "Vague")]


def test_what_moved_the_machine_is_said_without_a_figure():
    explanation = Explanation(3.4, 3, {"Length": 0.7, "Spelling": -0.29, "Vocabulary": -0.01})
    assert influences(explanation, Criterion("Overall", SIX)).endswith(
        "What raised it most: length. What lowered it most: spelling."
    )


def test_nothing_is_said_to_have_raised_a_redraft_that_kept_its_grade():
    explanation = Explanation(3.4, 3, {"The usual change after revising": 0.4}, start="Your grade of draft 1")
    assert influences(explanation, Criterion("Overall", SIX)).endswith("your grade of draft 1, and left it as it was.")
