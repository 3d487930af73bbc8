import pytest

from aes_desk.exchange.importing.loading import load
from aes_desk.exchange.importing.preview import preview
from tests.exchange.samples import BIKES, CHESS, pdf_of, put, read, text_of, zipped

PHOTO_PAGE = '<html><body><h1>Essay 2: Di Fox</h1><div><img src="page.jpg"></div></body></html>'


@pytest.fixture
def download(tmp_path):
    files = {
        "leeann_501_9001_essay.txt": CHESS,
        "raybo_502_9002_scan.pdf": pdf_of(None),
        "coecy_503_9003_essay.txt": BIKES,
        "coecy_503_9004_page two.jpg": b"\xff\xd8\xff",
        "foxdi_504_text.html": PHOTO_PAGE,
        "kimed_505_9005_note.txt": "See attached.",
    }
    return put(tmp_path, "submissions.zip", zipped(files))


def test_a_student_whose_file_has_no_text_is_kept_for_the_teacher_to_grade(download):
    found = {essay.id: essay for essay in preview(load([download]), keeps_unread=True).batch().essays}
    assert {key for key, essay in found.items() if not essay.text and "picture" in essay.notice} == {"502", "504"}
    assert (found["501"].notice, len(found)) == ("", 5)


def test_otherwise_the_file_is_only_listed(download):
    batch = read(download)
    assert {essay.id for essay in batch.essays} == {"501", "503", "505"}
    assert len(batch.skipped) == 3


def test_an_essay_says_that_a_second_file_was_not_read(download):
    [essay] = [essay for essay in read(download).essays if essay.id == "503"]
    assert (essay.text, "Another of the student's files" in essay.notice) == (BIKES, True)


def test_what_is_no_essay_is_listed_with_its_cause(download):
    [warning] = [warning for warning in read(download).warnings if "not an essay" in warning]
    assert (warning[:5], "somewhere else" in warning) == ("kimed", True)


def test_a_file_that_nobody_handed_in_is_no_student(tmp_path):
    for name, content in {"Ann Lee.txt": CHESS, "index.html": "<table><tr><td>Ann</table>", "notes.xyz": "x"}.items():
        put(tmp_path, name, content)
    assert [essay.name for essay in preview(load([tmp_path]), keeps_unread=True).essays] == ["Ann Lee"]


def test_a_cell_with_only_a_link_is_kept_for_the_teacher_to_follow(tmp_path):
    path = put(tmp_path, "class.csv", text_of([["id", "essay"], ["1", CHESS], ["2", "https://docs.example/d/1"]]))
    kept = preview(load([path]), keeps_unread=True).batch()
    assert ([essay.id for essay in kept.essays], "It is a link" in kept.warnings[0]) == (["1", "2"], True)
    assert [essay.id for essay in read(path).essays] == ["1"]
