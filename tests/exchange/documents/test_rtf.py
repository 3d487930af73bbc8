import pytest

from aes_desk.exchange.files.content import Unreadable
from tests.exchange.documents.made import document, rich_text

BODIES = {
    "deleted": r"Walls {\deleted never }work.",
    "deleted until switched off": r"Walls \deleted never \deleted0 work.",
    "deleted paragraph mark": r"Walls {\deleted\par}work.",
    "moved away": r"Walls {\mvf never }work.",
    "hidden until plain": r"Walls \v never \plain work.",
    "white": r"Walls {\cf1 never }work.",
    "white on dark": r"{\cf1\highlight2 Walls} \cbpat2\cf1 work.",
    "tiny": r"Walls {\fs2 never }work.",
    "bullet": r"{\listtext\f1\'b7\tab}\ls1 Walls work.",
    "typed bullet": r"{\f1\'b7}\tab Walls work.",
    "number": r"{\pntext 1.\tab}{\*\pn\pnlvlbody{\pntxta .}}Walls work.",
    "footnote": r"Walls{\super\chftn{\footnote\pard\chftn  Never.\par}} work.",
    "header": r"Walls {\headerf Never\par}{\footerr Never\par}work.",
    "comment": r"Walls {\*\atnid X}\chatn{\*\annotation Never {\b so}.}work.",
    "field": r"Walls {\field{\*\fldinst REF never}{\fldrslt work}}.",
    "drop cap": r"\dropcapli3\dropcapt1 W\par\pard alls work.",
    "binary picture": r"Walls {\pict\picwgoal200\pichgoal200\bin4 }}\{}work.",
    "index entry": r"Walls {\xe\v never}work.",
    "two spellings": r"{\upr{W?lls}{\*\ud{Walls}}} work.",
}


@pytest.mark.parametrize("kind", BODIES)
def test_the_text_is_what_prints(kind):
    read = document(rich_text(BODIES[kind]))
    assert (read.text, read.notice) == ("Walls work.", "")


def test_letters_are_in_their_fonts_code_page():
    body = r"Caf\'e9 {\f2\'a3\'f3d\'9f} {\f3\'93\'fa\'96\{} \uc2\u8364\'3f\'3f \{a\}\\ it\rquote s"
    assert document(rich_text(body)).text == "Café Łódź 日本 € {a}\\ it’s"


def test_a_text_box_is_read_once_after_its_paragraph():
    shape = r"{\shp{\*\shpinst{\sp{\sn shapeType}{\sv 202}}{\shptxt Boxed.\par}}{\shprslt{\*\do{\dptxbxtext Boxed.}}}}"
    assert document(rich_text(rf"Walls {shape}work.\par Next.")).text == "Walls work.\n\nBoxed.\n\nNext."


def test_a_file_that_breaks_off_says_so():
    read = document(rich_text("Walls work, and then")[:-10])
    assert (read.text, "breaks off" in read.notice) == ("Walls work, and", True)


def test_a_photo_under_a_heading_is_no_essay():
    with pytest.raises(Unreadable, match="picture"):
        document(rich_text(r"Essay 2\par{\*\shppict{\pict\picwgoal9000\pichgoal12000\pngblip 89504e47}}"))


@pytest.mark.parametrize("effect", ["outl", "shad", "embo", "impr"])
def test_white_letters_with_an_edge_can_be_seen(effect):
    source = rf"{{\rtf1{{\colortbl;\red255\green255\blue255;}}Walls {{\{effect}\cf1 work}}{{\cf1  not}}}}"
    assert document(source.encode()).text == "Walls work"


def test_a_stray_brace_that_ends_the_document_early_is_reported():
    read = document(rb"{\rtf1 Walls work.\par} So do dams.\par}")
    assert (read.text, "breaks off" in read.notice) == ("Walls work.", True)
    assert document(b"\xef\xbb\xbf\r\n" + rb"{\rtf1 Walls work.\par}" + b"}\r\n\0").notice == ""
