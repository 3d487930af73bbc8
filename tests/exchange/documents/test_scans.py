import io
import struct
import zlib
from pathlib import Path

import docx
import pypdfium2
import pytest
from PIL import Image, ImageFile

from aes_desk.exchange.documents.scans import read_pages
from aes_desk.exchange.files.content import Oversized, Unreadable
from aes_desk.exchange.importing.loading import load, load_pile
from tests.exchange.documents.made import opendocument, pdf, picture, shown
from tests.exchange.samples import BIKES, CHESS, photo, put, scanned, shades, zipped

ESSAY = f"{CHESS} {BIKES} {CHESS}"


def saved(image, kind, **options):
    image.save(output := io.BytesIO(), kind, **options)
    return output.getvalue()


def kept(data):
    [page] = read_pages(data, "page")
    return Image.open(io.BytesIO(page.picture.data))


def sideways(kind):
    """As a phone stores a page held upright. So is `sideways.heic` made."""
    image, exif = Image.new("RGB", (128, 64), "white"), Image.Exif()
    image.paste("black", (0, 0, 32, 32))
    exif[0x112], exif[0x10F], exif.get_ifd(0x8825)[1] = 6, "Secretphone", "N"
    return saved(image, kind, exif=exif.tobytes(), comment=b"Secret", xmp=b"Secret")


@pytest.mark.parametrize(
    "data",
    [sideways("JPEG"), sideways("PNG"), Path(__file__).with_name("sideways.heic").read_bytes()],
    ids=["jpeg", "png", "heic"],
)
def test_a_photograph_is_kept_upright_and_without_its_metadata(data):
    page = kept(data)
    assert page.size == (64, 128) and page.getpixel((50, 14))[0] < 40 and page.getpixel((14, 14))[0] > 215
    assert b"Secret" in data and b"Secret" not in read_pages(data, "page")[0].picture.data and not page.getexif()


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "shade"),
    [
        ("RGBA", (0, 0, 0, 0), "PNG", 255),
        ("LA", (0, 0), "PNG", 255),
        ("I;16", 100 * 256, "PNG", 100),
        ("1", 1, "PNG", 255),
        ("CMYK", (0, 0, 0, 155), "JPEG", 100),
    ],
)
def test_any_kind_of_pixel_looks_as_it_did(mode, colour, kind, shade):
    assert kept(saved(Image.new(mode, (40, 40), colour), kind)).getpixel((9, 9)) == pytest.approx((shade,) * 3, abs=3)


def test_a_large_picture_is_made_smaller_and_keeps_its_shape():
    assert kept(saved(Image.new("L", (3000, 4000)), "JPEG")).size == (1500, 2000)


def png_header(side):
    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n\0\0\0\r" + header + struct.pack(">I", zlib.crc32(header)) + b"\0\0\0\0IDAT"


@pytest.mark.parametrize("with_pages", [True, False])
def test_a_picture_past_the_limit_is_refused_before_it_is_decoded(tmp_path, monkeypatch, with_pages):
    huge = scanned(9).replace(b"/Width 60", b"/Width 60000").replace(b"/Height 80", b"/Height 80000")
    monkeypatch.setattr(ImageFile.ImageFile, "load", None)
    monkeypatch.setattr(pypdfium2.PdfPage, "render", None)
    files = {"a.png": png_header(9000), "b.png": png_header(60_000), "c.pdf": huge, "d.txt": CHESS}
    batch = load([put(tmp_path, "all.zip", zipped(files))], with_pages=with_pages).batch
    assert ["80 megapixels" in skip.reason for skip in batch.skipped] == [True] * 3 and len(batch.essays) == 1
    with pytest.raises(Oversized):
        load_pile([put(tmp_path, "c.pdf", huge)])


def test_a_picture_that_was_cut_short_is_reported():
    with pytest.raises(Unreadable, match="damaged"):
        read_pages(saved(Image.effect_noise((200, 200), 50), "JPEG")[:5000], "page")


def read(folder, files):
    found = load([put(folder, "work.zip", zipped(files))], with_pages=True)
    return {essay.name: shades(essay.pages) or essay.text for essay in found.batch.essays}, found


def test_pictures_pasted_into_a_document_are_its_pages(tmp_path):
    word = docx.Document()
    word.add_heading("My essay")
    for shade in (200, 10):
        word.add_picture(io.BytesIO(photo(shade)), width=docx.shared.Inches(6))
    word.save(output := io.BytesIO())
    frame = '<text:p><draw:frame xmlns:x="urn:x"><draw:image x:href="p.jpg"/></draw:frame></text:p>'
    files = {"Ann Lee.docx": output.getvalue(), "Bo Ray.odt": opendocument(frame, parts={"p.jpg": photo(50)})}
    assert read(tmp_path, files)[0] == {"Ann Lee": [200, 10], "Bo Ray": [50]}


LAYOUTS = {
    "beside typed work": (
        {"Ann Lee.pdf": scanned(10, 20), "Bo Ray.txt": CHESS, "Cy Coe.PNG": photo(30), "Di Fox": photo(40)},
        {"Ann Lee": [10, 20], "Bo Ray": CHESS, "Cy Coe": [30], "Di Fox": [40]},
    ),
    "numbered pages": (
        {
            "Ann Lee p10.jpg": 30,
            "Ann Lee p2.jpg": 20,
            "Bo Ray (2).jpg": 50,
            "Bo Ray.jpg": 40,
            "cy1.png": 60,
            "cy2.png": 70,
        },
        {"Ann Lee": [20, 30], "Bo Ray": [40, 50], "cy": [60, 70]},
    ),
    "numbers that are not pages": (
        {
            "IMG_1.jpg": 10,
            "IMG_2.jpg": 20,
            "Macbeth essay 1.jpg": 30,
            "Macbeth essay 2.jpg": 40,
            "s1.jpg": 50,
            "s2.jpg": 60,
        },
        {"IMG 1": [10], "IMG 2": [20], "Macbeth essay 1": [30], "Macbeth essay 2": [40], "s1": [50], "s2": [60]},
    ),
    "a folder each": (
        {"Ann Lee/IMG_9.jpg": 10, "Ann Lee/IMG_10.jpg": 20, "Bo Ray/essay.txt": CHESS, "Cy Coe/image.jpg": 30},
        {"Ann Lee": [10, 20], "Bo Ray": CHESS, "Cy Coe": [30]},
    ),
    "front and back": (
        {"Ann Lee/back.jpg": 20, "Ann Lee/front.jpg": 10, "Bo Ray.txt": CHESS},
        {"Ann Lee": [10, 20], "Bo Ray": CHESS},
    ),
    "a folder of everyone's": (
        {"Scans/IMG_1.jpg": 10, "Scans/IMG_2.jpg": 20, "Mine/Ann Lee.jpg": 30, "Mine/Cy Coe.jpg": 40},
        {"IMG 1": [10], "IMG 2": [20], "Ann Lee": [30], "Cy Coe": [40]},
    ),
    "Canvas": (
        {
            "leeann_501_9001_image.jpg": 10,
            "leeann_501_9002_image-1.jpg": 20,
            "leeann_501_9003_image-2.jpg": 20,
            "raybo_502_9004_page 2.jpg": 40,
            "raybo_502_9005_page 1.jpg": 30,
            "raybo_502_9006_note.txt": "Here it is, and sorry about my handwriting.",
            "coecy_503_9007_essay.txt": ESSAY,
            "coecy_503_9008_plan.jpg": 50,
        },
        {"leeann": [10, 20], "raybo": [30, 40], "coecy": ESSAY},
    ),
    "Moodle": (
        {f"Ann Lee_7001_assignsubmission_file_/{name}": data for name, data in (("1.jpg", 10), ("2.pdf", scanned(20)))},
        {"Ann Lee": [10, 20]},
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_student_gets_their_own_pages_in_order(tmp_path, layout):
    files, expected = LAYOUTS[layout]
    files = {name: photo(data) if isinstance(data, int) else data for name, data in files.items()}
    essays, found = read(tmp_path, files)
    assert essays == expected and not found.unread
    notices = {essay.name: essay.notice for essay in found.batch.essays if essay.notice}
    if layout == "Canvas":
        assert "sorry about my handwriting" in notices.pop("raybo") and "not read" in notices.pop("coecy")
    assert not notices


def test_a_pile_is_its_pages_whatever_text_the_scanner_guessed(tmp_path):
    recognised = pdf(*[picture(0, 0, 612, 792, "32") + shown(CHESS, state="3 Tr")] * 2)
    paths = [put(tmp_path, "pile 10.pdf", recognised), put(tmp_path, "pile 9.pdf", scanned(10))]
    assert shades(load_pile(paths)) == [10, 50, 50]
