"""Scans and photographs as pages: upright, of one modest size, and with nothing in them but their pixels."""

import io
import posixpath
from collections.abc import Iterator
from contextlib import closing
from math import prod, sqrt

from PIL import Image, ImageOps

from aes_desk.exchange.files.content import Format, Package, Unreadable, check_pixels, damage_reported, format_of
from aes_desk.support.errors import MAX_PDF_PAGES
from aes_desk.support.messages import Progress, silent
from aes_desk.values.pages import Page, Picture

_KEPT_PIXELS = 3_000_000
"""A sheet of A4 at about 175 dots to the inch, which keeps pencil legible."""
_QUALITY = 70
_MOST_SCALE = 300 / 72
_IN_WORD = ("blip", "imagedata")


def read_pages(
    data: bytes, where: str, progress: Progress = silent, most_pages: int = MAX_PDF_PAGES
) -> tuple[Page, ...]:
    """Of a picture, a PDF whatever text it has, or the pictures in a document. Other files have none."""
    with damage_reported(where):
        kind = format_of(data)
        if kind is Format.PDF:
            images = _drawn(data, where, progress, most_pages)
        else:
            pasted = _pasted(Package(data), kind) if kind in (Format.DOCX, Format.ODT) else [data]
            images = (open_picture(each, where) for each in pasted if format_of(each) is Format.PICTURE)
        return tuple(Page(Picture.of(_as_jpeg(image))) for image in images)


def open_picture(data: bytes, where: str) -> Image.Image:
    """Only its header is read, so one that is too large is refused at once."""
    from pi_heif import register_heif_opener

    register_heif_opener()
    # Our own limit is lower, and its message names the file.
    Image.MAX_IMAGE_PIXELS = None
    try:
        image = Image.open(io.BytesIO(data), formats=("JPEG", "PNG", "HEIF"))
    except OSError as error:
        raise Unreadable(where, "It is a picture that cannot be read.", "Save it again as JPEG.") from error
    check_pixels(image.size, where)
    return image


def _drawn(data: bytes, where: str, progress: Progress, most_pages: int) -> Iterator[Image.Image]:
    from aes_desk.exchange.documents.pdf.reader import opened_pdf

    with opened_pdf(data, where, most_pages) as document:
        document.init_forms()
        for done, page in enumerate(document):
            progress("Reading pages", done, len(document))
            with closing(page), closing(page.render(_fitting(page.get_size(), _MOST_SCALE))) as bitmap:
                yield bitmap.to_pil()


def _pasted(package: Package, kind: Format) -> Iterator[bytes]:
    """In the order of the text."""
    if kind is Format.ODT:
        names = [image.get("href", "") for image in package.xml("content.xml").iter("image")]
    else:
        body = next(name for name in package.sizes if name.startswith("word/document") and name.endswith(".xml"))
        links = package.xml(f"word/_rels/{posixpath.basename(body)}.rels")
        targets = {link.get("Id"): posixpath.join("word", link.get("Target", "")) for link in links}
        names = [targets.get(each.get("embed") or each.get("id"), "") for each in package.xml(body).iter(*_IN_WORD)]
    return (package.read(name) for name in dict.fromkeys(map(posixpath.normpath, names)) if name in package)


def _fitting(size: tuple[float, float], most: float = 1) -> float:
    return min(most, sqrt(_KEPT_PIXELS / prod(size)))


def _as_jpeg(image: Image.Image) -> bytes:
    image = ImageOps.exif_transpose(image)
    if image.mode.startswith("I"):
        # Converting sixteen bits to eight would clip them, and leave a white page.
        image = image.point(lambda level: level / 256)
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    image = image.convert("RGB")
    if (scale := _fitting(image.size)) < 0.99:
        image = image.resize((round(image.width * scale), round(image.height * scale)), reducing_gap=2)
    # Pillow would carry a comment over.
    image.info = {}
    image.save(output := io.BytesIO(), "JPEG", quality=_QUALITY, optimize=True)
    return output.getvalue()
