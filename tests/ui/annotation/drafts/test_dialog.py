from aes_desk.assignment.intake.comparing import Decision, Verdict
from aes_desk.values.essays import Essay, EssayBatch
from tests.feedback.marked import ESSAY

ADDED = "Some parents say that buses could never run so late."


def revise(assignment, key, text):
    essay = assignment.essays[key]
    assignment.essays.add(EssayBatch((Essay(essay.id, essay.name, text),)), {0: Decision(Verdict.REVISE, key)})
    return max(assignment.essays.all())


def drawn(side):
    return [each.cursor.selectedText() for each in side.view.extraSelections() if each.cursor.hasSelection()]


def test_a_revision_shows_its_changes_the_first_grade_and_the_steps_taken(teacher):
    teacher.open_class(EssayBatch((Essay("101", "Rosa Vega", f"🙂 {ESSAY}"),)), source=False)
    teacher.wait_for_marks()
    assert not teacher.step.pane.header.drafts_button.isVisible()
    teacher.press("R", "3")
    key = revise(teacher.assignment, teacher.step.pane.key, f"🙂 {ESSAY.replace('thier', 'their')} {ADDED}")
    teacher.relaunch()
    teacher.go("Grade")
    assert "Draft 2" in teacher.sees() and teacher.assignment.grading.grades(key) == (None,)
    teacher.press("Ctrl+D")
    teacher.wait_for_marks()
    teacher.settle()
    dialog = teacher.dialog
    assert (drawn(dialog.earlier), drawn(dialog.later)) == (["thier", "thier"], ["their", "their", ADDED])
    assert (dialog.earlier.detail.text(), dialog.later.detail.text()) == ("You gave 3", "Not graded")
    assert "Taken\nRead through once more just for spelling" in teacher.sees()
    for _ in range(3):
        teacher.click("Next change")
    assert dialog.later.view.textCursor().selectedText() == ADDED


def test_an_earlier_machine_score_stays_hidden_until_the_revision_is_graded(scored):
    assignment = scored.assignment
    old = next(key for key in assignment.essays.all() if not assignment.grading.is_graded(key))
    score = assignment.scores.machine(old, 0).score
    key = revise(assignment, old, f"{assignment.essays[old].text} {ADDED}")
    assert assignment.scores.machine(key, 0) is None
    scored.go("Grade")
    scored.step.show_essay(key)
    scored.click("Compare with the earlier draft")
    assert "once you have graded" in scored.dialog.earlier.detail.text()
    scored.click("Close")
    assignment.grading.grade(key, 2)
    scored.click("Compare with the earlier draft")
    assert scored.dialog.earlier.detail.text() == f"Machine score: {score:g}"
