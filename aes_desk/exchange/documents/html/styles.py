"""How a page's own CSS makes its text look. Style sheets in other files are not read."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from aes_desk.exchange.documents.notation import symbol_font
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
    def __init__(self, page: "BeautifulSoup") -> None:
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
