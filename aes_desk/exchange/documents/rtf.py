"""RTF 1.9.1: the body as it prints with every tracked change accepted, without comments, notes or page headers.

A style needs no looking up: the format repeats a style's properties wherever it is used.
"""

import codecs
import re
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import cache, partial
from xml.etree.ElementTree import Element, SubElement

from aes_desk.exchange.documents.extracted import EMBEDDED_UNREAD, EQUATION_UNREAD, ExtractedText
from aes_desk.exchange.documents.notation import equation, field_text, symbol_font
from aes_desk.exchange.documents.style import WHITE, Rgb, TextStyle
from aes_desk.exchange.files.content import join_surrogates

_TOKEN = re.compile(
    rb"\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|((?:\\'[0-9a-fA-F]{2}|\\[\\{}]|[^\\{}])++)|\\(.)|([{}])", re.DOTALL
)
_ESCAPE = re.compile(rb"\\'([0-9a-fA-F]{2})|\\([\\{}])|[\r\n\0]")
_FONT = re.compile(rb"\\f(\d+)[^;]{0,200}?\\fcharset(\d+)")
_FONT_NAME = re.compile(rb"\\f(\d+)(?:\\(?!f\d)[a-z]+-?\d* ?|\{[^{};]*\}| ){0,12}+([\w ]+)(?:\{[^{};]*\})?;")
_COLOUR_TABLE = re.compile(rb"\\colortbl([^{}]*)")
_CODE_PAGES = {
    77: 10000, 128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258, 177: 1255, 178: 1256,
    186: 1257, 204: 1251, 222: 874, 238: 1250, 254: 437, 255: 850,
}  # fmt: skip
_SYMBOL_CHARSET = 2

TEXT = ""


def _tokens(data: bytes) -> Iterator[tuple[str, int | None, bytes]]:
    """A control word and its number, a control symbol or a brace; or `TEXT` and its bytes."""
    at = 0
    while token := _TOKEN.match(data, at):
        at = token.end()
        word, number, text, symbol, brace = token.groups()
        if word == b"bin":
            at += max(int(number or 0), 0)
        elif text:
            yield TEXT, None, text
        else:
            yield (word or symbol or brace).decode("latin-1"), int(number) if number else None, b""


def unescaped(text: bytes) -> bytes:
    return _ESCAPE.sub(lambda escape: bytes.fromhex(escape[1].decode()) if escape[1] else escape[2] or b"", text)


@cache
def encoding(code_page: int) -> str:
    try:
        return codecs.lookup("mac_roman" if code_page == 10000 else f"cp{code_page}").name
    except LookupError:
        return "cp1252"


def colours(data: bytes) -> dict[int, Rgb]:
    """By number. An entry without values is the automatic colour, and is absent."""
    table = _COLOUR_TABLE.search(data)
    found = {}
    for number, entry in enumerate(table[1].split(b";") if table else []):
        if given := {name: int(level) for name, level in re.findall(rb"\\(red|green|blue)(\d{1,3})", entry)}:
            found[number] = (given.get(b"red", 0), given.get(b"green", 0), given.get(b"blue", 0))
    return found


# `shprslt` and `nonshppict` repeat a shape or a picture for older programs; `listtext` and `pntext` are list markers.
_UNPRINTED = re.compile(
    r"fonttbl|colortbl|stylesheet|info|listtable|listoverridetable|revtbl|filetbl|(?:header|footer)[lrf]?|footnote"
    r"|annotation|a?ftn(?:sepc?|cn)|listtext|pntext|pn|shprslt|nonshppict|nonesttables|sp|xe|tc|objdata"
    r"|NeXTGraphic|mmathPr|mctrlPr|mmathPict"
)
_KNOWN_OPTIONAL = {"shpinst", "shppict", "do", "ud", "moMath", "moMathPara", "fldinst"}
_CHARACTERS = {
    "line": "\n", "page": "\n", "column": "\n", "tab": " ", "~": " ", "_": "-", "emdash": "—", "endash": "–",
    "emspace": " ", "enspace": " ", "qmspace": " ", "bullet": "•", "lquote": "‘", "rquote": "’", "ldblquote": "“",
    "rdblquote": "”", "zwj": "\u200d", "zwnj": "\u200c",
}  # fmt: skip
_PARAGRAPH_ENDS = {"par", "\n", "\r", "sect"}
_CELL_ENDS = {"cell", "nestcell", "row"}
# These draw round the letters, which then show whatever their colour.
_EFFECTS = {"outl", "shad", "embo", "impr"}
_OF_CHARACTERS = {"f", "fs", "cf", "cb", "chcbpat", "highlight", "v", "deleted", "mvf", "level", *_EFFECTS}
_LEVELS = {"super": 1, "sub": -1, "nosupersub": 0}
_RAISED_HALF_POINTS = 6
_OF_PARAGRAPHS = {"cbpat", "shading", "intbl", "dropcapli", "dropcapt"}
_OF_PICTURES = {"picwgoal", "pichgoal", "picscalex", "picscaley"}
_KEPT = _OF_CHARACTERS | _OF_PARAGRAPHS | _OF_PICTURES | {"uc", "pict", "upr", "shptxt", "dptxbxtext", "fldinst"}
_RESETS = {"plain": _OF_CHARACTERS, "pard": _OF_PARAGRAPHS, "ud": {"upr"}}
_DOCUMENT_CODE_PAGES = {"mac": 10000, "pc": 437, "pca": 850}
_TWIPS_IN_POINT = 20
_CUT_SHORT = "The file breaks off, so the end of the essay may be missing."


class RtfReader:
    def __init__(self, data: bytes) -> None:
        self._data, self._extracted = data, ExtractedText()
        self._charsets, self._colours = {int(font): int(code) for font, code in _FONT.findall(data)}, colours(data)
        self._code_page, self._default_font = 1252, 0
        self._state: dict[str, int] = {}
        """The control words in force, with their numbers."""
        self._groups: list[tuple[dict[str, int], ExitStack]] = []
        self._stand_ins = 0
        """How many bytes, written after a Unicode character for older programs, are still to be passed over."""
        self._half = ""
        named = {int(font): kind for font, name in _FONT_NAME.findall(data) if (kind := symbol_font(name.decode()))}
        self._symbol_fonts = {font: "other" for font, code in self._charsets.items() if code == _SYMBOL_CHARSET} | named
        self._code = ""
        """The instructions of the latest field."""
        self._maths: list[Element] = []
        """The open elements of an equation, which is Office Math with a group for each element."""
        self._cell_colours: set[int] = set()
        self._paper = None if b"\\background" in data else WHITE

    def read(self) -> ExtractedText:
        skipping, previous = 0, ""
        for word, number, text in (tokens := _tokens(self._data)):
            if skipping:
                skipping += (word == "{") - (word == "}")
                if skipping:
                    continue
            if word == "{":
                self._groups.append((self._state, ExitStack()))
                self._state, self._stand_ins = dict(self._state), 0
            elif word == "}":
                self._close_group()
                if not self._groups:
                    # One brace too many ends the document early.
                    self._extracted.unread += [_CUT_SHORT] * any(rest in _PARAGRAPH_ENDS for rest, _, _ in tokens)
                    return self._extracted
            elif word == TEXT:
                self._text(text)
            elif self._is_skipped(word, previous):
                skipping = 1
                if word == "NeXTGraphic":
                    self._extracted.pictures.append(None)
            elif previous in ("{", "*") and word[0] == "m" and (self._maths or word == "mmath"):
                self._open_maths(word[1:])
            else:
                self._control(word, number)
            previous = word
        while self._groups:
            self._close_group()
        self._extracted.unread.append(_CUT_SHORT)
        return self._extracted

    def _is_skipped(self, word: str, previous: str) -> bool:
        if word == "fldrslt":
            drawn, self._code = field_text(self._code), ""
            return bool(drawn)
        return bool(_UNPRINTED.fullmatch(word)) or (previous == "*" and word not in _KNOWN_OPTIONAL)

    def _open_maths(self, tag: str) -> None:
        def close() -> None:
            element = self._maths.pop()
            if not self._maths:
                self._extracted.add(equation(element))

        self._maths.append(SubElement(self._maths[-1], tag) if self._maths else Element(tag))
        self._groups[-1][1].callback(close)

    def _close_group(self) -> None:
        inner, self._stand_ins = self._state, 0
        self._state, endings = self._groups.pop()
        endings.close()
        if "fldinst" in inner and "fldinst" not in self._state:
            self._add(field_text(self._code))
        if "pict" in inner and "pict" not in self._state:
            twips = [inner.get(f"pic{a}goal", 0) * inner.get(f"picscale{b}", 100) / 100 for a, b in ("wx", "hy")]
            self._extracted.pictures.append(twips[0] * twips[1] / _TWIPS_IN_POINT**2 or None)

    def _control(self, word: str, number: int | None) -> None:
        if word in _KEPT:
            self._state[word] = 1 if number is None else number
            if word in ("shptxt", "dptxbxtext"):
                self._groups[-1][1].enter_context(self._extracted.box())
        elif word in _LEVELS or word == "up":
            self._state["level"] = _LEVELS.get(word, int(number is None or number >= _RAISED_HALF_POINTS))
        elif word in _RESETS:
            self._state = {name: given for name, given in self._state.items() if name not in _RESETS[word]}
        elif word in _CHARACTERS:
            self._add(_CHARACTERS[word])
        elif word == "u" and number is not None:
            self._unicode(chr(number % 0x10000))
        elif word in _CELL_ENDS or (word in _PARAGRAPH_ENDS and not self._joins_next()):
            self._extracted.end_paragraph()
        elif word == "ansicpg" or word in _DOCUMENT_CODE_PAGES:
            self._code_page = _DOCUMENT_CODE_PAGES.get(word, number or 0)
        elif word == "deff":
            self._default_font = number or 0
        elif word in ("clcbpat", "clcbpatraw", "trcbpat"):
            self._cell_colours.add(number or 0)
        elif word == "field":
            self._code = ""
        elif word in ("objemb", "objlink"):
            self._extracted.unread.append(EQUATION_UNREAD if b"objclass Equation" in self._data else EMBEDDED_UNREAD)

    def _joins_next(self) -> bool:
        return self._is_gone() or bool(self._state.get("dropcapli") or self._state.get("dropcapt"))

    def _is_gone(self) -> bool:
        return any(map(self._state.get, ("v", "deleted", "mvf", "upr")))

    def _unicode(self, character: str) -> None:
        self._stand_ins = max(self._state.get("uc", 1), 0)
        if "\ud800" <= character <= "\udbff":
            self._half = character
        else:
            self._add(join_surrogates(self._half + character))
            self._half = ""

    def _text(self, written: bytes) -> None:
        if "pict" in self._state:
            return
        data = unescaped(written)
        data, self._stand_ins = data[self._stand_ins :], max(self._stand_ins - len(data), 0)
        font = self._state.get("f", self._default_font)
        code_page = _CODE_PAGES.get(self._charsets.get(font, 0), self._code_page)
        self._add(data.decode("latin-1" if font in self._symbol_fonts else encoding(code_page), "replace"))

    def _add(self, text: str) -> None:
        state = self._state
        colour = None if any(map(state.get, _EFFECTS)) else self._colours.get(state.get("cf", -1))
        font = self._symbol_fonts.get(state.get("f", self._default_font), "")
        style = TextStyle(colour, self._background(), (state.get("fs") or 24) / 2, self._is_gone())
        add = partial(self._extracted.add, text, replace(style, level=state.get("level", 0), symbol_font=font))
        if "fldinst" in state:
            self._code += text
        elif self._maths:
            self._maths[-1].text = (self._maths[-1].text or "") + self._extracted.capture(add)
        else:
            add()

    def _background(self) -> Rgb | None:
        state = self._state
        for word in ("highlight", "chcbpat", "cb", "cbpat"):
            if state.get(word) and state[word] in self._colours:
                return self._colours[state[word]]
        in_shaded_table = state.get("intbl") and {self._colours.get(n, WHITE) for n in self._cell_colours} - {WHITE}
        return None if in_shaded_table or any(map(state.get, ("shading", "shptxt", "dptxbxtext"))) else self._paper
