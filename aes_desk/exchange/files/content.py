"""Getting a file's bytes and text, and telling its format from its content, since endings lie."""

import codecs
import io
import math
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import Any

from aes_desk.support.errors import MAX_PICTURE_PIXELS, DeskError, InputError, LimitError
from aes_desk.support.messages import Cancelled, quoted
from aes_desk.values.essays import Skipped


class Package:
    """Parts are found in any letter case, and whichever way their paths' slashes lean, as Office finds them."""

    def __init__(self, data: bytes) -> None:
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self._entries = {_key(entry.filename): entry for entry in self._zip.infolist()}

    def __contains__(self, name: str) -> bool:
        return _key(name) in self._entries

    @property
    def sizes(self) -> dict[str, int]:
        """Of each part when unpacked, by its name in lower case."""
        return {name: entry.file_size for name, entry in self._entries.items()}

    def read(self, name: str, most: int | None = None) -> bytes:
        entry = self._entries[_key(name)]
        with self._zip.open(entry) as part:
            # Given a size, zipfile inflates no further, whatever the data holds.
            return part.read(most or entry.file_size + 1)

    def xml(self, name: str) -> Any:
        """The part's tree without namespaces, which differ between editions of a standard."""
        from lxml import etree

        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        root = etree.fromstring(self.read(name), parser)
        for element in root.iter(etree.Element):
            element.tag = element.tag.rpartition("}")[2]
            for key in [key for key in element.attrib if "}" in key]:
                element.set(key.rpartition("}")[2], element.attrib.pop(key))
        return root

    def standard(self) -> bytes:
        """The same zip with forward slashes and no extra fields, for a library that is stricter than Office."""
        output = io.BytesIO()
        with zipfile.ZipFile(output, "w") as copy:
            for name, entry in self._entries.items():
                copy.writestr(entry.filename.replace("\\", "/").lstrip("/"), self.read(name))
        return output.getvalue()


def _key(name: str) -> str:
    return name.replace("\\", "/").lstrip("/").lower()


_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
# Quotes and dashes are the same in every Windows code page. Two signs together may be one Chinese character.
_COMMON_MARKS = re.compile(r"[‘’“”–—…•€™\xa0\xad]|£(?=\d)|(?<![\xa1-\xff])[°©®§«»±·×÷½](?![\xa1-\xff])")
_ACCENTED_WORD = re.compile(r"(?<![A-Za-z])[A-Za-z]*+[^\0-\x7f][^\0-@\[-`{-\x7f]*")
# Letters where a Western language puts them: Muñoz, Søren, Hélène and João, but not Kamiñski or Jiøí.
_CONSONANT = "[b-df-hj-np-tv-z]"
_WESTERN_WORD = re.compile(
    r"à|[¿¡]?(?=.*[a-z])(?=...|.à|où)(?:[a-záàâäçéëíîóôöšúüß]|å(?=.)|ñ(?=[aeiouáéíóú])|[ãõ](?=[eo])"
    rf"|[øæ](?=y)|(?<![aeiouáéíóú])[øæ](?={_CONSONANT})|(?<![aeoáéó])è(?![aeiouáéíóúkn])|è(?=ne)|ê(?=[st]$|[mpt]e)"
    rf"|(?<={_CONSONANT})[ìò]$|(?<=[ao])ï(?={_CONSONANT})|(?<=o)ù$)++",
    re.IGNORECASE,
)
_OLE_MARK = bytes.fromhex("d0cf11e0a1b11ae1")
_PICTURE_MARK = re.compile(rb"\xff\xd8\xff|\x89PNG\r\n|\0...ftyp(?:hei[cxms]|hev[cx]|m[is]f1)", re.DOTALL)
_ODF_TYPE = b"application/vnd.oasis.opendocument."


class Unreadable(InputError):
    """A file that gives no essay. Among many files it is listed, and the rest are still read."""

    def __init__(self, where: str, reason: str, remedy: str) -> None:
        super().__init__(f"{where}: {reason} {remedy}")
        self.skipped = Skipped(where, reason, remedy)


class Oversized(Unreadable, LimitError):
    def __init__(self, where: str, limit: str, remedy: str) -> None:
        super().__init__(where, f"It is past the limit of {limit}.", remedy)


class Format(Enum):
    DOCX = auto()
    ODT = auto()
    PDF = auto()
    RTF = auto()
    PICTURE = auto()
    """JPEG, PNG or HEIC."""
    WORKBOOK = auto()
    PAGES = auto()
    ZIP = auto()
    OLD_OFFICE = auto()
    """A .doc, or any Office file with a password."""
    OTHER = auto()


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str

    @property
    def doubt(self) -> str:
        return encoding_doubt(self.text, "save the original as UTF-8") if self.encoding == "cp1252" else ""


def encoding_doubt(text: str, remedy: str) -> str:
    """What to tell the teacher of text in an unstated code page, unless it reads as Western words."""
    words = (word[0] for word in _ACCENTED_WORD.finditer(_COMMON_MARKS.sub(" ", text)))
    odd = next((word for word in words if not _WESTERN_WORD.fullmatch(word)), None)
    if odd is None:
        return ""
    return f"The encoding was taken to be Western European, so {quoted(odd)} may be garbled. If so, {remedy}."


def megabytes(size: int) -> str:
    return f"{size // 1024**2:,} MB"


def check_pixels(size: tuple[int, int], where: str) -> None:
    """A small file can decode to more than the computer's memory."""
    if size[0] * size[1] > MAX_PICTURE_PIXELS:
        limit = f"{MAX_PICTURE_PIXELS // 10**6} megapixels for a picture"
        raise Oversized(where, limit, "Scan it at 300 dpi, or save a smaller copy.")


def read_bytes(path: Path, limit: int, where: str) -> bytes:
    try:
        if path.is_dir():
            raise Unreadable(where, "It is a folder.", "Choose a file.")
        if not path.is_file():
            raise Unreadable(where, "There is no such file.", "Check its name and folder.")
        if path.stat().st_size > limit:
            raise Oversized(where, megabytes(limit), "Split it, or save it without pictures.")
        return path.read_bytes()
    except OSError as error:
        reason = f"It cannot be opened ({error.strerror})."
        raise Unreadable(where, reason, "Close it in other programs, or copy it to your own folder.") from error


def decode(data: bytes, where: str) -> Decoded:
    from charset_normalizer import from_bytes

    # Not `best()`, which takes valid UTF-8 with a zero-width space or one of Word's bullets for Windows-1252.
    matches = from_bytes(data, threshold=math.inf, cp_isolation=_ENCODINGS, preemptive_behaviour=False)
    match = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if match is None or "\0" in (text := str(match)):
        raise Unreadable(where, "It is not text in an encoding that can be read.", "Save it again as UTF-8.")
    return Decoded(text.removeprefix("\ufeff"), match.encoding)


def join_surrogates(text: str) -> str:
    """RTF and PDF give an emoji as its two UTF-16 halves."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def format_of(data: bytes) -> Format:
    if data.startswith(b"PK") and zipfile.is_zipfile(io.BytesIO(data)):
        return _packed_format(data)
    if _PICTURE_MARK.match(data):
        return Format.PICTURE
    if data.startswith(_OLE_MARK):
        is_workbook = "Workbook".encode("utf-16-le") in data and "WordDocument".encode("utf-16-le") not in data
        return Format.WORKBOOK if is_workbook else Format.OLD_OFFICE
    # Mail and web servers can leave a few bytes before either.
    start = data[:1024].removeprefix(codecs.BOM_UTF8).lstrip()
    if start.startswith(b"%PDF-") or (b"%PDF-" in start and b"%%EOF" in data[-1024:]):
        return Format.PDF
    return Format.RTF if start.startswith(b"{\\rtf") else Format.OTHER


def _packed_format(data: bytes) -> Format:
    with suppress(Exception):  # Whoever opens it as a zip will report the damage.
        package = Package(data)
        if "[Content_Types].xml" in package:
            folders = {name.partition("/")[0] for name in package.sizes}
            return Format.DOCX if "word" in folders else Format.WORKBOOK if "xl" in folders else Format.OTHER
        if "mimetype" in package:
            kind = package.read("mimetype", 100).removeprefix(_ODF_TYPE).partition(b"-")[0].strip()
            return {b"text": Format.ODT, b"spreadsheet": Format.WORKBOOK}.get(kind, Format.OTHER)
        if "Index/Document.iwa" in package or ("Index.zip" in package and "Metadata/DocumentIdentifier" in package):
            return Format.PAGES
    return Format.ZIP


def damaged(where: str) -> Unreadable:
    return Unreadable(where, "It is empty, damaged or incomplete.", "Download it again, or save a new copy.")


@contextmanager
def damage_reported(where: str) -> Iterator[None]:
    """Around a parser of someone else's: a broken file can make it raise anything, even a Rust panic."""
    try:
        yield
    except (DeskError, Cancelled, KeyboardInterrupt, SystemExit, GeneratorExit, ImportError):
        raise
    except BaseException as error:
        raise damaged(where) from error
