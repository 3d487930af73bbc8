from aes_desk.assignment.intake.comparing import Verdict
from tests.exchange.samples import BIKES, CHESS, put
from tests.ui.teacher import cells, click_row


def import_rows(teacher, name, rows):
    teacher.go("Essays")
    teacher.step.import_essays([put(teacher.folder, name, rows)])


def test_a_changed_text_is_shown_beside_the_old_and_waits_for_the_teacher(grading):
    assignment = grading.assignment
    before = assignment.state
    first, second, third = list(before.essays.values())[:3]
    rows = [["ID", "Name", "Essay"], *([each.id, each.name, f"{CHESS} {each.id}"] for each in (first, second, third))]
    import_rows(grading, "again.csv", rows)
    grading.finish_import()
    assert (grading.dialog.old.toPlainText(), grading.dialog.new.toPlainText()) == (first.text, rows[1][2])
    grading.click("Cancel")
    assert assignment.state is before
    import_rows(grading, "again.csv", rows)
    grading.finish_import()
    dialog = grading.dialog
    dialog.choices[Verdict.REVISE].click()
    grading.click("The same for all")
    click_row(dialog.view, 2)
    dialog.choices[Verdict.KEEP].click()
    assert cells(dialog.view, 3) == ["Keep as a revision", "Keep as a revision", "Keep the old"]
    grading.press("Return")
    held = {essay.id: (essay.text, assignment.revisions.drafts(key)) for key, essay in assignment.essays.all().items()}
    assert held[third.id] == (third.text, [])
    assert (held[second.id][0], held[second.id][1][0].text) == (rows[2][2], second.text)


def test_a_name_is_corrected_and_a_taken_id_refused(grading):
    grading.go("Essays")
    table, taken = grading.step.own.table, list(grading.assignment.essays.all().values())[1].id
    click_row(table, 0, double=True)
    dialog = grading.dialog
    dialog.name.setText("<b>Rosa</b> Vega")
    dialog.id.setText(taken)
    grading.click("Save")
    assert "is already the id of" in dialog.problem.text()
    dialog.id.setText("202")
    grading.click("Add a group member")
    grading.type("Omar Haddad\n")
    assert cells(table, 0)[0] == "<b>Rosa</b> Vega +1"
    assert [row.id for row in grading.assignment.scores.sheet().by_student().rows[:2]] == ["202", "Omar Haddad"]


def test_a_match_that_was_settled_is_not_asked_again(grading):
    grades = put(grading.folder, "grades.csv", 'Name,Grade\n"Hale, Robert",5\n"Vega, Rosa",4')
    for shown in ("Not sure: Hale, Robert", "Hale, Robert"):
        import_rows(grading, "late.csv", [["Name", "Essay"], ["Bob Hale", BIKES]])
        dialog = grading.dialog
        grading.wait(dialog.is_settled)
        grading.will_choose(grades)
        grading.click("Add a grade sheet")
        grading.wait(dialog.is_settled)
        assert cells(dialog.findings.matches.view, 1) == [shown]
        dialog.findings.matches.confirm.click()
        grading.finish_import()
    assert grading.assignment.grading.grades(list(grading.assignment.essays.all())[-1]) == (5,)
