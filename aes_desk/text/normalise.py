"""The form in which an essay is stored, whatever file it came from."""

import re
import unicodedata
from itertools import pairwise

_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_LINE_END = re.compile("\r\n|[\r\v\f\x85\u2028]")
# The joiners U+200C and U+200D stay: Persian and emoji are spelt with them.
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u2060\ufeff\ufffc\ufffe\uffff\ud800-\udfff]")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_BREAK_AT_HYPHEN = re.compile(r"(?<=\w)-\n")
_BULLETS = "•◦▪●‣\uf0b7 "
_SENTENCE_END = re.compile(r"[.!?…:][\"'”’)\]]*$")
_WRAP_WIDTHS = range(35, 141)
# Proportional type fits more characters on some lines than on others.
_NEARLY_FULL = 0.75


def tidy(text: str) -> str:
    """Single spaces, no wrapped lines, ligatures or invisible marks, and a blank line between paragraphs.

    Spelling, quotes and dashes stay as the student wrote them. Tidying twice changes nothing.
    """
    text = _INVISIBLE.sub("", _LINE_END.sub("\n", text).replace("\u2029", "\n\n"))
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.translate(_LIGATURES))
    blocks = [[line.rstrip() for line in block.split("\n") if line.strip()] for block in _BLANK_LINE.split(text)]
    blocks = [block for block in blocks if block]
    width = _wrap_width(blocks)
    paragraphs = (
        " ".join(paragraph.split()).lstrip(_BULLETS)
        for block in blocks
        for paragraph in (_unwrap(block, width, parted_by_blanks=len(blocks) > 1) if width else block)
    )
    return "\n\n".join(filter(None, paragraphs))


def ends_sentence(line: str) -> bool:
    return _SENTENCE_END.search(line[-8:]) is not None


def _wrap_width(blocks: list[list[str]]) -> int | None:
    """The margin at which an editor broke the lines, or None if every line end is the writer's own."""
    breaks = [pair for block in blocks for pair in pairwise(block)]
    width = max((len(line) for pair in breaks for line in pair if " " in line.strip()), default=0)
    if width not in _WRAP_WIDTHS:
        return None
    wrapped = any(_reach(line, following) > width and not ends_sentence(line) for line, following in breaks)
    return width if wrapped else None


def _unwrap(lines: list[str], width: int, parted_by_blanks: bool) -> list[str]:
    paragraphs = [[lines[0]]]
    for line, following in pairwise(lines):
        may_end_here = ends_sentence(line) and not parted_by_blanks
        indented = _indent(following) > _indent(line) and ends_sentence(line)
        bulleted = following.lstrip()[0] in _BULLETS
        if indented or bulleted or _reach(line, following) <= width * (1 if may_end_here else _NEARLY_FULL):
            paragraphs.append([])
        paragraphs[-1].append(following)
    return [_BREAK_AT_HYPHEN.sub("-", "\n".join(paragraph)) for paragraph in paragraphs]


def _reach(line: str, following: str) -> int:
    """How long the line would be with the next word on it."""
    return len(line) + 1 + len(following.split(maxsplit=1)[0])


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
