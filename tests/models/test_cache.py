from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from aes_desk.models.cache import Cache, CacheKey

RECIPE = CacheKey("codes", "model", 1)


class Codes(list):
    """Computes a text's code points, and lists the texts that it was asked for."""

    def __call__(self, text):
        self.append(text)
        return {"codes": np.array([ord(letter) for letter in text], dtype=np.int32)}


def test_a_text_is_computed_once_for_each_cache_key(tmp_path):
    compute = Codes()
    others = [replace(RECIPE, name="other"), replace(RECIPE, model="other"), replace(RECIPE, version=2)]
    for _ in range(2):
        for recipe, text in [(RECIPE, "ab"), (RECIPE, "aB"), (RECIPE, "\ud800"), *((each, "ab") for each in others)]:
            assert Cache(tmp_path).get(recipe, text, compute)["codes"].tolist() == list(map(ord, text))
    assert compute == ["ab", "aB", "\ud800", "ab", "ab", "ab"]


def test_no_damage_to_an_entry_gives_other_numbers(tmp_path):
    cache, compute = Cache(tmp_path), Codes()
    cache.get(RECIPE, "abc", compute)
    [path] = tmp_path.rglob("*.npz")
    whole = path.read_bytes()
    flipped = [whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :] for at in range(len(whole))]
    for damaged in [*flipped, whole[:-30], b""]:
        path.write_bytes(damaged)
        assert cache.get(RECIPE, "abc", compute)["codes"].tolist() == [97, 98, 99]
    compute.clear()
    cache.get(RECIPE, "abc", compute)
    assert compute == []


@pytest.mark.parametrize("folder", [None, "a file/cache"])
def test_without_a_folder_to_write_to_the_numbers_still_come(tmp_path, folder):
    (tmp_path / "a file").touch()
    assert Cache(folder and tmp_path / folder).get(RECIPE, "a", Codes())["codes"].tolist() == [97]
    assert [path.name for path in tmp_path.iterdir()] == ["a file"]


def test_many_runs_can_fill_one_folder_at_once(tmp_path):
    texts = [letter * 5000 for letter in "abcd" for _ in range(8)]
    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(lambda text: Cache(tmp_path).get(RECIPE, text, Codes())["codes"], texts))
    assert [codes.tolist() for codes in found] == [list(map(ord, text)) for text in texts]
    assert [path.suffix for path in tmp_path.glob("*/*")] == [".npz"] * 4
