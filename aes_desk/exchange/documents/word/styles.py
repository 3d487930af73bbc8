"""How a Word file's defaults, styles and direct formatting combine (ECMA-376 part 1, §17.7.2 and §17.7.3)."""

from collections.abc import Iterable
from typing import Any

from aes_desk.exchange.documents.notation import symbol_font
from aes_desk.exchange.documents.style import BLACK, WHITE, Rgb, TextStyle, hex_colour, points

_HIGHLIGHTS = {
    "black": "000000", "blue": "0000FF", "cyan": "00FFFF", "green": "00FF00", "magenta": "FF00FF", "red": "FF0000",
    "yellow": "FFFF00", "white": "FFFFFF", "darkBlue": "000080", "darkCyan": "008080", "darkGreen": "008000",
    "darkMagenta": "800080", "darkRed": "800000", "darkYellow": "808000", "darkGray": "808080", "lightGray": "C0C0C0",
}  # fmt: skip
# These draw round the letters, which then show whatever their colour.
_EFFECTS = ("outline", "shadow", "emboss", "imprint", "glow", "textOutline/solidFill")
_RAISED_HALF_POINTS = 6

Properties = dict[str, Any]


def is_on(switch: Any) -> bool:
    return switch is not None and switch.get("val") not in ("0", "false", "off")


def value(element: Any, path: str) -> str | None:
    found = None if element is None else element.find(path)
    return None if found is None else found.get("val")


def shaded(shading: Any, behind: Rgb | None) -> Rgb | None:
    """The colour that a `shd` element gives to what was `behind`."""
    pattern = "nil" if shading is None else shading.get("val", "clear")
    if pattern == "solid":
        return hex_colour(shading.get("color")) or BLACK
    if pattern == "clear":
        return hex_colour(shading.get("fill")) or behind
    return behind if pattern == "nil" else None


class WordStyles:
    def __init__(self, root: Any) -> None:
        styles = [] if root is None else root.findall("style")
        self._styles = {style.get("styleId"): style for style in styles}
        self._usual = {s.get("type"): s.get("styleId") for s in styles if s.get("default") in ("1", "true", "on")}
        self._defaults = _properties([] if root is None else root.findall("docDefaults/rPrDefault/rPr"))
        self._resolved: dict[tuple[str | None, str, str], Properties] = {}

    def paragraph(self, direct: Any) -> Properties:
        return self._of(value(direct, "pStyle"), "paragraph", "pPr") | _properties([direct])

    def text_style(self, direct: Any, paragraph: Any, table_style: str | None, background: Rgb | None) -> TextStyle:
        """Of a run with the properties `direct`, in a paragraph with the properties `paragraph`."""
        levels = [
            self._of(table_style, "table", "rPr"),
            self._of(value(paragraph, "pStyle"), "paragraph", "rPr"),
            self._of(value(direct, "rStyle"), "character", "rPr"),
        ]
        own = _properties([direct])
        run = self._defaults | levels[0] | levels[1] | levels[2] | own
        # Hiding toggles: a hidden character style in a hidden paragraph style shows.
        toggled = sum(is_on(level.get("vanish")) for level in levels) % 2 == 1
        hidden = is_on(own["vanish"]) if "vanish" in own else is_on(self._defaults.get("vanish")) or toggled
        given = {name: element.get("val") for name, element in run.items()}
        highlight = hex_colour(_HIGHLIGHTS.get(given.get("highlight", "")))
        has_effect = any(_has(run, path) for path in _EFFECTS)
        squeezed = min(1.0, 2 * (points(f"{given.get('w', '100').rstrip('%')}%", 1) or 1))
        fonts = run["rFonts"].attrib if "rFonts" in run else {}
        is_raised = (given.get("position") or "").isdecimal() and int(given["position"]) >= _RAISED_HALF_POINTS
        return TextStyle(
            colour=None if has_effect else _colour(run.get("color")),
            background=highlight or shaded(run.get("shd"), background),
            points=_size(given.get("sz")) * squeezed,
            hidden=hidden,
            transparent=_has(run, "textFill/noFill") and not has_effect,
            level={"superscript": 1, "subscript": -1}.get(given.get("vertAlign", ""), int(is_raised)),
            symbol_font=symbol_font(fonts.get("ascii") or fonts.get("hAnsi") or ""),
        )

    def shades_cells(self, table_style: str | None) -> bool:
        return any(style.find(".//shd") is not None for style in self._chain(table_style))

    def _of(self, name: str | None, kind: str, tag: str) -> Properties:
        if (name, kind, tag) not in self._resolved:
            chain = self._chain(name if name in self._styles else self._usual.get(kind))
            self._resolved[name, kind, tag] = _properties(style.find(tag) for style in reversed(chain))
        return self._resolved[name, kind, tag]

    def _chain(self, name: str | None) -> list[Any]:
        """The style, and then those that it is based on."""
        chain: dict[str, Any] = {}
        while name is not None and name in self._styles and name not in chain:
            chain[name] = self._styles[name]
            name = value(chain[name], "basedOn")
        return list(chain.values())


def _properties(holders: Iterable[Any]) -> Properties:
    return {child.tag: child for holder in holders if holder is not None for child in holder}


def _has(run: Properties, path: str) -> bool:
    name, _, inner = path.partition("/")
    return is_on(run.get(name)) and (not inner or run[name].find(inner) is not None)


def _colour(colour: Any) -> Rgb | None:
    if colour is None:
        return None
    is_paper = colour.get("themeColor") in ("background1", "light1") and not colour.get("themeShade")
    return hex_colour(colour.get("val")) or (WHITE if is_paper else None)


def _size(written: str | None) -> float:
    """Half-points, or in a strict file a length."""
    return (int(written) / 2 if written and written.isdecimal() else points(written)) or 11.0
