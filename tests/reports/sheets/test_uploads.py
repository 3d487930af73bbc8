import io
import zipfile

import docx
import pytest

from aes_desk.assignment.intake.comparing import Verdict
from aes_desk.values.essays import Essay
from aes_desk.values.identity import Identity
from aes_desk.values.marks import MarkStatus
from tests.assignment.helpers import batch
from tests.exchange.exporting.books import planned
from tests.exchange.samples import BIKES, CHESS, RIVER, as_docx, as_odt, as_pdf, as_rtf, zipped
from tests.feedback.marked import AGREEMENT, ARGUMENT, CONCERN, ESSAY, SPELLING
from tests.reports.sheets.returning import download, returned, save

ROSA, OMAR, JO = (
    Identity(*each) for each in (("Rosa Vega", ("101",)), ("Omar Haddad", ("102",)), ("Jo Day", ("103",)))
)
ROSAS, OMARS = "vegarosa_101_9001_", "haddadomar_102_9002_"
OWLS = [f"Team Owls-{who}_assignsubmission_file" for who in ("Rosa Vega_101", "Omar Haddad_102")]


def test_canvas_gets_each_sheet_under_its_students_and_attachments_ids(empty, tmp_path):
    typed = f"<html><body><h1>Floods: Jo Day</h1><div>{BIKES}</div></body></html>"
    download(empty, tmp_path, {f"{ROSAS}essay.pdf": as_pdf(RIVER), "dayjo_7_text.html": typed})
    files, by_hand, told = returned(empty, tmp_path)
    assert list(files) == [f"{ROSAS}Feedback.pdf"] and "river floods" in files[f"{ROSAS}Feedback.pdf"]
    assert list(by_hand) == ["Jo Day"] and "“Jo Day (7)”" in told and "“back to hand back”" in told


@pytest.mark.parametrize(
    ("name", "content", "back"),
    [
        ("My essay.docx", as_docx(RIVER), "Feedback.docx"),
        ("My essay-1.DOCX", as_docx(RIVER), "Feedback.docx"),
        ("v1.2.txt", RIVER, "Feedback.txt"),
        ("essay.odt", as_odt(RIVER), None),
        ("essay.rtf", as_rtf(RIVER), None),
        ("work.zip", zipped({"essay.docx": as_docx(RIVER)}), None),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_what_goes_back_to_canvas_opens_under_the_name_of_what_came(empty, tmp_path, name, content, back):
    download(empty, tmp_path, {ROSAS + name: content})
    files, by_hand, told = returned(empty, tmp_path)
    assert (list(files), list(by_hand)) == (([ROSAS + back], []) if back else ([], ["vegarosa"]))
    assert all("river floods" in text for text in (*files.values(), *by_hand.values()))
    assert ("the zip is empty" in told) == (not back)


def test_word_has_the_approved_marks_as_comments_on_their_words(empty, tmp_path):
    [key] = download(empty, tmp_path, {f"{ROSAS}essay.docx": as_docx(ESSAY)})
    empty.grading.grade(key, 4)
    empty.feedback.set_comment(key, "Clear <b>& brief\x00.")
    empty.marks.decide({key: [AGREEMENT, ARGUMENT[0]]}, MarkStatus.ACCEPTED)
    empty.marks.decide({key: [SPELLING]}, MarkStatus.REJECTED)
    empty.feedback.highlight(key, ESSAY.index("the day"), ESSAY.index(" need"), "Link these.")
    empty.feedback.highlight(key, CONCERN.start, CONCERN.start + 3)
    save(empty, tmp_path / "back.zip")
    document = docx.Document(io.BytesIO(zipfile.ZipFile(tmp_path / "back.zip").read(f"{ROSAS}Feedback.docx")))
    lines = [each.text for each in document.paragraphs]
    assert lines[2:4] == ["Overall: 4 out of 6", "Graded by your teacher"] and "Clear <b>& brief." in lines
    assert "\n\n".join(lines[-2:]) == ESSAY

    def anchored(id):
        inside = f"preceding::w:commentRangeStart[@w:id={id}] and following::w:commentRangeEnd[@w:id={id}]"
        return "".join(document.element.xpath(f"//w:t[{inside}]/text()"))

    assert [(anchored(each.comment_id), each.text) for each in document.comments] == [
        (ESSAY.partition("\n")[0], "Your position"),
        ("the day.Teenagers", "Link these."),
        ("is", "is → are. Match the verb."),
    ]


@pytest.mark.parametrize("now", [OMAR, Identity("Omar Haddad", ("101",)), Identity("Rosa Vega", ("205",))])
def test_an_essay_given_to_another_does_not_go_to_who_uploaded_it(empty, tmp_path, now):
    files = {f"{ROSAS}essay.txt": RIVER}
    [key] = download(empty, tmp_path, files)
    empty.students.correct(key, now)
    for _ in range(2):
        uploaded, by_hand, told = returned(empty, tmp_path)
        assert (uploaded, list(by_hand)) == ({}, [now.name]) and now.label in told
        download(empty, tmp_path, files)
    empty.students.correct(key, ROSA)
    uploaded, by_hand, _ = returned(empty, tmp_path)
    assert (list(uploaded), by_hand) == ([f"{ROSAS}Feedback.txt"], {})


def test_two_who_swapped_essays_each_get_theirs_at_their_own_account(empty, tmp_path):
    one, other = sorted(
        download(empty, tmp_path, {f"{ROSAS}a.txt": RIVER, f"{OMARS}b.docx": as_docx(BIKES)}),
        key=lambda key: empty.essays[key].id,
    )
    for key, writer in ((one, JO), (other, ROSA), (one, OMAR)):
        empty.students.correct(key, writer)
    files, _, _ = returned(empty, tmp_path)
    assert "Rosa Vega" in files[f"{ROSAS}Feedback.txt"] and "wet saddle" in files[f"{ROSAS}Feedback.txt"]
    assert "Omar Haddad" in files[f"{OMARS}Feedback.docx"] and "river floods" in files[f"{OMARS}Feedback.docx"]


def test_a_groups_sheet_follows_its_members(empty, tmp_path):
    [key] = download(empty, tmp_path, {f"{folder}/essay.txt": RIVER for folder in OWLS})
    files, _, told = returned(empty, tmp_path)
    assert set(files) == {f"{folder}_/Feedback.pdf" for folder in OWLS}
    assert "“Feedback files”" in told and "worksheet before this zip" in told
    empty.students.correct(key, ROSA, [JO])
    files, by_hand, told = returned(empty, tmp_path)
    assert list(files) == [f"{OWLS[0]}_/Feedback.pdf"] and len(by_hand) == 1 and "“Jo Day (103)”" in told


def test_one_taken_off_a_group_gets_no_grade_by_the_gradebooks_list_of_groups(empty, tmp_path):
    [key] = download(empty, tmp_path, {f"{folder}/essay.txt": RIVER for folder in OWLS})
    empty.grading.grade(key, 4)
    empty.students.correct(key, ROSA)
    book = [["ID", "Name", "Group", "Grade"], *([each.keys[0], each.name, "Team Owls", ""] for each in (ROSA, OMAR))]
    plan = planned(tmp_path, book, empty.scores.sheet())
    assert [each.identity.name for own in plan.recipients.by_writer.values() for each in own] == ["Rosa Vega"]


def test_a_canvas_group_gets_its_sheet_until_someone_is_taken_off(empty, tmp_path):
    [key] = download(empty, tmp_path, {"group1_101_9001_essay.pdf": as_pdf(RIVER)})
    empty.students.correct(key, ROSA, [OMAR])
    assert list(returned(empty, tmp_path)[0]) == ["group1_101_9001_Feedback.pdf"]
    empty.students.correct(key, ROSA, [JO])
    files, _, told = returned(empty, tmp_path)
    assert files == {} and "others in their group: “Rosa Vega (101)”" in told


def test_members_who_are_graded_one_by_one_do_not_see_each_others_sheets(empty, tmp_path):
    names = (f"{ROSAS}essay.pdf", "haddadomar_102_9001_essay.pdf")
    keys = download(empty, tmp_path, dict.fromkeys(names, as_pdf(RIVER)) | {"dayjo_103_9003_essay.pdf": as_pdf(CHESS)})
    files, by_hand, _ = returned(empty, tmp_path)
    assert (list(files), set(by_hand)) == (["dayjo_103_9003_Feedback.pdf"], {"vegarosa", "haddadomar"})
    empty.essays.delete([key for key in keys if empty.essays[key].id == "102"])
    files, by_hand, _ = returned(empty, tmp_path)
    assert (list(files), set(by_hand)) == (["dayjo_103_9003_Feedback.pdf"], {"vegarosa"})


@pytest.mark.parametrize("group", ["Team A", "Owls"])
def test_a_moodle_groups_own_folder_stays_out_of_the_zip(empty, tmp_path, group):
    folders = {f"{group}_45": RIVER, "Red Lions_46": BIKES}
    download(empty, tmp_path, {f"{name}_assignsubmission_file/essay.txt": text for name, text in folders.items()})
    files, by_hand, told = returned(empty, tmp_path)
    assert (files, set(by_hand)) == ({}, {group, "Red Lions"}) and "another student’s" in told


@pytest.mark.parametrize(
    ("text", "verdict"),
    [(RIVER, None), (BIKES, Verdict.KEEP), (BIKES, Verdict.REVISE)],
    ids=["same", "kept", "revised"],
)
def test_a_sheet_goes_to_what_was_handed_in_last(empty, tmp_path, text, verdict):
    first = {f"{ROSAS}essay.pdf": as_pdf(RIVER)}
    download(empty, tmp_path, first)
    download(empty, tmp_path, {"vegarosa_101_9500_essay-1.pdf": as_pdf(text)}, verdict)
    download(empty, tmp_path, first)
    assert list(returned(empty, tmp_path)[0]) == ["vegarosa_101_9500_Feedback.pdf"]


def test_a_redraft_in_a_new_moodle_assignment_goes_back_to_its_new_folders(empty, tmp_path):
    download(empty, tmp_path, {f"{folder}/essay.txt": RIVER for folder in OWLS})
    again = [folder.replace("_10", "_70") for folder in OWLS]
    download(empty, tmp_path, {f"{folder}/essay.txt": f"{RIVER} So build it." for folder in again}, Verdict.REVISE)
    assert set(returned(empty, tmp_path)[0]) == {f"{folder}_/Feedback.pdf" for folder in again}


def test_a_download_gives_an_account_to_an_essay_from_a_table(empty, tmp_path):
    empty.essays.add(batch([Essay("s1", "Rosa Vega", RIVER)]))
    assert list(returned(empty, tmp_path)[0]) == ["Rosa Vega - Essay 2 feedback.pdf"]
    download(empty, tmp_path, {f"{ROSAS}essay.txt": RIVER})
    assert list(returned(empty, tmp_path)[0]) == [f"{ROSAS}Feedback.txt"]
