"""OpenDocument text: the body as it prints with every tracked change accepted, without comments or notes."""

import posixpath
import re
from dataclasses import replace
from typing import Any

from aes_desk.exchange.documents.extracted import EMBEDDED_UNREAD, ExtractedText
from aes_desk.exchange.documents.notation import equation, symbol_font
from aes_desk.exchange.documents.style import WHITE, Rgb, TextStyle, hex_colour, points
from aes_desk.exchange.files.content import Package

_FAMILIES = {
    "p": "paragraph", "h": "paragraph", "span": "text", "a": "text", "section": "section", "table": "table",
    "table-row": "table-row", "table-cell": "table-cell",
}  # fmt: skip
_SHAPE = "graphic"


class OpenDocumentStyles:
    def __init__(self, content: Any, common: Any) -> None:
        """The automatic styles of styles.xml are for page headers, and may reuse the names of the body's."""
        shared = [] if common is None else common.findall("styles/*")
        styles = [*shared, *content.findall("automatic-styles/style")]
        self._styles = {(each.get("family"), each.get("name")): each for each in styles if each.tag == "style"}
        defaults = [each for each in shared if each.tag == "default-style" and each.get("family") == "paragraph"]
        papers = "automatic-styles/*/page-layout-properties | automatic-styles/*/drawing-page-properties"
        colours = {_background(paper, WHITE) for paper in ([] if common is None else common.xpath(papers))} - {WHITE}
        self.page = TextStyle(background=None if len(colours) > 1 else next(iter(colours), WHITE))
        for definition in defaults:
            self.page = _styled(self.page, definition)

    def has_backdrop(self, body: Any) -> bool:
        """Whether a picture or a shape lies behind the text."""
        styles = (self._styles.get((_SHAPE, name)) for name in body.xpath(".//*[@z-index][not(text-box)]/@style-name"))
        behind = "graphic-properties[@wrap='run-through'][@run-through='background']"
        return any(definition is not None and definition.find(behind) is not None for definition in styles)

    def text_style(self, element: Any, around: TextStyle, is_shape: bool = False) -> TextStyle:
        family = _SHAPE if is_shape else _FAMILIES.get(element.tag)
        chain: dict[str, Any] = {}
        name = element.get("style-name")
        while (family, name) in self._styles and name not in chain:
            chain[name] = self._styles[family, name]
            name = chain[name].get("parent-style-name")
        style = replace(self.page, background=around.background, hidden=around.hidden) if is_shape else around
        for definition in reversed(chain.values()):
            style = _styled(style, definition, around.background)
        return style


def _styled(style: TextStyle, definition: Any, behind: Rgb | None = WHITE) -> TextStyle:
    for properties in definition:
        if properties.tag != "text-properties":
            style = replace(style, background=_background(properties, style.background, behind))
    text = definition.find("text-properties")
    if text is None:
        return style
    size = points(text.get("font-size"), style.points)
    colour = hex_colour(text.get("color")) or style.colour
    has_effect = text.get("text-outline") == "true" or text.get("text-shadow", "none") != "none"
    position = (text.get("text-position") or "0").split()[0]
    rise = {"super": 33, "sub": -33}.get(position) or points(position, 100) or 0
    # A second use of a font is named with a 1 after it.
    font = text.get("font-name", "").removesuffix("1") or text.get("font-family")
    return TextStyle(
        colour=None if text.get("use-window-font-color") == "true" or has_effect else colour,
        background=hex_colour(text.get("background-color")) or style.background,
        points=style.points if size is None else size,
        hidden=text.get("display") == "none" if "display" in text.attrib else style.hidden,
        level=(rise > 20) - (rise < -5) if "text-position" in text.attrib else style.level,
        symbol_font=symbol_font(font) if font else style.symbol_font,
    )


def _background(properties: Any, inherited: Rgb | None, behind: Rgb | None = WHITE) -> Rgb | None:
    fill, colour = properties.get("fill"), properties.get("background-color")
    if fill not in (None, "none", "solid") or properties.find("background-image[@href]") is not None:
        return None
    if fill == "solid" or (fill is None and "fill-color" in properties.attrib):
        return hex_colour(properties.get("fill-color"))
    return hex_colour(colour) or (behind if fill == "none" or colour == "transparent" else inherited)


# `number` is a list's marker, `title` and `desc` within a shape describe it, and a merged cell covers its neighbours.
_UNPRINTED = {
    "tracked-changes", "annotation", "note", "number", "ruby-text", "placeholder", "desc", "binary-data", "forms",
    "covered-table-cell", "table-of-content", "script", "hidden-paragraph",
}  # fmt: skip
_MARKS = {"line-break": "\n", "s": " ", "tab": " "}
_SHAPES = {"frame", "custom-shape", "rect", "ellipse", "circle", "polygon", "path", "caption", "line", "g", "control"}


def is_locked(package: Package) -> bool:
    manifest = "META-INF/manifest.xml"
    return manifest in package and b"encryption-data" in package.read(manifest)


class OpenDocumentReader:
    def __init__(self, package: Package) -> None:
        content = package.xml("content.xml")
        self._styles = OpenDocumentStyles(content, package.xml("styles.xml") if "styles.xml" in package else None)
        self._package, self._body, self._extracted = package, content.find("body"), ExtractedText()
        # Deleted text lies in the list of changes, or stays in the body between two marks.
        self._deletions = set(self._body.xpath(".//changed-region[deletion]/@id"))
        self._deletions &= set(self._body.xpath(".//change-end/@change-id"))
        self._open_deletions: set[str] = set()
        fields = self._body.xpath(".//forms//textarea | .//forms//text")
        self._typed = {field.get("id"): field.get("current-value", "") for field in fields}

    def read(self) -> ExtractedText:
        page, has_backdrop = self._styles.page, self._styles.has_backdrop(self._body)
        self._element(self._body, replace(page, background=None) if has_backdrop else page, False)
        return self._extracted

    def _element(self, element: Any, around: TextStyle, in_paragraph: bool) -> None:
        tag = element.tag
        if tag in _UNPRINTED or _is_hidden(element):
            return
        if tag in _MARKS:
            self._add(_MARKS[tag], around)
        elif tag == "change-start":
            self._open_deletions |= self._deletions & {element.get("change-id")}
        elif tag == "change-end":
            self._open_deletions.discard(element.get("change-id"))
        elif tag in _SHAPES:
            self._shape(element, self._styles.text_style(element, around, is_shape=True))
        else:
            is_paragraph = tag in ("p", "h")
            self._content(element, self._styles.text_style(element, around), in_paragraph or is_paragraph)
            if is_paragraph and not self._open_deletions:
                self._extracted.end_paragraph()

    def _content(self, element: Any, style: TextStyle, in_paragraph: bool) -> None:
        """Text counts only within a paragraph; elsewhere it is a setting, or the XML's own indentation."""
        if in_paragraph and element.text:
            self._add(re.sub(r"\s+", " ", element.text), style)
        for child in element:
            self._element(child, style, in_paragraph)
            if in_paragraph and child.tail:
                self._add(re.sub(r"\s+", " ", child.tail), style)

    def _add(self, text: str, style: TextStyle) -> None:
        if not self._open_deletions:
            self._extracted.add(text, style)

    def _shape(self, shape: Any, style: TextStyle) -> None:
        if style.hidden or self._open_deletions:
            return
        parts = list(map(self._embedded, shape.findall("object")))
        if formulas := [part for part in parts if part is not None and part.tag == "math"]:
            self._add(equation(formulas[0]), style)
            return
        # A document or a sheet holds writing, and a chart does not.
        if shape.find("object-ole") is not None or any(p is None or p.xpath("body/*[not(self::chart)]") for p in parts):
            self._extracted.unread.append(EMBEDDED_UNREAD)
        elif shape.find("image") is not None:
            width, height = points(shape.get("width")), points(shape.get("height"))
            self._extracted.pictures.append(width * height if width and height else None)
        with self._extracted.box():
            self._add(self._typed.get(shape.get("control"), ""), style)
            self._content(shape, style, False)

    def _embedded(self, holder: Any) -> Any:
        part = posixpath.normpath(posixpath.join(holder.get("href", "?"), "content.xml"))
        return self._package.xml(part) if part in self._package else holder.find("*")


def _is_hidden(element: Any) -> bool:
    """A section or a field that is switched off, a paragraph that holds such a switch, or an empty content control."""
    return (
        "true" in (element.get("is-hidden"), element.get("showing-place-holder"))
        or element.get("display") == "none"
        or element.get("visibility") in ("collapse", "filter")
        or (element.tag in ("p", "h") and bool(element.xpath("(. | span)/hidden-paragraph[@is-hidden='true']")))
    )
