from aes_desk.assignment.assignment import Assignment


def test_undoing_a_deletion_brings_back_the_grade_history(assignment, keys):
    for value in (2, 5, 4):
        assignment.grading.grade(keys[0], value)
    history = assignment.history.rows(keys[0])
    assert [event.grade for event in history] == ["2", "5", "4"]
    assignment.essays.delete([keys[0]])
    for _ in range(2):
        assert assignment.history.rows(keys[0]) == []
        assignment.undo()
        assert assignment.history.rows(keys[0]) == history
        assignment.redo()
    assignment.undo()
    assignment.close()
    with Assignment.open(assignment.path) as again:
        assert again.history.rows(keys[0]) == history
