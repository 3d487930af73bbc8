from pathlib import Path

from aes_desk.assignment.assignment import Assignment
from aes_desk.exchange.files.atomic import write_whole


def test_a_drive_on_which_paths_cannot_be_resolved(tmp_path, monkeypatch):
    def refuse(path, strict=False):
        raise OSError(22, "The volume does not contain a recognized file system", str(path), 1005)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "resolve", refuse)
        with Assignment.create(tmp_path / "Class") as assignment:
            assignment.change_setup(task="Write.")
        write_whole(tmp_path / "scores.csv", b"id,score")
    assert len(assignment.backups()) == 1 and (tmp_path / "scores.csv").read_bytes() == b"id,score"
