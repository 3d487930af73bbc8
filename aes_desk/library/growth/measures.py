"""Each essay's place on the absolute measure. It is worked out afresh, so that one model measures the whole year."""

from pathlib import Path

import numpy as np

from aes_desk.analysis.class_analysis import ClassAnalysis
from aes_desk.library.catalogue import CatalogueEntry
from aes_desk.library.year_index import IndexedAssignment
from aes_desk.models.cache import Arrays, Cache, CacheKey
from aes_desk.models.loading import installed_models, model_names
from aes_desk.models.weights import shipped_weights
from aes_desk.scoring.heads import heads_name, measures
from aes_desk.storage.state import class_prompt
from aes_desk.support.folders import cache_folder, version_1_folders
from aes_desk.support.messages import Progress
from aes_desk.values.results import Measure


def measures_of(indexed: IndexedAssignment, progress: Progress) -> dict[int, Measure]:
    """By key. Whatever is no essay is absent."""
    prompt, cache, models = class_prompt(indexed.state), Cache(_cache(indexed.entry)), installed_models()

    def report(stage: str, done: int, total: int) -> None:
        progress(f"Reading {indexed.entry.title}", done, total)

    def measure(_: str) -> Arrays:
        found = measures(ClassAnalysis.of(prompt, models, cache, report), report)
        return {"rows": np.array([(at, m.value, m.error) for at, m in enumerate(found) if m], float).reshape(-1, 3)}

    key = CacheKey("measures", shipped_weights(heads_name(models)).digest, 2)
    rows, keys = cache.get(key, f"{model_names(models)} {prompt!r}", measure)["rows"], list(indexed.state.essays)
    return {keys[int(at)]: Measure(float(value), float(error)) for at, value, error in rows}


def _cache(entry: CatalogueEntry) -> Path:
    return cache_folder(entry.id) if entry.id else version_1_folders(entry.path)[1]
