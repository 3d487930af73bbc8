import re

import pytest

from aes_desk.experiments.bench import run_bench
from aes_desk.experiments.choices import BenchSettings
from aes_desk.experiments.studies import year
from aes_desk.support.errors import InputError
from tests.experiments.test_head_training import write
from tests.scoring.paper_essays import made_up

STUDIES = ["criteria", "advice", "robustness", "groups", "year", "ablation"]


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    for number in range(4):
        prompt, qualities = made_up(32, f"topic{number}", seed=number)
        more = {"trait_grammar": 1 + qualities, "gender": ["F", "M"] * 16}
        write(folder / "ellipse", f"topic{number}", prompt, 1 + qualities, **more)
    with pytest.MonkeyPatch.context() as patch:
        for module in ("protocols", "studies.year"):
            patch.setattr(f"aes_desk.experiments.{module}.CLASSES", 1)
        patch.setattr("aes_desk.experiments.protocols.SAMPLES_PER_CLASS", 2)
        patch.setattr(year, "SAMPLES_PER_CLASS", 3)
        printed = run_bench(folder, folder / "out", BenchSettings(), STUDIES)
    assert printed == "\n".join((folder / "out" / f"{name}.md").read_text(encoding="utf-8") for name in STUDIES)
    return printed


@pytest.mark.parametrize(
    ("row", "least", "most"),
    [
        ("ELLIPSE grammar", 0.7, 1),
        ("True QWK", 0.7, 1),
        ("ρ below the real grades'", 0.25, 1),
        ("A zero, on percentages", -0.05, 0.05),
        ("Six placeholders", 0, 2),
        ("F", 10, 28),
        ("3 earlier, 3 grades", 0.6, 1),
        ("The reversed source has the lowest ρ", 90, 100),
        ("The whole", 0.7, 1),
    ],
)
def test_each_study_finds_what_holds_of_essays_that_are_easy_to_score(tables, row, least, most):
    assert least <= float(re.search(rf"^\| {re.escape(row)} \| ([-\d.]+)", tables, re.MULTILINE)[1]) <= most


@pytest.mark.parametrize("study", ["criteria", "year"])
def test_a_study_names_the_prompts_that_it_lacks(tmp_path, study):
    prompt, qualities = made_up(12, "garden", seed=0)
    write(tmp_path / "persuade", "garden", prompt, 1 + qualities)
    with pytest.raises(InputError, match="lacks the prompts"):
        run_bench(tmp_path, tmp_path / "out", BenchSettings(), [study])
