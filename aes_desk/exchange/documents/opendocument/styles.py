"""How an OpenDocument file's styles make text look."""

from dataclasses import replace
from typing import Any

from aes_desk.exchange.documents.ink import WHITE, Ink, Rgb, hex_colour, points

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
        self._styles = {(style.get("family"), style.get("name")): style for style in styles if style.tag == "style"}
        defaults = [style for style in shared if style.tag == "default-style" and style.get("family") == "paragraph"]
        self.page = Ink()
        papers = "automatic-styles/*/page-layout-properties | automatic-styles/*/drawing-page-properties"
        grounds = {_ground(paper, WHITE) for paper in ([] if common is None else common.xpath(papers))} - {WHITE}
        if grounds:
            self.page = Ink(ground=None if len(grounds) > 1 else grounds.pop())
        for style in defaults:
            self.page = _styled(self.page, style)

    def has_backdrop(self, body: Any) -> bool:
        """Whether a picture or a shape lies behind the text."""
        styles = (self._styles.get((_SHAPE, name)) for name in body.xpath(".//*[@z-index][not(text-box)]/@style-name"))
        behind = "graphic-properties[@wrap='run-through'][@run-through='background']"
        return any(style is not None and style.find(behind) is not None for style in styles)

    def ink(self, element: Any, around: Ink, is_shape: bool = False) -> Ink:
        family = _SHAPE if is_shape else _FAMILIES.get(element.tag)
        chain: dict[str, Any] = {}
        name = element.get("style-name")
        while (family, name) in self._styles and name not in chain:
            chain[name] = self._styles[family, name]
            name = chain[name].get("parent-style-name")
        ink = replace(self.page, ground=around.ground, hidden=around.hidden) if is_shape else around
        for style in reversed(chain.values()):
            ink = _styled(ink, style, around.ground)
        return ink


def _styled(ink: Ink, style: Any, behind: Rgb | None = WHITE) -> Ink:
    for properties in style:
        if properties.tag != "text-properties":
            ink = replace(ink, ground=_ground(properties, ink.ground, behind))
    text = style.find("text-properties")
    if text is None:
        return ink
    size = points(text.get("font-size"), ink.points)
    colour = hex_colour(text.get("color")) or ink.colour
    has_effect = text.get("text-outline") == "true" or text.get("text-shadow", "none") != "none"
    return Ink(
        colour=None if text.get("use-window-font-color") == "true" or has_effect else colour,
        ground=hex_colour(text.get("background-color")) or ink.ground,
        points=ink.points if size is None else size,
        hidden=text.get("display") == "none" if "display" in text.attrib else ink.hidden,
    )


def _ground(properties: Any, inherited: Rgb | None, behind: Rgb | None = WHITE) -> Rgb | None:
    fill, colour = properties.get("fill"), properties.get("background-color")
    if fill not in (None, "none", "solid") or properties.find("background-image[@href]") is not None:
        return None
    if fill == "solid" or (fill is None and "fill-color" in properties.attrib):
        return hex_colour(properties.get("fill-color"))
    return hex_colour(colour) or (behind if fill == "none" or colour == "transparent" else inherited)
