import gzip
import sys

import numpy as np
import pytest

from aes_desk.scoring.papers import boswe
from aes_desk.scoring.papers.boswe import boswe_histograms, intersection_kernel
from aes_desk.scoring.papers.vectors import read_vectors, train_vectors
from aes_desk.support.errors import ScoringError
from aes_desk.support.messages import silent

gensim = pytest.importorskip("gensim")

GLOVE = "cat 1 0 0\ndog 0.9 0.1 0\ncar 0 0 1\nbus 0 0.1 0.9\n"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("glove.txt", GLOVE.encode()),
        ("word2vec.vec", f"4 3\n{GLOVE}".encode()),
        ("windows.txt", f"4 3\n{GLOVE}\n".replace("\n", " \r\n").encode("utf-8-sig")),
        ("phrases.txt", GLOVE.replace("dog", "dog house 5 5 5\ndog").encode()),
        ("glove.txt.gz", gzip.compress(GLOVE.encode())),
    ],
)
def test_text_vector_files(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert read_vectors(tmp_path / name, {"dog"}, silent)["dog"] == pytest.approx([0.9, 0.1, 0])


@pytest.mark.parametrize(("name", "binary"), [("v.bin", True), ("v.bin.gz", True), ("v.txt", False)])
def test_files_that_gensim_wrote(tmp_path, name, binary):
    trained = train_vectors([["a", "cat", "sat"]], silent)
    trained.save_word2vec_format(str(tmp_path / name), binary=binary)
    assert read_vectors(tmp_path / name, {"cat"}, silent)["cat"] == pytest.approx(trained["cat"])


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("empty.txt", b"", "it is empty"),
        ("essay.txt", b"My dog is very good.", "line 1"),
        ("cut.txt", b"cat 1 0 0\ndog 0.9", "line 2"),
        ("nan.txt", b"dog nan 1 1", "other than numbers"),
        ("cut.bin", b"5 300\ndog abc", "end of input"),
        ("text.bin", GLOVE.encode(), "not a whole"),
        ("plain.txt.gz", GLOVE.encode(), "not a whole"),
        ("french.txt", b"chien 1 0 0", "none of the essays' words"),
        ("missing.txt", None, "cannot be opened"),
    ],
)
def test_a_bad_vector_file_is_named(tmp_path, name, content, cause):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(ScoringError, match=f"{name}.*{cause}"):
        boswe_histograms(["dog"], tmp_path / name, silent)


def test_missing_gensim_has_a_remedy(monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim", None)
    with pytest.raises(ScoringError, match="Choose another method"):
        boswe_histograms(["dog"], None, silent)


def test_training_is_repeatable_in_any_order():
    essays = [[f"w{number}" for number in row] for row in np.random.default_rng(0).integers(80, size=(6, 50))]
    assert np.array_equal(train_vectors(essays, silent).vectors, train_vectors(essays[::-1], silent).vectors)


def test_words_of_like_meaning_share_a_cluster(tmp_path, monkeypatch):
    monkeypatch.setattr(boswe, "CLUSTERS", 2)
    (tmp_path / "v.txt").write_text(GLOVE)
    histograms = boswe_histograms(["Cat, cat, car", "dog dog bus zebra", ""], tmp_path / "v.txt", silent)
    assert histograms.tolist() in ([[2, 1], [2, 1], [0, 0]], [[1, 2], [1, 2], [0, 0]])


def test_the_kernel_is_the_sum_of_minima(monkeypatch):
    monkeypatch.setattr(boswe, "_BLOCK", 3)
    histograms = np.random.default_rng(0).integers(5, size=(8, 6))
    shares = histograms / histograms.sum(axis=1, keepdims=True)
    histograms[2], shares[2] = 0, 0
    assert intersection_kernel(histograms, silent) == pytest.approx(np.minimum(shares[:, None], shares).sum(axis=2))
