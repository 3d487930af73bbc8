import pytest

from tests.exchange.samples import put, read

ESSAY = "Our town needs a wall by the river. It floods each spring, and the school must close for a week."


def table(name, encoding):
    return f"name;essay;score\nAnn Lee;{ESSAY};4\n{name};{ESSAY} That is too long.;3\n".encode(encoding)


CENTRAL = "Dvořák Kamiński Łukasz Kovačević Szőke Ştefan Wąs Jiří Kovář Petrović Čech Kučera Mičko Věra Naďa Bălan Pęk"
WESTERN = "Muñoz Søren Øystein Hélène Lefèvre Geneviève João Simões Inês Niccolò Kjær Åsa Anaïs"


@pytest.mark.parametrize("name", CENTRAL.split())
@pytest.mark.parametrize("file", ["class.csv", "class.txt"])
def test_a_central_european_table_is_not_read_as_western_without_a_word(tmp_path, name, file):
    batch = read(put(tmp_path, file, table(f"Jan {name}", "cp1250")), scale="1-6")
    assert any(f"should be “{name}”" in warning and "UTF-8" in warning for warning in batch.warnings)


@pytest.mark.parametrize(("name", "encoding"), [("José Müller", "cp1252"), ("Jan Dvořák", "utf-8")])
def test_a_table_that_has_one_reading_raises_no_doubt(tmp_path, name, encoding):
    batch = read(put(tmp_path, "class.csv", table(name, encoding)), scale="1-6")
    assert (batch.essays[1].name, batch.warnings) == (name, ())


@pytest.mark.parametrize("name", WESTERN.split())
def test_a_plainly_western_name_raises_no_doubt(tmp_path, name):
    batch = read(put(tmp_path, "class.csv", table(f"Jo {name}", "cp1252")), scale="1-6")
    assert (batch.essays[1].name, batch.warnings) == (f"Jo {name}", ())
