"""What released versions promise. These tests use only the public surface, so they run against any version."""

import csv
from pathlib import Path

import pytest

ESSAYS = Path(__file__).with_name("essays")
"""Model-written and model-labelled."""


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    """A class with ten of thirty essays graded, an earlier prompt, and the files that the options name."""
    monkeypatch.chdir(tmp_path)
    for name, graded in (("class", 10), ("earlier", 30)):
        with (ESSAYS / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file))
        grades = [row["score"] if at < graded else "" for at, row in enumerate(rows)]
        tables = {
            name: [["id", "name", "essay", "score"]],
            f"{name}-odd": [["Set", "Ref", "Who", "One", "Two", "Result", "Ideas"]],
            f"{name}-grades": [["Who", "Result"]],
            f"{name}-book": [["ID", "Student", "Essay 1", "Essay 2"]],
        }
        for row, grade in zip(rows, grades, strict=True):
            lines = (
                [row["id"], row["name"], row["essay"], grade],
                ["x", row["id"], row["name"], rows[0]["essay"], row["essay"], grade, grade],
                [row["name"], grade],
                [row["id"], row["name"], "7", ""],
            )
            for table, line in zip(tables.values(), lines, strict=True):
                table.append(line)
        tables[f"{name}-odd"].append(["y", "other", "Other Set", rows[0]["essay"], rows[1]["essay"], "", ""])
        for stem, table in tables.items():
            with Path(f"{stem}.csv").open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows(table)
    Path("task.txt").write_text("Say what you think, and give your reasons.")
    Path("passage.txt").write_text("People in the town have long disagreed about this.")
