"""One file's essay, or the reason why it has none."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath

from aes_desk.exchange.documents import markup, office
from aes_desk.exchange.documents.pdf import pdf_text
from aes_desk.exchange.files.content import (
    Format,
    Oversized,
    Unreadable,
    damage_reported,
    damaged,
    decode,
    format_of,
    megabytes,
)
from aes_desk.support.limits import MAX_ESSAY_CHARACTERS, MAX_MARKUP_BYTES
from aes_desk.text.normalise import tidy

_HTML_PAGE = re.compile(r"\s*(<\?xml[^>]*>\s*)?<(!doctype html|html|table)\b", re.IGNORECASE)
_ASK_FOR_TEXT = "Ask for the typed essay as .docx, or paste its text."
_SAVE_AS_DOCX = "Open it, and save or download it as .docx."
_LINK = ("It is a link to the essay, not the essay.", "Open the link, download the essay as .docx, and import that.")
_PICTURE = ("It is a scan or a picture, with no text to read.", _ASK_FOR_TEXT)
_BY_ENDING = {
    ".gdoc .url .webloc .lnk": _LINK,
    ".jpg .jpeg .png .gif .heic .tif .tiff .bmp .webp": _PICTURE,
    ".pages .wps .wpd .pptx .ppt .key .odp .one": ("Its format cannot be read.", _SAVE_AS_DOCX),
    ".rar .7z .gz .tar": ("Only zip archives can be opened.", "Unpack it, and import the folder."),
    ".aesdesk": ("It is a project.", "Import it by itself."),
}
_TEXT_ENDINGS = {"", ".txt", ".text", ".md", ".markdown", ".html", ".htm", ".xhtml"}
_DOCUMENT_ENDINGS = {".docx", ".doc", ".odt", ".pdf", ".rtf", ".zip", ".xlsx", ".ods"}


@dataclass(frozen=True)
class Document:
    text: str
    warning: str = ""


def ending(name: str) -> str:
    """The part after the last dot, unless that is part of a name, as in "Student J. One"."""
    suffix = PurePosixPath(name).suffix.lower()
    return suffix if re.fullmatch(r"\.[a-z0-9]{1,8}", suffix) else ""


def is_html(text: str) -> bool:
    return _HTML_PAGE.match(text) is not None


def is_link(text: str) -> bool:
    return re.fullmatch(r"https?://\S+", text) is not None


def link_only(where: str) -> Unreadable:
    return Unreadable(where, *_LINK)


def read_document(data: bytes, name: str, where: str) -> Document:
    kind, scanned = format_of(data), list[int]()
    if kind is Format.OLD_OFFICE:
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise Unreadable(where, "It is locked with a password.", "Save a copy without one.")
        raise Unreadable(where, "It is in the old Word format, which cannot be read.", _SAVE_AS_DOCX)
    with damage_reported(where):
        if kind is Format.PDF:
            text, scanned = pdf_text(data, where)
            pictured = not text.strip()
        elif kind in (Format.DOCX, Format.ODT, Format.RTF):
            read = {Format.DOCX: office.docx_text, Format.ODT: office.odt_text, Format.RTF: office.rtf_text}[kind]
            text = read(data, where)
            pictured = not text.strip() and office.has_pictures(data)
        else:
            text, pictured = _plain_text(data, name, where), False
    if pictured:
        raise Unreadable(where, *_PICTURE)
    warning = f"{where}: page {', '.join(map(str, scanned))} is a picture, so the essay may be incomplete."
    return Document(checked_text(text, where), warning if scanned else "")


def checked_text(text: str, where: str) -> str:
    text = _within_limit(tidy(_within_limit(text, where, slack=5)), where)
    if is_link(text):
        raise link_only(where)
    return text


def _within_limit(text: str, where: str, slack: int = 1) -> str:
    """`slack` allows for spaces and markup that are still to be removed."""
    if len(text) > slack * MAX_ESSAY_CHARACTERS:
        raise Oversized(where, f"{MAX_ESSAY_CHARACTERS:,} characters for an essay", "Shorten it.")
    return text


def markup_source(data: bytes, where: str) -> str:
    if len(data) > MAX_MARKUP_BYTES:
        raise Oversized(where, f"{megabytes(MAX_MARKUP_BYTES)} of text", "Ask for the essay alone.")
    return decode(data, where).text


def _plain_text(data: bytes, name: str, where: str) -> str:
    suffix = ending(name)
    for endings, explanation in _BY_ENDING.items():
        if suffix in endings.split():
            raise Unreadable(where, *explanation)
    if suffix in _DOCUMENT_ENDINGS and (not data or b"\0" in data or data.startswith(b"PK")):
        raise damaged(where)
    if suffix not in _TEXT_ENDINGS | _DOCUMENT_ENDINGS:
        raise Unreadable(where, "Its format cannot be read.", "Save it as docx, pdf, odt, rtf, html, md or txt.")
    text = markup_source(data, where)
    if suffix in (".html", ".htm", ".xhtml") or is_html(text):
        return markup.html_text(text)
    if suffix in _DOCUMENT_ENDINGS:
        raise Unreadable(where, f"It is not really a {suffix} file.", "If it is plain text, end its name with .txt.")
    return markup.markdown_text(_within_limit(text, where, slack=2)) if suffix in (".md", ".markdown") else text
