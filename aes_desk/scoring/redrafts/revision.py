"""How much a redraft differs from an earlier draft, and whether that draft's grade still says anything of it."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from aes_desk.analysis.essay import EssayAnalysis
from aes_desk.languages.language import Language
from aes_desk.models.cache import NO_CACHE
from aes_desk.models.loading import NO_MODELS
from aes_desk.scoring.heads import head_inputs, shipped_heads
from aes_desk.text.changes import Changes
from aes_desk.text.tokens import WORD, fold
from aes_desk.values.essays import NO_TASK

_HALF_REVISED = 0.05
"""The share of words changed at which half the usual gain is expected; from `scripts.scorer.redrafts`."""
UNRELATED = 0.98
"""Nine in ten pairs of classmates differ by this share or more; from `python -m scripts.scorer.redrafts`."""
_REWRITTEN, _CUT = 0.9, 2 / 3


@dataclass(frozen=True)
class Revision:
    share: float
    """Of the two texts' words, those that differ."""
    is_new: bool
    """Quite another text, cut short or clearly harder to read, and so to be scored as any other essay is."""

    @property
    def amount(self) -> float:
        """From 0, for the same text, toward 1."""
        return self.share / (self.share + _HALF_REVISED)

    @property
    def is_rewritten(self) -> bool:
        """So little is left that it may be another essay, though most such are revisions."""
        return self.share > _REWRITTEN


def revision_of(essay: EssayAnalysis, earlier: str) -> Revision | None:
    """None unless both have writing. Adding or removing a heading or the pasted task is no revision."""
    old = fold(earlier)
    for mark in essay.set_aside:
        passage = fold(essay.text[mark.start : mark.end])
        if passage and old.count(passage) > essay.own.count(passage):
            before, _, after = old.rpartition(passage)
            old = fold(f"{before} {after}")
    return _measured(old, essay.own, essay.language) if WORD.search(old) and WORD.search(essay.own) else None


def changed_share(changes: Changes) -> float:
    changed = max(changes.words_added + changes.words_removed, len(changes.edits))
    return min(changed / (len(changes.old.words) + len(changes.new.words)), 1)


@lru_cache(maxsize=8192)
def _measured(old: str, new: str, language: Language) -> Revision:
    """The heads only guard against damage. Small differences in how two drafts read do not foretell the change."""
    changes = Changes(old, new)
    if not changes.edits:
        return Revision(0.0, False)
    share = changed_share(changes)
    heads = shipped_heads(NO_MODELS)
    drafts = [EssayAnalysis(text, NO_TASK, language, NO_MODELS, NO_CACHE) for text in (old, new)]
    inputs = head_inputs(drafts)
    [whole], [wording] = np.diff(heads.holistic(inputs)), np.diff(heads.standardised(inputs) @ heads.weights[:, 1])
    is_new = (
        share > UNRELATED
        or len(changes.new.words) < _CUT * len(changes.old.words)
        or min(whole, wording) < -heads.error
    )
    return Revision(share, bool(is_new))
