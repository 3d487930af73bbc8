import pytest

from aes_desk.exchange.files.content import Unreadable
from tests.exchange.documents.made import document
from tests.exchange.samples import RIVER

SHEET = """<style>/* a note */ .gone, #away { display: none } p .pale { color: #fff } .back { display: inline }
    span { font-size: 11pt } .forced { display: none !important } p::first-line { color: white } ]bad[ { color: red }
    @media (max-width: 9px) { p { display: none } }</style>"""
UNSEEN = [
    "hidden",
    'class="gone"',
    'id="away" class="back"',
    'class="forced" style="display:inline"',
    'class="pale"',
    'style="DISPLAY: None"',
    'style="visibility:hidden"',
    'style="opacity:0"',
    'style="color:rgb(254, 254, 254)"',
    'style="color:transparent"',
    'style="background:black"',
    'style="font-size:1px"',
    'style="font-size:0"',
    'style="position:absolute; left:-9999px"',
    'style="display:inline-block; height:0; overflow:hidden"',
    'style="mso-list:Ignore"',
]
SEEN = ['class="gone back"', 'style="color:white; background:navy"', 'style="color:#777; opacity:.8"', 'style="color:"']


def page(body):
    return document(f"<html><head>{SHEET}</head><body>{body}</body></html>", "essay.html")


@pytest.mark.parametrize("attributes", UNSEEN)
def test_what_a_browser_does_not_show_is_left_out(attributes):
    assert page(f"<p>Walls <span {attributes}>never <b>ever </b></span>work.</p>").text == "Walls work."


@pytest.mark.parametrize("attributes", SEEN)
def test_what_a_browser_shows_is_read(attributes):
    assert page(f"<p>Walls <span {attributes}>work</span>.</p>").text == "Walls work."


def test_notes_and_comments_are_left_out_with_their_marks():
    body = """<p>Walls<sup><a href="#ftnt1" id="ftnt_ref1">[1]</a></sup> work<a href="#cmnt1">[a]</a>.</p>
        <div><p><a href="#ftnt_ref1" id="ftnt1">[1]</a> Minutes.</p></div><p><a id="cmnt1">[a]</a>Why?</p>"""
    assert page(body).text == "Walls work."


def test_a_framed_page_is_reported():
    assert "embedded" in page('<p>Walls work.</p><iframe src="more.html"></iframe>').notice


def test_an_index_is_no_essay_but_an_essay_may_be_called_index():
    with pytest.raises(Unreadable, match="list of a download"):
        document(f"<h1>Essay 2</h1><table><tr><td><a href='a.docx'>a.docx</a>{RIVER}</td></tr></table>", "index.html")
    assert document(f"<pre>{RIVER}</pre>", "index.html").text == RIVER
