"""Sets a page's contents as PDF with Typst, which shapes every script and needs no display.

The contents reach the template as JSON, so nobody's text is ever read as markup. The libraries are imported on
use, so that the window can offer a size of paper without them.
"""

import base64
import io
import json
import locale
import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from aes_desk.storage.pictures import read_picture
from aes_desk.support.folders import RESOURCES
from aes_desk.support.messages import listed
from aes_desk.support.paths import resolved
from aes_desk.values.pages import Page

if TYPE_CHECKING:
    import typst

_TEMPLATES = RESOURCES / "pages"
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_LETTER_COUNTRIES = ("US", "CA", "MX", "PH", "United States", "Canada", "Mexico", "Philippines")


class PaperSize(StrEnum):
    """The values are Typst's."""

    A4 = "a4"
    LETTER = "us-letter"

    @classmethod
    def for_locale(cls, name: str) -> Self:
        """`name` is such as en_US or, on Windows, English_United States."""
        return cls(cls.LETTER if name.rpartition("_")[2] in _LETTER_COUNTRIES else cls.A4)

    @classmethod
    def named(cls, name: str | None) -> Self:
        """From "a4" or "letter"; without a name, the locale's."""
        return cls[name.upper()] if name else cls.for_locale(locale.getlocale()[0] or "")


@dataclass(frozen=True)
class Typeset:
    pdf: bytes
    unprinted: str
    """The characters that no font has. Each is printed as its `stand_in`."""


def typeset(template: str, contents: Mapping[str, Any], paper: PaperSize) -> Typeset:
    """`template` names a file in resources/pages."""
    import typst

    from aes_desk.reports.fonts import fonts_for, stand_in

    files, missing = fonts_for(set(_UNPRINTABLE.sub("", json.dumps(contents, ensure_ascii=False))))
    stand_ins = {ord(character): stand_in(character) for character in missing}

    def printable(value: Any) -> Any:
        if isinstance(value, str):
            return _UNPRINTABLE.sub("", value).replace("\t", " ").translate(stand_ins)
        if isinstance(value, Mapping):
            return {name: printable(each) for name, each in value.items()}
        return list(map(printable, value)) if isinstance(value, list | tuple) else value

    fonts, families = _fonts(files)
    inputs = {"contents": json.dumps(printable(contents)), "paper": paper.value, "fonts": families}
    compiler = typst.Compiler(_TEMPLATES / f"{template}.typ", font_paths=fonts, sys_inputs=inputs)
    pdf = compiler.compile(format="pdf")
    assert isinstance(pdf, bytes)
    return Typeset(pdf, "".join(sorted(filter(stand_in, missing))))


def unprinted_notes(*documents: Typeset) -> list[str]:
    """A note for the teacher, if any of them has characters that no font has."""
    from aes_desk.reports.fonts import stand_in

    characters = sorted({character for each in documents for character in each.unprinted})
    note = f"No font on this computer has some characters. They are printed as {listed(map(stand_in, characters))}."
    return [note] if characters else []


def printed_pages(pages: Iterable[Page]) -> list[str]:
    """For `scans` in common.typ. Each is wrapped in SVG, which is text, so that no copy need be written to disk."""
    from PIL import Image

    found = []
    for page in pages:
        data = read_picture(page.picture)
        width, height = Image.open(io.BytesIO(data)).size
        across, down = (height, width) if page.turns % 2 else (width, height)
        found.append(
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{across}" height="{down}">'
            f'<image transform="translate({across / 2} {down / 2}) rotate({90 * page.turns})" '
            f'x="{-width / 2}" y="{-height / 2}" width="{width}" height="{height}" '
            f'href="data:image/jpeg;base64,{base64.b64encode(data).decode()}"/></svg>'
        )
    return found


def joined(documents: Iterable[bytes], both_sides: bool) -> bytes:
    """For `both_sides`, a blank page keeps each document off the back of the one before."""
    import pypdfium2

    output = io.BytesIO()
    with pypdfium2.PdfDocument.new() as whole:
        for document in documents:
            with pypdfium2.PdfDocument(document) as part:
                if both_sides and len(whole) % 2:
                    whole.new_page(*part.get_page_size(0)).close()
                whole.import_pages(part)
        whole.save(output)
    return output.getvalue()


def runs_right_to_left(text: str) -> bool:
    """By its first letter, as Unicode's bidirectional algorithm has it."""
    return next((kind for kind in map(unicodedata.bidirectional, text) if kind in ("L", "R", "AL")), "L") != "L"


@lru_cache(maxsize=4)
def _fonts(files: tuple[Path, ...]) -> tuple["typst.Fonts", str]:
    """The fonts, and their families as JSON in the order in which to try them. Typst takes folders only."""
    import typst

    # Typst reports where a link leads, and bundles and some installers link their files.
    files = tuple(map(resolved, files))
    folders = sorted({file.parent for file in files})
    fonts = typst.Fonts(include_system_fonts=False, include_embedded_fonts=False, font_paths=folders)
    families = {resolved(Path(font.path)): font.family for font in reversed(fonts.fonts()) if font.path}
    return fonts, json.dumps([families[file] for file in files if file in families])
