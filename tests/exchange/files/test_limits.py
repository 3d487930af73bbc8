import io
import subprocess
import sys
import zipfile

import openpyxl
import pytest

from aes_desk.support import errors
from aes_desk.support.errors import InputError
from tests.exchange.samples import CHESS, as_docx, pdf_of, put, read, saved, zipped


def claiming(size, names):
    """A zip whose index says that each file unpacks to `size`."""
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name in names:
            archive.writestr(name, CHESS)
            archive.getinfo(name).file_size = size
    return output.getvalue()


def nested(depth):
    return zipped({"inner.zip": nested(depth - 1)} if depth > 1 else {"essay.txt": CHESS})


def with_far_cell():
    workbook = openpyxl.Workbook()
    workbook.active["A1"], workbook.active["XFD1048576"] = "Essay", "stray"
    return saved(workbook)


def ods_repeating(rows, columns):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table")
    )
    cell = f'<table:table-cell office:value-type="float" office:value="1" table:number-columns-repeated="{columns}"/>'
    row = f'<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row>'
    table = f'<table:table table:name="One">{row}</table:table>'
    sheet = f"<office:body><office:spreadsheet>{table}</office:spreadsheet></office:body>"
    content = f"<office:document-content {spaces}>{sheet}</office:document-content>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<m/>",
            "content.xml": content,
        }
    )


PAST_A_LIMIT = {
    "many.csv": (lambda: "essay\n" + "Floods.\n" * (errors.MAX_ESSAYS + 1), "20,000 essays"),
    "tall.csv": (lambda: "essay\n" + "x\n" * errors.MAX_TABLE_ROWS, "100,000 rows"),
    "long.csv": (lambda: "id,essay\n1," + "x" * 200_000, "row 2.*100,000 characters"),
    "endless.csv": (lambda: "id,essay\n1," + "x" * 3_000_000, "row 2.*100,000 characters"),
    "wide.csv": (lambda: "essay" + ",x" * errors.MAX_TABLE_COLUMNS, "2,000 columns"),
    "far.xlsx": (with_far_cell, "cells"),
    "filled.ods": (lambda: ods_repeating(1_000_000, 90), "cells"),
    "long.docx": (lambda: as_docx("x" * 100_001), "100,000 characters"),
    "swollen.docx": (lambda: claiming(2**30, ["[Content_Types].xml", "word/document.xml"]), "10 MB of text"),
    "swollen.xlsx": (lambda: claiming(2**30, ["[Content_Types].xml", "xl/workbook.xml"]), "256 MB unpacked"),
    "book.pdf": (lambda: pdf_of(*[[]] * (errors.MAX_PDF_PAGES + 1)), "200 pages"),
    "big-file.zip": (lambda: claiming(2**30, ["essay.txt"]), "100 MB"),
    "big-sum.zip": (lambda: claiming(2**30, ["a.txt", "b.txt", "c.txt"]), "2,048 MB"),
    "deep.zip": (lambda: nested(errors.MAX_ZIP_DEPTH + 1), "3 zips"),
}


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_input_past_a_limit_is_refused_by_name(tmp_path, name):
    make, limit = PAST_A_LIMIT[name]
    with pytest.raises(InputError, match=f"{name}.*{limit}"):
        read(put(tmp_path, name, make()))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on address space")
def test_refusals_fit_under_a_cap_on_memory_and_time(tmp_path):
    paths = [put(tmp_path, name, make()) for name, (make, _) in PAST_A_LIMIT.items()]
    paths.append(tmp_path / "huge.csv")
    with paths[-1].open("wb") as sparse:
        sparse.truncate(errors.MAX_TABLE_BYTES + 1)
    script = """
import pathlib, resource, sys
resource.setrlimit(resource.RLIMIT_AS, (400 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
from aes_desk.support.errors import InputError
from aes_desk.exchange.importing.loading import load
from aes_desk.exchange.importing.preview import preview
for name in sys.argv[1:]:
    try:
        preview(load([pathlib.Path(name)])).batch()
    except InputError as error:
        print("limit" in str(error))
"""
    result = subprocess.run([sys.executable, "-c", script, *paths], capture_output=True, text=True, check=True)
    assert result.stdout.split() == ["True"] * len(paths)


def test_input_at_the_limits_is_read(tmp_path):
    assert len(read(put(tmp_path, "deep.zip", nested(errors.MAX_ZIP_DEPTH))).essays) == 1
    rows = "essay\n" + "x" * errors.MAX_ESSAY_CHARACTERS + "\nFloods." * (errors.MAX_ESSAYS - 1)
    assert len(read(put(tmp_path, "many.csv", rows)).essays) == errors.MAX_ESSAYS
