from PySide6.QtWidgets import QApplication

from tests.exchange.rubrics.test_parsing import CLAIM, PROOF, table
from tests.exchange.samples import put, text_of


def import_rubric(teacher, way):
    teacher.go("Essays")
    teacher.click("Scale and rubric")
    teacher.menu(way)
    teacher.wait(lambda: not teacher.project.files.busy())


def test_a_pasted_rubric_is_asked_about_kept_and_shown_while_grading(teacher):
    teacher.open_class(graded=2, source=False)
    QApplication.clipboard().setText(text_of(table("Oak", "Sapling", "Acorn"), delimiter="\t"))
    import_rubric(teacher, "Paste a table")
    assert "Which level is the best: “Oak” or “Acorn”?" in teacher.sees()
    assert not teacher.dialog.use_button.isEnabled()
    teacher.dialog.best.box.setCurrentText("The first")
    teacher.click("Use this rubric")
    assert "Your 2 grades for “Overall” will not count" in teacher.sees()
    teacher.click("Save")
    teacher.relaunch()
    teacher.go("Grade")
    assert f"Oak: {CLAIM[0]}" in teacher.sees() and PROOF[0] not in teacher.sees()
    teacher.press("2")
    assert f"Oak: {PROOF[0]}" in teacher.sees() and CLAIM[0] not in teacher.sees()
    teacher.step.pane.grade_bar.activate(0)
    assert [band.grades for band, row in teacher.step.descriptors.levels.items() if row.property("active")] == ["2"]
    teacher.press("Ctrl+U")
    assert CLAIM[2] in teacher.sees() and PROOF[2] in teacher.sees()


def test_ranges_weights_and_summaries_pass_through_the_form_unchanged(teacher):
    teacher.open_class(source=False)
    rows = [["", "21-30", "11-20", "0-10"], ["Claim (10 points)\nIs it <b>clear</b>?", *CLAIM], ["Evidence", *PROOF]]
    teacher.will_choose(put(teacher.folder, "rubric.csv", rows))
    import_rubric(teacher, "From a file")
    teacher.click("Use this rubric")
    teacher.dialog.forms[0].descriptions["11–20"].setText("Halfway.")
    teacher.click("Save")
    teacher.relaunch()
    claim = teacher.assignment.rubric.criteria[0]
    assert [(band.grades, band.description) for band in claim.bands()][1:] == [
        ("11–20", "Halfway."),
        ("0–10", CLAIM[2]),
    ]
    assert (round(claim.weight * 30, 6), claim.summary) == (10, "Is it <b>clear</b>?")


def test_a_template_for_the_overall_grade_keeps_the_grades(teacher):
    teacher.open_class(graded=3, source=False)
    import_rubric(teacher, "Start from a template")
    teacher.dialog.sheet.box.setCurrentText("Overall 1 to 6")
    teacher.click("Use this rubric")
    teacher.click("Save")
    assert (teacher.assignment.grading.count(), len(teacher.assignment.rubric.criteria[0].bands())) == (3, 6)
