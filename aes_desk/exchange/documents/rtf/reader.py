"""Rich text: the body as it prints with every tracked change accepted, without comments, notes or page headers.

A style needs no looking up: the format repeats a style's properties wherever it is used.
"""

import re
from contextlib import ExitStack

from aes_desk.exchange.documents.extracted import EMBEDDED_UNREAD, ExtractedText
from aes_desk.exchange.documents.rtf import syntax
from aes_desk.exchange.documents.style import WHITE, Rgb, TextStyle
from aes_desk.exchange.files.content import join_surrogates

# `shprslt` and `nonshppict` repeat a shape or a picture for older programs; `listtext` and `pntext` are list markers.
_UNPRINTED = re.compile(
    r"fonttbl|colortbl|stylesheet|info|listtable|listoverridetable|revtbl|filetbl|(?:header|footer)[lrf]?|footnote"
    r"|annotation|a?ftn(?:sepc?|cn)|listtext|pntext|pn|fldinst|shprslt|nonshppict|nonesttables|sp|xe|tc|objdata"
    r"|NeXTGraphic|m\w+Pr|mmathPict"
)
_KNOWN_OPTIONAL = {"shpinst", "shppict", "do", "ud", "moMath"}
_CHARACTERS = {
    "line": "\n", "page": "\n", "column": "\n", "tab": " ", "~": " ", "_": "-", "emdash": "—", "endash": "–",
    "emspace": " ", "enspace": " ", "qmspace": " ", "bullet": "•", "lquote": "‘", "rquote": "’", "ldblquote": "“",
    "rdblquote": "”", "zwj": "\u200d", "zwnj": "\u200c",
}  # fmt: skip
_PARAGRAPH_ENDS = {"par", "\n", "\r", "sect"}
_CELL_ENDS = {"cell", "nestcell", "row"}
# These draw round the letters, which then show whatever their colour.
_EFFECTS = {"outl", "shad", "embo", "impr"}
_OF_CHARACTERS = {"f", "fs", "cf", "cb", "chcbpat", "highlight", "v", "deleted", "mvf", *_EFFECTS}
_OF_PARAGRAPHS = {"cbpat", "shading", "intbl", "dropcapli", "dropcapt"}
_OF_PICTURES = {"picwgoal", "pichgoal", "picscalex", "picscaley"}
_KEPT = _OF_CHARACTERS | _OF_PARAGRAPHS | _OF_PICTURES | {"uc", "pict", "upr", "shptxt", "dptxbxtext"}
_RESETS = {"plain": _OF_CHARACTERS, "pard": _OF_PARAGRAPHS, "ud": {"upr"}}
_DOCUMENT_CODE_PAGES = {"mac": 10000, "pc": 437, "pca": 850}
_TWIPS_IN_POINT = 20
_CUT_SHORT = "The file breaks off, so the end of the essay may be missing."


def read_rtf(data: bytes) -> ExtractedText:
    return _RtfReader(data).read()


class _RtfReader:
    def __init__(self, data: bytes) -> None:
        self._data, self._extracted = data, ExtractedText()
        self._fonts, self._colours = syntax.font_encodings(data), syntax.colours(data)
        self._encoding, self._default_font = "cp1252", 0
        self._state: dict[str, int] = {}
        """The control words in force, with their numbers."""
        self._groups: list[tuple[dict[str, int], ExitStack]] = []
        self._stand_ins = 0
        """How many bytes, written after a Unicode character for older programs, are still to be passed over."""
        self._half = ""
        self._cell_colours: set[int] = set()
        self._paper = None if b"\\background" in data else WHITE

    def read(self) -> ExtractedText:
        skipping, previous = 0, ""
        for word, number, text in (tokens := syntax.tokens(self._data)):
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
                    self._extracted.unread += (
                        [_CUT_SHORT] if any(rest in _PARAGRAPH_ENDS for rest, _, _ in tokens) else []
                    )
                    return self._extracted
            elif word == syntax.TEXT:
                self._text(text)
            elif _UNPRINTED.fullmatch(word) or (previous == "*" and word not in _KNOWN_OPTIONAL):
                skipping = 1
                if word == "NeXTGraphic":
                    self._extracted.pictures.append(None)
            else:
                self._control(word, number)
            previous = word
        while self._groups:
            self._close_group()
        self._extracted.unread.append(_CUT_SHORT)
        return self._extracted

    def _close_group(self) -> None:
        inner, self._stand_ins = self._state, 0
        self._state, boxes = self._groups.pop()
        boxes.close()
        if "pict" in inner and "pict" not in self._state:
            twips = [inner.get(f"pic{a}goal", 0) * inner.get(f"picscale{b}", 100) / 100 for a, b in ("wx", "hy")]
            self._extracted.pictures.append(twips[0] * twips[1] / _TWIPS_IN_POINT**2 or None)

    def _control(self, word: str, number: int | None) -> None:
        if word in _KEPT:
            self._state[word] = 1 if number is None else number
            if word in ("shptxt", "dptxbxtext"):
                self._groups[-1][1].enter_context(self._extracted.box())
        elif word in _RESETS:
            self._state = {name: given for name, given in self._state.items() if name not in _RESETS[word]}
        elif word in _CHARACTERS:
            self._add(_CHARACTERS[word])
        elif word == "u" and number is not None:
            self._unicode(chr(number % 0x10000))
        elif word in _CELL_ENDS or (word in _PARAGRAPH_ENDS and not self._joins_next()):
            self._extracted.end_paragraph()
        else:
            self._setting(word, number or 0)

    def _setting(self, word: str, number: int) -> None:
        if word == "ansicpg" or word in _DOCUMENT_CODE_PAGES:
            self._encoding = syntax.encoding(_DOCUMENT_CODE_PAGES.get(word, number))
        elif word == "deff":
            self._default_font = number
        elif word in ("clcbpat", "clcbpatraw", "trcbpat"):
            self._cell_colours.add(number)
        elif word in ("objemb", "objlink") and b"objclass Equation" not in self._data:
            self._extracted.unread.append(EMBEDDED_UNREAD)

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
        data = syntax.unescaped(written)
        data, self._stand_ins = data[self._stand_ins :], max(self._stand_ins - len(data), 0)
        encoding = self._fonts.get(self._state.get("f", self._default_font), self._encoding)
        if data:
            self._add(data.decode(encoding, "replace") if encoding else " " * (b" " in data))

    def _add(self, text: str) -> None:
        state = self._state
        colour = None if any(map(state.get, _EFFECTS)) else self._colours.get(state.get("cf", -1))
        self._extracted.add(text, TextStyle(colour, self._background(), (state.get("fs") or 24) / 2, self._is_gone()))

    def _background(self) -> Rgb | None:
        state = self._state
        for word in ("highlight", "chcbpat", "cb", "cbpat"):
            if state.get(word) and state[word] in self._colours:
                return self._colours[state[word]]
        in_shaded_table = state.get("intbl") and {self._colours.get(n, WHITE) for n in self._cell_colours} - {WHITE}
        return None if in_shaded_table or any(map(state.get, ("shading", "shptxt", "dptxbxtext"))) else self._paper
