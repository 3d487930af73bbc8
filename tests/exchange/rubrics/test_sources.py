import pytest

from aes_desk.exchange.rubrics.parsing import read_rubric
from aes_desk.exchange.rubrics.sources import rubrics_in_file, rubrics_pasted, templates
from aes_desk.support.errors import InputError
from tests.exchange.documents.made import paragraph, word
from tests.exchange.rubrics.test_parsing import CLAIM, PROOF, bands, shape, table
from tests.exchange.samples import as_ods, as_pdf, as_xlsx, put, text_of

ROWS = table("3", "2", "1")
CANVAS = ["Rubric Name", "Criteria Name", "Criteria Description", "Criteria Enable Range"]
CANVAS += ["Rating Name", "Rating Description", "Rating Points"] * 3


def word_table(rows):
    def cell(text):
        text, span = text if isinstance(text, tuple) else (text, 1)
        lines = "".join(map(paragraph, text.splitlines())) or "<w:p/>"
        return f'<w:tc><w:tcPr><w:gridSpan w:val="{span}"/></w:tcPr>{lines}</w:tc>'

    return "<w:tbl>" + "".join(f"<w:tr>{''.join(map(cell, row))}</w:tr>" for row in rows) + "</w:tbl>"


def page(rows):
    return "<table>" + "".join("<tr>" + "".join(f"<td><p>{cell}</p></td>" for cell in row) for row in rows) + "</table>"


FILES = {
    "commas.csv": text_of(ROWS),
    "semicolons.csv": text_of(ROWS, delimiter=";"),
    "tabs.txt": text_of(ROWS, delimiter="\t"),
    "table.md": "\n".join(f"| {' | '.join(row)} |" for row in [ROWS[0], ["---"] * 4, *ROWS[1:]]),
    "page.html": page(ROWS),
    "book.xlsx": as_xlsx(Notes=[["Due on Friday"]], Rubric=[["Essay 2"], [], ["", 3, 2, 1], *ROWS[1:]]),
    "book.ods": as_ods(ROWS),
    "plain.docx": word(paragraph("Essay 2") + word_table([["Name", "Date"]]) + word_table(ROWS)),
    "titled.docx": word(word_table([[("Essay 2", 4)], *ROWS, [("Total", 3), "/6"]])),
    "two-pages.docx": word(word_table(ROWS[:2]) + paragraph("Over") + word_table([ROWS[0], ROWS[2]])),
    "a-table-each.docx": word("".join(word_table([[row[0], "3", "2", "1"], ["", *row[1:]]]) for row in ROWS[1:])),
    "under-headings.docx": word(
        "".join(
            paragraph(name) + word_table([["Score", "Criteria"], *zip("321", texts, strict=True)])
            for name, *texts in ROWS[1:]
        )
    ),
    "under-headings.html": "".join(f"<h2>{name}</h2>{page([[3, 2, 1], texts])}" for name, *texts in ROWS[1:]),
    "uneven-borders.docx": word(word_table([ROWS[0], [(ROWS[1][0], 2), *CLAIM], [*ROWS[2][:3], (PROOF[2], 2)]])),
    "no-table.docx": word(
        "".join(
            paragraph(line)
            for name, *texts in ROWS[1:]
            for line in (name, *(f"{3 - n} – {t}" for n, t in enumerate(texts)))
        )
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_every_kind_of_file_gives_the_same_rubric(tmp_path, name):
    parsed = read_rubric(rubrics_in_file(put(tmp_path, name, FILES[name]))[0])
    assert shape(parsed) == [("Claim", "1-3", 1), ("Evidence", "1-3", 1)]
    assert [list(bands(each).values()) for each in parsed.criteria] == [CLAIM, PROOF]


def test_a_pasted_table_keeps_the_paragraphs_of_a_cell_together():
    rows = [ROWS[0], ["Claim", "• Clear</p><p>• Held to the end", *CLAIM[1:]], ROWS[2]]
    claim = read_rubric(rubrics_pasted("Criteria\n3\n2\n1\nClaim", page(rows))[0]).criteria[0]
    assert bands(claim)["3"] == "Clear; Held to the end"


def test_a_header_that_lost_its_empty_corner():
    pasted = text_of([ROWS[0][1:], *ROWS[1:]], delimiter="\t")
    assert list(bands(read_rubric(rubrics_pasted(pasted)[0]).criteria[0]).values()) == CLAIM


def test_canvas_ratings_ranges_and_several_rubrics(tmp_path):
    rows = [
        ["Essay", "Claim", "Is it clear?<br/>Is it held?", "false", "Full", CLAIM[0], "2,5", "None", "", "0"],
        ["Talk", "Voice", "", "false", "Loud", "", "1", "Quiet", "", "0"],
        ["ESSAY", "Evidence", "", "TRUE", "Weak", PROOF[2], "4", "Strong", PROOF[0], "10", "Fair", PROOF[1], "7"],
    ]
    essay, talk = rubrics_in_file(put(tmp_path, "rubrics.csv", [CANVAS, *rows]))
    assert (essay.title, talk.title) == ("Essay", "Talk")
    claim, evidence = read_rubric(essay).criteria
    assert (claim.summary, bands(claim)) == ("Is it clear? Is it held?", {"2.5": f"Full: {CLAIM[0]}", "0": "None"})
    assert bands(evidence) == {"8–10": f"Strong: {PROOF[0]}", "5–7": f"Fair: {PROOF[1]}", "0–4": f"Weak: {PROOF[2]}"}


def test_a_canvas_rating_without_points_is_refused(tmp_path):
    path = put(tmp_path, "rubric.csv", [CANVAS, ["Essay", "Claim", "", "", "Full", "", "#DIV/0!", "None", "", "0"]])
    assert "“Claim” has no number" in str(read_rubric(rubrics_in_file(path)[0]).problem)


def test_a_pdf_is_refused_with_what_to_do(tmp_path):
    with pytest.raises(InputError, match="Copy its table"):
        rubrics_in_file(put(tmp_path, "rubric.pdf", as_pdf(CLAIM[0])))


def test_each_template_describes_every_level():
    rubrics = [read_rubric(sheet) for sheet in templates()]
    assert len(rubrics) == 5
    for parsed in rubrics:
        assert parsed.criteria and not parsed.notes
        assert all(len(each.bands()) == len(each.scale.levels) for each in parsed.criteria)
