import re

import pytest

from aes_desk.exchange.systems import known
from aes_desk.exchange.systems.known import returned_name
from aes_desk.exchange.systems.system import Submission, System
from tests.exchange.samples import BIKES, CHESS, RIVER, put, read, scores, zipped


@pytest.fixture
def download(tmp_path):
    return lambda files: read(put(tmp_path, "download.zip", zipped(files)))


def texts(batch):
    return {(essay.id, essay.name): essay.text for essay in batch.essays}


@pytest.mark.parametrize("joint", ["/", " - "])
@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("Oct 5, 2026 926 PM", "Oct 12, 2026 803 AM"),
        ("Oct 5, 2026 1226 AM", "Oct 5, 2026 105 AM"),
        ("Oct 5, 2026 1126 AM", "Oct 5, 2026 1205 PM"),
        ("Dec 30, 2026 926 PM", "Jan 2, 2027 803 AM"),
        ("30 September 2026 2126", "2 October 2026 0803"),
        ("30-09-2026 2126", "02-10-2026 0803"),
        ("28 mei 2026 2126", "2 juni 2026 0803"),
    ],
)
def test_brightspace_reads_the_latest_submission(download, joint, earlier, later):
    batch = download(
        {
            f"5501-880 - Rosa Vega - {later}{joint}essay.txt": RIVER,
            f"5501-880 - Rosa Vega - {earlier}{joint}essay.txt": BIKES,
            f"5502-880 - Mary-Jo Day - {earlier}{joint}My essay - final.txt": CHESS,
            "index.html": "<html><body><p>Vega, Rosa submitted a file of 3 KB on the fifth</p></body></html>",
        }
    )
    assert texts(batch) == {("5501", "Rosa Vega"): RIVER, ("5502", "Mary-Jo Day"): CHESS}
    assert ["index.html" in skipped.where for skipped in batch.skipped] == [True]


@pytest.mark.parametrize("top", ["", "Student Work/"])
def test_teams_reads_the_highest_version_that_was_handed_in(download, top):
    batch = download(
        {
            f"{top}Submitted files/Rosa Vega/Floods/Version 10/essay.txt": RIVER,
            f"{top}Submitted files/Rosa Vega/Floods/Version 2/essay.txt": BIKES,
            f"{top}Submitted files/Omar Haddad/Floods/Version 1/essay.txt": CHESS,
            f"{top}Submitted files/Omar Haddad/Poems/Version 3/essay.txt": BIKES,
            f"{top}Working files/Ivy Lund/Floods/essay.txt": BIKES,
        }
    )
    assert {essay.name: essay.text for essay in batch.essays} == {"Rosa Vega": RIVER, "Omar Haddad": CHESS}
    reasons = " ".join(skipped.reason for skipped in batch.skipped)
    assert "another assignment" in reasons and "working copy" in reasons


def test_canvas_quiz_uploads(download):
    batch = download({"vegarosa202_question_77_9001_essay.txt": RIVER, "day_jo201_question_77_9003_a_1.txt": BIKES})
    assert {essay.id: essay.text for essay in batch.essays} == {"202": RIVER, "201": BIKES}


def test_moodle_group_folders_give_the_group_apart_from_the_name(download):
    folders = {"Red-Kites-Mary-Jo Day_1": RIVER, "Red-Kites-Rosa Vega_2": RIVER, "Owls-Theo Brandt_3": BIKES}
    batch = download({f"{folder}_assignsubmission_file/essay.txt": text for folder, text in folders.items()})
    assert {essay.name: essay.group for essay in batch.essays} == {
        "Mary-Jo Day": "Red-Kites",
        "Rosa Vega": "Red-Kites",
        "Theo Brandt": "Owls",
    }


@pytest.mark.parametrize("names", [("Mary-Jo Day", "Rosa Vega"), ("Mary-Jo Day", "Mary-Ann Lee", "Ana Ruiz-Gil")])
def test_hyphens_in_names_make_no_moodle_groups(download, names):
    files = zip(names, (RIVER, BIKES, CHESS), strict=False)
    batch = download({f"{name}_{n}_assignsubmission_file/essay.txt": text for n, (name, text) in enumerate(files, 1)})
    assert {(essay.name, essay.group) for essay in batch.essays} == {(name, "") for name in names}


def test_a_blind_moodle_download_joins_its_worksheet_on_the_number(tmp_path):
    files = {f"Participant_{n}_assignsubmission_file/essay.txt": text for n, text in ((31, RIVER), (32, BIKES))}
    rows = [["Identifier", "Status", "Grade", "Maximum Grade", "Grade can be changed", "Last modified (grade)"]]
    rows += [[f"Participant {n}", "Submitted", grade, "6.00", "Yes", "-"] for n, grade in ((32, "2.00"), (31, "5.00"))]
    batch = read(put(tmp_path, "a.zip", zipped(files)), put(tmp_path, "grades.csv", rows), "1-6")
    assert texts(batch) == {("31", ""): RIVER, ("32", ""): BIKES}
    assert batch.columns[0].grades == {"31": 5, "32": 2}


def test_translated_blackboard_receipts_give_names_and_typed_text(download):
    def receipt(name, typed):
        return (
            f"Nombre: {name}\nActividad: Floods\n\nCampo del envío:\n{typed}\n\nComentarios:\nNo hay.\n\nArchivos:\n-"
        )

    batch = download(
        {
            "Floods_rvega_intento_2026-10-05-21-26-11.txt": receipt("Rosa Vega (rvega)", "No hay datos de texto."),
            "Floods_rvega_intento_2026-10-05-21-26-11_essay.txt": RIVER,
            "Floods_jday_intento_2026-10-05-21-27-11.txt": receipt("Jo Day (jday)", f"<p>{CHESS}</p>"),
        }
    )
    assert texts(batch) == {("rvega", "Rosa Vega"): RIVER, ("jday", "Jo Day"): CHESS}
    assert not batch.skipped


@pytest.mark.parametrize(
    ("downloaded", "returned"),
    [
        ("vegarosa_LATE_202_9001_my_essay.txt", "vegarosa_LATE_202_9001_Feedback.pdf"),
        ("vegarosa202_question_77_9001_essay.txt", None),
        ("Rosa Vega_311_assignsubmission_file/essay.txt", "Rosa Vega_311_assignsubmission_file_/Feedback.pdf"),
        ("Rosa Vega_311_assignsubmission_onlinetext_a.txt", "Rosa Vega_311_assignsubmission_file_/Feedback.pdf"),
        ("55-88 - Rosa Vega - Oct 5, 2026 926 PM - a.txt", "55-88 - Rosa Vega - Oct 5, 2026 926 PM - Feedback.pdf"),
        ("Team A_45_assignsubmission_file/essay.txt", "Team A_45_assignsubmission_file_/Feedback.pdf"),
        ("Rosa Vega.txt", None),
    ],
)
def test_a_file_goes_back_under_the_name_that_its_system_goes_by(download, downloaded, returned):
    (essay,) = download({f"Floods/{downloaded}": RIVER}).essays
    assert returned_name(essay.provenance, "Feedback.pdf") == returned


def test_a_new_system_is_one_object_in_the_list(download, monkeypatch):
    class Pigeonhole(System):
        name = "Pigeonhole"

        def submissions(self, paths):
            return [Submission(*parts[-1].removesuffix(".txt").split("~")) for parts in paths]

    monkeypatch.setattr(known, "SYSTEMS", (*known.SYSTEMS, Pigeonhole()))
    assert texts(download({"7~Rosa Vega.txt": RIVER})) == {("7", "Rosa Vega"): RIVER}


@pytest.mark.parametrize(
    "receipt",
    [
        "Nom : Rosa Vega (rvega)\nDevoir : Floods\nDate de remise : lundi 5 octobre 2026\nNote actuelle : À noter\n",
        "名称：Rosa Vega (rvega)\n作业：Floods\n\n文件：\n" + "\t原始文件名：essay.txt\n" * 20,
    ],
)
def test_a_receipt_of_unknown_shape_never_takes_the_place_of_the_attached_essay(download, receipt):
    stem = "Floods_rvega_tentative_2026-10-05-21-26-11"
    batch = download({f"{stem}.txt": receipt, f"{stem}_essay.txt": BIKES})
    assert texts(batch) == {("rvega", "Rosa Vega"): BIKES} and not batch.skipped


@pytest.mark.parametrize(
    "folders",
    [
        {"Red-Rosa Vega": "Red", "Red-Jo Day": "Red", "Blue-Theo Brandt": "Blue"},
        {"Group 1-Rosa Vega": "Group 1", "Theo Brandt": "", "Mary-Jo Day": ""},
    ],
)
def test_moodle_groups_whose_files_differ(download, folders):
    files = enumerate(zip(folders, (RIVER, BIKES, CHESS), strict=True))
    batch = download({f"{folder}_{n}_assignsubmission_file/{n}.txt": text for n, (folder, text) in files})
    expected = {(folder.removeprefix(f"{group}-"), group) for folder, group in folders.items()}
    assert {(essay.name, essay.group) for essay in batch.essays} == expected


def test_a_short_answer_typed_into_a_translated_receipt_is_read(download):
    def receipt(who, typed):
        return f"Nome: {who}\nExercício: Floods\n\nCampo de envio:\n{typed}\n\nComentários:\nNão há.\n\nArquivos:\n-\n"

    answer = "Build the wall. It floods each spring."
    batch = download(
        {
            "Floods_jday_tentativa_2026-10-05-21-27-11.txt": receipt("Jo Day (jday)", answer),
            "Floods_rvega_tentativa_2026-10-05-21-26-11.txt": receipt("Rosa Vega (rvega)", "Não há dados de texto."),
        }
    )
    assert texts(batch) == {("jday", "Jo Day"): answer}


def test_a_moodle_group_may_be_known_by_its_digit(download):
    names = ["9B-Rosa Vega", "Period 3-Jo Day", "Jean-Luc Roy", "Al Ray"]
    batch = download({f"{name}_31{at}_assignsubmission_file/essay.txt": RIVER for at, name in enumerate(names)})
    assert {essay.name for essay in batch.essays} == {"Rosa Vega", "Jo Day", "Jean-Luc Roy", "Al Ray"}


def test_numbered_parts_in_canvas_are_no_resubmissions(download):
    batch = download({"vegarosa_202_9001_part-1.txt": RIVER, "vegarosa_202_9002_part-2.txt": CHESS})
    assert texts(batch) == {("202", "vegarosa"): f"{RIVER}\n\n{CHESS}"}


def test_a_name_on_a_quiz_upload_may_hold_a_digit(download):
    assert texts(download({"dayjo3rd201_question_77_9003_essay.txt": RIVER})) == {("201", "dayjo3rd"): RIVER}


ANA, CY, JO = "Costa, Ana(acosta)", "Lund, Cy (Cyril)(clund)", "Bell, Jo(jbell)"


def sakai(attached="Submission attachment(s)", returned="Feedback Attachment(s)"):
    files = {"grades.csv": "", f"{JO}/comments.txt": "Where is it?", f"{JO}/{JO}_submissionText.html": ""}
    for who in (ANA, CY):
        files |= {f"{who}/timestamp.txt": "2026-10-05T14:20:07Z", f"{who}/comments.txt": RIVER}
    files |= {
        f"{ANA}/{ANA}_submissionText.html": "<p>See attached.</p>",
        f"{ANA}/{attached}/comments_101_9001_club.txt": BIKES,
        f"{ANA}/{returned}/marked.txt": RIVER,
        f"{CY}/{CY}_submissionText.html": f"<p>{CHESS}</p>",
        f"{CY}/feedbackText.html": f"<p>{CHESS} {{{{Say more about this.}}}}</p>",
    }
    return {f"Essay (final)/{name}": content for name, content in files.items()}


def without_folders(name):
    root, _, rest = name.partition("/")
    rest = rest.replace("Feedback Attachment(s)/", "Feedback Attachment(s)").replace("/", "_")
    return f"{root}/{re.sub(r'_.*_submissionText', '__submissionText', rest)}"


@pytest.mark.parametrize(
    "files",
    [
        sakai(),
        sakai("Adjuntos del envío", "Adjuntos de los comentarios"),
        {without_folders(name): content for name, content in sakai().items() if "timestamp" not in name},
    ],
)
def test_sakai_gives_what_students_typed_or_attached_and_nothing_of_the_teacher_s(download, files):
    batch = download(files)
    assert texts(batch) == {("acosta", "Costa, Ana"): BIKES, ("clund", "Lund, Cy (Cyril)"): CHESS}
    reasons = ["It is feedback", "The attempt has no file", "The student handed in several", "It is a table"]
    assert [each.reason[: len(start)] for each, start in zip(batch.skipped, reasons, strict=True)] == reasons
    assert not batch.warnings


def test_sakai_s_folders_in_an_unknown_language_are_not_guessed_at(download):
    batch = download(sakai("提交的附件", "反馈附件"))
    assert [essay.text for essay in batch.essays] == ["See attached.", CHESS]
    assert sum("may hold your feedback" in each.reason for each in batch.skipped) == 2


def test_sakai_s_groups_and_anonymous_students(download):
    key = "0b1c2d3e-1111-2222-3333-44445555666"
    batch = download(
        {
            f"Essay/Owls ({key}1)/Submission attachment(s)/ours.txt": BIKES,
            f"Essay/{key}2 (Anonymous)/Submission attachment(s)/mine.txt": CHESS,
        }
    )
    assert {(e.id, e.name, e.group) for e in batch.essays} == {(f"{key}1", "Owls", "Owls"), (f"{key}2", "", "")}


def test_sakai_s_grade_file_is_a_grade_sheet(tmp_path):
    rows = [
        ["Essay (final)", "SCORE_GRADE_TYPE"],
        [""],
        ["Display ID", "ID", "Last Name", "First Name", "grade", "Submission date", "Late submission"],
        ["c2", "clund", "Lund", "Cy", "3.00", "2026-10-05T14:20:07Z", "On time"],
        ["c1", "acosta", "Costa", "Ana", "5.00", "2026-10-06T14:20:07Z", "Late"],
    ]
    assert scores(read(put(tmp_path, "all.zip", zipped(sakai())), put(tmp_path, "grades.csv", rows), "1-6")) == [5, 3]
