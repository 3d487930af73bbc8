import io
import zipfile

import pytest

from tests.exchange.samples import CHESS, as_docx, as_xlsx, put, read, zipped

FILES = {"class.xlsx": as_xlsx(Essays=[["id", "essay"], ["1", CHESS]]), "essay.docx": as_docx(CHESS)}
# A timestamp field whose length contradicts its flags, as some zip programs write it.
ODD_EXTRA = b"UT\x0d\x00\x02" + bytes(12)


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize(("start", "slash", "extra"), [("", "\\", b""), ("/", "/", b""), ("", "/", ODD_EXTRA)])
def test_an_office_file_is_read_however_it_was_zipped(tmp_path, name, start, slash, extra):
    output = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(FILES[name])) as original, zipfile.ZipFile(output, "w") as copy:
        for part in original.namelist():
            entry = zipfile.ZipInfo()
            entry.filename, entry.extra = start + part.replace("/", slash), extra
            copy.writestr(entry, original.read(part))
    assert [essay.text for essay in read(put(tmp_path, name, output.getvalue())).essays] == [CHESS]


def test_the_insides_of_a_pages_folder_are_one_file_that_cannot_be_read(tmp_path):
    files = {"Ann Lee.txt": CHESS, "Bo Ray.pages/Metadata/DocumentIdentifier": "7F3A", "Bo Ray.pages/preview.jpg": "x"}
    batch = read(put(tmp_path, "essays.zip", zipped(files)))
    assert [essay.name for essay in batch.essays] == ["Ann Lee"]
    assert [(skip.where, "Pages" in skip.reason) for skip in batch.skipped] == [("essays.zip/Bo Ray.pages", True)]
