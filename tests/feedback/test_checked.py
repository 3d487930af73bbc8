"""Remarks that rest on the passage and the key points."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from aes_desk.feedback.drafting import draft
from aes_desk.feedback.wording import topic_title
from aes_desk.reports.reteach import reteaching
from aes_desk.reports.sheets.approvals import with_drafts
from aes_desk.support.messages import silent
from aes_desk.text.analysed import Extent
from aes_desk.text.annotation import Annotation, Genre, Outline, PointFinding, PointStatus
from aes_desk.values.essays import Essay, KeyPoint, Task
from aes_desk.values.marks import Mark, MarkKind, MarkStatus
from tests.analysis.helpers import annotate
from tests.analysis.test_quotations import TASK
from tests.assignment.helpers import batch

TRUE, INVENTED = "climbed the tower each evening", "she hated every minute of the work"
POINTS = (KeyPoint("Heat makes the water evaporate."), KeyPoint("The salt stays behind in the dish."))
RIGHT, WRONG = (
    "The sun warms the water until it evaporates.",
    "For example, a grain of salt rises because it is so light.",
)
ANSWER = f"{RIGHT} {WRONG}"
MADE, MISSING = PointFinding(PointStatus.MADE, 0.9, Extent(0, len(RIGHT))), PointFinding(PointStatus.MISSING, 0.1)


def said(text, annotation=None, task=TASK, **options):
    remarks = draft(text, annotation or annotate(text, task), task=task, **options)
    return {each.topic: each.quote for each in remarks if not each.topic.startswith("check-")}


def on_points(*found, marks=(), **options):
    annotation = Annotation(marks, genre=Genre.RESPONSE, points=found)
    return said(ANSWER, annotation, Task(key_points=POINTS), **options)


def test_only_a_quotation_that_is_in_the_passage_is_praised():
    text = f'The text says "{INVENTED}" because she was tired of it. She "{TRUE}" all the same, for years.'
    assert said(text) == {"source": f"“{TRUE}”.", "find-quotation": f"“{INVENTED}”."}
    assert said(text.replace("tower", "rusty tower")) == {"find-quotation": f"“{INVENTED}”."}
    assert "source" not in said(text, task=Task())
    found = annotate(text, TASK)
    rejected = replace(found, marks=tuple(replace(mark, status=MarkStatus.REJECTED) for mark in found.marks))
    assert said(text, rejected) == {}


def test_a_reason_with_nothing_from_the_passage_is_named():
    claim = "Living alone takes a special kind of courage."
    body = f"{claim} Few of us would manage it for a week. Most need company every day."
    text = f"Marta was a very brave woman indeed.\n\n{body}\n\nShe “{TRUE}” and so she deserves our thanks."
    marks = (Mark(MarkKind.ARGUMENT, "claim", at := text.index(claim), at + len(claim)),)
    assert said(text, Annotation(marks))["use-passage"] == f"“{claim}”"
    assert "use-passage" not in said(text.replace("need company", "fear the supply boat feared"), Annotation(marks))


def test_a_student_is_not_sent_to_the_passage_for_what_it_does_not_say():
    assert "add-quotation" in said("The supply boat could not reach the island, and the keeper was lonely.")
    invented = "The keeper bought a lamp, a parrot, two violins and a telescope from pirates near the island."
    assert "add-quotation" not in said(invented)


def test_a_quotation_is_given_without_the_spaces_inside_its_marks():
    assert said(f'The text says, " {TRUE} ". That took a lot of strength.')["source"] == f"“{TRUE}”."


@pytest.mark.parametrize(
    ("task", "is_wanted"),
    [("Summarise the chapter.", False), ("Describe the plan.", False), ("Should we move? Explain why.", True)],
)
def test_only_an_argument_is_said_to_lack_a_counterclaim(empty, answers, task, is_wanted):
    state = replace(empty.state, setup=replace(empty.state.setup, task=Task(task)))
    found = reteaching(state, dict.fromkeys(answers, Annotation(outline=Outline({}, ("counterclaim",)))))
    assert ("Add a counterclaim" in [need.title for need in found.gaps]) == is_wanted


def test_with_key_points_only_a_point_is_praised():
    assert on_points(MADE, MISSING) == {"key-point": f"“{RIGHT}”"}
    assert on_points(replace(MADE, status=PointStatus.UNSURE), MISSING) == {}
    assert on_points(replace(MADE, chance=0.55), MISSING) == {}
    assert on_points(replace(MADE, is_teachers=True), MISSING) == {}
    assert on_points(MADE, replace(MADE, status=PointStatus.CONTRADICTED)) == {}
    assert on_points(MADE, MISSING, marks=(Mark(MarkKind.SHARED, "classmate", 0, 20),)) == {}
    assert "example" in said(ANSWER, Annotation(), Task())


@pytest.mark.parametrize(
    ("found", "standing", "is_named"),
    [(MISSING, {}, True), (MISSING, {"Overall": 1}, False), (PointFinding(PointStatus.UNSURE, 0.4), {}, False)],
)
def test_a_point_is_asked_for_only_where_it_is_surely_wanted(found, standing, is_named):
    named = on_points(MADE, found, standing=standing, names_points=True).get("add-point")
    assert named == (POINTS[1].text if is_named else None)


@pytest.fixture
def answers(empty):
    empty.essays.add(batch([Essay(name, name, f"{ANSWER} {n}") for n, name in enumerate(("Ann Lee", "Bo Chan"))]))
    empty.key_points.edit([(None, point) for point in POINTS], False)
    return dict.fromkeys(empty.essays.all(), Annotation(genre=Genre.RESPONSE, points=(MADE, MISSING)))


def test_a_point_is_given_away_only_by_a_draft_that_the_teacher_read(empty, answers):
    def given_away():
        return [key for key, remarks in empty.state.remarks.items() if any(POINTS[1].text in r.text for r in remarks)]

    _, bo = answers
    assert empty.remarks.approve_drafts(answers) == 2 and given_away() == []
    empty.remarks.withdraw([bo])
    empty.remarks.approve_drafts({bo: answers[bo]}, is_read=True)
    assert given_away() == [bo]


def test_what_to_reteach_lists_the_points_missed_and_praises_only_a_point(empty, answers):
    ann, bo = answers
    empty.key_points.correct(ann, POINTS[1].text, True)
    found = reteaching(empty.state, answers)
    assert [(need.title, list(need.essays)) for need in found.points] == [(POINTS[1].text, [bo])]
    assert [skill.examples for skill in found.skills] == [(f"“{RIGHT}”",)]


def test_a_topic_that_is_no_longer_drafted_still_has_a_title():
    assert topic_title("go-deeper") == "Go deeper"


def test_draft_sheets_give_no_point_away(empty, answers):
    state, _ = with_drafts(
        empty.state, {key: SimpleNamespace(annotation=each, answers=()) for key, each in answers.items()}, silent
    )
    assert [[remark.topic for remark in remarks] for remarks in state.remarks.values()] == [["key-point"]] * 2
