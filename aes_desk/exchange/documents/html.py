"""HTML: the text that a browser shows, without notes and comments.

The page's own CSS counts. Style sheets in other files are not read.
"""

import email
import email.policy
import re
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from aes_desk.exchange.documents.extracted import (
    EMBEDDED_UNREAD,
    EQUATION_UNREAD,
    DocumentTable,
    ExtractedText,
    TableCell,
    span,
)
from aes_desk.exchange.documents.notation import equation, latex, symbol_font
from aes_desk.exchange.documents.style import BLACK, Rgb, TextStyle, points

if TYPE_CHECKING:
    from bs4 import BeautifulSoup, Tag

Css = dict[str, str]

PAGE = TextStyle(BLACK)
_OF_ATTRIBUTES = {
    "color": "color", "text": "color", "bgcolor": "background", "background": "background-image", "face": "font-family",
}  # fmt: skip
_LEVELS = {"sup": 1, "super": 1, "sub": -1}
_OFFSETS = ("left", "top", "text-indent", "margin-left", "margin-top")
_RELEVANT = {
    "display", "visibility", "opacity", "color", "background", "background-color", "background-image", "font-size",
    "font", "overflow", "height", "max-height", "width", "text-shadow", "mso-hide", "mso-list", "mso-element",
    "vertical-align", "font-family", *_OFFSETS,
}  # fmt: skip
_FAR_OFF_POINTS = -700
# Word's and LibreOffice's own marks for page furniture, notes and comments.
_APART = {"header", "footer", "footnote-list", "footnote", "endnote-list", "endnote", "comment-list", "comment"}


class PageStyles:
    def __init__(self, page: "Tag") -> None:
        from soupsieve import SelectorSyntaxError

        self._matched: dict[int, list[tuple[bool, str, str]]] = defaultdict(list)
        rules = [rule for sheet in page.find_all("style") for rule in _rules(sheet.get_text())]
        for selector, declared in sorted(rules, key=lambda rule: _specificity(rule[0])):
            with suppress(SelectorSyntaxError, NotImplementedError):  # A browser, too, passes over such a rule.
                for element in page.select(selector):
                    self._matched[id(element)] += declared

    def of(self, element: "Tag") -> Css:
        css = {name: str(element[old]) for old, name in _OF_ATTRIBUTES.items() if old in element.attrs}
        if "hidden" in element.attrs:
            css["display"] = "none"
        inline = _declarations(str(element["style"])) if "style" in element.attrs else []
        declared = sorted([*self._matched.get(id(element), []), *inline], key=lambda each: each[0])
        css |= {name: given for _, name, given in declared}
        return css | {"vertical-align": element.name} if element.name in _LEVELS else css


def is_absent(css: Css) -> bool:
    """Not laid out at all, or not a part of the body. `mso-list: ignore` is a list's marker."""
    marks = (css.get("display"), css.get("mso-hide"), css.get("mso-list"))
    return marks[0] == "none" or marks[1] == "all" or marks[2] == "ignore" or css.get("mso-element") in _APART


def styled(style: TextStyle, css: Css) -> TextStyle:
    if not css:
        return style
    size = points(css.get("font-size"), style.points)
    if shorthand := re.search(r"(?:^|\s)(0|[\d.]+[a-z%]+)(?=[\s/])", css.get("font", "")):
        size = points(shorthand[1], style.points) if size is None else size
    if size is None and "font-size" in css and css["font-size"] != "inherit":
        size = PAGE.points
    colour, opacity = _colour(css.get("color", ""))
    shown = css.get("visibility")
    return replace(
        style,
        colour=None if css.get("text-shadow", "none") != "none" else colour or style.colour,
        background=_background(css, style.background),
        points=style.points if size is None else size,
        hidden=shown in ("hidden", "collapse") if shown else style.hidden,
        transparent=style.transparent or opacity < 0.1 or _is_out_of_sight(css),
        level=_LEVELS.get(css.get("vertical-align", ""), style.level),
        symbol_font=symbol_font(css["font-family"]) if "font-family" in css else style.symbol_font,
    )


def _is_out_of_sight(css: Css) -> bool:
    sizes = [points(css.get(name)) for name in ("height", "max-height", "width")]
    return (
        bool(re.fullmatch(r"0*(\.0\d*)?%?", css.get("opacity", "1")))
        or any((points(css.get(name)) or 0) < _FAR_OFF_POINTS for name in _OFFSETS)
        or (css.get("overflow") == "hidden" and any(size is not None and size <= 1 for size in sizes))
    )


def _background(css: Css, behind: Rgb | None) -> Rgb | None:
    given = " ".join(css.get(name, "") for name in ("background-color", "background"))
    if css.get("background-image", "none") != "none" or re.search(r"(url|gradient|var)\(", given):
        return None
    for part in re.findall(r"[#\w]+(?:\([^)]*\))?", given):
        colour, opacity = _colour(part)
        if colour and opacity > 0:
            return colour if opacity == 1 else None
    return behind


def _colour(written: str) -> tuple[Rgb | None, float]:
    from tinycss2.color4 import parse_color

    colour = parse_color(written) if written else None
    if colour is None or isinstance(colour, str) or colour.space not in ("srgb", "hsl", "hwb"):
        return None, 1
    red, green, blue = (round(255 * level) for level in colour.to("srgb").coordinates)
    return (red, green, blue), colour.alpha


def _rules(sheet: Any, nested: bool = False) -> Iterator[tuple[str, list[tuple[bool, str, str]]]]:
    import tinycss2

    for rule in tinycss2.parse_stylesheet(sheet, skip_comments=True, skip_whitespace=True):
        heading = "" if rule.type == "error" else tinycss2.serialize(rule.prelude).strip()
        if rule.type == "qualified-rule" and (declared := _declarations(rule.content)):
            yield from ((selector, declared) for selector in re.split(r",(?![^(\[]*[)\]])", heading))
        elif rule.type == "at-rule" and heading.lower() in ("all", "screen") and rule.content and not nested:
            yield from _rules(rule.content, nested=True)


def _declarations(block: str | Iterable[Any]) -> list[tuple[bool, str, str]]:
    """Whether each is important, its name and its value."""
    import tinycss2

    return [
        (each.important, each.lower_name, tinycss2.serialize(each.value).strip().lower())
        for each in tinycss2.parse_blocks_contents(block, skip_comments=True)
        if each.type == "declaration" and each.lower_name in _RELEVANT
    ]


def _specificity(selector: str) -> tuple[int, int, int]:
    return selector.count("#"), len(re.findall(r"[.\[:]", selector)), len(re.findall(r"(?:^|[\s>+~])\w", selector))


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
    return _extracted(_parse(html))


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
    return title, _extracted(page)


def html_grid(html: str) -> list[list[str]]:
    """The cells of a page's tables. Some systems save one under the name .xls."""
    rows = _parse(html).find_all("tr")
    return [[_extracted(cell).text for cell in row.find_all(["td", "th"], recursive=False)] for row in rows]


def html_tables(html: str) -> list[DocumentTable]:
    """The outermost tables. The cells of a table within a cell take that cell's place, as Canvas's ratings need."""
    page = _parse(html)

    def cells(row: "Tag") -> list[TableCell]:
        own = (cell for cell in row.find_all(["td", "th"]) if cell.find("tr") is None)
        return [TableCell(_extracted(c).text, span(c.get("colspan")), span(c.get("rowspan"))) for c in own]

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
    return len(_extracted(page).text.split()) < _PROSE_WORDS


def _parse(html: str) -> "BeautifulSoup":
    from bs4 import BeautifulSoup

    with warnings.catch_warnings(action="ignore"):  # It warns of an essay that looks like an address or like XML.
        return BeautifulSoup(html, "lxml")


def _extracted(root: "Tag") -> ExtractedText:
    from bs4 import Comment, NavigableString, Tag
    from lxml import etree

    extracted, styles, notes = ExtractedText(), PageStyles(root), _notes(root)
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
