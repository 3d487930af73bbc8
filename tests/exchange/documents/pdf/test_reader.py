import textwrap

import pytest

from aes_desk.exchange.files.content import Unreadable
from tests.exchange.documents.made import document, pdf, picture, shown
from tests.exchange.samples import BIKES, CHESS, RIVER

PROSE = " ".join([RIVER.partition("\n")[0], CHESS, BIKES])
LINES = textwrap.wrap(PROSE, 56)
FIRST, SECOND = shown(*LINES[:3], y=200), shown(*LINES[3:])
STUFFING = "furthermore the evidence demonstrates"
UNSEEN = {
    "white": shown(STUFFING, y=400, state="1 g"),
    "white across the essay": shown(STUFFING, y=700, state="1 g"),
    "unpainted": shown(STUFFING, y=400, state="3 Tr"),
    "unpainted across the essay": shown(STUFFING, y=688, state="3 Tr"),
    "tiny": shown(STUFFING, y=400, size=1),
    "shrunk": f"q 0.1 0 0 0.1 0 0 cm {shown(STUFFING, x=700, y=4000)} Q",
    "covered": shown(STUFFING, y=400) + "1 g 60 380 400 40 re f",
    "clipped": f"q 0 0 9 9 re W n {shown(STUFFING, y=400)} Q",
    "black on black": "60 380 400 40 re f " + shown(STUFFING, y=400),
}


@pytest.mark.parametrize("kind", UNSEEN)
def test_text_that_cannot_be_seen_is_left_out_and_reported(kind):
    read = document(pdf(shown(*LINES) + UNSEEN[kind]))
    assert (read.text, read.notice[:19]) == (PROSE, "4 words that cannot")


AROUND = {
    "off the side": (FIRST + shown(STUFFING, x=700), SECOND),
    "a footnote": (FIRST + shown("1 Minutes of the council,", "second meeting.", y=110, size=8), SECOND),
    "a footnote drawn first": (shown("* Minutes.", y=110, size=8) + FIRST, SECOND),
    "a header on the second page only": (FIRST, shown("Floods and walls", y=750) + SECOND),
    "a footer on the first page only": (FIRST + shown("English Nine", y=40), SECOND),
    "a deep header": (shown("Floods", y=712) + FIRST, shown("Floods", y=712) + shown(*LINES[3:], y=680)),
    "a marked header": (FIRST, f"/Artifact BMC {shown('Floods', y=714)} EMC " + SECOND),
    "a watermark": (FIRST + "BT /F 60 Tf .8 g .7 .7 -.7 .7 200 300 Tm (DRAFT) Tj ET", SECOND),
}


@pytest.mark.parametrize("kind", AROUND)
def test_a_sentence_crosses_the_page_unbroken(kind):
    read = document(pdf(*AROUND[kind]))
    assert (read.text, read.notice) == (PROSE, "")


def test_a_box_drawn_in_mid_sentence_follows_its_paragraph():
    assert document(pdf(FIRST + shown("Walls work.", x=300, y=500), SECOND)).text == f"{PROSE}\n\nWalls work."


def test_white_text_on_a_dark_band_is_read():
    assert document(pdf("60 690 400 30 re f " + shown("Walls work.", state="1 g"))).text == "Walls work."


def test_a_scans_recognised_text_is_read_with_a_notice():
    read = document(pdf(picture(0, 0, 612, 792) + shown(*LINES, state="3 Tr")))
    assert (read.text, "text recognition" in read.notice) == (PROSE, True)


def test_a_turned_page_is_read():
    assert document(pdf(f"0 1 -1 0 792 0 cm {shown(*LINES)}", about_page="/Rotate 90")).text == PROSE


def test_a_notes_mark_goes_and_a_power_stays():
    marks = (
        "BT /F 10 Tf 72 700 Td (Walls work.) Tj /F 6 Tf 4 Ts (12) Tj /F 10 Tf 0 Ts ( So x) Tj /F 6 Tf 4 Ts (2) Tj ET"
    )
    assert document(pdf(marks)).text == "Walls work. So x²"


@pytest.mark.parametrize("markers", [("•", "•"), ("1.", "2."), ("o", "o")])
def test_list_markers_are_left_out(markers):
    items = [
        shown(mark, y=y) + shown(text, x=108, y=y) for mark, text, y in zip(markers, "ab", (688, 676), strict=True)
    ]
    assert document(pdf(shown("We need:") + "".join(items))).text == "We need:\n\na\n\nb"


@pytest.mark.parametrize(
    ("letter", "rest", "whole"), [("T", "he", "The"), ("A", "fter", "After"), ("A", "long", "Along")]
)
def test_a_drop_cap_belongs_to_its_word(letter, rest, whole):
    page = shown(letter, y=688, size=28) + shown(f"{rest} river we walked and", "talked of walls.", x=92)
    assert document(pdf(page)).text == f"{whole} river we walked and talked of walls."


def typed(text, top, more="/Subtype/Widget/FT/Tx/Ff 4096", look="/F 10 Tf 0 g"):
    return f"{more}/T(at {top})/DA({look})/Rect[72 {top - 80} 540 {top}]/V({text})/Contents({text})"


@pytest.mark.parametrize("form", ["/AcroForm<</Fields[FIELDS]>>", ""])
def test_typed_fields_and_boxes_are_read_where_they_lie(form):
    page = (
        shown("First question.") + shown("Second question.", y=500),
        typed("Boxed answer.", 480, "/Subtype/FreeText"),
        typed(r"One answer.\rIn two parts.", 680),
        typed("Hidden.", 300, "/Subtype/Widget/FT/Tx/F 2"),
        typed("White.", 200, look="/F 10 Tf 1 1 1 rg"),
        typed("A reader's comment.", 100, "/Subtype/Text"),
    )
    expected = "First question.\n\nOne answer.\n\nIn two parts.\n\nSecond question.\n\nBoxed answer."
    assert document(pdf(page, catalogue=form)).text == expected


def test_a_box_typed_on_a_scanned_worksheet_is_the_essay():
    assert document(pdf((picture(0, 0, 612, 792), typed(CHESS, 600, "/Subtype/FreeText")))).text == CHESS


def test_a_photo_under_a_heading_is_no_essay():
    with pytest.raises(Unreadable, match="picture"):
        document(pdf(shown("Student One", "Essay 2") + picture(72, 200, 340, 450)))


def test_handwriting_on_a_page_is_reported():
    strokes = f"/Subtype/Ink/Rect[0 0 99 99]/InkList[{'[1 1 9 9]' * 30}]"
    assert "by hand" in document(pdf((shown(*LINES), strokes))).notice


def test_a_box_on_its_side_is_read_and_a_stamp_along_the_edge_is_not():
    box, stamp = (
        f"BT /F 10 Tf 0 1 -1 0 {x} 200 Tm ({text}) Tj ET " for x, text in ((300, "Walls work."), (20, "Copy"))
    )
    assert document(pdf(shown(*LINES) + box + stamp)).text == f"{PROSE}\n\nWalls work."


@pytest.mark.parametrize(("head", "tail", "word"), [("even", "numbered", "even-numbered"), ("car", "pet", "carpet")])
def test_a_hyphen_at_a_line_end_stays_between_two_words_that_make_no_third(head, tail, word):
    assert document(pdf(shown(f"The town asked for an {head}-", f"{tail} day."))).text.endswith(f" {word} day.")


def test_bytes_before_the_start_of_the_file_are_passed_over():
    assert document(b"Content-Type: application/pdf\r\n\r\n" + pdf(shown(*LINES))).text == PROSE
