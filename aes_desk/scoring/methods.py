"""The scoring methods by name. A method's libraries load only when it is prepared."""

from dataclasses import dataclass

from aes_desk.scoring.interface import Options, Scorer
from aes_desk.support.errors import InputError
from aes_desk.support.progress import Progress, silent
from aes_desk.values.essays import Prompt

DEFAULT_METHOD = "desk"


@dataclass(frozen=True)
class Method:
    title: str
    summary: str
    has_rho: bool = True
    uses_vectors: bool = False


METHODS = {
    "desk": Method("AES Desk (recommended)", "Joins both papers' ideas; the most accurate with few grades."),
    "ml-rho": Method("ML-ρ (Phandi 2015)", "Ridge regression that estimates how alike the two prompts are."),
    "source-only": Method("Source only (Phandi 2015)", "Learns from the earlier prompt alone.", has_rho=False),
    "target-only": Method("Target only (Phandi 2015)", "Learns from your grades in this class alone.", has_rho=False),
    "shared-hyper": Method("SharedHyper (Phandi 2015)", "Ridge regression with ρ fixed at 0."),
    "easy-adapt": Method("EasyAdapt (Phandi 2015)", "Ridge regression with ρ fixed at 0.5."),
    "concat": Method("Concat (Phandi 2015)", "Ridge regression with ρ fixed at 1."),
    "hisk": Method("HISK (Cozma 2018)", "ν-SVR on shared runs of characters.", has_rho=False),
    "boswe": Method("BOSWE (Cozma 2018)", "ν-SVR on clusters of word vectors.", has_rho=False, uses_vectors=True),
    "hisk+boswe": Method("HISK+BOSWE (Cozma 2018)", "ν-SVR on both kernels.", has_rho=False, uses_vectors=True),
}


def prepare(
    method: str,
    target: Prompt,
    source: Prompt | None = None,
    options: Options | None = None,
    progress: Progress = silent,
) -> Scorer:
    """Analyse the essays once, for any number of fits."""
    options = options or Options()
    if method not in METHODS:
        raise InputError(f"There is no method “{method}”. Choose one of: {', '.join(METHODS)}.")
    if method == DEFAULT_METHOD:
        from aes_desk.scoring.joint.scorer import JointScorer

        return JointScorer(target, source, options, progress)
    if method in ("hisk", "boswe", "hisk+boswe"):
        from aes_desk.scoring.papers.cozma import CozmaScorer

        return CozmaScorer(method, target, source, options, progress)
    from aes_desk.scoring.papers.phandi import PhandiScorer

    return PhandiScorer(method, target, source, options, progress)
