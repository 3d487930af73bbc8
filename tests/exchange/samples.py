"""Model-written essays, and the files that teachers bring, built in memory."""

import csv
import io
import textwrap
import zipfile

import docx
import openpyxl
from PIL import Image

from aes_desk.exchange.importing.loading import load, load_grade_sheet
from aes_desk.exchange.importing.preview import preview
from aes_desk.exchange.tables.choices import Choices
from aes_desk.values.scales import Scale

RIVER = (
    "The river floods the lower field every spring, and every spring the town is surprised. A wall would cost less "
    "than three years of repairs.\n\nSome say that it would spoil the view; but the café isn’t much of a view when it "
    "is under water, and the first fifty metres would be hidden by trees."
)
BIKES = 'More of us would ride to school if the sheds had a roof, because "wet saddle" is the usual excuse.'
CHESS = "Chess club taught me to lose without sulking, which no lesson on the timetable has managed to do."
ROWS = [["ID", "Name", "Essay", "Score"], ["007", "Élève 01", RIVER, "4"], ["8", "Student 02", BIKES, "2.5"]]
ROWS.append(["9", "Student 03", CHESS, ""])
READING = [("007", "Élève 01", RIVER, 4), ("8", "Student 02", BIKES, 2.5), ("9", "Student 03", CHESS, None)]


def text_of(rows, **dialect):
    output = io.StringIO()
    csv.writer(output, **dialect).writerows(rows)
    return output.getvalue()


def put(folder, name, content):
    """`content` is bytes, text, or the rows of a CSV file."""
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    content = text_of(content) if isinstance(content, list) else content
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def read(path, grades=None, scale=None, **choices):
    chosen = Choices(scale=Scale.parse(scale) if scale else None, **choices)
    return preview(load([path]), chosen, load_grade_sheet(grades) if grades else ()).batch()


def reading(batch):
    grades = batch.columns[0].grades if batch.columns else {}
    return [(essay.id, essay.name, essay.text, grades.get(essay.id)) for essay in batch.essays]


def scores(batch):
    return [score for *_, score in reading(batch)]


def saved(document):
    output = io.BytesIO()
    document.save(output)
    return output.getvalue()


def zipped(files):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return output.getvalue()


def photo(shade):
    """A page that is known by its shade of grey."""
    Image.new("L", (60, 80), shade).save(output := io.BytesIO(), "JPEG")
    return output.getvalue()


def scanned(*shades):
    first, *rest = (Image.new("L", (60, 80), shade) for shade in shades)
    first.save(output := io.BytesIO(), "PDF", save_all=True, append_images=rest)
    return output.getvalue()


def shades(pages, read=lambda picture: picture.data):
    return [round(Image.open(io.BytesIO(read(page.picture))).getpixel((9, 9))[0], -1) for page in pages]


def as_xlsx(**sheets):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return saved(workbook)


def as_ods(rows):
    from odfdo import Document, Table

    document, table = Document("spreadsheet"), Table("Essays")
    table.set_values(rows)
    document.body.clear()
    document.body.append(table)
    return saved(document)


def as_docx(text):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Page header"
    for paragraph in text.split("\n\n"):
        document.add_paragraph(paragraph)
    return saved(document)


def as_odt(text):
    from odfdo import Document, Paragraph

    document = Document("text")
    document.body.clear()
    for paragraph in text.split("\n\n"):
        document.body.append(Paragraph(paragraph))
    return saved(document)


def as_rtf(text):
    escaped = "".join(letter if letter.isascii() else f"\\u{ord(letter)}?" for letter in text)
    return "{\\rtf1\\ansi{\\fonttbl{\\f0 Times;}}{\\header Page header}" + escaped.replace("\n\n", "\\par\n") + "}"


def as_html(text):
    paragraphs = "".join(f"<p>{textwrap.fill(paragraph, 50)}</p>" for paragraph in text.split("\n\n"))
    return f"<html><head><title>Title</title><style>p {{}}</style></head><body><!-- note -->{paragraphs}</body></html>"


def pdf_of(*pages, trailer=""):
    """Each page is a list of (x, y, text) in 10-point Courier, or None for a page that is one picture."""
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "",
        "<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>",
    ]
    for page in pages:
        drawing = "q 600 0 0 780 0 0 cm BI /W 1 /H 1 /CS/G /BPC 8 /F/AHx ID 80> EI Q"
        if page is not None:
            drawing = "\n".join(f"BT /F 10 Tf {x} {y} Td <{text.encode('cp1252').hex()}> Tj ET" for x, y, text in page)
        objects.append(f"<</Length {len(drawing)}>>\nstream\n{drawing}\nendstream")
        resources = "/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>"
        objects.append(f"<</Type/Page/Parent 2 0 R{resources}/Contents {len(objects)} 0 R>>")
    kids = " ".join(f"{5 + 2 * number} 0 R" for number in range(len(pages)))
    objects[1] = f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"
    return pdf_file(objects, trailer)


def pdf_file(objects, trailer=""):
    """The first of the objects is the catalogue."""
    body, index = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        index += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    size = len(objects) + 1
    end = f"trailer\n<</Size {size}/Root 1 0 R{trailer}>>\nstartxref\n{len(body)}\n%%EOF"
    return f"{body}xref\n0 {size}\n{index}{end}".encode()


def pdf_lines(text, spacing=12, gap=8, indent=0, width=70):
    lines, y = [], 700
    for paragraph in text.split("\n\n"):
        for line in textwrap.wrap(paragraph, width, initial_indent=" " * indent):
            lines.append((72 + 6 * (len(line) - len(line.lstrip())), y, line.lstrip()))
            y -= spacing
        y -= gap
    return lines


def as_pdf(text):
    return pdf_of(pdf_lines(text))


CANVAS_GRADEBOOK = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (11),Floods (12),Current Score\r\n"
    ",,,,,,Manual Posting,\r\n"
    "    Points Possible,,,,,10.00,20.00,(read only)\r\n"
    '"Alpha, Student",501,0071,sa,English,7.00,15.00,73.33\r\n'
    '"Beta, Student",502,0072,sb,English,8.00,,80.00\r\n'
    '"Gamma, Student",503,0073,sg,English,9.00,EX,90.00\r\n'
    '"Beta, Student",504,0074,sb2,English,6.00,,60.00\r\n'
)
