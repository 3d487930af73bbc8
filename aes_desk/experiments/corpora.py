"""The public corpora on which the methods are measured: ASAP, PERSUADE and ELLIPSE."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from aes_desk.exchange.tables.delimited import text_table
from aes_desk.support.errors import InputError
from aes_desk.support.paths import resolved
from aes_desk.values.essays import Prompt, Task
from aes_desk.values.scales import Scale

ASAP, PERSUADE, ELLIPSE = "asap", "persuade", "ellipse"
MORE_ELLIPSE = "ellipse-more"
"""ELLIPSE's small prompts, in one file. They train the heads, and are too small to be classes."""
FOLDS = 5

# The overall scale and the traits' scale: by prompt for ASAP, by corpus for the others.
_SCALES = {
    "set1": ("2-12", "1-6"),
    "set2": ("1-6", "1-6"),
    "set3": ("0-3", "0-3"),
    "set4": ("0-3", "0-3"),
    "set5": ("0-4", "0-4"),
    "set6": ("0-4", "0-4"),
    "set7": ("0-30", "0-6"),
    "set8": ("0-60", "2-12"),
    PERSUADE: ("1-6", "1-6"),
    ELLIPSE: ("1-5/0.5", "1-5/0.5"),
}
_DEMOGRAPHICS = ("gender", "race_ethnicity", "economic_status")
_KAGGLE_FILE = "training_set_rel3.tsv"
_KAGGLE_COLUMNS = {"domain1_score": "score", "rater1_domain1": "rater1", "rater2_domain1": "rater2"}

_Row = tuple[int, dict[str, str]]


@dataclass(frozen=True, eq=False)
class EssaySet:
    """One prompt's essays with what people gave them. Each array has a row per essay."""

    name: str
    prompt: Prompt
    scale: Scale
    scores: np.ndarray
    folds: np.ndarray
    """From 0 to 4: the corpus's own split if it has one, else a seeded one."""
    raters: Mapping[str, np.ndarray]
    """`rater1` and `rater2`, if the corpus has them."""
    trait_scale: Scale
    traits: Mapping[str, np.ndarray]
    """NaN where an essay was not scored on the trait."""
    demographics: Mapping[str, np.ndarray]

    def __len__(self) -> int:
        return len(self.scores)

    def subset(self, essays: Sequence[int] | np.ndarray) -> "EssaySet":
        rows = np.asarray(essays, dtype=int)

        def pick(columns: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
            return {name: values[rows] for name, values in columns.items()}

        return replace(
            self,
            prompt=replace(self.prompt, texts=tuple(self.prompt.texts[row] for row in rows)),
            scores=self.scores[rows],
            folds=self.folds[rows],
            raters=pick(self.raters),
            traits=pick(self.traits),
            demographics=pick(self.demographics),
        )

    def first(self, most: int | None) -> "EssaySet":
        return self.subset(range(len(self))[:most])

    def grades(self, essays: Iterable[int] | None = None) -> dict[int, float]:
        """The overall scores of `essays`, or of all, as a `GradeSet` takes them."""
        return {int(essay): float(self.scores[essay]) for essay in (range(len(self)) if essays is None else essays)}


Corpus = dict[str, EssaySet]
"""By prompt name, in alphabetical order. ASAP's are `set1` to `set8`."""


def load_corpora(path: Path) -> dict[str, Corpus]:
    """Read a folder that holds `asap`, `persuade` or `ellipse`, one such folder, or Kaggle's ASAP file."""
    if path.is_file():
        return {ASAP: _read_kaggle(path)}
    named = resolved(path).name.lower()
    own = named if named in (PERSUADE, ELLIPSE) else ASAP
    folders = {name: path / name for name in (ASAP, PERSUADE, ELLIPSE) if (path / name).is_dir()} or {own: path}
    corpora = {name: corpus for name, folder in folders.items() if (corpus := _read_folder(name, folder))}
    if not corpora:
        raise InputError(
            f"{path} holds no corpus. Give Kaggle's {_KAGGLE_FILE}, a folder with set1.csv to set8.csv, "
            "or a folder that holds the folders asap, persuade and ellipse."
        )
    return corpora


def _read_folder(corpus: str, folder: Path) -> Corpus:
    files = sorted(folder.glob("set[1-8].csv" if corpus == ASAP else "*.csv"))
    if corpus == ASAP and not files and (folder / _KAGGLE_FILE).is_file():
        return _read_kaggle(folder / _KAGGLE_FILE)
    return {
        file.stem: _essay_set(corpus, file.stem, file, _rows(file, _text(file), ("essay", "score"))) for file in files
    }


def load_small_prompts(path: Path) -> Corpus:
    file = path / MORE_ELLIPSE / "essays.csv"
    by_prompt: dict[str, list[_Row]] = {}
    for number, row in _rows(file, _text(file), ("essay", "score", "prompt")) if file.is_file() else ():
        by_prompt.setdefault(row["prompt"], []).append((number, row))
    return {name: _essay_set(ELLIPSE, name, file, rows) for name, rows in sorted(by_prompt.items())}


def _read_kaggle(file: Path) -> Corpus:
    by_set: dict[str, list[_Row]] = {}
    # Kaggle's file is Windows-1252, with a few bytes that the code page leaves undefined.
    text = _text(file, "cp1252", errors="replace")
    for number, row in _rows(file, text, ("essay_set", "essay", "domain1_score")):
        name = f"set{row['essay_set']}"
        if name not in _SCALES:
            raise InputError(f"{file}, row {number}: essay_set is “{row['essay_set']}”. It must be from 1 to 8.")
        renamed = {_KAGGLE_COLUMNS.get(column, column): cell for column, cell in row.items()}
        by_set.setdefault(name, []).append((number, renamed))
    return {name: _essay_set(ASAP, name, file, by_set[name]) for name in sorted(by_set)}


def _text(file: Path, encoding: str = "utf-8-sig", errors: str = "strict") -> str:
    try:
        return file.read_text(encoding, errors)
    except (OSError, UnicodeError) as error:
        raise InputError(f"{file} cannot be read ({error}). Save it as UTF-8 text that you may open.") from error


def _rows(file: Path, text: str, needed: Sequence[str]) -> list[_Row]:
    table = text_table(text, str(file))
    header = [name.lower() for name in table.header] if table else []
    if table is None or not set(needed) <= set(header):
        raise InputError(f"{file} lacks a column. Its header must have {', '.join(needed)}.")
    if len(table.rows) < FOLDS:
        raise InputError(f"{file} has {len(table.rows)} essays. The experiments need at least {FOLDS} for a prompt.")
    return [(row.number, dict(zip(header, row.cells, strict=True))) for row in table.rows]


def _essay_set(corpus: str, name: str, file: Path, rows: list[_Row]) -> EssaySet:
    scale, trait_scale = map(Scale.parse, _SCALES[name if corpus == ASAP else corpus])
    columns = [column for column in rows[0][1] if column]

    def numbers(column: str, on: Scale, optional: bool = False) -> np.ndarray:
        values = []
        for number, row in rows:
            try:
                values.append(np.nan if optional and not row[column] else on.read(row[column]))
            except InputError as error:
                raise InputError(f"{file}, row {number}, column {column}: {error} Correct that cell.") from error
        return np.array(values)

    def beside(kind: str) -> str:
        path = file.with_name(f"{name}-{kind}.txt")
        return _text(path).strip() if path.is_file() else ""

    seeded_folds = np.random.default_rng(0).permutation(len(rows)) % FOLDS
    return EssaySet(
        name=name,
        prompt=Prompt(tuple(row["essay"] for _, row in rows), Task(beside("task"), beside("passage"))),
        scale=scale,
        scores=numbers("score", scale),
        folds=numbers("fold", Scale(0, FOLDS - 1)).astype(int) if "fold" in columns else seeded_folds,
        # Where the score is the sum of two raters', each rater's lies below the scale.
        raters={rater: numbers(rater, Scale(0, scale.high)) for rater in ("rater1", "rater2") if rater in columns},
        trait_scale=trait_scale,
        traits={
            column.removeprefix("trait_"): numbers(column, trait_scale, optional=True)
            for column in columns
            if column.startswith("trait_")
        },
        demographics={key: np.array([row[key] for _, row in rows]) for key in _DEMOGRAPHICS if key in columns},
    )


# The prompts that teach what cannot be refitted for each class of the bench. It reports on the others.
TUNING_PROMPTS = {
    ASAP: ("set1", "set3", "set5", "set7"),
    PERSUADE: ("car-free-cities", "community-service", "driverless-cars", "seeking-multiple-opinions"),
    ELLIPSE: ("career-commitment", "impact-of-technology", "positive-attitudes", "three-year-high-school-program"),
}
