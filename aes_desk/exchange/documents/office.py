"""Word, OpenDocument and rich text: the body as it would print, without deletions, comments, notes or page headers."""

import io
import re
import zipfile
from typing import Any

from aes_desk.exchange.files.content import Oversized, join_surrogates, megabytes
from aes_desk.support.limits import MAX_DOCUMENT_BYTES, MAX_MARKUP_BYTES

# A Fallback repeats its text box for older programs; moveFrom is the old place of moved text.
_DOCX_UNSEEN = {"del", "moveFrom", "Fallback", "pPr", "rt"}
_DOCX_MARKS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_ODT_UNSEEN = "//text:tracked-changes | //office:annotation | //text:note | //svg:title | //svg:desc"


def docx_text(data: bytes, where: str) -> str:
    """docx2python finds the body. Its own text would have hidden runs in it, and markers for pictures and notes."""
    from docx2python import docx2python
    from lxml import etree

    _check_package(data, where)
    with docx2python(io.BytesIO(data)) as document:
        package = document.docx_reader
        xml = package.zipf.read(package.file_of_type("officeDocument").path)
    body = etree.fromstring(xml, etree.XMLParser(resolve_entities=False))
    pieces = []
    walk = etree.iterwalk(body, events=("start", "end"), tag=etree.Element)
    for event, element in walk:
        name = element.tag.rpartition("}")[2]
        if name == "p":
            pieces.append("\n\n")
        elif event == "start":
            if name in _DOCX_UNSEEN or _is_unprinted(element, name):
                walk.skip_subtree()
            else:
                pieces.append(element.text or "" if name == "t" else _DOCX_MARKS.get(name, ""))
    return "".join(pieces)


def _is_unprinted(element: Any, name: str) -> bool:
    """Hidden text, or the "Click here to enter text" of an empty box."""
    path = {"r": "{*}rPr/{*}vanish", "sdt": "{*}sdtPr/{*}showingPlcHdr"}.get(name)
    switch = element.find(path) if path else None
    return switch is not None and not {"0", "false", "off"} & set(switch.values())


def odt_text(data: bytes, where: str) -> str:
    from odfdo import Document

    _check_package(data, where)
    body = Document(io.BytesIO(data)).body
    for unseen in body.get_elements(_ODT_UNSEEN):
        unseen.delete()
    pieces = []
    marks = {"text:p": "\n\n", "text:h": "\n\n", "text:line-break": "\n", "text:s": " ", "text:tab": " "}
    for node in body.xpath(" | ".join([*(f".//{tag}" for tag in marks), ".//text:p//text()", ".//text:h//text()"])):
        pieces.append(re.sub(r"\s+", " ", node) if isinstance(node, str) else marks[node.tag])
    return "".join(pieces)


def rtf_text(data: bytes, where: str) -> str:
    from striprtf.striprtf import rtf_to_text

    # Left in, a link's address would be added to its text.
    source = re.sub(r'HYPERLINK\s+"[^"]*"', "", data.decode("cp1252", errors="replace"))
    source = re.sub(r"[0-9a-fA-F\r\n]{256,}", "", source)  # Pictures, which are most of a large file.
    if len(source) > MAX_MARKUP_BYTES:
        raise _oversized(where)
    text = rtf_to_text(re.sub(r"\\cell\b", r"\\par", source), errors="replace")
    return join_surrogates(text).replace("\n", "\n\n")


def has_pictures(data: bytes) -> bool:
    if not data.startswith(b"PK"):
        return b"\\pict" in data
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        return any("media/" in name or name.startswith("Pictures/") for name in package.namelist())


def _check_package(data: bytes, where: str) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        entries = package.infolist()
    markup = sum(entry.file_size for entry in entries if entry.filename.endswith((".xml", ".rels")))
    if markup > MAX_MARKUP_BYTES or sum(entry.file_size for entry in entries) > 2 * MAX_DOCUMENT_BYTES:
        raise _oversized(where)


def _oversized(where: str) -> Oversized:
    return Oversized(where, f"{megabytes(MAX_MARKUP_BYTES)} of text and formatting", "Ask for the essay alone.")
