import os
from pathlib import Path

import pytest

from aes_desk.assignment.assignment import Assignment
from aes_desk.exchange.files.atomic import write_whole
from aes_desk.storage.backups import backups_of
from aes_desk.support.errors import ExportError
from aes_desk.values.essays import Task


def test_a_drive_on_which_paths_cannot_be_resolved(tmp_path, monkeypatch):
    def refuse(path, strict=False):
        raise OSError(22, "The volume does not contain a recognized file system", str(path), 1005)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "resolve", refuse)
        with Assignment.create(tmp_path / "Class") as assignment:
            assignment.change_setup(task=Task("Write."))
        write_whole(tmp_path / "scores.csv", b"id,score")
    assert len(backups_of(assignment.id)) == 1 and (tmp_path / "scores.csv").read_bytes() == b"id,score"


def test_without_file_ids_only_an_input_is_refused_as_a_target(tmp_path, no_file_ids):
    essays, scores = tmp_path / "essays.csv", tmp_path / "scores.csv"
    essays.write_bytes(b"essays")
    scores.write_bytes(b"old")
    (tmp_path / "below").mkdir()
    write_whole(scores, b"new", [essays, tmp_path / "gone.csv"])
    with pytest.raises(ExportError, match="would be lost"):
        write_whole(tmp_path / "below" / ".." / "essays.csv", b"new", [essays])
    assert (essays.read_bytes(), scores.read_bytes()) == (b"essays", b"new")


def test_a_second_name_for_an_input_is_refused_as_a_target(tmp_path):
    (tmp_path / "essays.csv").write_bytes(b"essays")
    os.link(tmp_path / "essays.csv", tmp_path / "link.csv")
    with pytest.raises(ExportError, match="would be lost"):
        write_whole(tmp_path / "link.csv", b"new", [tmp_path / "essays.csv"])


def test_an_output_is_written_though_a_scanner_holds_it(tmp_path, scanner):
    write_whole(tmp_path / "scores.csv", b"new")
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"scores.csv": b"new"} and scanner
