import pytest

from aes_desk.exchange.importing.loading import load
from aes_desk.support.errors import InputError
from aes_desk.support.messages import Cancelled
from tests.exchange.samples import (
    BIKES,
    CANVAS_GRADEBOOK,
    CHESS,
    RIVER,
    as_docx,
    as_html,
    pdf_of,
    put,
    read,
    reading,
    zipped,
)


@pytest.fixture(params=["zip", "folder", "zip in a zip"])
def handed_in(request, tmp_path):
    def pack(files):
        files = {**files, "__MACOSX/._essay.docx": b"\0", ".DS_Store": b"\0", "~$essay.docx": b"\0", "Thumbs.db": b"\0"}
        if request.param == "folder":
            for name, content in files.items():
                put(tmp_path / "download", name, content)
            return tmp_path / "download"
        return put(tmp_path, "download.zip", zipped(files if request.param == "zip" else {"inner.zip": zipped(files)}))

    return pack


def canvas_page(name, text):
    return (
        f"<html><head><title>Floods: {name}</title></head><body><h1>Floods: {name}</h1><div>{text}</div></body></html>"
    )


def test_canvas(handed_in, tmp_path):
    download = handed_in(
        {
            "alphastudent_501_7001_My_essay.txt": RIVER + " A longer first draft.",
            "alphastudent_501_7009_My_essay-1.docx": as_docx(RIVER),
            "alphastudent_501_7010_sources.txt": "A book.",
            "betastudent_LATE_502_text.html": canvas_page("Student Beta", BIKES),
            "betastudent_504_7004_essay.txt": CHESS,
            "gammastudent_503_link.html": canvas_page("Student Gamma", "<a>Click here</a>"),
        }
    )
    batch = read(download, grades=put(tmp_path, "gradebook.csv", CANVAS_GRADEBOOK))
    assert reading(batch) == [
        ("501", "Alpha, Student", RIVER, 15),
        ("504", "Beta, Student", CHESS, None),
        ("502", "Student Beta", BIKES, None),
    ]
    assert str(batch.columns[0].scale) == "0-20"
    assert [skip.where.rpartition("/")[2] for skip in batch.skipped] == [
        "alphastudent_501_7010_sources.txt",
        "gammastudent_503_link.html",
        "Gamma, Student (503) in gradebook.csv, row 6",
    ]


def test_canvas_anonymous(handed_in):
    batch = read(handed_in({"anon_x7Kq2_7001_essay.txt": CHESS, "anon_58_text.html": canvas_page("Anonymous", BIKES)}))
    assert reading(batch) == [("58", "", BIKES, None), ("x7Kq2", "", CHESS, None)]


def test_an_unreadable_resubmission_does_not_bring_back_the_draft(tmp_path):
    path = put(
        tmp_path, "download.zip", zipped({"a_501_7001_essay.txt": BIKES, "a_501_7002_essay-1.pdf": pdf_of(None)})
    )
    with pytest.raises(InputError, match=r"essay-1\.pdf: It is a scan"):
        read(path)


@pytest.mark.parametrize(
    ("header", "participant"),
    [
        ("Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Last modified (grade)", "Participant "),
        ("ID,Vollständiger Name,Status,Bewertung,Bestwertung,Änderbar,Zuletzt geändert (Bewertung)", "Teilnehmer/in"),
        ("Tunniste,Koko nimi,Tila,Arvosana,Enimmäisarvosana,Muutettavissa,Viimeksi muutettu", "Osallistuja "),
    ],
)
def test_moodle(handed_in, tmp_path, header, participant):
    download = handed_in(
        {
            "Student Alpha_31_assignsubmission_file_/essay.txt": RIVER,
            "Student Beta_32_assignsubmission_onlinetext/onlinetext.html": as_html(BIKES),
            "Student Beta_33_assignsubmission_file_flat.txt": CHESS,
        }
    )
    rows = [(33, "Beta", '"7,50"'), (32, "Beta", ""), (31, "Alpha", '"9,00"')]
    lines = [f'{participant}{key},Student {name},Sent,{grade},"10,00",Yes,-' for key, name, grade in rows]
    batch = read(download, grades=put(tmp_path, "worksheet.csv", "\n".join([header, *lines])))
    assert reading(batch) == [
        ("31", "Student Alpha", RIVER, 9),
        ("32", "Student Beta", BIKES, None),
        ("33", "Student Beta", CHESS, 7.5),
    ]
    assert (str(batch.columns[0].scale), batch.skipped, batch.warnings) == ("0-10/0.5", (), ())


def test_blackboard(handed_in, tmp_path):
    def receipt(name, typed="There is no student submission text data for this assignment."):
        return f"Name: {name}\r\nAssignment: Floods\r\n\r\nSubmission Field:\r\n{typed}\r\n\r\nComments:\r\nSorry!\r\n"

    download = handed_in(
        {
            "Unit_2_s_a_attempt_2026-05-04-09-00-00.txt": receipt("Student Alpha (s_a)", "A draft."),
            "Unit_2_s_a_attempt_2026-05-05-08-00-00.txt": receipt("Student Alpha (s_a)"),
            "Unit_2_s_a_attempt_2026-05-05-08-00-00_my_essay.txt": RIVER,
            "Unit_2_sb_attempt_2026-05-04-09-00-00.txt": receipt("Student Beta (sb)", f"<p>{BIKES}</p>"),
            "Unit_2_sg_attempt_2026-05-04-09-00-00.txt": receipt("Student Gamma (sg)"),
        }
    )
    header = ["Last Name", "First Name", "Username", "Student ID", "Total [Total Pts: up to 30 Score] |1"]
    header += ["Quiz [Total Pts: 10 Score] |2", "Unit_2 [Total Pts: 20 Score] |3"]
    rows = [
        ["Alpha", "Student", "s_a", "1", "25", "8", "17.00"],
        ["Beta", "Student", "sb", "2", "5", "5", "Needs Grading"],
    ]
    batch = read(download, grades=put(tmp_path, "grades.xls", [header, *rows]))
    assert reading(batch) == [("s_a", "Student Alpha", RIVER, 17), ("sb", "Student Beta", BIKES, None)]
    assert ["_sg_" in skip.where for skip in batch.skipped] == [True]


def test_schoology(handed_in):
    revisions = {"Revision 9 - On time": BIKES, "Revision 10 - Late": CHESS}
    batch = read(handed_in({f"Alpha, Student - s41/{folder}/essay.txt": text for folder, text in revisions.items()}))
    assert reading(batch) == [("s41", "Alpha, Student", CHESS, None)]


@pytest.mark.parametrize("pattern", ["{} - Floods - final.txt", "Floods - {}.txt", "Class/{}/essay.txt", "{}.txt"])
def test_google_classroom_and_other_loose_files(handed_in, pattern):
    batch = read(handed_in({pattern.format("Élève Alpha"): RIVER, pattern.format("Student Beta"): BIKES}))
    assert {essay.name: essay.text for essay in batch.essays} == {"Élève Alpha": RIVER, "Student Beta": BIKES}
    assert (batch.has_own_ids, batch.skipped) == (False, ())


@pytest.mark.parametrize(
    "pattern", ["{}_2026_05_04.txt", "{}_2026_0504_final.txt", "essay_1_2_{}.txt", "{}/Revision 1/a.txt"]
)
def test_names_that_only_resemble_a_layout_lose_no_student(handed_in, pattern):
    batch = read(handed_in({pattern.format("alpha"): RIVER, pattern.format("beta"): BIKES}))
    assert [essay.text for essay in batch.essays] == [RIVER, BIKES]


def test_reading_reports_progress_and_can_be_cancelled(handed_in):
    seen = []

    def progress(stage, done, total):
        if total:
            seen.append((done, total))
        if done == 2:
            raise Cancelled

    with pytest.raises(Cancelled):
        load([handed_in({f"{number}.txt": CHESS for number in range(5)})], progress)
    assert seen == [(0, 5), (1, 5), (2, 5)]


@pytest.mark.parametrize(
    "names", [("essay_1_2026_a.txt", "essay_1_2026_b.txt"), ("essay_20260504_1030_a.txt", "essay_20260504_1031_b.txt")]
)
def test_numbered_files_that_only_look_like_canvas_are_two_students(handed_in, names):
    batch = read(handed_in(dict(zip(names, (BIKES, CHESS), strict=True))))
    assert [essay.text for essay in batch.essays] == [BIKES, CHESS]


def test_a_folder_for_each_student_names_them_whatever_their_files_are_called(handed_in):
    batch = read(handed_in({"Student A/bikes.txt": BIKES, "Student B/chess.txt": CHESS}))
    assert [essay.name for essay in batch.essays] == ["Student A", "Student B"]


def test_files_named_by_id_take_their_names_from_the_grade_sheet(handed_in, tmp_path):
    sheet = put(tmp_path, "grades.csv", "ID,Name,Grade\n102,Student B,3\n101,Student A,4\n")
    batch = read(handed_in({"101.txt": BIKES, "102.txt": CHESS}), grades=sheet)
    assert [essay.name for essay in batch.essays] == ["Student A", "Student B"]
