import csv
from dataclasses import replace

import pytest

from aes_desk.assignment.exporting import sheet_of
from aes_desk.assignment.intake.comparing import Decision, Verdict
from aes_desk.assignment.scoring.analysis import Curve, ScoringInput
from aes_desk.assignment.scoring.redrafts import analysis_of
from aes_desk.exchange.exporting.scores import write_scores
from aes_desk.models.cache import NO_CACHE
from aes_desk.support.messages import silent
from aes_desk.text.quiz import quiz_text
from aes_desk.values.essays import Essay, EssayBatch, GradeColumn, Question, Task
from aes_desk.values.results import FlagKind
from aes_desk.values.rubric import Criterion
from aes_desk.values.scales import Scale
from aes_desk.values.score_sheet import Counting, Penalty
from tests.assignment.helpers import batch, sample_batch, set_scale, snapshot

MORE = " For example, many students told our teacher that this would help them, because they could plan their week."


def revise(assignment, texts):
    """`texts` are by key. Returns the new keys."""
    old = {key: assignment.essays[key] for key in texts}
    new = batch([Essay(old[key].id, old[key].name, text) for key, text in texts.items()])
    assignment.essays.add(replace(new, columns=()), {at: Decision(Verdict.REVISE, key) for at, key in enumerate(texts)})
    keys = {essay.id: key for key, essay in assignment.essays.all().items()}
    return [keys[essay.id] for essay in old.values()]


def analysed(assignment):
    return analysis_of(assignment.state, ScoringInput.of(assignment.state).analyse(NO_CACHE, silent))


def improve(assignment, keys):
    return revise(assignment, {key: assignment.essays[key].text + MORE for key in keys})


def flagged(assignment, key):
    return FlagKind.FELL in {flag.kind for flag in assignment.scores.row(key).flags}


def test_a_class_is_scored_from_its_first_drafts_before_any_redraft_is_graded(empty):
    empty.essays.add(sample_batch("class", 12))
    empty.scores.keep(analysed(empty).score(silent))
    first = [row.marks[0] for row in empty.scores.sheet().rows]
    texts = {key: essay.text for key, essay in empty.essays.all().items()}
    best = max(list(texts)[:12], key=empty.grading.grades)
    same = next(key for key in texts if key != best)
    changed = {key: text + MORE for key, text in texts.items()}
    changed |= {same: f"Name: {empty.essays[same].name}\n\n{texts[same]}", best: texts[best][:250]}
    new = dict(zip(texts, revise(empty, changed), strict=True))
    empty.essays.add(batch([Essay("new", "New Comer", sample_batch("earlier", 0).essays[0].text)]))
    analysis = analysed(empty)
    empty.scores.keep(analysis.score(silent))
    before = dict(zip(texts, first, strict=True))
    after = {key: empty.scores.row(new[key]).marks[0] for key in texts}
    assert after[same].score == after[same].low == after[same].high == before[same].score
    assert [key for key in texts if after[key].score < before[key].score] == [best]
    assert [key for key in texts if flagged(empty, new[key])] == [best] and new[best] not in empty.scores.unflagged()
    assert not empty.scores.unscored(empty.essays.all())
    said = analysis.assess(analysis.grade_set(0), silent)
    assert said.can_score and said.cv_qwk is None and "11 from your grade and 18 from the machine’s" in said.sentence
    why = analysis.explain(new[list(texts)[20]], 0)
    assert why.start == "The machine’s score of draft 1"
    assert why.typical + sum(why.contributions.values()) == pytest.approx(why.prediction)


@pytest.mark.parametrize("gain", [-1, 0, 1])
def test_the_teachers_grades_of_redrafts_set_the_change_and_the_panel_checks_it(empty, gain):
    empty.essays.add(sample_batch("class", 0))
    first = [2 + at % 4 for at in range(30)]
    for key, grade in zip(list(empty.essays.all()), first, strict=True):
        empty.grading.grade(key, grade)
    new = improve(empty, list(empty.essays.all()))
    for key, grade in zip(new[:12], first, strict=False):
        empty.grading.grade(key, grade + gain)
    empty.grading.penalise(new[12], Penalty.ZERO)
    analysis = analysed(empty)
    empty.scores.keep(analysis.score(silent))
    gains = [empty.scores.machine(key).score - grade for key, grade in zip(new[13:], first[13:], strict=True)]
    assert set(gains) <= {0, gain} and gains.count(gain) >= 15
    assert all(flagged(empty, key) == (gain < 0) for key in new[13:])
    *earlier, said = Curve().whole(analysis, 0, silent)
    assert said.cv_qwk.value > 0.9 and said.expected_qwk.value > 0.8 and list(said.held_out) == new[:12]
    assert earlier[0].cv_qwk is None and len(earlier[-3].held_out) < 12


def test_a_penalty_is_no_start_and_a_renamed_criterion_keeps_its_own(empty):
    empty.essays.add(sample_batch("class", 12))
    docked, sound, *_ = empty.essays.all()
    empty.grading.penalise(docked, Penalty.LOWERED)
    new = improve(empty, [docked, sound])
    empty.rubric.edit([(0, Criterion("Writing", Scale(1, 6, 0.5)))])
    assert [analysed(empty).explain(key, 0).start for key in new] == ["", "Your grade of draft 1"]


def test_quite_another_text_never_takes_the_earlier_grade_unflagged(empty):
    empty.essays.add(sample_batch("class", 12))
    others = sorted(sample_batch("earlier", 0).essays, key=lambda essay: -len(essay.text))[:6]
    new = revise(empty, {key: essay.text for key, essay in zip(empty.essays.all(), others, strict=False)})
    analysis = analysed(empty)
    flags = analysis.score(silent).flags
    started = [key for key in new if analysis.explain(key, 0).start]
    assert 0 < len(started) < len(new)
    assert all("little of that draft is left" in flags[key][-1].reason for key in started)


def test_the_teacher_chooses_which_draft_counts(assignment, keys, tmp_path):
    for key, grade in zip(keys, (4, 2, 3), strict=False):
        assignment.grading.grade(key, grade)
    assignment.scores.keep(snapshot(assignment, {keys[3]: 6}))
    new = improve(assignment, keys[:4])
    for key, grade in zip([*new[:2], new[3]], (3, 5, 4), strict=True):
        assignment.grading.grade(key, grade)
    assignment.grading.penalise(new[2], Penalty.MISSING)
    expected = {Counting.LATEST: ["3", "5", "Missing", "4"], Counting.HIGHEST: [*"4534"], Counting.FIRST: [*"4236"]}
    for counting, written in expected.items():
        assignment.revisions.count(counting)
        sheet = sheet_of(assignment.state, new)
        assert list(map(sheet.written, sheet.rows)) == written
    write_scores(sheet_of(assignment.state, [new[0], keys[4]]), tmp_path / "scores.csv")
    rows = csv.DictReader((tmp_path / "scores.csv").read_text(encoding="utf-8-sig").splitlines())
    wanted = ("score", "counted_draft", "draft_1", "draft_2", "draft_2_scored_by")
    assert [[row[name] for name in wanted] for row in rows] == [["4", "1", "4", "3", "teacher"], ["", "1", "", "", ""]]
    set_scale(assignment, Scale(0, 10))
    assert sheet_of(assignment.state, new).rows[0].marks[0].score == 3


def test_a_draft_from_before_rubrics_were_kept_has_no_score_and_never_counts(assignment, keys):
    assignment.grading.grade(keys[0], 4)
    [key] = improve(assignment, keys[:1])
    drafts = {(key, 1): replace(assignment.state.drafts[key, 1], rubric=())}
    [row] = sheet_of(replace(assignment.state, drafts=drafts, counting=Counting.FIRST), [key]).rows
    assert [(each.written, each.counts) for each in row.drafts] == [("", False), ("", True)]


def test_in_a_quiz_only_an_unchanged_answer_keeps_its_grade(empty):
    answers = ["oxygen", "carbon dioxide", "water", "oxygen gas", "nitrogen", "the sun"]
    rows = [Essay(f"s{n}", f"Student {n}", quiz_text([each, each])) for n, each in enumerate(answers)]
    grades = {each.id: float("oxygen" in each.text) for each in rows}
    asked = [GradeColumn(f"Question {n}", Scale(0, 1), grades, question=Question(f"Q{n}", Task())) for n in (1, 2)]
    empty.essays.add(EssayBatch(tuple(rows), tuple(asked)))
    old = list(empty.essays.all())[1]
    again = replace(rows[1], text=quiz_text(["carbon dioxide", "oxygen"]))
    blank = tuple(replace(each, grades={}) for each in asked)
    empty.essays.add(EssayBatch((again,), blank), {0: Decision(Verdict.REVISE, old)})
    empty.scores.keep(analysed(empty).score(silent))
    assert [mark.score for mark in empty.scores.row(max(empty.essays.all())).marks] == [0, 1]
    empty.grading.penalise(zero := min(empty.essays.all()), Penalty.ZERO)
    groups = empty.quiz.groups([[key] for key in empty.essays.all()], 0, empty.essays.all(), ())
    assert len(groups) == 5 and all(zero not in group.keys for group in groups)
