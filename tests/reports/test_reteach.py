from dataclasses import replace

import pytest

from aes_desk.analysis.class_analysis import ClassAnalysis
from aes_desk.reports.reteach import reteach_pages, reteaching, save_reteach_pages
from aes_desk.reports.typesetting import PaperSize
from aes_desk.text.annotation import Outline
from aes_desk.values.essays import Essay, Prompt
from aes_desk.values.marks import MarkStatus
from tests.assignment.helpers import batch
from tests.feedback.marked import AGREEMENT, ANNOTATION, CONCERN, ESSAY, OUTLINE, POSITION
from tests.reports.pdfs import pages

NAMES = ("Ann Lee", "Bo Chan", "Cy Diaz", "Di Ford")
TEXT, VIEW = (each.replace("school", "Ingrid") for each in (ESSAY, POSITION))


@pytest.fixture
def annotations(empty):
    essays = [Essay(name, name, f"{TEXT} {n}") for n, name in enumerate(NAMES)]
    empty.essays.add(batch(essays, dict(zip(NAMES, (6, 2, 2, 1), strict=True))))
    return dict.fromkeys(empty.essays.all(), ANNOTATION)


def test_needs_are_counted_by_essay_without_what_the_teacher_rejected(empty, annotations):
    ann, bo, cy, di = annotations
    annotations[ann] = replace(ANNOTATION, outline=Outline(OUTLINE.has, ()))
    empty.marks.decide({bo: [AGREEMENT]}, MarkStatus.REJECTED)
    found = reteaching(empty.state, annotations)
    assert {need.title: list(need.essays) for need in found.gaps}["Add a counterclaim"] == [bo, cy, di]
    assert [(need.title, need.essays, need.examples) for need in found.errors] == [
        ("Spelling", dict.fromkeys(annotations, 2), ("thier → their",)),
        (
            "Subject and verb agreement",
            {ann: 1, cy: 1, di: 1},
            ("“Tired students is slow to” → Tired students are slow to",),
        ),
    ]


def test_a_slip_that_several_students_make_is_shown_once(empty):
    texts = {"Ann Lee": "I dont like it. We cant stay long.", "Bo Chan": "They dont like it. It isnt very far."}
    empty.essays.add(batch([Essay(name, name, text) for name, text in texts.items()]))
    analysis = ClassAnalysis.whole(Prompt(tuple(texts.values())))
    annotations = dict(zip(empty.essays.all(), (each.annotation for each in analysis.essays), strict=True))
    [need] = reteaching(empty.state, annotations).errors
    assert need.examples == ("“dont” → don't", "“cant” → can't", "“isnt” → isn't")


def test_examples_come_from_the_better_half_and_give_nobody_away(empty, annotations):
    ann, bo, *_ = annotations
    assert [(skill.title, skill.examples) for skill in reteaching(empty.state, annotations).skills] == [
        ("States a position", (f"“{VIEW}”",)),
    ]
    worrying = dict.fromkeys((ann, bo), replace(ANNOTATION, marks=(*ANNOTATION.marks, CONCERN)))
    assert reteaching(empty.state, annotations | worrying).skills == ()
    empty.essays.add(batch([Essay("x", "Ingrid Berg", "")]))
    assert reteaching(empty.state, annotations).skills == ()


def test_the_page_for_the_class_has_no_name_on_either_side(empty, annotations, tmp_path):
    shown = reteach_pages(reteaching(empty.state, annotations), "Essay 2", empty.essays.label)
    save_reteach_pages(shown, PaperSize.LETTER, tmp_path / "a.pdf")
    for_teacher, *for_class = pages(tmp_path / "a.pdf")
    assert "Spelling · 4 of 4 Ann Lee (2)" in for_teacher and VIEW in for_class[1]
    assert not any(name in page for name in NAMES for page in for_class)
