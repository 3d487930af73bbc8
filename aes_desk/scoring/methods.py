"""The scoring methods by name. A method's libraries load only when it is prepared."""

from collections.abc import Sequence
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from aes_desk.scoring.interface import Options, Scorer
from aes_desk.support.errors import InputError
from aes_desk.support.messages import Progress, silent
from aes_desk.values.essays import Prompt

if TYPE_CHECKING:
    from aes_desk.analysis.class_analysis import ClassAnalysis

DEFAULT_METHOD = "desk"


@dataclass(frozen=True)
class Method:
    maker: str
    """`module:name`, under `aes_desk.scoring`, of what makes a `Scorer` from the class, sources, options, progress."""
    title: str
    summary: str
    has_rho: bool = False
    uses_vectors: bool = False


def _phandi(maker: str, title: str, summary: str, has_rho: bool = False) -> Method:
    return Method(f"papers.phandi:{maker}", f"{title} (Phandi 2015)", summary, has_rho)


def _cozma(maker: str, title: str, summary: str, uses_vectors: bool = False) -> Method:
    return Method(f"papers.cozma:{maker}", f"{title} (Cozma 2018)", summary, uses_vectors=uses_vectors)


METHODS = {
    "desk": Method(
        "joint.scorer:prepare_joint",
        "AES Desk (recommended)",
        "Joins both papers' ideas; the most accurate with few grades.",
        has_rho=True,
    ),
    "ml-rho": _phandi("ml_rho", "ML-ρ", "Ridge regression that estimates how alike the two prompts are.", has_rho=True),
    "source-only": _phandi("source_only", "Source only", "Learns from the earlier prompt alone."),
    "target-only": _phandi("target_only", "Target only", "Learns from your grades in this class alone."),
    "shared-hyper": _phandi("shared_hyper", "SharedHyper", "Ridge regression with ρ fixed at 0.", has_rho=True),
    "easy-adapt": _phandi("easy_adapt", "EasyAdapt", "Ridge regression with ρ fixed at 0.5.", has_rho=True),
    "concat": _phandi("concat", "Concat", "Ridge regression with ρ fixed at 1.", has_rho=True),
    "hisk": _cozma("hisk", "HISK", "ν-SVR on shared runs of characters."),
    "boswe": _cozma("boswe", "BOSWE", "ν-SVR on clusters of word vectors.", uses_vectors=True),
    "hisk+boswe": _cozma("hisk_and_boswe", "HISK+BOSWE", "ν-SVR on both kernels.", uses_vectors=True),
    "hisk-centred": Method(
        "papers.centred:hisk",
        "HISK, centred (adapted from Cozma 2018)",
        "HISK, with scores moved to the level and spread of your grades.",
    ),
    "hisk+boswe-centred": Method(
        "papers.centred:hisk_and_boswe",
        "HISK+BOSWE, centred (adapted from Cozma 2018)",
        "Both kernels, with scores moved to the level and spread of your grades.",
        uses_vectors=True,
    ),
}


def analyse(
    prompt: Prompt, method: str, options: Options, progress: Progress = silent, **scope: Any
) -> "ClassAnalysis":
    """The class as this method is given it. `scope` goes to `ClassAnalysis.of`."""
    from aes_desk.analysis.class_analysis import ClassAnalysis

    plain = method != DEFAULT_METHOD
    return ClassAnalysis.of(prompt, options.models, options.cache, progress, plain=plain, **scope)


def prepare(
    method: str,
    target: "ClassAnalysis",
    sources: Sequence["ClassAnalysis"] = (),
    options: Options | None = None,
    progress: Progress = silent,
) -> Scorer:
    """Do the slow work once, for any number of fits."""
    if method not in METHODS:
        raise InputError(f"There is no method “{method}”. Choose one of: {', '.join(METHODS)}.")
    return resolve_name(f"aes_desk.scoring.{METHODS[method].maker}")(target, sources, options or Options(), progress)
