"""HTML: the text that a browser shows, without notes and comments."""

import email
import email.policy
import re
import warnings
from typing import TYPE_CHECKING

from aes_desk.exchange.documents.cells import DocumentTable, TableCell, span
from aes_desk.exchange.documents.extracted import EMBEDDED_UNREAD, EQUATION_UNREAD, ExtractedText
from aes_desk.exchange.documents.html.styles import PAGE, PageStyles, is_absent, styled
from aes_desk.exchange.documents.notation import equation, latex
from aes_desk.exchange.documents.style import TextStyle, points

if TYPE_CHECKING:
    from bs4 import BeautifulSoup, Tag

_BLOCKS = {
    "p", "div", "li", "tr", "td", "th", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "pre", "section", "article",
    "dt", "dd", "hr", "caption", "figcaption", "header", "footer", "main", "aside", "address", "center", "summary",
    "textarea", "ul", "ol", "table",
}  # fmt: skip
_UNPRINTED = {"head", "title", "script", "style", "template", "del", "noscript", "rt", "rp", "select", "desc"}
_EMBEDS = {"iframe", "object", "embed"}
# The anchors that Word, Google Docs, LibreOffice and pandoc give to notes and comments.
_NOTE = re.compile(r"#(?:_ftn|_edn|_msocom_|ftnt|cmnt|sdfootnote|sdendnote|fn:?)\d+(?:sym)?$")
_PAGE_START = re.compile(r"\s*(<\?xml[^>]*>\s*)?<(!doctype html|html|table)\b", re.IGNORECASE)
_PROSE_WORDS = 30


def is_html(text: str) -> bool:
    return _PAGE_START.match(text) is not None


def read_html(html: str) -> ExtractedText:
    page = _parse(html)
    return _extracted(page, PageStyles(page))


def html_text(html: str) -> str:
    return read_html(html).text


def markdown_html(markdown: str) -> str:
    from markdown_it import MarkdownIt

    # Without HTML, "a<b and c>d" keeps its words; without code blocks, an indented paragraph is a paragraph.
    return str(MarkdownIt("commonmark", {"html": False}).enable("table").disable("code").render(markdown))


def read_web_archive(data: bytes) -> ExtractedText | None:
    """An .mht file: a page and its pictures as one mail message."""
    body = email.message_from_bytes(data, policy=email.policy.default).get_body(("html",))
    return None if body is None else read_html(body.get_content())


def canvas_page(html: str) -> tuple[str, ExtractedText]:
    """A typed submission's heading, "Assignment: Student", and the essay that follows it."""
    page = _parse(html)
    heading = page.find("h1")
    title = " ".join(heading.extract().get_text().split()) if heading else ""
    return title, _extracted(page, PageStyles(page))


def html_grid(html: str) -> list[list[str]]:
    """The cells of a page's tables. Some systems save one under the name .xls."""
    page = _parse(html)
    plain = PageStyles(_parse(""))
    rows = page.find_all("tr")
    return [[_extracted(cell, plain).text for cell in row.find_all(["td", "th"], recursive=False)] for row in rows]


def html_tables(html: str) -> list[DocumentTable]:
    """The outermost tables. The cells of a table within a cell take that cell's place, as Canvas's ratings need."""
    page, plain = _parse(html), PageStyles(_parse(""))

    def cells(row: "Tag") -> list[TableCell]:
        own = (cell for cell in row.find_all(["td", "th"]) if cell.find("tr") is None)
        return [TableCell(_extracted(c, plain).text, span(c.get("colspan")), span(c.get("rowspan"))) for c in own]

    def caption(table: "Tag") -> str:
        before = next((each for each in table.find_previous_siblings(limit=5) if each.get_text().strip()), None)
        return "" if before is None or before.name == "table" else before.get_text()

    # The clipboard may hold rows without their table.
    tables = [table for table in page.find_all("table") if table.find_parent("table") is None] or [page]
    return [
        DocumentTable([cells(row) for row in table.find_all("tr") if row.find_parent("tr") is None], caption(table))
        for table in tables
    ]


def is_listing(html: str) -> bool:
    """Whether the page is only tables, lists and links, as the index of a download is."""
    page = _parse(html)
    for listing in page.find_all(["table", "ul", "ol", "a"]):
        listing.extract()
    return len(_extracted(page, PageStyles(page)).text.split()) < _PROSE_WORDS


def _parse(html: str) -> "BeautifulSoup":
    from bs4 import BeautifulSoup

    with warnings.catch_warnings(action="ignore"):  # It warns of an essay that looks like an address or like XML.
        return BeautifulSoup(html, "lxml")


def _extracted(root: "Tag", styles: PageStyles) -> ExtractedText:
    from bs4 import Comment, NavigableString, Tag
    from lxml import etree

    extracted, notes = ExtractedText(), _notes(root)
    # A stack in place of recursion: pasted text can be nested thousands deep. None stands for the edge of a block.
    pending: list[tuple[object, TextStyle, bool]] = [(root, PAGE, False)]
    while pending:
        node, style, preformatted = pending.pop()
        if node is None:
            extracted.end_paragraph()
        elif type(node) is NavigableString:  # Comments and declarations are subclasses.
            extracted.add(str(node) if preformatted else re.sub(r"\s+", " ", str(node)), style)
        elif isinstance(node, Comment) and node.startswith("[if gte msEquation"):  # Word shows it as a picture.
            extracted.unread.append(EQUATION_UNREAD)
        elif isinstance(node, Tag) and node.name not in _UNPRINTED and id(node) not in notes:
            css = styles.of(node)
            if is_absent(css) or (node.name == "div" and node.get("title") in ("header", "footer")):
                continue
            style = styled(style, css)
            preformatted = preformatted or node.name in ("pre", "textarea")
            if node.name == "br":
                extracted.add("\n")
            elif node.name == "math":
                extracted.add(equation(etree.HTML(str(node), etree.HTMLParser(remove_comments=True))), style)
            elif node.name == "img" and "data-equation-content" in node.attrs:  # From Canvas's equation editor.
                extracted.add(latex(str(node["data-equation-content"])), style)
            elif node.name == "img":
                extracted.pictures.append(_area(node, css))
                # LibreOffice saves a formula or a chart as a picture under this name.
                extracted.unread += [EMBEDDED_UNREAD] * str(node.get("name")).startswith("Object")
            elif node.name in _EMBEDS:
                extracted.unread.append(EMBEDDED_UNREAD)
            else:
                edge = [(None, style, False)] if node.name in _BLOCKS else []
                pending += [*edge, *((child, style, preformatted) for child in reversed(node.contents)), *edge]
    return extracted


def _notes(root: "Tag") -> set[int]:
    """The marks that lead to notes and comments, and the blocks that hold their text."""
    marks = root.find_all("a", href=_NOTE)
    wanted = {str(mark["href"])[1:] for mark in marks}
    targets = root.find_all(lambda tag: not wanted.isdisjoint((tag.get("id"), tag.get("name")))) if marks else []
    blocks = [target if target.name in _BLOCKS else target.find_parent("p") for target in targets]
    # A note of several paragraphs has a `div` to itself.
    holders = [p.parent for p in blocks if p and p.parent and p.parent.name == "div" and not p.find_previous_sibling()]
    # KaTeX gives each formula twice, the second time as positioned letters.
    return set(map(id, (*marks, *blocks, *holders, *root.find_all(class_="katex-html"))))


def _area(picture: "Tag", css: dict[str, str]) -> float | None:
    width, height = (points(css.get(side) or str(picture.get(side, "")), 500) for side in ("width", "height"))
    return width * height if width and height else None
