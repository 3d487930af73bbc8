"""Fit the heads: ridge regressions on PERSUADE, ELLIPSE and ASAP's odd prompts, with any prompts left out."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from operator import methodcaller

import numpy as np
from scipy import linalg

from aes_desk.analysis.essay import EssayAnalysis
from aes_desk.analysis.style import ERRORS, STYLE_GROUPS
from aes_desk.experiments.corpora import ASAP, ELLIPSE, PERSUADE, Corpus, EssaySet
from aes_desk.languages.english.language import ENGLISH
from aes_desk.languages.language import Language
from aes_desk.models.cache import Cache
from aes_desk.models.loading import Models
from aes_desk.scoring.criteria import trait_of
from aes_desk.scoring.heads import HEAD_NAMES, Heads, head_inputs
from aes_desk.support.messages import Progress, silent
from aes_desk.values.essays import NO_TASK

MOST_ESSAYS = 500
"""Of each prompt."""

_NEVER_TRAINED_ON = ("set2", "set4", "set6", "set8")
_HOLISTIC, _LANGUAGE = {PERSUADE: 1.0, ASAP: 1.0, ELLIPSE: 0.1}, {ELLIPSE: 1.0, PERSUADE: 0.01, ASAP: 0.01}
_EVERY = dict.fromkeys((PERSUADE, ASAP, ELLIPSE), 1.0)
# The ridge on a style feature and on one of the encoder's.
_HOLISTIC_RIDGE, _LANGUAGE_RIDGE, _TRAIT_RIDGE = (150, 8000), (300, 2500), (600, 6000)
_ESSAYS_A_MEAN_IS_WORTH = 30


def may_train(prompt: str) -> bool:
    return prompt not in _NEVER_TRAINED_ON


@dataclass(frozen=True, eq=False)
class _TrainingPrompt:
    corpus: str
    essays: EssaySet
    features: np.ndarray

    @property
    def scores(self) -> np.ndarray:
        return _standard(self.essays.scores)

    def departure(self, head: str, measures: Mapping["_TrainingPrompt", np.ndarray]) -> np.ndarray | None:
        """What neither the overall score nor the first two heads tell of the traits that this head serves."""
        traits = [_standard(values) for name, values in self.essays.traits.items() if trait_of(name).head == head]
        if not traits:
            return None
        mean, known = np.mean(traits, axis=0), np.column_stack([np.ones(len(self.essays)), self.scores, measures[self]])
        return mean - known @ np.linalg.lstsq(known, mean)[0]


class HeadTrainer:
    """Reads the corpora once, for any number of fits."""

    def __init__(
        self,
        corpora: Mapping[str, Corpus],
        small_prompts: Corpus,
        models: Models,
        cache: Cache,
        progress: Progress = silent,
        language: Language = ENGLISH,
    ) -> None:
        self.taught = []
        for corpus, prompts in (*corpora.items(), (ELLIPSE, small_prompts)):
            for essays in (essays.first(MOST_ESSAYS) for essays in prompts.values() if may_train(essays.name)):
                read = [EssayAnalysis(text, NO_TASK, language, models, cache) for text in essays.prompt.texts]
                features = head_inputs(read, progress)
                self.taught.append(_TrainingPrompt(corpus, essays, features))

    def fit(self, without: Collection[str] = ()) -> Heads:
        """PERSUADE and ELLIPSE share some prompts and their essays, so a name is left out of every corpus."""
        taught = [prompt for prompt in self.taught if prompt.essays.name not in without]
        if not taught:
            return _length_alone(self.taught)
        heads = _scaling(taught)
        tables = {prompt: heads.standardised(prompt.features).astype(np.float32) for prompt in taught}
        weights = [
            _ridge(tables, lambda prompt: prompt.scores, _HOLISTIC, _HOLISTIC_RIDGE, one_rubric=PERSUADE),
            _ridge(tables, lambda prompt: prompt.scores, _LANGUAGE, _LANGUAGE_RIDGE, one_rubric=ELLIPSE),
        ]
        measures = {prompt: table @ np.column_stack(weights) for prompt, table in tables.items()}
        for head in HEAD_NAMES[2:]:
            weights.append(_ridge(tables, methodcaller("departure", head, measures), _EVERY, _TRAIT_RIDGE))
        return replace(heads, weights=np.column_stack(weights))


def _scaling(taught: Sequence[_TrainingPrompt]) -> Heads:
    """Heads with their centre and spread, and as yet no weights."""
    tables = [prompt.features for prompt in taught]
    within = np.vstack([table - table.mean(axis=0) for table in tables]).std(axis=0)
    return Heads(np.vstack(tables).mean(axis=0), np.where(within > 1e-6, within, 1), np.zeros((within.size, 0)))


def _length_alone(essays: Sequence[_TrainingPrompt]) -> Heads:
    """For a folder with no other prompt to learn from. No score is used."""
    heads = _scaling(essays)
    weights = np.zeros((heads.centre.size, len(HEAD_NAMES)))
    weights[list(STYLE_GROUPS).index("words"), :2] = 1
    return replace(heads, weights=weights)


def _ridge(
    tables: Mapping[_TrainingPrompt, np.ndarray],
    target: Callable[[_TrainingPrompt], np.ndarray | None],
    shares: Mapping[str, float],
    ridge: tuple[float, float],
    one_rubric: str | None = None,
) -> np.ndarray:
    """Within each prompt. The prompts of `one_rubric` also teach by their means, which keeps the scale fixed."""
    width = next(iter(tables.values())).shape[1]
    rows, values = [np.zeros((0, width), dtype=np.float32)], [np.zeros(0)]
    for prompt, table in tables.items():
        if (wanted := target(prompt)) is not None:
            rows.append(shares[prompt.corpus] ** 0.5 * (table - table.mean(axis=0)))
            values.append(shares[prompt.corpus] ** 0.5 * wanted)
    if alike := [prompt for prompt in tables if prompt.corpus == one_rubric]:
        worth = np.array([1 / _ESSAYS_A_MEAN_IS_WORTH + 1 / len(prompt.essays) for prompt in alike]) ** -0.5
        means = np.array([tables[prompt].mean(axis=0) for prompt in alike])
        levels, spreads = np.array([(prompt.essays.scores.mean(), prompt.essays.scores.std()) for prompt in alike]).T
        rows.append(worth[:, None] * (means - means.mean(axis=0)))
        values.append(worth * (levels - levels.mean()) / (spreads.mean() or 1))
    design = np.vstack(rows, dtype=np.float32)
    gram = design.T @ design + np.diag(np.where(np.arange(width) < len(STYLE_GROUPS), *ridge))
    return _without_rewards_for_errors(gram, np.concatenate(values).astype(np.float32) @ design)


def _without_rewards_for_errors(gram: np.ndarray, moments: np.ndarray) -> np.ndarray:
    """Among features that overlap, a count of errors can get a positive weight. It is then left out of the fit."""
    is_error = np.isin(np.arange(len(gram)), [list(STYLE_GROUPS).index(name) for name in ERRORS])
    kept = np.ones(len(gram), dtype=bool)
    while True:
        weights = np.zeros(len(gram))
        weights[kept] = linalg.solve(gram[np.ix_(kept, kept)], moments[kept], assume_a="pos")
        if not (rewarded := is_error & (weights > 0)).any():
            return weights
        kept &= ~rewarded


def _standard(values: np.ndarray) -> np.ndarray:
    """A missing value counts as the mean."""
    known = values[~np.isnan(values)]
    return np.nan_to_num((values - known.mean()) / (known.std() or 1)) if known.size else np.zeros(values.size)
