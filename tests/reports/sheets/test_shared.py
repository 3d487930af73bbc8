"""What two students share is for the teacher alone."""

from aes_desk.analysis.class_analysis import ClassAnalysis
from aes_desk.assignment.intake.comparing import Decision, Verdict
from aes_desk.feedback.drafting import draft
from aes_desk.scoring.flags import text_flags
from aes_desk.storage.state import class_prompt
from aes_desk.support.messages import silent
from aes_desk.values.essays import Essay
from aes_desk.values.marks import MarkKind, MarkStatus
from aes_desk.values.results import Flag, FlagKind
from tests.analysis.test_copying import OWN, STORY, analysis_of
from tests.assignment.helpers import batch, snapshot
from tests.reports.pdfs import text_of
from tests.reports.sheets.returning import save


def analysed(assignment):
    return ClassAnalysis.of(class_prompt(assignment.state), with_topics=False)


def test_no_shared_mark_and_no_classmate_reaches_a_sheet(empty, tmp_path):
    empty.essays.add(batch([Essay("a", "Ann Lee", f"{OWN[0]} {STORY}"), Essay("b", "Bo Chan", f"{OWN[1]} {STORY}")]))
    (key, other), analysis = empty.essays.all(), analysed(empty)
    empty.scores.keep(snapshot(empty, {key: 4}))
    save(empty, tmp_path / "bare.pdf", [key])
    [flag] = [each for each in text_flags(analysis, silent)[0] if each.kind is FlagKind.SHARED_TEXT]
    [mark] = [each for each in analysis.essays[0].annotation.marks if each.kind is MarkKind.SHARED]
    empty.scores.keep(snapshot(empty, {key: 4}, {key: (Flag(flag.kind, flag.reason, other),)}))
    empty.marks.decide({key: [mark]}, MarkStatus.ACCEPTED)
    save(empty, tmp_path / "flagged.pdf", [key])
    assert text_of(tmp_path / "flagged.pdf") == text_of(tmp_path / "bare.pdf")
    assert "Chan" not in text_of(tmp_path / "flagged.pdf")


def test_a_shared_passage_is_never_praised():
    def praised(*texts):
        essay = analysis_of(texts).essays[0]
        return [each for each in draft(essay.text, essay.annotation, task=essay.task) if each.is_strength]

    assert any("“" in each.text for text in OWN[:4] for each in praised(text, OWN[9]))
    assert not any("“" in each.text for text in OWN[:4] for each in praised(text, f"{OWN[9]} {text}"))


def test_an_earlier_draft_and_a_groups_essay_are_not_shared(empty):
    members = [Essay(name, name, OWN[1], group="Owls") for name in ("Bo", "Cy")]
    empty.essays.add(batch([Essay("a", "Ann", OWN[0]), *members], {"Bo": 3, "Cy": 4}))
    revision = Essay("a", "Ann", f"{OWN[0]} {STORY}")
    empty.essays.add(batch([revision]), {0: Decision(Verdict.REVISE, next(iter(empty.essays.all())))})
    assert len(empty.state.drafts) == 1
    assert [essay.shared for essay in analysed(empty).essays] == [()] * 3
