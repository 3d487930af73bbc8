"""One file's essay, or the reason why it has none."""

import re
from dataclasses import dataclass
from functools import partial
from itertools import product, takewhile
from pathlib import PurePosixPath
from string import ascii_lowercase

from aes_desk.exchange.documents import html
from aes_desk.exchange.documents.extracted import ExtractedText, is_only_pictures, notice
from aes_desk.exchange.documents.opendocument import OpenDocumentReader, is_locked
from aes_desk.exchange.documents.rtf import RtfReader
from aes_desk.exchange.documents.word.reader import WordReader
from aes_desk.exchange.files.content import (
    Format,
    Oversized,
    Package,
    Unreadable,
    damage_reported,
    damaged,
    decode,
    format_of,
    megabytes,
)
from aes_desk.support.errors import MAX_DOCUMENT_BYTES, MAX_ESSAY_CHARACTERS, MAX_MARKUP_BYTES
from aes_desk.text.normalise import tidy

_ASK_FOR_TEXT = "Ask for the typed essay as .docx, or paste its text."
_SAVE_AS_DOCX = "Open it, and save or download it as .docx."
_LINK = ("It is a link to the essay, not the essay.", "Open the link, download the essay as .docx, and import that.")
_PICTURE = ("It is a scan or a picture, with no text to read.", _ASK_FOR_TEXT)
PICTURE_ENDINGS = (".jpg", ".jpeg", ".jfif", ".png", ".heic", ".heif")
_BY_ENDING = {
    ".gdoc .url .webloc .lnk": _LINK,
    ".gif .tif .tiff .bmp .webp .avif": ("It is a picture in a format that cannot be read.", "Save it as JPEG or PDF."),
    ".pages": ("It is in Apple Pages' format, which cannot be read.", "Open it in Pages, and export it as Word."),
    ".wps .wpd .pptx .ppt .key .odp .one": ("Its format cannot be read.", _SAVE_AS_DOCX),
    ".rar .7z .gz .tar": ("Only zip archives can be opened.", "Unpack it, and import the folder."),
}
_LOCKED = ("It is locked with a password.", "Save a copy without one.")
_OLD_WORD = ("It is in the old Word format, which cannot be read.", _SAVE_AS_DOCX)
_INDEX = ("It is the list of a download's files, not an essay.", "Nothing needs doing.")
_PAGE_ENDINGS = {".html", ".htm", ".xhtml"}
_MARKDOWN_ENDINGS = {".md", ".markdown"}
_TEXT_ENDINGS = {"", ".txt", ".text", *_MARKDOWN_ENDINGS, *_PAGE_ENDINGS}
_DOCUMENT_ENDINGS = {".docx", ".doc", ".odt", ".pdf", ".rtf", ".zip", ".xlsx", ".ods"}
_MARKUP_PARTS = (".xml", ".rels", ".html", ".htm", ".xhtml", ".txt")
_COMMENTS = re.compile(r"\n\[a\](?=\S)")
_FOOTNOTES = re.compile(r"\n_{16}\s*\n\[1\]")
_LETTERS = [f"[{first}{second}]" for first, second in product(["", *ascii_lowercase], ascii_lowercase)]
_NUMBERS = [f"[{number}]" for number in range(1, 500)]


@dataclass(frozen=True)
class Document:
    text: str
    notice: str = ""
    """What part of the file was not read, in whole sentences."""


class NotHandedIn(Unreadable):
    """A file that lies among the essays, but is no student's work."""


class OnPaper(Unreadable):
    """A file with no text, whose pages a teacher could read."""


def ending(name: str) -> str:
    """The part after the last dot, unless that is part of a name, as in "Student J. One"."""
    suffix = PurePosixPath(name).suffix.lower()
    return suffix if re.fullmatch(r"\.[a-z0-9]{1,8}", suffix) else ""


def is_link(text: str) -> bool:
    return re.fullmatch(r"https?://\S+", text) is not None


def link_only(where: str) -> Unreadable:
    return Unreadable(where, *_LINK)


def read_document(data: bytes, name: str, where: str) -> Document:
    with damage_reported(where):
        return document_of(_extracted(data, name, where), where)


def read_lines(data: bytes, name: str, where: str) -> str:
    """A list, whose lines `read_document` might take for one wrapped paragraph."""
    with damage_reported(where):
        if format_of(data) is Format.OTHER and ending(name) in _MARKDOWN_ENDINGS:
            data = markup_source(data, where).replace("\n", "\n\n").encode()
        return checked_text("\n\n".join(_extracted(data, name, where).text.splitlines()), where)


def document_of(extracted: ExtractedText, where: str) -> Document:
    text = checked_text(extracted.text, where)
    if is_only_pictures(extracted, text):
        raise OnPaper(where, *_PICTURE)
    if extracted.unread and not text:
        raise OnPaper(where, f"It has no text to read. {notice(extracted)}", _ASK_FOR_TEXT)
    return Document(text, notice(extracted))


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
        raise _too_much_markup(where)
    return decode(data, where).text


def _too_much_markup(where: str) -> Oversized:
    return Oversized(where, f"{megabytes(MAX_MARKUP_BYTES)} of text and formatting", "Ask for the essay alone.")


def checked_package(data: bytes, where: str) -> Package:
    package = Package(data)
    markup = sum(size for name, size in package.sizes.items() if name.endswith(_MARKUP_PARTS))
    if markup > MAX_MARKUP_BYTES or sum(package.sizes.values()) > 2 * MAX_DOCUMENT_BYTES:
        raise _too_much_markup(where)
    return package


def _extracted(data: bytes, name: str, where: str) -> ExtractedText:
    match format_of(data):
        case Format.DOCX:
            return WordReader(checked_package(data, where), partial(_embedded, where)).read()
        case Format.ODT:
            if is_locked(package := checked_package(data, where)):
                raise Unreadable(where, *_LOCKED)
            return OpenDocumentReader(package).read()
        case Format.RTF:
            return _rich_text(data, where)
        case Format.PDF:
            from aes_desk.exchange.documents.pdf.reader import read_pdf

            return read_pdf(data, where)
        case Format.PICTURE:
            from aes_desk.exchange.documents.scans import open_picture

            open_picture(data, where)
            raise OnPaper(where, *_PICTURE)
        case Format.OLD_OFFICE:
            raise Unreadable(where, *(_LOCKED if "EncryptedPackage".encode("utf-16-le") in data else _OLD_WORD))
        case Format.PAGES:
            raise Unreadable(where, *_BY_ENDING[".pages"])
    return _plain_text(data, name, where)


def _embedded(where: str, data: bytes, name: str) -> ExtractedText | None:
    """A part of a Word file that is a document of its own. It may not embed another."""
    try:
        with damage_reported(where):
            kind = format_of(data)
            if kind is Format.DOCX:
                return WordReader(checked_package(data, where)).read()
            if ending(name) in (".mht", ".mhtml") or data.lstrip().startswith(b"MIME-Version"):
                return html.read_web_archive(data) if len(data) <= MAX_MARKUP_BYTES else None
            if kind is Format.RTF:
                return _rich_text(data, where)
            return _plain_text(data, "part.html" if ending(name) == ".dat" else f"part{ending(name)}", where)
    except Unreadable:
        return None


def _rich_text(data: bytes, where: str) -> ExtractedText:
    # Pictures, written in hexadecimal, are most of a large file.
    if len(data) > MAX_MARKUP_BYTES and len(re.sub(rb"[0-9a-fA-F\r\n]{256,}", b"", data)) > MAX_MARKUP_BYTES:
        raise _too_much_markup(where)
    return RtfReader(data[data.index(b"{") :]).read()


def _plain_text(data: bytes, name: str, where: str) -> ExtractedText:
    suffix = ending(name)
    if suffix == ".aesdesk":
        raise NotHandedIn(where, "It is a project.", "Import it by itself.")
    for endings, explanation in _BY_ENDING.items():
        if suffix in endings.split():
            raise Unreadable(where, *explanation)
    if suffix in PICTURE_ENDINGS:
        raise Unreadable(where, "It is a picture that cannot be read.", "Save it again as JPEG.")
    if suffix in _DOCUMENT_ENDINGS and (not data or b"\0" in data or data.startswith(b"PK")):
        raise damaged(where)
    if suffix not in _TEXT_ENDINGS | _DOCUMENT_ENDINGS:
        raise NotHandedIn(where, "Its format cannot be read.", "Save it as docx, pdf, odt, rtf, html, md or txt.")
    text = markup_source(data, where)
    if suffix in _PAGE_ENDINGS or html.is_html(text):
        if name.lower() in ("index.html", "index.htm") and html.is_listing(text):
            raise NotHandedIn(where, *_INDEX)
        return html.read_html(text)
    if suffix in _DOCUMENT_ENDINGS:
        raise Unreadable(where, f"It is not really a {suffix} file.", "If it is plain text, end its name with .txt.")
    if suffix in _MARKDOWN_ENDINGS:
        return html.read_html(html.markdown_html(_within_limit(text, where, slack=2)))
    text = re.sub("\r\n?", "\n", text)
    return ExtractedText(_without_notes(_without_notes(text, _COMMENTS, _LETTERS), _FOOTNOTES, _NUMBERS))


def _without_notes(text: str, first: re.Pattern[str], labels: list[str]) -> str:
    """Google Docs ends a text file with its footnotes and comments, each after the label that marks its place."""
    starts = list(first.finditer(text))
    if not starts:
        return text
    body, notes = text[: starts[-1].start()], text[starts[-1].start() :]
    is_sure = not notes.partition("]")[2][:1].islower()
    for label in takewhile(lambda label: f"\n{label}" in notes, labels):
        # A student's own brackets open a word or a quotation, or stand alone. A mark follows what it is about.
        attached = re.search(rf"(?<=[^\s\"“‘'(]){re.escape(label)}|(?<=\S[\"']){re.escape(label)}", body)
        if label not in body:
            return text
        at, is_sure = attached.start() if attached else body.rindex(label), is_sure or bool(attached)
        body = body[:at] + body[at + len(label) :]
    return body if is_sure else text
