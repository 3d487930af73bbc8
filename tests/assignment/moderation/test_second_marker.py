import csv
import io
from dataclasses import replace

import openpyxl
import pypdfium2
import pytest
from PIL import Image

from aes_desk.__main__ import main
from aes_desk.assignment.assignment import Assignment
from aes_desk.assignment.intake.importing import project_essays
from aes_desk.assignment.moderation.agreement import agreements, unseen_scores, verdict
from aes_desk.assignment.moderation.returns import read_returned
from aes_desk.assignment.moderation.samples import drawn
from aes_desk.library.library import Library
from aes_desk.library.updating import welcome
from aes_desk.reports.blind_sample import blind_sample, save_sample
from aes_desk.reports.typesetting import PaperSize
from aes_desk.storage.pictures import read_picture
from aes_desk.support.errors import ExportError, InputError
from aes_desk.text.quiz import quiz_text
from aes_desk.values.essays import Essay, EssayBatch, GradeColumn, KeyPoint, Question, Task
from aes_desk.values.pages import Page, Picture
from aes_desk.values.rubric import Criterion
from aes_desk.values.scales import Scale
from aes_desk.values.score_sheet import Penalty
from tests.assignment.helpers import SIX, batch, concern, set_scale, snapshot
from tests.assignment.scoring.test_concerns import hand_in
from tests.library.school import School
from tests.library.students.test_removal import remove
from tests.reports.pdfs import text_of

GRADES = (1, 2, 3, 4, 5, 6)


@pytest.fixture
def graded(assignment, keys):
    for key, grade in zip(keys, GRADES, strict=False):
        assignment.grading.grade(key, grade)
    return assignment


def send(assignment, keys, name=""):
    """Returns the codes in the order of `keys`."""
    sample = blind_sample(assignment.state, keys)
    if name:
        save_sample(sample, "Year 9", assignment.path.with_name(name), PaperSize.A4)
    assignment.second_marker.note_sent(sample)
    return [code for _, code in sample.markings]


def read(assignment, rows, header=("Essay", "Overall (1 to 6)"), delimiter=","):
    path = assignment.path.with_name("back.csv")
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows([header, *rows])
    assignment.second_marker.take(returned := read_returned(assignment.state, path))
    return returned


def theirs(assignment):
    return {each.essay: each.theirs for each in assignment.second_marker.comparisons()}


def test_a_sample_is_drawn_from_graded_essays_first_and_has_no_concern_or_penalty(graded, keys):
    graded.grading.penalise(keys[0], Penalty.LOWERED)
    graded.concerns.add([concern(graded, keys[1])])
    assert set(drawn(graded.state, keys, 4)) == set(keys[2:6])
    assert set(drawn(graded.state, keys[3:], 50)) == set(keys[3:])
    assert keys[7] in drawn(graded.state, keys, 2, including=keys[7])
    with pytest.raises(InputError, match="cannot go in a sample"):
        drawn(graded.state, keys, 2, including=keys[1])
    read(graded, zip(send(graded, keys[2:]), GRADES, strict=True))
    with pytest.raises(InputError, match="no essay to send"):
        drawn(graded.state, keys, 2)


@pytest.mark.parametrize("name", ["out.aesdesk", "out.xlsx"])
def test_nothing_that_is_sent_says_who_wrote_it_or_what_the_teacher_thought(empty, name):
    texts = {
        "Elizabeth Okonkwo": "Liz Okonkwo, 70412\n\nAs Tobias Renner told me, Romeo is rash. liz@school.example",
        "Tobias Renner": "Name: Toby R\n\nWill Romeo wait? My friend Elizabeth thinks not.\n\nTobias",
        "Romeo Vance": "By Romeo Vance\n\nJuliet knows that Romeo cannot wait.",
    }
    empty.essays.add(batch([Essay(f"7041{at}", *each) for at, each in enumerate(texts.items(), 2)], {"70412": 5}))
    empty.change_setup(task=Task("Is Romeo rash?"))
    keys = list(empty.essays.all())
    empty.feedback.set_comment(keys[0], "Splendid work.")
    send(empty, keys, name)
    path = empty.path.with_name(name)
    if name.endswith(".xlsx"):
        cells = [cell for row in openpyxl.load_workbook(path).active.values for cell in row if cell]
        sent = " ".join([*cells, text_of(path.with_name("out essays.pdf"))])
    else:
        sent = path.read_bytes().decode(errors="ignore")
        with Assignment.open(path) as blind:
            assert not blind.state.grades and not any(blind.history.rows(key) for key in blind.essays.all())
    secrets = [
        "Okonkwo",
        "Liz",
        "Elizabeth",
        "Tobias",
        "Toby",
        "Renner",
        "Vance",
        "70412",
        "school.example",
        "Splendid",
    ]
    assert [word for word in secrets if word in sent] == []
    assert all(words in sent for words in ("told me, Romeo is rash", "Will Romeo wait?", "Is Romeo rash?"))
    with pytest.raises(ExportError, match="already exists"):
        send(empty, keys, name)


def test_grades_come_back_in_a_workbook_and_change_nothing_that_the_machine_reads(graded, keys):
    graded.rubric.edit([(0, Criterion("Claim", SIX)), (None, Criterion("Style", Scale.parse("Low,High")))])
    send(graded, keys[:3], "out.xlsx")
    before, path = graded.state, graded.path.with_name("out.xlsx")
    book = openpyxl.load_workbook(path)
    for cell, value in {"C2": 1, "D2": "high", "C3": "5/6", "E3": "Bold."}.items():
        book.active[cell] = value
    book.save(path)
    graded.second_marker.take(returned := read_returned(graded.state, path))
    assert theirs(graded) == {keys[0]: (1, 1), keys[1]: (5, None)}
    assert [note.partition(":")[0] for note in returned.notes] == ["Not graded", "Only partly graded"]
    assert graded.second_marker.comparisons()[0].marking.note == "Bold." and graded.second_marker.waiting() == 1
    assert replace(graded.state, second_markings={}, opened={}) == replace(before, second_markings={})


def test_a_project_brings_back_only_the_colleagues_own_grades_and_can_teach_nothing(graded, keys):
    send(graded, keys[:3], "out.aesdesk")
    with Assignment.open(path := graded.path.with_name("out.aesdesk")) as blind:
        welcome(Library(), blind)
        first, second, _ = blind.essays.all()
        blind.grading.grade(first, 4)
        blind.scores.keep(snapshot(blind, {second: 2}))
        graded.second_marker.take(read_returned(graded.state, path))
        assert theirs(graded) == {keys[0]: (4,)}
        hand_in(blind, first, "Quite another text.")
        with pytest.raises(InputError, match="not the text that was sent"):
            read_returned(graded.state, path)
    assert not Library().add([path]).added and path not in [entry.path for entry in Library().year().entries]
    with pytest.raises(InputError, match="second marker"):
        project_essays(path)
    with pytest.raises(InputError, match="not a blind sample"):
        read_returned(graded.state, graded.path)


def test_a_sheet_is_read_however_it_was_sorted_spelt_or_saved(graded, keys):
    set_scale(graded, Scale(1, 6, 0.5))
    one, two = send(graded, keys[:2])
    rows = [("Marker", "overall", "ESSAY"), ("JB", " 3,5", two.lower()), ("", "", ""), ("JB", "2.0", one)]
    read(graded, rows, header=("Second marking",), delimiter=";")
    assert theirs(graded) == {keys[0]: (2,), keys[1]: (3.5,)}


def test_a_lone_1_out_of_100_is_not_taken_for_full_marks(assignment, keys):
    set_scale(assignment, Scale(0, 100))
    read(assignment, [(*send(assignment, keys[:1]), 1)], ("Essay", "Overall (0 to 100)"))
    assert theirs(assignment) == {keys[0]: (1,)}


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([("BBBB-01", "", 3)], "is for another assignment"),
        ([("ONE", "", 3), ("TWO", "Text number 0.", 4)], "row 3: the essay that was sent as .* does not begin like"),
        ([("ONE", "", 7)], "row 2: “7” is not a grade for “Overall”"),
        ([("ONE", "", "3-Apr")], "is a date"),
        ([("ONE", "", 3), ("ONE", "", 4)], "other grades than"),
        ([("ONE", "", 3), ("", "Text number 1.", 4)], "row 3 has a grade and no essay code"),
        ([("ONE", "", "")], "no grade that can be taken"),
        ([("Student 01", "", 3)], "no column of essay codes"),
    ],
)
def test_a_sheet_that_cannot_be_trusted_is_refused_with_the_cause(graded, keys, rows, cause):
    codes = dict(zip(("ONE", "TWO"), send(graded, keys[:2]), strict=True))
    with pytest.raises(InputError, match=cause):
        read(graded, [(codes.get(code, code), *rest) for code, *rest in rows], ("Essay", "Begins", "Overall (1 to 6)"))
    assert not theirs(graded)


def test_a_grade_for_a_text_that_has_changed_or_gone_is_refused_and_the_others_are_taken(graded, keys):
    codes = send(graded, keys[:3])
    hand_in(graded, keys[0], "Second thoughts.")
    graded.essays.delete([keys[1]])
    changed, gone = read(graded, zip(codes, (4, 4, 4), strict=True)).notes
    assert "has changed" in changed and codes[0] in changed and "no longer has" in gone and codes[1] in gone
    assert theirs(graded) == {keys[2]: (4,)}
    hand_in(graded, keys[2], "Third thoughts.")
    assert [each.status for each in graded.second_marker.comparisons()] == ["Of an earlier text"]


def test_an_essay_that_has_come_back_can_no_longer_be_spot_checked(graded, keys):
    graded.scores.keep(snapshot(graded, dict.fromkeys(keys, 3)))
    assert graded.spot_check.start() == keys[6:]
    read(graded, [(*send(graded, keys[7:]), 4)])
    assert graded.spot_check.pending() == [keys[6]]


def test_undoing_earlier_work_does_not_make_a_sent_sheet_unreadable(graded, keys):
    [code] = send(graded, keys[:1])
    graded.undo()
    read(graded, [(code, 2)])
    assert theirs(graded) == {keys[0]: (2,)}


def test_grades_are_not_compared_across_a_change_of_scale(graded, keys):
    read(graded, zip(send(graded, keys[:1]), [2], strict=True))
    set_scale(graded, Scale(0, 100), convert=True)
    assert theirs(graded) == {keys[0]: (None,)} and not graded.second_marker.disagreements()


def test_settling_empties_the_queue_and_does_not_flatter_the_agreement(graded, keys):
    graded.scores.keep(snapshot(graded, dict.fromkeys(keys, 3)))
    marker, codes = graded.second_marker, send(graded, keys[:7])
    read(graded, rows := list(zip(codes, (1, 5, 4, 4, 5, 6, 5), strict=True)))
    assert marker.disagreements() == [keys[1], keys[6], keys[2]] and marker.disagreements(keys[2:]) == [
        keys[6],
        keys[2],
    ]
    graded.grading.grade(keys[1], 5)
    for key in (keys[1], keys[6], keys[2]):
        marker.settle(key)
    read(graded, rows)
    assert not marker.disagreements() and keys[6] in graded.state.reviews
    assert graded.history.lines(keys[2])[-1].how.startswith("Settled")
    machine = dict.fromkeys(keys, (3,))
    both, own, other = agreements(marker.comparisons(), machine, graded.rubric.criteria, 0)
    assert [each.essays for each in (both, own, other)] == [6, 6, 7]
    assert (both.exact.value, both.adjacent.value, both.difference.value) == pytest.approx((4 / 6, 5 / 6, 4 / 6))
    # 2·cov / (var + var + d²) of 1..6 and 1, 5, 4, 4, 5, 6; and t(5) at 90% is 1.476.
    assert both.qwk.value == pytest.approx(2 * 2.0833 / (2.9167 + 2.4722 + 0.4444), abs=1e-3)
    assert both.difference.high == pytest.approx(4 / 6 + 1.476 * 1.2111 / 6**0.5, abs=1e-3)
    assert "same grade on 4 of 6 essays" in verdict(both) and "Neither" in verdict(both)


def test_the_machine_never_sees_the_grade_of_an_essay_that_it_is_compared_on(graded, keys):
    graded.grading.grade_group(keys[6:], 2)
    read(graded, zip(send(graded, keys[:7]), [3] * 7, strict=True))

    def score(state):
        """It gives 1 only where it knows nothing of the essay, or of the one that was graded with it."""
        seen = {key for key, _ in state.grades}
        assert len(seen) >= 6
        return snapshot(graded, {key: 6 if seen & ({key} if key < keys[6] else set(keys[6:])) else 1 for key in keys})

    assert unseen_scores(graded.state, score) == dict.fromkeys(keys[:7], (1,))


def test_a_scan_travels_as_its_pages_in_either_form(assignment):
    picture = io.BytesIO()
    Image.new("RGB", (60, 80), "ivory").save(picture, "JPEG")
    assignment.essays.add(batch([Essay("p", "Noor Aziz", "", pages=(Page(Picture.of(picture.getvalue())),))]))
    [key] = drawn(assignment.state, [max(assignment.essays.all())], 5)
    send(assignment, [key], "out.xlsx")
    with pypdfium2.PdfDocument(assignment.path.with_name("out essays.pdf")) as pdf:
        assert list(pdf[1].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
    send(assignment, [key], "out.aesdesk")
    with Assignment.open(assignment.path.with_name("out.aesdesk")) as blind:
        [(own, essay)] = blind.essays.all().items()
        assert read_picture(essay.pages[0].picture) == picture.getvalue()
        blind.grading.grade(own, 5)
        assignment.second_marker.take(read_returned(assignment.state, blind.path))
    assert theirs(assignment) == {key: (5,)}


def test_a_quiz_goes_out_by_question_and_its_record_shows_each_ones_key_points(empty, tmp_path):
    asked = [Question(f"Q{n}", Task(f"Why {n}?", key_points=(KeyPoint(f"Ice melts at {n}."),))) for n in (1, 2)]
    columns = tuple(GradeColumn(each.header, Scale(0, 2), {"a": 2, "b": 0}, question=each) for each in asked)
    answers = {"a": ("Ice melts at 1.", "Ada thinks so"), "b": ("", "Heat rises")}
    empty.essays.add(
        EssayBatch(tuple(Essay(id, f"Ada {id * 4}", quiz_text(own)) for id, own in answers.items()), columns)
    )
    codes = send(empty, keys := list(empty.essays.all()), "out.xlsx")
    assert f"{codes[1]} Q1 (No answer) Q2 Heat rises" in text_of(empty.path.with_name("out essays.pdf"))
    read(empty, [(codes[0], 2, 1), (codes[1], 0, 0)], ("Essay", "Q1 (0 to 2)", "Q2 (0 to 2)"))
    assert (
        empty.second_marker.disagreements() == keys[:1] and empty.second_marker.comparisons()[0].first_difference == 1
    )
    assert main(["record", str(empty.path), "a", "-o", str(tmp_path / "record.pdf"), "--no-encoder"]) == 0
    text = text_of(tmp_path / "record.pdf")
    assert "Ice melts at 1. Made “Ice melts at 1.”" in text and "Heat rises" not in text and "bbbb" not in text


def test_a_removed_students_name_leaves_the_reasons_and_notes_on_a_classmate(tmp_path):
    school = School(tmp_path / "English")
    school.enrol()
    path = school.set("One")
    with school.open("One") as one:
        hers, other, *_ = one.essays.all()
        rows = [(code, 6, "Like Ana Quillfeather’s.") for code in send(one, [hers, other])]
        read(one, rows, ("Essay", "Overall", "Note"))
        one.history.give_reason(other, one.history.lines(other)[0].stamp, "Below Ana Quillfeather.")
    remove(school)
    assert b"Quillfeather" not in path.read_bytes()
    with school.open("One") as one:
        assert one.history.lines(other)[0].reason == "Below a classmate." and theirs(one) == {other: (6,)}
