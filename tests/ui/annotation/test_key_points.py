from aes_desk.ui.annotation.pane import AnnotationPane, Mode
from aes_desk.values.essays import Essay, KeyPoint
from aes_desk.values.scales import Scale
from tests.assignment.helpers import batch
from tests.ui.teacher import cells
from tests.ui.usability import screen_faults

LIGHT, ROOTS = "Green leaves capture energy from sunlight.", "The roots absorb water and minerals from the soil."
DRINKS = "It drinks through the parts under the ground."
TEXTS = [f"{LIGHT} {DRINKS}", f"I know one thing. {DRINKS}", f"{ROOTS} {LIGHT}", f"{ROOTS} That is all I remember."]


def open_plants(teacher, *points, texts=TEXTS, grades=None, scale="0-3"):
    essays = [Essay(f"s{n}", f"Student {n}", text) for n, text in enumerate(texts)]
    teacher.open_class(batch(essays, grades, Scale.parse(scale)), source=False)
    teacher.assignment.key_points.edit([(None, KeyPoint(each)) for each in points], sums_points=False)
    return list(teacher.assignment.essays.all())


def statuses(teacher, key):
    teacher.step.show_essay(key)
    teacher.wait_for_marks()
    return cells(teacher.step.pane.essay.points.list, 0)


def test_a_model_answer_becomes_points_with_marks_that_outlast_a_change_of_task(teacher):
    open_plants(teacher)
    teacher.go("Essays")
    teacher.click("Add key points")
    teacher.dialog.box.setPlainText(f"{LIGHT} {ROOTS} Plants are nice.")
    teacher.click("Save")
    assert "There is text in the box" in teacher.sees()
    teacher.click("Split as a model answer")
    first, _, last = teacher.dialog.rows
    last.remove_button.click()
    teacher.dialog.sums.click()
    teacher.click("Save")
    assert "add up to 2, but the top of the scale is 3" in teacher.sees()
    first.marks.setValue(2)
    teacher.click("Save")
    teacher.step.own.task.task.setPlainText("How does a plant feed?")
    teacher.project.save_wanted.emit()
    assert teacher.assignment.setup.task.key_points == (KeyPoint(LIGHT, 2), KeyPoint(ROOTS))
    assert teacher.button("2 key points") and not list(screen_faults(teacher.window))
    teacher.go("Score")
    teacher.settle()
    assert "adds up the marks" in teacher.sees()
    teacher.click("Score anyway")
    teacher.settle()
    assert [row.marks[0].score for row in teacher.assignment.scores.sheet().rows] == [2, 0, 3, 1]
    first, *_ = keys = list(teacher.assignment.essays.all())
    teacher.step.start_review()
    teacher.step.review.begin_browsing(keys, first)
    teacher.wait_for_marks()
    teacher.press("P", "M")
    assert teacher.assignment.scores.machine(first).score == 3 and "Machine score: 3" in teacher.sees()
    teacher.press("Ctrl+Z")
    assert teacher.assignment.scores.machine(first).score == 2


def test_one_key_corrects_a_point_and_the_class_follows(teacher):
    first, second, *_ = open_plants(teacher, LIGHT, ROOTS)
    essay = teacher.step.pane.essay
    assert (statuses(teacher, second), statuses(teacher, first)) == (["Missing", "Missing"], ["Made", "Missing"])
    assert [each.cursor.selectedText() for each in essay.view.extraSelections()] == [LIGHT]
    assert [mark.label for mark, _ in essay.view.margin.labels()] == ["point 1"]
    assert teacher.button("Made (M)") and not list(screen_faults(teacher.window))
    figures, lagged = teacher.project.figures, []
    teacher.wait(lambda: not figures.updating)
    figures.changed.connect(lambda: lagged.append(figures.updating))
    teacher.press("P", "M")
    assert cells(essay.points.list, 0) == ["Made", "Made (you)"] and True in lagged
    assert statuses(teacher, second) == ["Missing", "Made"]
    teacher.press("Ctrl+Z")
    assert statuses(teacher, second) == ["Missing", "Missing"]

    teacher.assignment.key_points.edit([(ROOTS, KeyPoint(ROOTS)), (LIGHT, KeyPoint(LIGHT))], sums_points=False)
    assert not any(each.points for each in teacher.project.marks.annotations.values())
    assert statuses(teacher, first) == ["Missing", "Made"]
    blind = AnnotationPane(teacher.project, Mode.BLIND)
    blind.show_essay(first)
    blind.essay.points.correct(True)
    assert blind.essay.points.isHidden() and not teacher.assignment.state.corrections
    blind.deleteLater()


def test_a_letter_that_grades_gives_way_to_a_second_key(teacher):
    first, *_ = open_plants(teacher, LIGHT, scale="N,M,E")
    assert statuses(teacher, first) == ["Made"]
    teacher.press("Ctrl+Shift+N")
    assert statuses(teacher, first) == ["Missing (you)"] and not teacher.assignment.grading.count()


def test_points_from_the_best_essays_are_offered_and_not_taken(teacher):
    texts = [f"{ROOTS} We saw it.", f"Here it is. {ROOTS}", DRINKS, "My grandmother keeps a lovely garden."]
    open_plants(teacher, texts=texts, grades={"s0": 3, "s1": 3, "s2": 1, "s3": 0})
    teacher.menu("Key points")
    teacher.click("Suggest from")
    teacher.settle()
    assert ROOTS in teacher.sees() and not teacher.dialog.rows
    teacher.click(f"Add “{ROOTS}”")
    assert not teacher.assignment.setup.task.key_points
    teacher.click("Save")
    assert teacher.assignment.setup.task.key_points == (KeyPoint(ROOTS),)


def test_a_contradiction_waits_for_review_with_its_point_in_hand(teacher):
    texts = [*TEXTS, f"{LIGHT} The roots do not absorb water and minerals from the soil."]
    *_, key = open_plants(teacher, LIGHT, ROOTS, texts=texts, grades={"s0": 2, "s1": 0, "s2": 3})
    teacher.go("Score")
    teacher.settle()
    teacher.click("Score anyway")
    teacher.settle()
    assert key not in teacher.assignment.scores.unflagged()
    teacher.step.start_review()
    teacher.wait_for_marks()
    points = teacher.step.review.pane.essay.points
    assert "Flag: contradiction" in teacher.sees() and cells(points.list, 0) == ["Made", "Contradicted"]
    teacher.press("N")
    assert cells(points.list, 0) == ["Made", "Missing (you)"] and teacher.assignment.scores.out_of_date
