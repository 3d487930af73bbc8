"""Documents written part by part, so that a test can say exactly what a file holds."""

from aes_desk.exchange.documents.formats import read_document
from tests.exchange.samples import pdf_file, zipped

_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_WORD_SPACES = f"""xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:r="{_OFFICE}"
    xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" xmlns:v="urn:schemas-microsoft-com:vml"
    xmlns:o="urn:schemas-microsoft-com:office:office" xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"
    xmlns:wp="http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing"
    xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"
    xmlns:wps="http://schemas.microsoft.com/office/word/2010/wordprocessingShape" """
_ODF = "urn:oasis:names:tc:opendocument:xmlns"
_ODF_SPACES = " ".join(
    [f'xmlns:{name}="{_ODF}:{name}:1.0"' for name in ("office", "text", "style", "table")]
    + [f'xmlns:fo="{_ODF}:xsl-fo-compatible:1.0" xmlns:draw="{_ODF}:drawing:1.0" xmlns:svg="{_ODF}:svg-compatible:1.0"']
    + ['xmlns:loext="urn:org:documentfoundation:names:experimental:office:xmlns:loext:1.0"']
)


def document(data, name="essay"):
    return read_document(data.encode() if isinstance(data, str) else data, name, name)


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*runs, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{''.join(r if r[0] == '<' else run(r) for r in runs)}</w:p>"


def word(body, styles="", parts=None, before=""):
    def relations(*listed):
        rows = "".join(f'<Relationship Id="{key}" Type="{_OFFICE}/{kind}" Target="{to}"/>' for key, kind, to in listed)
        return f'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{rows}</Relationships>'

    kind = "application/vnd.openxmlformats-officedocument.wordprocessingml"
    types = f"""<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
        <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
        <Override PartName="/word/document.xml" ContentType="{kind}.document.main+xml"/>
        <Override PartName="/word/styles.xml" ContentType="{kind}.styles+xml"/></Types>"""
    chunks = [("chunk", "aFChunk", f"/word/{name}") for name in parts or {}]
    return zipped(
        {
            "[Content_Types].xml": types,
            "_rels/.rels": relations(("main", "officeDocument", "word/document.xml")),
            "word/_rels/document.xml.rels": relations(("styles", "styles", "styles.xml"), *chunks),
            "word/document.xml": f"<w:document {_WORD_SPACES}>{before}<w:body>{body}</w:body></w:document>",
            "word/styles.xml": f"<w:styles {_WORD_SPACES}>{styles}</w:styles>",
            **{f"word/{name}": content for name, content in (parts or {}).items()},
        }
    )


def opendocument(body, automatic="", common="", parts=None):
    kind, manifest = "application/vnd.oasis.opendocument.text", f"{_ODF}:manifest:1.0"
    entries = [("/", kind), ("content.xml", "text/xml"), ("styles.xml", "text/xml")]
    listed = "".join(f'<m:file-entry m:full-path="{path}" m:media-type="{of}"/>' for path, of in entries)
    return zipped(
        {
            "mimetype": kind,
            "META-INF/manifest.xml": f'<m:manifest xmlns:m="{manifest}">{listed}</m:manifest>',
            "content.xml": f"""<office:document-content {_ODF_SPACES}><office:automatic-styles>{automatic}
                </office:automatic-styles><office:body><office:text>{body}</office:text></office:body>
                </office:document-content>""",
            "styles.xml": f"""<office:document-styles {_ODF_SPACES}><office:styles>{common}</office:styles>
                </office:document-styles>""",
            **(parts or {}),
        }
    )


def rich_text(body):
    return (
        r"{\rtf1\ansi\ansicpg1252\deff0{\fonttbl{\f0\fcharset0 Times;}{\f1\fcharset2 Symbol;}"
        r"{\f2\fcharset238 Times CE;}{\f3\fcharset128 Mincho;}}"
        r"{\colortbl;\red255\green255\blue255;\red0\green0\blue128;}"
        r"{\*\revtbl{Unknown;}}\pard\plain " + body + r"\par}"
    )


def pdf(*pages, catalogue="", about_page="", fonts="", shared=()):
    """Each page is its drawing, or its drawing and its annotations. /F is Courier, whose letters are 0.6 wide.

    `fonts` names more fonts, and `shared` holds the objects that they refer to, from number 4.
    """
    font = "<</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>"
    objects, kids, notes = ["", "", font, *shared], [], []
    for page in pages:
        drawing, *annotations = [page] if isinstance(page, str) else page
        objects += [f"<</Type/Annot{annotation}>>" for annotation in annotations]
        own = [f"{len(objects) - at} 0 R" for at in range(len(annotations))]
        objects.append(stream(drawing))
        about = f"/Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R{fonts}>>>>{about_page}"
        objects.append(f"<<{about}/Contents {len(objects)} 0 R/Annots[{' '.join(own)}]>>")
        kids, notes = [*kids, f"{len(objects)} 0 R"], notes + own
    objects[0] = f"<</Type/Catalog/Pages 2 0 R{catalogue.replace('FIELDS', ' '.join(notes))}>>"
    objects[1] = f"<</Type/Pages/Count {len(pages)}/Kids[{' '.join(kids)}]>>"
    return pdf_file(objects)


def stream(content, about=""):
    return f"<</Length {len(content)}{about}>>\nstream\n{content}\nendstream"


def shown(*lines, x=72, y=700, size=10, state=""):
    """Lines of text, one under another."""
    return "".join(
        f"q BT {state} /F {size} Tf {x} {y - 1.2 * size * at} Td <{line.encode('cp1252').hex()}> Tj ET Q\n"
        for at, line in enumerate(lines)
    )


def picture(x, y, width, height, grey="80"):
    return f"q {width} 0 0 {height} {x} {y} cm BI /W 1 /H 1 /CS/G /BPC 8 /F/AHx ID {grey}> EI Q\n"
