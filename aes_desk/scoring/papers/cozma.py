"""The three methods of Cozma, Butnaru and Ionescu (2018): ν-SVR on HISK, on BOSWE, or on their sum."""

from collections.abc import Callable, Sequence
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

HISK = "Spelling and phrasing like that of graded essays"
BOSWE = "Kinds of words used"

# The kernels of the last essays seen, so that a change from one of these methods to another does not repeat them.
_last_hisk: LastResult[np.ndarray] = LastResult()
_last_histograms: LastResult[np.ndarray] = LastResult()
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
        self._target, self._sources = target, sources
        texts = all_texts("+".join(kernels), target, sources)
        self._kernels: dict[str, np.ndarray] = {}
        # BOSWE first: a bad vector file is then reported before the slower kernel is spent.
        if "BOSWE" in kernels:
            self._kernels[BOSWE] = boswe_kernel(texts, options.vectors, progress)
        if "HISK" in kernels:
            self._kernels[HISK] = hisk_kernel(texts, progress)
        self._source_alone: LastResult[Model] = LastResult()

    def fit(self, grade_set: GradeSet, progress: Progress = silent) -> RefittingFit:
        return fit_to(grade_set, self._train, self._target, self._sources, progress)

    def _train(self, earlier: Graded, graded: Graded) -> Model:
        if not graded:
            return self._source_alone.get(earlier.key, lambda: self._regress(earlier.essays, earlier.grades))
        return self._regress(np.r_[earlier.essays, graded.essays], np.r_[earlier.grades, graded.grades])

    def _regress(self, essays: np.ndarray, grades: np.ndarray) -> Model:
        gram = sum(kernel[np.ix_(essays, essays)] for kernel in self._kernels.values())
        machine = nu_svr().fit(gram, grades)
        support = essays[machine.support_]
        parts = {
            group: kernel[: len(self._target.texts), support] @ machine.dual_coef_[0]
            for group, kernel in self._kernels.items()
        }
        return Model(parts, float(machine.intercept_[0]))


hisk = partial(CozmaScorer, ["HISK"])
boswe = partial(CozmaScorer, ["BOSWE"])
hisk_and_boswe = partial(CozmaScorer, ["HISK", "BOSWE"])


def fit_to(
    grade_set: GradeSet,
    train: Callable[[Graded, Graded], Model],
    target: ClassAnalysis,
    sources: Sequence[ClassAnalysis],
    progress: Progress,
) -> RefittingFit:
    """`train` takes the sources' graded essays and the class's, as rows of `all_texts`."""
    progress("Learning from the grades", 0, 1)
    graded = Graded.of(grade_set.grades, grade_set.scale, target.texts)
    earlier = Graded.pooled(grade_set, sources, len(target.texts))
    if not earlier:
        graded.require_variety(ADD_A_SOURCE)
    return RefittingFit(partial(train, earlier), graded, grade_set)


def hisk_kernel(texts: tuple[str, ...], progress: Progress) -> np.ndarray:
    return _last_hisk.get(texts, lambda: _normalised_hisk(texts, progress))


def histograms(texts: tuple[str, ...], vectors: Path | None, progress: Progress) -> np.ndarray:
    modified = vectors.stat().st_mtime_ns if vectors and vectors.is_file() else None
    return _last_histograms.get((texts, vectors, modified), lambda: boswe_histograms(texts, vectors, progress))


def boswe_kernel(texts: tuple[str, ...], vectors: Path | None, progress: Progress) -> np.ndarray:
    counts = histograms(texts, vectors, progress)
    return _last_boswe.get((counts.shape, counts.tobytes()), lambda: intersection_kernel(counts, progress))


def nu_svr() -> NuSVR:
    """With the paper's C and ν."""
    return NuSVR(kernel="precomputed", C=1000, nu=0.1)


def _normalised_hisk(texts: tuple[str, ...], progress: Progress) -> np.ndarray:
    """k(x, y) / √(k(x, x) · k(y, y)), on lower-cased text. An empty essay is like nothing."""
    kernel = hisk_matrix([fold(text).lower() for text in texts], progress)
    lengths = np.sqrt(np.maximum(np.diag(kernel), 1))
    return kernel / np.outer(lengths, lengths)


def all_texts(method: str, target: ClassAnalysis, sources: Sequence[ClassAnalysis]) -> tuple[str, ...]:
    """The class's and then the sources', if their kernel will fit in memory."""
    texts = tuple(text for prompt in (target, *sources) for text in prompt.texts)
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
    return texts
