"""Questions with a model answer or key points, as classes. Half are for training and tuning, and half for reporting."""

import argparse
import csv
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from aes_desk.experiments.classroom import Classroom
from aes_desk.experiments.corpora import EssaySet
from aes_desk.models.cache import Cache
from aes_desk.scoring.agreement.metrics import snap
from aes_desk.scoring.interface import GradeSet, Options
from aes_desk.scoring.joint.scorer import JointScorer
from aes_desk.text.key_points import listed_points, points_of
from aes_desk.values.essays import Prompt, Task
from aes_desk.values.scales import Scale

SHORT = ("beetle", "scientsbank")
CLASS_SIZE, GRADED = 60, 10
_ORDERS = 10
_TUNED = ("set3", "set5", "on-tragedy")
_SCALES = {"beetle": "0-2", "scientsbank": "0-1", "saf-english": "0-1/0.25", "set3": "0-3", "set4": "0-3"}

# Model-written, from each task and its passage alone.
_POINTS = {
    "set3": """The desert heat makes the cyclist sweat and risk heatstroke.
        He runs low on water and becomes thirsty and dehydrated.
        The towns are abandoned, so he finds no help and nothing fit to drink.
        The rough road and rolling hills tire him and slow him down.
        The empty setting makes him lose hope and think that he will die.""",
    "set4": """Saeng is determined to take the driving test again and not give up.
        The hibiscus survives the winter and adapts, just as Saeng adapts to her new country.
        Spring and the returning geese stand for a new beginning.
        Things that were strange to Saeng have become familiar, and she accepts her new home.
        The author ends this way to leave the reader with hope.""",
    "set5": """The mood is one of love, warmth and gratitude.
        The author is grateful for his parents' courage and sacrifice in leaving Cuba to give him a better life.
        The simple home was filled with Cuban cooking and music.
        Neighbours of different cultures came together as a family, although they were not blood relatives.
        His parents opened their home to relatives and other refugees.""",
    "set6": """A dirigible moored at the top would add stress to the building's frame, which had to be strengthened.
        Dirigibles used flammable hydrogen, and a fire over New York would be a danger to safety.
        Violent, shifting winds would make the dirigible swivel around the mast.
        Lead weights could not be used, as they would dangle above pedestrians.
        A law forbade airships to fly too low over urban areas.""",
    "egyptian-social-structure": """Egyptian society was structured like a pyramid.
        The pharaoh was at the top, was believed to be a god, and had absolute power over the laws and the army.
        The vizier collected taxes and scribes kept government records.
        Nobles and priests were below the pharaoh, and only nobles could hold government posts.
        Soldiers, craftsmen and merchants made up the middle class.
        Slaves and farmers were at the bottom, doing the labour and paying taxes.""",
    "on-tragedy": """A tragedy should have a complex plan rather than a simple one.
        It should imitate actions that excite pity and fear.
        The hero is neither wholly good nor evil, and is renowned and prosperous.
        His misfortune comes from an error of judgement or frailty, not from vice.
        The change of fortune goes from good to bad, and the play ends unhappily.
        The plot should be single in its issue rather than double.""",
}


@dataclass(frozen=True, eq=False)
class Question:
    corpus: str
    answers: EssaySet
    labels: np.ndarray
    """The corpus's own word for each answer, where it has one."""

    @property
    def bare_task(self) -> Task:
        return replace(self.answers.prompt.task, key_points=())

    def classroom(self, options: Options, task: Task | None = None) -> Classroom:
        answers = self.answers
        answers = replace(answers, prompt=replace(answers.prompt, task=task or answers.prompt.task))
        random = np.random.default_rng(zlib.crc32(answers.name.encode()))
        return Classroom(self.corpus, answers, [], [random.permutation(len(answers)) for _ in range(_ORDERS)], options)


def questions(data: Path, for_tuning: bool, size: int = CLASS_SIZE) -> Iterator[Question]:
    for corpus in (*SHORT, "saf-english"):
        by_question = defaultdict(list)
        for row in _rows(data / "answers" / f"{corpus}.csv"):
            by_question[row["question_id"]].append(row)
        for name, rows in by_question.items():
            if (zlib.crc32(name.encode()) % 2 == 0) == for_tuning:
                # Beetle lists several model answers, of which a teacher would give one.
                reference = rows[0]["reference"].splitlines()[0] if corpus == "beetle" else rows[0]["reference"]
                rows = [rows[at] for at in np.random.default_rng(0).permutation(len(rows))]
                task = Task(rows[0]["question"], "", points_of(reference))
                yield _question(corpus, name, task, rows[:size], Scale.parse(_SCALES[corpus]))
    for name, points in _POINTS.items():
        if (name in _TUNED) == for_tuning:
            folder = data / ("asap" if name.startswith("set") else "summaries")
            task, passage = ((folder / f"{name}-{part}.txt").read_text("utf-8").strip() for part in ("task", "passage"))
            rows, scale = _rows(folder / f"{name}.csv"), Scale.parse(_SCALES.get(name, "0-4"))
            for row in rows:
                row["score"] = row.get("score") or str(float(row["trait_content"]) + 2)  # The trait is standardised.
            given = Task(task, passage, listed_points(points))
            for start in range(0, 3 * size, size):
                yield _question(folder.name, f"{name} {start}", given, rows[start : start + size], scale)


def _question(corpus: str, name: str, task: Task, rows: list[dict[str, str]], scale: Scale) -> Question:
    prompt = Prompt(tuple(row["essay"] for row in rows), task)
    scores = snap(np.array([float(row["score"]) for row in rows]), scale)
    answers = EssaySet(name, prompt, scale, scores, np.zeros(len(rows)), {}, scale, {}, {})
    return Question(corpus, answers, np.array([row.get("label", "") for row in rows]))


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def trials(question: Question, room: Classroom, scorer: JointScorer) -> Iterator[tuple[str, float]]:
    """For each order of grading, QWK; and for short answers also the share told rightly as right or not."""
    is_right = question.labels == "correct"
    for graded, rest in (np.split(order, [GRADED]) for order in room.orders):
        yield "QWK", room.agreement(scorer.fit(room.grade_set(graded)).predicted, rest)
        if question.corpus in SHORT:
            fit = scorer.fit(GradeSet(Scale(0, 1), {essay: float(is_right[essay]) for essay in graded.tolist()}))
            yield "Right or not", float(np.mean((fit.predicted[rest] > 0.5) == is_right[rest]))


def parse_arguments(description: str | None) -> tuple[Path, Cache]:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("--cache", type=Path)
    args = parser.parse_args()
    return args.data, Cache(args.cache)
