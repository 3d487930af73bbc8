"""Try a bundled or installed AES Desk from outside: the encoder, every format and method, and the window."""

import argparse
import contextlib
import csv
import json
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from aes_desk.assignment.assignment import Assignment  # noqa: E402
from aes_desk.models.catalogue import ROBERTA  # noqa: E402
from aes_desk.scoring.methods import METHODS  # noqa: E402
from aes_desk.support.folders import RESOURCES, models_folder  # noqa: E402
from tests.assignment.helpers import sample_batch  # noqa: E402
from tests.exchange import samples  # noqa: E402
from tests.languages.classes import german_class, write_class  # noqa: E402

_SAMPLE = RESOURCES / "sample"
_GRADED = 12
_READ = "cache/*/read-*/*.npz"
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
        "essays.xls": (ROOT / "tests" / "exchange" / "tables" / "rows.xls").read_bytes(),
        "essays.ods": samples.as_ods(samples.ROWS),
    }
    for name, content in tables.items():
        essays = output_of(program, "inspect", samples.put(Path(), name, content))["essays"]
        check([essay["text"] for essay in essays] == [text for _, _, text, _ in samples.READING], f"reads {name}")
    writers = {"docx": samples.as_docx, "odt": samples.as_odt, "pdf": samples.as_pdf, "rtf": samples.as_rtf}
    writers |= {"html": samples.as_html, "md": str, "txt": str}
    documents = {f"Student {n:02}.{kind}": write(samples.RIVER) for n, (kind, write) in enumerate(writers.items(), 1)}
    documents["Student 99.heic"] = (ROOT / "tests" / "exchange" / "documents" / "sideways.heic").read_bytes()
    found = output_of(program, "inspect", samples.put(Path(), "essays.zip", samples.zipped(documents)))
    essays = found["essays"]
    check(found["skipped"][0]["reason"].startswith("It is a scan"), "opens HEIC")
    check([essay["text"] for essay in essays] == [samples.RIVER] * len(writers), f"reads a zip of {', '.join(writers)}")


def score_command(program: Path) -> list[str | Path]:
    essays = rows_of(_SAMPLE / "class.csv")
    rows = [[row["id"], row["essay"], row["score"] if n < _GRADED else ""] for n, row in enumerate(essays)]
    table = samples.put(Path(), "class.csv", [["id", "essay", "score"], *rows])
    earlier: list[str | Path] = ["--source", _SAMPLE / "earlier.csv", "--task", _SAMPLE / "class-task.txt"]
    return [program, "score", table, "--scale", "1-6", "--cache", "cache", *earlier]


def is_scored(name: str) -> bool:
    scores = [row["score"] for row in rows_of(Path(name))[_GRADED:] if row["scored_by"] == "model"]
    return len(scores) == len(rows_of(_SAMPLE / "class.csv")) - _GRADED and len(set(scores)) > 1


def try_installing(program: Path, models: Path) -> None:
    """From the checkout's own models if it has them, to spare the download."""
    figures = output_of(*score_command(program), "--out", "plain.csv")
    check(figures["encoder"] is None and is_scored("plain.csv"), "scores before the encoder is installed")
    origin: list[str | Path] = ["--from", models] if ROBERTA.is_whole_in(models) else []
    subprocess.run([program, "models", "install", *origin], check=True)


def try_main_job(program: Path) -> None:
    check(output_of(program, "models", "status")["installed"], "has the encoder")
    score = score_command(program)
    plain = output_of(*score, "--no-encoder", "--out", "plain.csv")
    figures = output_of(*score, "--out", "scores.csv", "--report", "report.pdf")
    has_read = figures["encoder"] == ROBERTA.name and figures["expected_qwk"] != plain["expected_qwk"]
    check(has_read and is_scored("scores.csv"), "scores with the encoder")
    check(Path("report.pdf").read_bytes().startswith(b"%PDF"), "writes the report")
    output_of(*score, "--out", "scores.xlsx", "--feedback", "sheets.zip")
    check(zipfile.is_zipfile("scores.xlsx"), "writes a workbook")
    with zipfile.ZipFile("sheets.zip") as sheets:
        check(any(sheets.read(name).startswith(b"%PDF") for name in sheets.namelist()), "writes feedback sheets")
    essays = output_of(program, "annotate", "class.csv", "--cache", "cache")["essays"]
    check({"argument", "language"} <= {mark["kind"] for essay in essays for mark in essay["marks"]}, "marks essays")
    german = output_of(program, "score", write_class(Path("de.csv"), german_class()), "--scale=1-6", "--out=de-out.csv")
    check(german["language"] == "de" and german["advice"] != "do-not-rely", "scores a German class")


def try_methods(program: Path) -> None:
    score = score_command(program)
    for method in METHODS:
        output_of(*score, "--method", method, "--out", f"{method}.csv")
        check(is_scored(f"{method}.csv"), f"scores with {method}")
    vectors = samples.put(Path(), "vectors.bin", b"3 1\nthe \0\0\x80?\nschool \0\0\x80\xbf\nand \0\0\0@\n")
    figures = output_of(*score, "--method", "hisk+boswe", "--vectors", vectors, "--out", "vectors.csv")
    check(figures["scored"] == len(rows_of(_SAMPLE / "class.csv")) - _GRADED, "reads word vectors")


def try_window(program: Path, home: Path) -> None:
    """The analysis starts once the window is up, in second processes, and ends with a note in the cache."""
    with Assignment.create(Path("class.aesdesk").absolute()) as assignment:
        assignment.essays.add(sample_batch("class", _GRADED))
        assignment.sources.add(sample_batch("earlier", 30))
    watch_window([program, assignment.path], home, lambda: any(home.glob(_READ)))
    watch_window([program, "demo"], home, lambda: any(home.glob("sample/**/*.aesdesk")))


def watch_window(command: list[str | Path], home: Path, is_done: Callable[[], bool]) -> None:
    with subprocess.Popen(command) as window:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while window.poll() is None and time.monotonic() < deadline and not (is_done() or any(home.glob("logs/*"))):
            time.sleep(0.2)
        time.sleep(_SECONDS_FOR_CHARTS)
        is_open = window.poll() is None
        window.terminate()
    logs = "".join(log.read_text(encoding="utf-8") for log in home.glob("logs/*"))
    check(is_open and is_done() and not logs, f"the window opens {Path(command[1]).name}\n{logs}".strip())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="+", type=Path, metavar="PROGRAM", help="and on Windows the windowed one")
    parser.add_argument("--bundled", action="store_true", help="it must bring its own encoder")
    parser.add_argument("--main-job", action="store_true", help="leave out the other formats and methods")
    arguments = parser.parse_args()
    programs, models = [program.absolute() for program in arguments.programs], models_folder().absolute()
    for name in ("AES_DESK_MODELS", "PYTHONPATH"):
        os.environ.pop(name, None)
    # Windows may hold the stopped window's files for a moment.
    with tempfile.TemporaryDirectory(prefix="AES Desk é ", ignore_cleanup_errors=True) as folder:
        home = Path(folder, "home")
        os.environ["AES_DESK_HOME"] = str(home)
        with contextlib.chdir(folder):
            if not arguments.bundled:
                try_installing(programs[0], models)
            try_window(programs[-1], home)
            try_main_job(programs[0])
            if not arguments.main_job:
                try_formats(programs[0])
                try_methods(programs[0])


if __name__ == "__main__":
    main()
