from aes_desk.__main__ import main
from aes_desk.assignment.assignment import Assignment
from aes_desk.exchange.importing.loading import load
from tests.assignment.helpers import batch, sample_rows
from tests.cli.test_score import JOB, SAMPLE, read, write
from tests.exchange.samples import CHESS, photo, put, scanned, zipped

TASK = SAMPLE / "class-task.txt"
PLACEHOLDERS = ["See attached.", "N/A", "My essay: https://docs.example/d/1", "essay.docx", TASK.read_text("utf-8")]


def test_placeholders_get_no_score_move_no_other_and_reach_no_gradebook(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    rows = [row | {"score": row["score"] if at < 10 else ""} for at, row in enumerate(sample_rows("class"))]
    rows.append({"id": "900", "name": "Ann Brief", "essay": "No, it should not.", "score": ""})
    extra = [{"id": f"91{at}", "name": "", "essay": text, "score": ""} for at, text in enumerate(PLACEHOLDERS)]
    write(tmp_path / "book.csv", [{"ID": row["id"], "Student": row["name"], "Essay": ""} for row in rows + extra])

    def scored(essays):
        write(tmp_path / "class.csv", essays)
        fill = ["--gradebook", "book.csv", "--gradebook-out", "filled.csv", "--gradebook-column", "Essay"]
        assert main([*JOB, "--task", str(TASK), *fill]) == 0
        return read(tmp_path / "scores.csv")

    alone, beside = scored(rows), scored(rows + extra)
    assert beside[: len(rows)] == alone
    assert all(row["score"] for row in alone)
    assert all(not row["score"] and "not an essay" in row["flags"] for row in beside[len(rows) :])
    assert [row["Essay"] for row in read(tmp_path / "filled.csv")[len(rows) :]] == [""] * len(extra)
    assert capsys.readouterr().err.count("not an essay, so no machine score") == len(extra)


def test_a_scan_is_named_and_gets_a_row_only_from_a_project(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    put(tmp_path, "work.zip", zipped({"Ann Lee.txt": CHESS, "Bo Ray.jpg": photo(10), "Cy Coe.pdf": scanned(20, 30)}))
    put(tmp_path, "grades.csv", [["Name", "Grade"], ["Ann Lee", "4"]])
    assert main(["score", "work.zip", "--grades", "grades.csv", "--scale", "1-6", "--out", "scores.csv"]) == 0
    assert [row["name"] for row in read(tmp_path / "scores.csv")] == ["Ann Lee"]
    assert capsys.readouterr().err.count("add it to the class in the window") == 2
    with Assignment.create(tmp_path / "Work") as project:
        essays = load([tmp_path / "work.zip"], with_pages=True).batch.essays
        project.essays.add(batch(essays, {"Ann Lee": 4, "Bo Ray": 5}))
    assert main(["score", "Work.aesdesk", "--out", "kept.csv"]) == 0
    rows = [(row["score"], row["flags"]) for row in read(tmp_path / "kept.csv")]
    assert rows[1:] == [("5", ""), ("", "on paper")] and "On paper" in capsys.readouterr().err
