"""How an OpenDocument file's styles make text look."""

from dataclasses import replace
from typing import Any

from aes_desk.exchange.documents.notation import symbol_font
from aes_desk.exchange.documents.style import WHITE, Rgb, TextStyle, hex_colour, points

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
        self.page = TextStyle()
        papers = "automatic-styles/*/page-layout-properties | automatic-styles/*/drawing-page-properties"
        colours = {_background(paper, WHITE) for paper in ([] if common is None else common.xpath(papers))} - {WHITE}
        if colours:
            self.page = TextStyle(background=None if len(colours) > 1 else colours.pop())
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
