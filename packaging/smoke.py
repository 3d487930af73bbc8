"""Try a bundled or installed AES Desk from outside: every format, every method, every export, and the window.

From a checkout: .venv/bin/python packaging/smoke.py PROGRAM [WINDOWED_PROGRAM]
"""

import contextlib
import csv
import json
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from aes_desk.scoring.methods import METHODS  # noqa: E402
from aes_desk.support.bundled import RESOURCES  # noqa: E402
from tests.exchange import samples  # noqa: E402

_SAMPLE = RESOURCES / "sample"
_GRADED = 12
_PATIENCE_SECONDS = 300
# The charts are drawn after the analysis, and leave no trace on disk unless they fail.
_SECONDS_FOR_CHARTS = 10


def check(passed: bool, what: str) -> None:
    if not passed:
        sys.exit(f"FAILED: {what}")
    print(f"ok: {what}", flush=True)


def output_of(*command: str | Path) -> dict:
    return json.loads(subprocess.check_output([*command, "--json"], timeout=_PATIENCE_SECONDS))


def rows_of(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def try_formats(program: Path) -> None:
    tables = {
        "essays.csv": samples.text_of(samples.ROWS, delimiter=";").encode("cp1252"),
        "essays.tsv": samples.text_of(samples.ROWS, delimiter="\t").encode("utf-16"),
        "essays.xlsx": samples.as_xlsx(Essays=samples.ROWS),
        "essays.xls": (ROOT / "tests" / "exchange" / "rows.xls").read_bytes(),
        "essays.ods": samples.as_ods(samples.ROWS),
    }
    for name, content in tables.items():
        essays = output_of(program, "inspect", samples.put(Path(), name, content))["essays"]
        check([essay["text"] for essay in essays] == [text for _, _, text, _ in samples.READING], f"reads {name}")
    writers = {"docx": samples.as_docx, "odt": samples.as_odt, "pdf": samples.as_pdf, "rtf": samples.as_rtf}
    writers |= {"html": samples.as_html, "md": str, "txt": str}
    documents = {f"Student {n:02}.{kind}": write(samples.RIVER) for n, (kind, write) in enumerate(writers.items(), 1)}
    essays = output_of(program, "inspect", samples.put(Path(), "essays.zip", samples.zipped(documents)))["essays"]
    check([essay["text"] for essay in essays] == [samples.RIVER] * len(writers), f"reads a zip of {', '.join(writers)}")


def try_scoring(program: Path) -> None:
    essays = rows_of(_SAMPLE / "class.csv")
    rows = [[row["id"], row["essay"], row["score"] if n < _GRADED else ""] for n, row in enumerate(essays)]
    table = samples.put(Path(), "class.csv", [["id", "essay", "score"], *rows])
    score: list[str | Path] = [program, "score", table, "--scale", "1-6"]
    score += ["--source", _SAMPLE / "earlier.csv", "--task", _SAMPLE / "class-task.txt"]
    for method in METHODS:
        output_of(*score, "--method", method, "--out", f"{method}.csv")
        scores = [row["score"] for row in rows_of(Path(f"{method}.csv")) if row["scored_by"] == "model"]
        check(len(scores) == len(essays) - _GRADED and len(set(scores)) > 1, f"scores with {method}")
    vectors = samples.put(Path(), "vectors.bin", b"3 1\nthe \0\0\x80?\nschool \0\0\x80\xbf\nand \0\0\0@\n")
    figures = output_of(*score, "--method", "hisk+boswe", "--vectors", vectors, "--out", "vectors.csv")
    check(figures["scored"] == len(essays) - _GRADED, "reads word vectors")
    output_of(*score, "--out", "scores.xlsx", "--report", "report.pdf")
    check(zipfile.is_zipfile("scores.xlsx"), "writes a workbook")
    check(Path("report.pdf").read_bytes().startswith(b"%PDF"), "writes the report")


def try_window(program: Path, home: Path) -> None:
    """The sample's analysis starts only once the window is up, and ends by filling the cache."""
    with subprocess.Popen([program, "demo"]) as window:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while window.poll() is None and time.monotonic() < deadline:
            if any(home.glob("cache/*/*")) or any(home.glob("logs/*")):
                break
            time.sleep(0.2)
        time.sleep(_SECONDS_FOR_CHARTS)
        is_open = window.poll() is None
        window.terminate()
    logs = "".join(log.read_text(encoding="utf-8") for log in home.glob("logs/*"))
    check(is_open and not logs, f"the window stays open without an error\n{logs}".strip())
    check(any(home.glob("cache/*/*")), "the window analyses the sample")


def main(programs: list[Path]) -> None:
    # Windows may hold the stopped window's files for a moment.
    with tempfile.TemporaryDirectory(prefix="AES Desk é ", ignore_cleanup_errors=True) as folder:
        home = Path(folder, "home")
        os.environ["AES_DESK_HOME"] = str(home)
        with contextlib.chdir(folder):
            try_formats(programs[0])
            try_scoring(programs[0])
            try_window(programs[-1], home)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main([Path(argument).absolute() for argument in sys.argv[1:]])
