"""Rich text as a stream of tokens, and the tables at its head (RTF 1.9.1)."""

import codecs
import re
from collections.abc import Iterator

from aes_desk.exchange.documents.notation import symbol_font
from aes_desk.exchange.documents.style import Rgb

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


def tokens(data: bytes) -> Iterator[tuple[str, int | None, bytes]]:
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


def font_encodings(data: bytes) -> dict[int, str]:
    """For the fonts that have their own."""
    charsets = {int(font[1]): int(font[2]) for font in _FONT.finditer(data)}
    return {font: encoding(_CODE_PAGES[charset]) for font, charset in charsets.items() if charset in _CODE_PAGES}


def symbol_fonts(data: bytes) -> dict[int, str]:
    named = {int(font[1]): name for font in _FONT_NAME.finditer(data) if (name := symbol_font(font[2].decode()))}
    return {int(font[1]): "other" for font in _FONT.finditer(data) if int(font[2]) == _SYMBOL_CHARSET} | named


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
