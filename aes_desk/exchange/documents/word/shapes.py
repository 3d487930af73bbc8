"""Pictures and text boxes in a Word file, as DrawingML (`drawing`) or the older VML (`pict`) describes them."""

import re
from typing import Any

from aes_desk.exchange.documents.style import BLACK, WHITE, Rgb, hex_colour, points

_EMU_IN_POINT = 12_700
_SCHEME = {"bg1": WHITE, "lt1": WHITE, "tx1": BLACK, "dk1": BLACK, "white": WHITE, "black": BLACK}
# Offsets count from the margin, the column or the paragraph, so only one this far out is surely off any page.
_PAGE_REACH = {"H": (-150, 1_000), "V": (-850, 1_250)}


def size(drawing: Any) -> tuple[float, float] | None:
    if (extent := drawing.find("*/extent")) is not None:
        return _emu(extent.get("cx")), _emu(extent.get("cy"))
    style = _vml_style(drawing)
    width, height = points(style.get("width")), points(style.get("height"))
    return (width, height) if width is not None and height is not None else None


def is_hidden(drawing: Any) -> bool:
    about = drawing.find("*/docPr")
    marked = about is not None and about.get("hidden") in ("1", "true")
    return marked or _vml_style(drawing).get("visibility") == "hidden"


def is_off_the_page(drawing: Any) -> bool:
    style = _vml_style(drawing)
    for axis, margin, length in zip("HV", ("margin-left", "margin-top"), size(drawing) or (0, 0), strict=True):
        offset = _emu(drawing.findtext(f"*/position{axis}/posOffset")) or points(style.get(margin)) or 0
        if offset + length < _PAGE_REACH[axis][0] or offset > _PAGE_REACH[axis][1]:
            return True
    return False


def fill(content: Any, behind: Rgb | None) -> Rgb | None:
    """The colour behind a text box's `txbxContent`."""
    shape = content.getparent().getparent()
    if shape.getparent().tag in ("wgp", "grpSp", "wpc", "group"):
        behind = None  # It may lie on another shape of its group.
    if content.getparent().tag == "textbox":
        if shape.get("filled") in ("f", "false"):
            return behind
        name = shape.get("fillcolor", "white").partition(" ")[0]
        return None if shape.find("fill") is not None else hex_colour(name) or _SCHEME.get(name)
    if shape.find("spPr/noFill") is not None:
        return behind
    colour = shape.find("spPr/solidFill/*")
    if colour is None or len(colour):  # A child shades or tints it.
        return None
    return hex_colour(colour.get("val")) or _SCHEME.get(colour.get("val"))


def _vml_style(drawing: Any) -> dict[str, str]:
    shape = drawing.find("*[@style]")
    return {} if shape is None else dict(re.findall(r"([\w-]+)\s*:\s*([^;]*)", shape.get("style")))


def _emu(written: str | None) -> float:
    return int(written) / _EMU_IN_POINT if written and re.fullmatch(r"-?\d+", written) else 0
