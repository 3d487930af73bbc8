import csv

import numpy as np
import pytest

from aes_desk.analysis.class_analysis import ClassAnalysis
from aes_desk.experiments import trials
from aes_desk.experiments.bench import run_bench
from aes_desk.experiments.choices import BenchSettings
from aes_desk.experiments.experiment import Experiment
from aes_desk.models.loading import NO_MODELS
from aes_desk.scoring.heads import HEAD_NAMES, head_inputs, shipped_heads
from tests.scoring.classes import CLASS, CLASS_SCORES, EARLIER, EARLIER_SCORES

FEATURES = head_inputs(ClassAnalysis.whole(CLASS).essays)


def write(folder, name, prompt, scores, /, **more):
    folder.mkdir(exist_ok=True)
    with (folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("essay", "score", *more), *zip(prompt.texts, scores, *more.values(), strict=True)])


def liking(heads):
    return np.corrcoef(heads.holistic(FEATURES), CLASS_SCORES)[0, 1]


@pytest.fixture
def data(tmp_path):
    """Two prompts that pull apart: one rewards the better essays, and the other the worse."""
    write(tmp_path / "persuade", "plain", CLASS, CLASS_SCORES)
    write(tmp_path / "persuade", "reversed", EARLIER, 7 - np.array(EARLIER_SCORES))
    return tmp_path


def test_a_prompt_that_is_left_out_teaches_nothing_in_any_corpus(data):
    write(data / "ellipse-more", "essays", CLASS, np.clip(CLASS_SCORES, 1, 5), prompt=["plain"] * len(CLASS_SCORES))
    trainer = Experiment(data, BenchSettings()).trainer
    assert liking(trainer.fit(without=["reversed"])) > 0.7
    left_out = trainer.fit(without=["plain"])
    assert liking(left_out) < -0.7
    (data / "ellipse-more" / "essays.csv").unlink()
    np.testing.assert_array_equal(
        left_out.weights, Experiment(data, BenchSettings()).trainer.fit(without=["plain"]).weights
    )


@pytest.mark.parametrize(("name", "teaches"), [("set1", True), ("set2", False)])
def test_asaps_even_prompts_are_never_trained_on(data, name, teaches):
    before = Experiment(data, BenchSettings()).trainer.fit().weights
    write(data / "asap", name, CLASS, np.clip(CLASS_SCORES, 2, 6))
    assert np.array_equal(before, Experiment(data, BenchSettings()).trainer.fit().weights) != teaches


def test_a_trait_head_learns_only_from_its_own_trait(data):
    scores = np.clip(CLASS_SCORES, 1, 5)
    write(data / "ellipse", "learners", CLASS, scores, trait_conventions=np.roll(scores, 1))
    weights = Experiment(data, BenchSettings()).trainer.fit().weights
    taught = [name for name, column in zip(HEAD_NAMES, weights.T, strict=True) if column.any()]
    assert taught == ["holistic", "language", "conventions"]


def test_the_bench_scores_a_prompt_with_heads_that_never_saw_it(data, tmp_path, monkeypatch):
    likings, prepare = {}, trials.prepare

    def noting(method, target, sources, options):
        likings["plain" if target.texts[0] in CLASS.texts else "reversed"] = liking(options.heads)
        return prepare(method, target, sources, options)

    monkeypatch.setattr(trials, "prepare", noting)
    run_bench(data, tmp_path / "out", BenchSettings(source_size=0), ["classroom"], ["desk"])
    assert likings["reversed"] > 0 > likings["plain"]


@pytest.mark.corpus
def test_the_shipped_heads_are_what_the_script_makes(shared):
    made = Experiment(shared / "data", BenchSettings()).trainer.fit()
    np.testing.assert_allclose(made.weights, shipped_heads(NO_MODELS).weights, atol=1e-3)
