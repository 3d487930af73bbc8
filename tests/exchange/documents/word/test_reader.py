import pytest

from aes_desk.exchange.files.content import Unreadable
from tests.exchange.documents.made import document, paragraph, rich_text, run, word
from tests.exchange.samples import BIKES, CHESS

WHITE = '<w:color w:val="FFFFFF"/>'
NAVY = '<w:shd w:val="clear" w:fill="000080"/>'
STYLES = f"""
    <w:style w:type="character" w:styleId="Hid"><w:name w:val="Hid"/><w:rPr><w:vanish/></w:rPr></w:style>
    <w:style w:type="character" w:styleId="Heir"><w:name w:val="Heir"/><w:basedOn w:val="Hid"/></w:style>
    <w:style w:type="character" w:styleId="Pale"><w:name w:val="Pale"/><w:rPr>{WHITE}</w:rPr></w:style>
    <w:style w:type="character" w:styleId="Loop"><w:name w:val="Loop"/><w:basedOn w:val="Loop"/></w:style>
    <w:style w:type="paragraph" w:styleId="Note"><w:name w:val="Note"/><w:rPr><w:vanish/></w:rPr></w:style>"""


def styled(name):
    return f'<w:rStyle w:val="{name}"/>'


def field(kind):
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'


def box(content, attributes='style="position:absolute;width:120pt;height:40pt"'):
    inside = f"<v:textbox><w:txbxContent>{content}</w:txbxContent></v:textbox>"
    return f"<w:r><w:pict><v:shape {attributes}>{inside}</v:shape></w:pict></w:r>"


def photo(width, height):
    extent = f'<wp:extent cx="{width * 12700}" cy="{height * 12700}"/>'
    return f"<w:p><w:r><w:drawing><wp:inline>{extent}<a:blip/></wp:inline></w:drawing></w:r></w:p>"


UNPRINTED = {
    "hidden": run("never ", "<w:vanish/>"),
    "hidden by a style": run("never ", styled("Hid")),
    "hidden by a style's parent": run("never ", styled("Heir")),
    "white": run("never ", WHITE),
    "nearly white": run("never ", '<w:color w:val="F5F5F5"/>'),
    "white by a style": run("never ", styled("Pale")),
    "black on black": run("never ", '<w:color w:val="000000"/><w:highlight w:val="black"/>'),
    "one point": run("never ", '<w:sz w:val="2"/>'),
    "squeezed": run("never ", '<w:w w:val="1"/>'),
    "moved away": f"<w:moveFrom>{run('never ')}</w:moveFrom>",
    "a field's nested code": field("begin") + field("begin") + field("separate") + run("never ") + field("end") * 2,
    "a typed footnote mark": '<w:r><w:footnoteReference w:customMarkFollows="1" w:id="2"/><w:t>*</w:t></w:r>',
    "a hidden box": box(paragraph("never"), 'style="visibility:hidden"'),
    "a box off the page": box(paragraph("never"), 'style="position:absolute;margin-left:-900pt;width:9pt;height:9pt"'),
    "white in a white box": box(paragraph(run("never", WHITE))),
}


@pytest.mark.parametrize("kind", UNPRINTED)
def test_what_does_not_print_is_left_out(kind):
    assert document(word(paragraph("Walls ", UNPRINTED[kind], "work."), STYLES)).text == "Walls work."


PRINTED = {
    "shown again": paragraph(run("Walls work.", styled("Hid") + '<w:vanish w:val="0"/>')),
    "hidden twice": paragraph(run("Walls work.", styled("Hid")), properties='<w:pStyle w:val="Note"/>'),
    "a style based on itself": paragraph(run("Walls work.", styled("Loop"))),
    "hidden only on the web": paragraph(run("Walls work.", "<w:webHidden/>")),
    "white on a dark paragraph": paragraph(run("Walls work.", WHITE), properties=NAVY),
    "white in a dark cell": f"<w:tbl><w:tr><w:tc><w:tcPr>{NAVY}</w:tcPr>{paragraph(run('Walls work.', WHITE))}</w:tc>"
    "</w:tr></w:tbl>",
    "white in a dark box": paragraph(box(paragraph(run("Walls work.", WHITE)), 'fillcolor="#000080"')),
    "a field's result": paragraph("Walls ", field("begin") + field("separate"), "work", field("end"), "."),
    "a field left open": paragraph("Walls ", field("begin"), "work."),
    "a drop cap": paragraph("W", properties='<w:framePr w:dropCap="margin"/>') + paragraph("alls work."),
    "a deleted paragraph mark": paragraph("Walls ", properties="<w:rPr><w:del/></w:rPr>") + paragraph("work."),
    "a hidden paragraph mark": paragraph("Walls ", properties="<w:rPr><w:vanish/></w:rPr>") + paragraph("work."),
    "a hidden paragraph": paragraph("Never.", properties='<w:pStyle w:val="Note"/>') + paragraph("Walls work."),
    "a deleted row": f"<w:tbl><w:tr><w:trPr><w:del/></w:trPr><w:tc>{paragraph('Never.')}</w:tc></w:tr></w:tbl>"
    + paragraph("Walls work."),
}


@pytest.mark.parametrize("kind", PRINTED)
def test_what_prints_is_read(kind):
    assert document(word(PRINTED[kind], STYLES)).text == "Walls work."


def test_the_defaults_can_hide_text_and_a_dark_page_shows_white():
    defaults = "<w:docDefaults><w:rPrDefault><w:rPr><w:vanish/></w:rPr></w:rPrDefault></w:docDefaults>"
    assert document(word(paragraph("Never. ", run("Seen.", '<w:vanish w:val="0"/>')), defaults)).text == "Seen."
    assert document(word(paragraph(run("Seen.", WHITE)), before='<w:background w:color="000000"/>')).text == "Seen."


def test_a_text_box_follows_the_paragraph_that_anchors_it():
    body = paragraph("Walls ", box(paragraph("One.") + paragraph("Two.")), "work.") + paragraph("Next.")
    assert document(word(body)).text == "Walls work.\n\nOne.\n\nTwo.\n\nNext."


def test_an_emoji_is_read_from_its_fallback():
    emoji = "<mc:AlternateContent><mc:Choice><w:symEx/></mc:Choice><mc:Fallback><w:t>😀</w:t></mc:Fallback>"
    assert document(word(paragraph("Walls ", f"<w:r>{emoji}</mc:AlternateContent></w:r>"))).text == "Walls 😀"


CHUNKS = {
    "part.html": '<html><body><p>Café walls.<span style="display:none">Never.</span></p></body></html>',
    "part.mht": "MIME-Version: 1.0\nContent-Type: multipart/related; boundary=x\n\n--x\nContent-Type: text/html; "
    "charset=utf-8\nContent-Transfer-Encoding: quoted-printable\n\n<p>Caf=C3=A9 wa=\nlls.</p>\n--x--\n",
    "part.rtf": rich_text(r"Caf\'e9 walls."),
    "part.txt": "Café walls.",
    "part.docx": word(paragraph("Café walls.")),
}
AROUND = paragraph("Before.") + '<w:altChunk r:id="chunk"/>' + paragraph("After.")


@pytest.mark.parametrize("name", CHUNKS)
def test_an_embedded_part_is_read_in_its_place(name):
    read = document(word(AROUND, parts={name: CHUNKS[name]}))
    assert (read.text, read.notice) == ("Before.\n\nCafé walls.\n\nAfter.", "")


@pytest.mark.parametrize("parts", [{}, {"part.docx": b"PK\x03\x04 cut"}, {"part.xml": "<a>b</a>"}])
def test_an_embedded_part_that_cannot_be_read_is_reported(parts):
    read = document(word(AROUND, parts=parts))
    assert (read.text, "embedded" in read.notice) == ("Before.\n\nAfter.", True)


def test_unseen_words_and_large_pictures_are_reported():
    assert document(word(paragraph(CHESS, run(" so very many words", WHITE)))).notice.startswith("4 words that cannot")
    assert "large picture" in document(word(paragraph(CHESS + BIKES) + photo(450, 600))).notice


@pytest.mark.parametrize("words", [["Essay 2"], ["Student One", "English 9", "5 October"], ["Here is my essay."]])
@pytest.mark.parametrize("size", [(450, 600), (200, 260)])
def test_a_photo_under_a_heading_or_a_note_is_no_essay(words, size):
    with pytest.raises(Unreadable, match="picture"):
        document(word("".join(map(paragraph, words)) + photo(*size)))


def test_a_short_answer_with_an_illustration_is_an_essay():
    read = document(word(paragraph("Dogs are the best pets.") + photo(200, 150)))
    assert (read.text, read.notice) == ("Dogs are the best pets.", "")
