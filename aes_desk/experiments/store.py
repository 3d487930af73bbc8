"""Finished results on disk, one small file for each case and method, so that a run can stop and resume."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path

from aes_desk import __version__
from aes_desk.exchange.files.atomic import write_whole
from aes_desk.experiments.choices import USE_VECTORS, BenchSettings
from aes_desk.experiments.protocols import Case
from aes_desk.experiments.trials import Trial
from aes_desk.models.loading import model_names
from aes_desk.scoring.methods import DEFAULT_METHOD
from aes_desk.support.errors import ExportError


@dataclass(frozen=True)
class Result:
    trials: Sequence[Trial]
    cpu_seconds: float


class ResultStore:
    """A file's name holds a digest of the essays, splits, vectors and encoder, so no other setting reuses it."""

    def __init__(self, folder: Path, settings: BenchSettings) -> None:
        self._folder = folder / "results"
        vectors = f"{settings.vectors.name} {settings.vectors.stat().st_size}" if settings.vectors else ""
        self._variants = dict.fromkeys(USE_VECTORS, vectors) | {
            DEFAULT_METHOD: f"{__version__} {model_names(settings.models)}"
        }
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise ExportError(f"The folder {self._folder} cannot be made: {error.strerror}. Choose another.") from error

    def read(self, case: Case, method: str) -> Result | None:
        """None if there is no result, or a damaged one, which is then simply run again."""
        try:
            stored = json.loads(self._path(case, method).read_bytes())
            return Result([Trial(**trial) for trial in stored["trials"]], stored["cpu_seconds"])
        except (OSError, ValueError, KeyError, TypeError):
            return None

    def write(self, case: Case, method: str, result: Result) -> None:
        write_whole(self._path(case, method), json.dumps({"case": case.name, **asdict(result)}).encode())

    def discard(self, case: Case, method: str) -> None:
        self._path(case, method).unlink(missing_ok=True)

    def _path(self, case: Case, method: str) -> Path:
        digest = hashlib.sha256(_digest(case) + self._variants.get(method, "").encode()).hexdigest()[:16]
        return self._folder / f"{case.protocol}_{method}_{digest}.json"


@lru_cache(maxsize=64)
def _digest(case: Case) -> bytes:
    digest = hashlib.sha256()
    for draw in case.draws:
        for essays in filter(None, (draw.target, draw.source)):
            digest.update(json.dumps([essays.prompt.texts, essays.prompt.task.given, essays.grades()]).encode())
        digest.update(json.dumps([(split.train.tolist(), split.test.tolist()) for split in draw.splits]).encode())
    return digest.digest()
