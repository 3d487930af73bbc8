"""HTML and Markdown."""

import re
import warnings
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bs4 import BeautifulSoup, Tag

_BLOCKS = "p div li tr td th h1 h2 h3 h4 h5 h6 blockquote pre section article dt dd hr caption figcaption"
_UNSEEN = ["head", "title", "script", "style", "template", "del", "noscript", "textarea"]


def html_text(html: str) -> str:
    return _text(_parse(html))


def markdown_text(markdown: str) -> str:
    from markdown_it import MarkdownIt

    # Without HTML, "a<b and c>d" keeps its words; without code blocks, an indented paragraph is a paragraph.
    return html_text(MarkdownIt("commonmark", {"html": False}).enable("table").disable("code").render(markdown))


def canvas_page(html: str) -> tuple[str, str]:
    """A typed submission's heading, "Assignment: Student", and the essay that follows it."""
    page = _parse(html)
    heading = page.find("h1")
    title = " ".join(heading.extract().get_text().split()) if heading else ""
    return title, _text(page)


def html_grid(html: str) -> list[list[str]]:
    """The cells of a page's tables. Some systems save one under the name .xls."""
    rows = _parse(html).find_all("tr")
    return [[_text(cell) for cell in row.find_all(["td", "th"], recursive=False)] for row in rows]


def _parse(html: str) -> "BeautifulSoup":
    from bs4 import BeautifulSoup

    with warnings.catch_warnings(action="ignore"):  # It warns of an essay that looks like an address or like XML.
        return BeautifulSoup(html, "lxml")


def _text(root: "Tag") -> str:
    from bs4 import NavigableString, Tag

    blocks, pieces = set(_BLOCKS.split()), []
    # A stack in place of recursion: pasted text can be nested thousands deep.
    pending: list[tuple[object, bool]] = [(root, False)]
    while pending:
        node, preformatted = pending.pop()
        if isinstance(node, Tag):
            if node.name == "br":
                pieces.append("\n")
            elif node.name not in _UNSEEN:
                edge = [("\n\n", True)] if node.name in blocks else []
                inner = [(child, preformatted or node.name == "pre") for child in reversed(node.contents)]
                pending += edge + inner + edge
        elif type(node) in (str, NavigableString):  # Comments and declarations are subclasses.
            pieces.append(str(node) if preformatted else re.sub(r"\s+", " ", str(node)))
    return "".join(pieces)
