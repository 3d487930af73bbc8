"""What a cell says, without the markup and the guards that an export left in it."""

import html
import re
from collections.abc import Callable
from html.entities import html5

from aes_desk.exchange.documents.html import html_text
from aes_desk.text.normalise import tidy

_ATTRIBUTE = r"""[\w:-]++\s*=\s*(?:"[^"]*"|'[^']*'|[^\s<>]++)|controls|hidden|nowrap|reversed"""
_TAG = re.compile(rf"<(/?)([a-z][\w:]*+)(?:\s++(?:{_ATTRIBUTE}))*+\s*/?>", re.IGNORECASE)
_MARKUP = re.compile(rf"(<!--.{{0,9999}}?-->|<!\[[^<>]*>|{_TAG.pattern})", re.IGNORECASE | re.DOTALL)
# These need no end tag. In "use <br> to break a line" the tag is the student's own word.
_LONE_TAG = re.compile(r"^<(?:p|div)[ >]|(?<! )<br ?/?>|<br ?/?>(?! (?-i:[a-z]))|<img [^<>]*src=", re.IGNORECASE)
_BLOCK_TAGS = {"p", "div", "br", "li"}


def cell_text(cell: str, essay_text: Callable[[str], str] = str) -> str:
    """As the system showed it: without its editor's tags and entities, and with the student's own < and &."""
    cell = cell.replace("_x000D_", "")  # A workbook's carriage return, which some converters leave escaped.
    if re.match(r"&lt;(p|div)\b.*&lt;/\1&gt;$", cell, re.DOTALL):
        cell = _unescaped(cell)
    tags = [(tag[1], tag[2].lower()) for tag in _TAG.finditer(cell)]
    if not _LONE_TAG.search(cell) and not {name for end, name in tags if end} & {name for end, name in tags if not end}:
        return tidy(essay_text(_unescaped(cell)))
    has_blocks = any(name in _BLOCK_TAGS for _, name in tags)
    # Splitting at a tag also gives its two groups, which are dropped.
    pieces = _MARKUP.split(cell if has_blocks else essay_text(cell))
    texts = (html.escape(_unescaped(text)) for text in pieces[::4])
    markup = "".join(text + tag for text, tag in zip(texts, [*pieces[1::4], ""], strict=True))
    return tidy(html_text(markup if has_blocks else f"<pre>{markup}</pre>"))


def _unescaped(cell: str) -> str:
    """Only whole entities count: a browser would also take the start of "pens&notes" for one."""
    entities = r"&(?:#\d{1,7};|#[xX][\da-fA-F]{1,6};|(\w+;))"
    return re.sub(entities, lambda found: html5.get(found[1], found[0]) if found[1] else html.unescape(found[0]), cell)


def unguarded(key: str) -> str:
    """Exports write ="007", '007' or '007 so that a spreadsheet keeps the zeros, and '-7 so that it runs no formula."""
    guarded = re.fullmatch(r"""=?["'‘“](.*)["'’”]|['`‘]([-=+@].*|\S*\d\S*)|(\S*\d)['’]""", key[:200])
    return "".join(guarded.groups("")) if guarded else key
