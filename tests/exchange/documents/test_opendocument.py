import io
import zipfile

import pytest

from aes_desk.exchange.files.content import Unreadable
from tests.exchange.documents.made import document, opendocument


def style(name, properties="", family="text", parent="", kind="text"):
    names = f'style:name="{name}" style:family="{family}" style:parent-style-name="{parent}"'
    return f"<style:style {names}><style:{kind}-properties {properties}/></style:style>"


# LibreOffice gives its default style an opacity of 0%, and shows the text all the same.
COMMON = (
    '<style:default-style style:family="paragraph"><style:text-properties style:use-window-font-color="true" '
    'loext:opacity="0%"/></style:default-style>'
    + style("Hid", 'text:display="none"')
    + style("Note", 'text:display="none"', "paragraph")
    + style("Dark", 'fo:background-color="#000080"', "paragraph", kind="paragraph")
)
AUTOMATIC = (
    style("Heir", parent="Hid")
    + style("Shown", 'text:display="true"', parent="Hid")
    + style("White", 'fo:color="#ffffff"')
    + style("Tiny", 'fo:font-size="1pt"')
    + style("Shrunk", 'fo:font-size="5%"')
)
DELETION = """<text:tracked-changes><text:changed-region text:id="c"><text:deletion/></text:changed-region>
    </text:tracked-changes>"""


def span(name, text="never "):
    return f'<text:span text:style-name="{name}">{text}</text:span>'


def within(markup):
    return f"<text:p>Walls {markup}work.</text:p>"


BODIES = {
    **{name: within(span(name)) for name in ("Hid", "Heir", "White", "Tiny", "Shrunk")},
    "shown again": f"<text:p>{span('Shown', 'Walls work.')}</text:p>",
    "white on dark": f'<text:p text:style-name="Dark">{span("White", "Walls work.")}</text:p>',
    "hidden paragraph": '<text:p text:style-name="Note">Never.</text:p>' + within(""),
    "switched-off paragraph": '<text:p><text:hidden-paragraph text:is-hidden="true"/>Never.</text:p>' + within(""),
    "hidden section": '<text:section text:name="s" text:display="none"><text:p>Never.</text:p></text:section>'
    + within(""),
    "hidden field": within('<text:hidden-text text:is-hidden="true">never </text:hidden-text>'),
    "placeholder": within("<text:placeholder>&lt;Type here&gt;</text:placeholder>"),
    "empty control": within('<loext:content-control loext:showing-place-holder="true">Click</loext:content-control>'),
    "list marker": "<text:list><text:list-item><text:number>1.</text:number>"
    + within("")
    + "</text:list-item></text:list>",
    "deletion over a paragraph mark": DELETION + '<text:p>Walls <text:change-start text:change-id="c"/>never.</text:p>'
    '<text:p>Nor <text:change-end text:change-id="c"/>work.</text:p>',
}


@pytest.mark.parametrize("kind", BODIES)
def test_the_text_is_what_prints(kind):
    assert document(opendocument(BODIES[kind], AUTOMATIC, COMMON)).text == "Walls work."


def test_a_frame_follows_the_paragraph_that_anchors_it():
    frame = "<draw:frame><draw:text-box><text:p>Boxed.</text:p></draw:text-box><svg:title>Box</svg:title></draw:frame>"
    assert document(opendocument(within(frame) + "<text:p>Next.</text:p>")).text == "Walls work.\n\nBoxed.\n\nNext."


def test_a_photo_under_a_heading_is_no_essay():
    photo = '<draw:frame svg:width="16cm" svg:height="21cm"><draw:image/></draw:frame>'
    with pytest.raises(Unreadable, match="picture"):
        document(opendocument(f"<text:h>Essay 2</text:h><text:p>{photo}</text:p>"))


@pytest.mark.parametrize(("inner", "is_reported"), [("<d><body><text/></body></d>", True), ("<math/>", False)])
def test_an_embedded_document_is_reported_and_a_formula_is_not(inner, is_reported):
    frame = '<draw:frame><draw:object href="./Object 1"/></draw:frame>'
    file = io.BytesIO(opendocument(f"<text:p>Walls work.{frame}</text:p>"))
    with zipfile.ZipFile(file, "a") as package:
        package.writestr("Object 1/content.xml", inner)
    read = document(file.getvalue())
    assert (read.text, "embedded" in read.notice) == ("Walls work.", is_reported)
