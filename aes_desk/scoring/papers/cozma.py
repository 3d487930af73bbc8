"""The three methods of Cozma, Butnaru and Ionescu (2018): ν-SVR on HISK, on BOSWE, or on their sum."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
from sklearn.svm import NuSVR

from aes_desk.analysis.class_analysis import ClassAnalysis
from aes_desk.scoring.hisk.kernel import hisk_matrix
from aes_desk.scoring.interface import GradeSet, Options
from aes_desk.scoring.papers.boswe import boswe_histograms, intersection_kernel
from aes_desk.scoring.papers.refitting import ADD_A_SOURCE, Graded, LastResult, Model, RefittingFit
from aes_desk.support.errors import LimitError
from aes_desk.support.messages import Progress, silent
from aes_desk.text.tokens import fold

MAX_KERNEL_ESSAYS = 6_000
MAX_KERNEL_CHARACTERS = 20_000_000

_HISK = "Spelling and phrasing like that of graded essays"
_BOSWE = "Kinds of words used"

# The kernels of the last essays seen, so that a change from one of these methods to another does not repeat them.
_last_hisk: LastResult[np.ndarray] = LastResult()
_last_boswe: LastResult[np.ndarray] = LastResult()


class CozmaScorer:
    def __init__(
        self,
        kernels: Sequence[str],
        target: ClassAnalysis,
        sources: Sequence[ClassAnalysis],
        options: Options,
        progress: Progress,
    ) -> None:
        self._texts, self._sources = target.texts, sources
        texts = tuple(text for prompt in (target, *sources) for text in prompt.texts)
        _check_size("+".join(kernels), texts)
        self._kernels: dict[str, np.ndarray] = {}
        # BOSWE first: a bad vector file is then reported before the slower kernel is spent.
        if "BOSWE" in kernels:
            self._kernels[_BOSWE] = boswe_kernel(texts, options.vectors, progress)
        if "HISK" in kernels:
            self._kernels[_HISK] = _last_hisk.get(texts, lambda: _normalised_hisk(texts, progress))
        self._source_alone: LastResult[Model] = LastResult()

    def fit(self, grade_set: GradeSet, progress: Progress = silent) -> RefittingFit:
        progress("Learning from the grades", 0, 1)
        graded = Graded.of(grade_set.grades, grade_set.scale, self._texts)
        earlier = Graded.pooled(grade_set, self._sources, len(self._texts))
        if not earlier:
            graded.require_variety(ADD_A_SOURCE)
        return RefittingFit(partial(self._train, earlier), graded, grade_set)

    def _train(self, earlier: Graded, graded: Graded) -> Model:
        if not graded:
            return self._source_alone.get(earlier.key, lambda: self._regress(earlier.essays, earlier.grades))
        return self._regress(np.r_[earlier.essays, graded.essays], np.r_[earlier.grades, graded.grades])

    def _regress(self, essays: np.ndarray, grades: np.ndarray) -> Model:
        gram = sum(kernel[np.ix_(essays, essays)] for kernel in self._kernels.values())
        machine = nu_svr().fit(gram, grades)
        support = essays[machine.support_]
        parts = {
            group: kernel[: len(self._texts), support] @ machine.dual_coef_[0]
            for group, kernel in self._kernels.items()
        }
        return Model(parts, float(machine.intercept_[0]))


hisk = partial(CozmaScorer, ["HISK"])
boswe = partial(CozmaScorer, ["BOSWE"])
hisk_and_boswe = partial(CozmaScorer, ["HISK", "BOSWE"])


def boswe_kernel(texts: tuple[str, ...], vectors: Path | None, progress: Progress) -> np.ndarray:
    modified = vectors.stat().st_mtime_ns if vectors and vectors.is_file() else None
    return _last_boswe.get(
        (texts, vectors, modified), lambda: intersection_kernel(boswe_histograms(texts, vectors, progress), progress)
    )


def nu_svr() -> NuSVR:
    """With the paper's C and ν."""
    return NuSVR(kernel="precomputed", C=1000, nu=0.1)


def _normalised_hisk(texts: tuple[str, ...], progress: Progress) -> np.ndarray:
    """k(x, y) / √(k(x, x) · k(y, y)), on lower-cased text. An empty essay is like nothing."""
    kernel = hisk_matrix([fold(text).lower() for text in texts], progress)
    lengths = np.sqrt(np.maximum(np.diag(kernel), 1))
    return kernel / np.outer(lengths, lengths)


def _check_size(method: str, texts: tuple[str, ...]) -> None:
    for size, limit, unit in (
        (len(texts), MAX_KERNEL_ESSAYS, "essays"),
        (sum(map(len, texts)), MAX_KERNEL_CHARACTERS, "characters"),
    ):
        if size > limit:
            raise LimitError(
                f"{method} compares every essay with every other, and takes at most {limit:,} {unit} "
                f"in the class and the earlier prompt together. There are {size:,}. "
                "Use fewer earlier essays, or the recommended method."
            )
