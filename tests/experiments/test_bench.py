import argparse
import csv
import subprocess
import sys

import numpy as np
import pytest

from aes_desk.cli import bench as command
from aes_desk.experiments.baselines import word_count
from aes_desk.experiments.bench import CURVES, TABLES, run_bench
from aes_desk.experiments.choices import BenchSettings
from aes_desk.experiments.corpora import load_corpora
from aes_desk.experiments.protocols import cases
from aes_desk.experiments.published import PUBLISHED_QWK
from aes_desk.experiments.trials import trials
from aes_desk.scoring.interface import Options
from aes_desk.support.errors import InputError
from aes_desk.support.messages import Cancelled
from tests.scoring.paper_essays import made_up

KAGGLE_HEADER = "essay_id\tessay_set\tessay\trater1_domain1\trater2_domain1\trater3_domain1\tdomain1_score\r\n"


@pytest.fixture
def data(tmp_path):
    folder = tmp_path / "data" / "asap"
    folder.mkdir(parents=True)
    for number in (5, 6):
        prompt, qualities = made_up(40, f"topic{number}", seed=number)
        (folder / f"set{number}-task.txt").write_text(prompt.task.text)
        with (folder / f"set{number}.csv").open("w", newline="") as file:
            csv.writer(file).writerows(
                [
                    ("essay", "score", "rater1", "rater2", "fold", "trait_content"),
                    *(
                        (text, q, q, q, row % 5, q or "")
                        for row, (text, q) in enumerate(zip(prompt.texts, qualities, strict=True))
                    ),
                ]
            )
    return folder.parent


def stages(*arguments, **options):
    seen = []
    run_bench(*arguments, **options, progress=lambda stage, done, total: seen.append(stage))
    return seen


def row(tables, first_cell):
    return next(line for line in tables.splitlines() if line.startswith(f"| {first_cell} |")).split(" | ")[1:]


def test_a_folder_gives_tasks_folds_and_traits(data):
    essays = load_corpora(data)["asap"]["set6"]
    assert "topic6" in essays.prompt.task.text
    assert essays.folds[:6].tolist() == [0, 1, 2, 3, 4, 0]
    assert np.array_equal(np.isnan(essays.traits["content"]), essays.scores == 0)
    assert essays.subset([7, 2]).grades() == {0: essays.scores[7], 1: essays.scores[2]}


def test_kaggles_file_is_read_alone_or_in_its_folder(tmp_path):
    rows = "".join(f'{n}\t1\t"It’s ""{n}"""\t3\t4\t\t7\r\n' for n in range(5))
    (tmp_path / "training_set_rel3.tsv").write_bytes((KAGGLE_HEADER + rows).encode("cp1252").replace(b'4"', b'4\x9d"'))
    for path in (tmp_path, tmp_path / "training_set_rel3.tsv"):
        essays = load_corpora(path)["asap"]["set1"]
        assert (essays.prompt.texts[0], essays.scores[0], essays.raters["rater2"][0]) == ('It’s "0"', 7, 4)
        assert sorted(essays.folds) == [0, 1, 2, 3, 4]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "lacks a column"),
        ("essay,mark\na,1\n", "must have essay, score"),
        ("essay,score\n" + "a,1\n" * 5 + "b,9\n", "row 7, column score.*0-4"),
        ("essay,score\na,1\n", "at least 5"),
    ],
)
def test_a_bad_corpus_file_is_named(data, content, message):
    (data / "asap" / "set5.csv").write_text(content)
    with pytest.raises(InputError, match=f"set5.csv.*{message}"):
        load_corpora(data)


def test_a_folder_without_corpora(tmp_path):
    with pytest.raises(InputError, match="holds no corpus"):
        load_corpora(tmp_path)


@pytest.mark.parametrize("protocol", ["in-domain", "cross-domain", "classroom"])
def test_no_essay_both_trains_and_tests(data, protocol):
    splits = [s for case in cases(protocol, load_corpora(data), BenchSettings(2)) for d in case.draws for s in d.splits]
    assert splits
    assert not any(set(split.train) & set(split.test) for split in splits)


def test_cross_domain_samples_are_nested_and_every_essay_is_tested(data):
    (case,) = cases("cross-domain", load_corpora(data), BenchSettings())
    splits = case.draws[0].splits
    assert [len(split.train) for split in splits] == [0, 10, 25] * 5
    assert set(splits[1].train) < set(splits[2].train)
    assert sorted(np.concatenate([split.test for split in splits[::3]])) == list(range(40))


def test_classroom_sizes_and_the_same_class_with_no_source(data):
    usual, alone = (
        cases("classroom", load_corpora(data), BenchSettings(class_size=20, source_size=size, graded=6))[0].draws[0]
        for size in (30, 0)
    )
    assert (len(usual.target), len(usual.source), len(usual.splits[0].train), len(usual.splits[0].test)) == (
        20,
        30,
        6,
        14,
    )
    assert alone.source is None
    assert alone.target.prompt == usual.target.prompt
    assert np.array_equal(alone.splits[0].train, usual.splits[0].train)


def test_word_count_has_the_graded_essays_mean_and_spread(data):
    essays = load_corpora(data)["asap"]["set6"]
    predicted = word_count(essays, Options())(np.arange(7))
    assert (predicted.mean(), predicted.std()) == pytest.approx((essays.scores[:7].mean(), essays.scores[:7].std()))


def test_boswe_rows_learns(data):
    pytest.importorskip("gensim")
    draw = cases("in-domain", load_corpora(data), BenchSettings())[0].draws[0]
    assert np.mean([trial.qwk for trial in trials("boswe-rows", draw, Options())]) > 0.6


def test_a_sample_that_teaches_nothing_counts_as_no_agreement(data):
    draw = cases("classroom", load_corpora(data), BenchSettings(graded=1))[0].draws[0]
    assert [trial.qwk for trial in trials("target-only", draw, Options())] == [0] * 10


@pytest.mark.parametrize(
    ("protocol", "method", "size", "mean"),
    [
        ("in-domain", "target-only", None, 0.705),
        ("in-domain", "hisk+boswe", None, 0.785),
        ("cross-domain", "ml-rho", 25, 0.584),
    ],
)
def test_published_figures_have_the_papers_means(protocol, method, size, mean):
    figures = [value for key, value in PUBLISHED_QWK.items() if (key[0], *key[2:]) == (protocol, method, size)]
    assert np.mean(figures) == pytest.approx(mean, abs=0.00051)


def test_the_command_writes_tables_and_curves(data, tmp_path, capsys):
    parser = argparse.ArgumentParser()
    command.add_arguments(parser)
    methods = ["--method=human", "--method=linear-svr", "--method=ml-rho"]
    assert command.run(parser.parse_args([str(data), "--out", str(tmp_path / "out"), *methods])) == 0
    tables = capsys.readouterr().out
    assert tables == (tmp_path / "out" / TABLES).read_text("utf-8")
    assert row(tables, "human")[:2] == ["1.000 (0.753)", "1.000 (0.776)"]
    assert float(row(tables, "linear-svr")[0].split()[0]) > 0.7
    assert 0.5 < float(row(tables, "ml-rho, 5→6")[0]) <= 1
    assert "| Prompts | human | word-count |" in tables
    assert (tmp_path / "out" / CURVES).read_bytes().startswith(b"\x89PNG")


def test_an_interrupted_run_resumes_to_the_same_figures(data, tmp_path):
    def interrupt(stage, done, total):
        if done == 2:
            raise Cancelled

    chosen = (BenchSettings(), ["in-domain"], ["hisk"])
    with pytest.raises(Cancelled):
        run_bench(data, tmp_path / "out", *chosen, progress=interrupt)
    assert stages(data, tmp_path / "out", *chosen) == ["in-domain, ASAP 6, word-count", "in-domain, ASAP 6, hisk"]
    resumed, whole = (run_bench(data, tmp_path / out, *chosen) for out in ("out", "whole"))
    assert row(resumed, "hisk") == row(whole, "hisk")


def test_what_is_run_again(data, tmp_path):
    def run(settings=None, **options):
        return len(stages(data, tmp_path, settings or BenchSettings(), ["classroom"], ["human"], **options))

    assert [run(), run(), run(redo=True), run(BenchSettings(class_size=30))] == [2, 0, 2, 2]
    for stored in (tmp_path / "results").glob("*human*"):
        stored.write_text("{")
    assert run() == 1


def test_one_methods_run_keeps_the_others_in_the_tables(data, tmp_path):
    run_bench(data, tmp_path, BenchSettings(), ["in-domain"], ["hisk"])
    assert row(run_bench(data, tmp_path, BenchSettings(), ["in-domain"], ["human"], redo=True), "hisk")


def test_the_commands_module_is_light():
    check = "import sys, aes_desk.cli.bench; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


@pytest.mark.corpus
def test_asaps_raters_agree_as_published(shared):
    for case in cases("in-domain", load_corpora(shared / "data" / "asap"), BenchSettings()):
        (trial,) = trials("human", case.draws[0], Options())
        assert trial.qwk == pytest.approx(PUBLISHED_QWK["in-domain", case.name, "human", None], abs=0.006)


def test_the_gaming_study_finds_no_gain_from_references_or_doubling(data, tmp_path):
    tables = run_bench(data, tmp_path / "out", BenchSettings(class_size=30, source_size=0), ["gaming"])
    assert [abs(float(row(tables, kind)[0])) < 0.05 for kind in ("References", "Doubling")] == [True, True]
    assert row(tables, "Wholly off topic: flagged")
