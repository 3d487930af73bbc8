import csv

import numpy as np
import pytest

from aes_desk.experiments import trials
from aes_desk.experiments.bench import run_bench
from aes_desk.experiments.choices import BenchSettings
from aes_desk.experiments.corpora import load_corpora
from aes_desk.experiments.starter import StarterTrainer
from aes_desk.scoring.joint.starter import LENGTH, shipped_starter
from tests.scoring.classes import CLASS, CLASS_SCORES, EARLIER, EARLIER_SCORES


@pytest.fixture
def data(tmp_path):
    """Two prompts that pull apart: one rewards the fuller essays, and the other the thinner ones."""
    folder = tmp_path / "persuade"
    folder.mkdir()
    for name, prompt, scores in (("plain", CLASS, CLASS_SCORES), ("reversed", EARLIER, 7 - np.array(EARLIER_SCORES))):
        with (folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("essay", "score"), *zip(prompt.texts, scores, strict=True)])
    return folder


def test_a_prompt_that_is_left_out_teaches_nothing(data):
    trainer = StarterTrainer(load_corpora(data))
    assert trainer.fit(without="reversed").holistic @ LENGTH > 0 > trainer.fit(without="plain").holistic @ LENGTH
    np.testing.assert_array_equal(trainer.fit().language, shipped_starter().language)


def test_the_bench_scores_a_prompt_with_weights_that_never_saw_it(data, tmp_path, monkeypatch):
    on_length, prepare = {}, trials.prepare

    def noting(method, target, source, options):
        on_length["plain" if target.texts[0] in CLASS.texts else "reversed"] = options.starter.holistic @ LENGTH
        return prepare(method, target, source, options)

    monkeypatch.setattr(trials, "prepare", noting)
    run_bench(data, tmp_path / "out", BenchSettings(source_size=0), ["classroom"], ["desk"])
    assert on_length["reversed"] > 0 > on_length["plain"]
