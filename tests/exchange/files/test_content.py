import pytest

from aes_desk.exchange.importing.class_list import read_class_list
from aes_desk.exchange.rubrics.parsing import read_rubric
from aes_desk.exchange.rubrics.sources import rubrics_in_file
from tests.exchange.samples import put, read, zipped

ESSAY = "Our town needs a wall by the river. It floods each spring, and the school must close for a week."


def table(name, encoding):
    return f"name;essay;score\nAnn Lee;{ESSAY};4\n{name};{ESSAY} That is too long.;3\n".encode(encoding)


CENTRAL = "Dvořák Kamiński Łukasz Kovačević Szőke Ştefan Wąs Jiří Kovář Petrović Čech Kučera Mičko Věra Naďa Bălan Pęk"
WESTERN = "Muñoz Søren Øystein Hélène Lefèvre Geneviève João Simões Inês Niccolò Kjær Åsa Anaïs"


@pytest.mark.parametrize("name", CENTRAL.split())
@pytest.mark.parametrize("file", ["class.csv", "class.txt"])
def test_a_central_european_table_is_not_read_as_western_without_a_word(tmp_path, name, file):
    batch = read(put(tmp_path, file, table(f"Jan {name}", "cp1250")), scale="1-6")
    misread = name.encode("cp1250").decode("cp1252")
    assert any(f"“{misread}”" in warning and "UTF-8" in warning for warning in batch.warnings)


@pytest.mark.parametrize(("name", "encoding"), [("José Müller", "cp1252"), ("Jan Dvořák", "utf-8")])
def test_a_table_that_has_one_interpretation_raises_no_doubt(tmp_path, name, encoding):
    batch = read(put(tmp_path, "class.csv", table(name, encoding)), scale="1-6")
    assert (batch.essays[1].name, batch.warnings) == (name, ())


@pytest.mark.parametrize("name", WESTERN.split())
def test_a_plainly_western_name_raises_no_doubt(tmp_path, name):
    batch = read(put(tmp_path, "class.csv", table(f"Jo {name}", "cp1252")), scale="1-6")
    assert (batch.essays[1].name, batch.warnings) == (f"Jo {name}", ())


FOREIGN = [
    *((word, "cp1251") for word in ("да", "я", "и", "SMSки")),
    *((word, "cp1253") for word in ("α", "2πr", "Δx", "λόγος")),
    *((word, "cp1254") for word in ("Işık", "Doğan", "İpek")),
    *((word, "gbk") for word in ("爱", "中国", "it’s")),
    ("Kraśnik", "cp1250"),
    ("שלום", "cp1255"),
    ("سلام", "cp1256"),
    ("Bērziņš", "cp1257"),
    ("日本", "shift_jis"),
    ("한국", "euc_kr"),
    ("café", "mac_roman"),
]


@pytest.mark.parametrize(("word", "encoding"), FOREIGN)
def test_every_reader_says_when_an_encoding_is_in_doubt(tmp_path, word, encoding):
    (essay,) = read(put(tmp_path, "essay.txt", f"{ESSAY} We say {word} at home.".encode(encoding))).essays
    path, notes = put(tmp_path, "class.csv", table(f"Jo {word}", encoding)), []
    read_class_list(path, notes)
    rubric = put(tmp_path, "rubric.csv", f"Criteria,2,1\nClaim,Says {word} well,Says none".encode(encoding))
    told = essay.notice, read(path, scale="1-6").warnings[0], *notes, *read_rubric(rubrics_in_file(rubric)[0]).notes
    assert ["encoding" in each for each in told] == [True] * 4


def test_western_letters_and_marks_in_an_essay_raise_no_doubt(tmp_path):
    text = "Zoë’s café – “Crêpes à la François” – is 20°C inside… A soufflé costs £3½ or €4, señor."
    batch = read(put(tmp_path, "essay.txt", text.encode("cp1252")))
    assert (batch.essays[0].text, batch.warnings) == (text, ())


@pytest.mark.parametrize(
    ("name", "encoding", "is_read"),
    [
        ("Björn Sütő", "cp852", False),
        ("Michał Lis", "cp852", False),
        ("Bjørn Dal", "cp850", False),
        ("Simão Reis", "cp850", False),
        ("Вера Ким", "cp866", False),
        ("Işıl Ak", "cp857", False),
        ("王芳", "gbk", False),
        ("René Müller", "cp437", True),
        ("Işıl Ak", "utf-8", True),
    ],
)
def test_a_name_in_a_zip_is_right_or_the_teacher_is_told(tmp_path, name, encoding, is_read):
    stand_in = "Q" * len(name.encode(encoding))
    data = zipped({f"{stand_in}.txt": ESSAY, "Ann Lee.txt": "Mine is short, and it says that we need no wall."})
    batch = read(put(tmp_path, "class.zip", data.replace(f"{stand_in}.txt".encode(), f"{name}.txt".encode(encoding))))
    assert (name in [essay.name for essay in batch.essays]) == is_read
    assert sum("encoding" in warning for warning in batch.warnings) == (not is_read)
