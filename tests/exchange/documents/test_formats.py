import textwrap

import docx
import pytest
from docx.oxml import parse_xml

from aes_desk.exchange.importing.loading import load_text
from tests.exchange.samples import (
    BIKES,
    CHESS,
    RIVER,
    as_docx,
    as_html,
    as_odt,
    as_pdf,
    as_rtf,
    pdf_lines,
    pdf_of,
    put,
    read,
    saved,
    zipped,
)

FORMS = {
    "word.docx": as_docx(RIVER),
    "word-named.doc": as_docx(RIVER),
    "word-named.csv": as_docx(RIVER),
    "word-named.pdf": as_docx(RIVER),
    "open.odt": as_odt(RIVER),
    "rich.rtf": as_rtf(RIVER),
    "rich-named.doc": as_rtf(RIVER),
    "page.html": as_html(RIVER.replace("é", "&eacute;").replace("A wall", "A&nbsp;<b>w</b>all")),
    "marked.md": RIVER.replace("wall", "**wall**").replace("spring, ", "spring,\n"),
    "wrapped.txt": "\r\n\r\n".join(textwrap.fill(part, 64) for part in RIVER.split("\n\n")).encode("cp1252"),
    "ligatures.txt": RIVER.replace("fi", "ﬁ").replace("fl", "ﬂ").replace("\n\n", "\n").encode("utf-16"),
    "spaced.pdf": as_pdf(RIVER),
    "indented.pdf": pdf_of(pdf_lines(RIVER, spacing=24, gap=0, indent=5)),
    "solid.pdf": pdf_of(pdf_lines(RIVER, gap=0, width=56)),
    "word-by-word.pdf": pdf_of(
        [
            (x + 6 * len(" ".join([*line.split()[:at], ""])) if at else x, y, word)
            for x, y, line in pdf_lines(RIVER)
            for at, word in enumerate(line.split())
        ]
    ),
    "two-pages.pdf": pdf_of(
        [(480, 755, "Alpha 1"), *pdf_lines(RIVER)[:3], (72, 30, "English 9")],
        [(72, 890, "Off the page."), (480, 755, "Alpha 2"), *pdf_lines(RIVER)[3:], (72, 30, "English 9")],
    ),
}


@pytest.mark.parametrize("name", FORMS)
def test_one_essay_is_the_same_text_in_every_format(tmp_path, name):
    assert [essay.text for essay in read(put(tmp_path, name, FORMS[name])).essays] == [RIVER]


def test_a_word_split_at_a_pdf_line_end_is_joined_and_a_compound_is_not(tmp_path):
    lines = ["We all know that the council is always sur-", "prised by floods, though they are a well-", "known fact."]
    path = put(tmp_path, "essay.pdf", pdf_of([(72, 700 - 12 * at, line) for at, line in enumerate(lines)]))
    assert (
        load_text(path)
        == "We all know that the council is always surprised by floods, though they are a well-known fact."
    )


def test_word_gives_what_would_print(tmp_path):
    def run(text, style=""):
        return f'<w:r>{style}<w:t xml:space="preserve">{text}</w:t></w:r>'

    box = f"<w:txbxContent><w:p>{run('Boxed.')}</w:p></w:txbxContent>"
    paragraph = f"""<w:p xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"
        xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006">
        <w:moveFrom>{run("Moved. ")}</w:moveFrom>{run("Walls ")}<w:del><w:r><w:delText>fail</w:delText></w:r></w:del>
        <w:ins>{run("work")}</w:ins>{run(" hidden", "<w:rPr><w:vanish/></w:rPr>")}
        <w:r><w:footnoteReference w:id="2"/><w:instrText>PAGE</w:instrText><w:tab/></w:r>
        <w:sdt><w:sdtContent>{run("in ")}</w:sdtContent></w:sdt>
        <w:hyperlink w:anchor="a">{run("a&lt;b. ")}</w:hyperlink>
        <w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{run("Click here.")}</w:sdtContent></w:sdt>
        <w:moveTo>{run("Moved.")}</w:moveTo>
        <w:r><mc:AlternateContent><mc:Choice>{box}</mc:Choice>
        <mc:Fallback>{box}</mc:Fallback></mc:AlternateContent></w:r>
        </w:p>"""
    document = docx.Document()
    document.element.body.insert(0, parse_xml(paragraph))
    cells = document.add_table(1, 2).rows[0].cells
    cells[0].merge(cells[1]).text = "In a table."
    assert (
        load_text(put(tmp_path, "essay.docx", saved(document))) == "Walls work in a<b. Moved.\n\nBoxed.\n\nIn a table."
    )


def test_opendocument_leaves_out_deletions_comments_and_notes(tmp_path):
    from odfdo import Document, Element

    document = Document("text")
    document.body.clear()
    for xml in (
        "<text:tracked-changes><text:changed-region><text:deletion><text:p>Gone.</text:p></text:deletion>"
        "</text:changed-region></text:tracked-changes>",
        "<text:p>Walls<office:annotation><text:p>Why?</text:p></office:annotation> <text:span>wo</text:span>rk"
        "<text:note><text:note-body><text:p>Source.</text:p></text:note-body></text:note><text:s/>well.</text:p>",
    ):
        document.body.append(Element.from_tag(xml))
    assert load_text(put(tmp_path, "essay.odt", saved(document))) == "Walls work well."


def test_rich_text_keeps_emoji_and_drops_link_addresses(tmp_path):
    source = (
        r'{\rtf1\ansi Walls \u-10179?\u-8704? {\field{\*\fldinst{HYPERLINK "http://example.org"}}{\fldrslt{work}}}.}'
    )
    assert load_text(put(tmp_path, "essay.rtf", source)) == "Walls 😀 work."


OLE = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(500)
LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>/ID[<33><33>]"
UNREADABLE = {
    "scan.pdf": (pdf_of(None), "scan"),
    "locked.pdf": (pdf_of(pdf_lines(BIKES), trailer=LOCK), "password"),
    "locked.docx": (OLE + "EncryptedPackage".encode("utf-16-le"), "password"),
    "old.doc": (OLE, "old Word format"),
    "cut.docx": (as_docx(BIKES)[:2000], "damaged"),
    "cut.pdf": (as_pdf(BIKES)[:40], "damaged"),
    "cut.zip": (zipped({"a.txt": BIKES})[:50], "damaged"),
    "nothing.docx": (b"", "empty"),
    "photo.jpg": (b"\xff\xd8\xff", "picture"),
    "shared.gdoc": ("{}", "link"),
    "address.txt": ("https://example.org/essay\n", "link"),
    "apple.pages": (zipped({"Index/Document.iwa": "x"}), "format"),
    "grades.csv": ("id,grade\n1,4\n", "table"),
    "long.txt": ("word " * 20_001, "100,000 characters"),
}


@pytest.mark.parametrize("name", UNREADABLE)
def test_a_file_that_gives_no_essay_is_listed_with_reason_and_remedy(tmp_path, name):
    content, reason = UNREADABLE[name]
    put(tmp_path, name, content)
    put(tmp_path, "good.txt", CHESS)
    batch = read(tmp_path)
    (skip,) = batch.skipped
    assert [essay.text for essay in batch.essays] == [CHESS]
    assert (skip.where, reason in skip.reason, bool(skip.remedy)) == (name, True, True)


def test_a_pdf_with_one_scanned_page_is_read_with_a_warning(tmp_path):
    batch = read(put(tmp_path, "essay.pdf", pdf_of(pdf_lines(RIVER), None)))
    assert batch.essays[0].text == RIVER
    assert batch.essays[0].notice == "Page 2 is a picture, so the essay may be incomplete."
    assert batch.warnings == (f"essay: {batch.essays[0].notice}",)


def test_a_blank_document_is_a_blank_essay(tmp_path):
    assert [essay.text for essay in read(put(tmp_path, "essay.docx", as_docx(""))).essays] == [""]
