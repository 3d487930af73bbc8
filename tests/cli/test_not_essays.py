from aes_desk.__main__ import main
from tests.assignment.helpers import sample_rows
from tests.cli.test_score import JOB, SAMPLE, read, write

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
