"""Each essay's place on the absolute measure. It is worked out afresh, so that one model measures the whole year."""

from pathlib import Path

import numpy as np

from aes_desk.encoder.cache import Arrays, Recipe, TextCache
from aes_desk.library.catalogue import CatalogueEntry
from aes_desk.library.year_index import IndexedAssignment
from aes_desk.scoring.measure import measure_name, measures
from aes_desk.support.folders import cache_folder, version_1_folders
from aes_desk.support.progress import Progress
from aes_desk.values.essays import prompt_of
from aes_desk.values.results import Measure


def measures_of(indexed: IndexedAssignment, progress: Progress) -> dict[int, Measure]:
    """By key. Whatever is no essay is absent."""
    state, cache = indexed.state, _cache(indexed.entry)
    prompt = prompt_of(state.essays.values(), state.setup.task, state.setup.passage)

    def measure(_: str) -> Arrays:
        found = measures(
            prompt, cache, lambda stage, done, total: progress(f"Reading {indexed.entry.title}", done, total)
        )
        return {"rows": np.array([(at, m.value, m.error) for at, m in enumerate(found) if m], float).reshape(-1, 3)}

    rows, keys = (
        TextCache(cache).get(Recipe("measures", measure_name(), 1), repr(prompt), measure)["rows"],
        list(indexed.state.essays),
    )
    return {keys[int(at)]: Measure(float(value), float(error)) for at, value, error in rows}


def _cache(entry: CatalogueEntry) -> Path:
    return cache_folder(entry.id) if entry.id else version_1_folders(entry.path)[1]
