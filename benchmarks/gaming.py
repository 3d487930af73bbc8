"""How often doctored essays are flagged, how often ordinary ones are, and what doctoring does to a score."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from aes_desk.experiments.protocols import CLASSES
from aes_desk.scoring.class_model import ClassModel
from aes_desk.scoring.flags.rules import ClassFlags
from aes_desk.support.progress import silent
from aes_desk.text.boilerplate import own_writing
from aes_desk.values.essays import Prompt
from benchmarks.classes import Classroom, Study, Table

GRADED, EACH, ROUNDS = 10, 2, 3
Doctor = Callable[[str, str, np.random.Generator], str]
DOCTORED: dict[str, Doctor] = {
    "Pasted twice": lambda own, other, random: f"{own}\n\n{own}",
    "Wholly off topic": lambda own, other, random: other,
    "Words shuffled": lambda own, other, random: " ".join(random.permutation(own.split())),
    "Padded with an essay on another topic": lambda own, other, random: f"{own}\n\n{other}",
}


def doctored(study: Study, room: Classroom, random: np.random.Generator) -> tuple[Prompt, dict[int, str]]:
    """The class with a few ungraded essays doctored, and what was done to each."""
    others = [essays.prompt.texts for name, essays in study.corpora[room.corpus].items() if name != room.target.name]
    chosen = random.permutation(room.orders[0][GRADED:]).tolist()
    texts, kinds = list(room.target.prompt.texts), dict(zip(chosen, list(DOCTORED) * EACH, strict=False))
    for essay, kind in kinds.items():
        elsewhere = others[random.integers(len(others))]
        texts[essay] = DOCTORED[kind](texts[essay], elsewhere[random.integers(len(elsewhere))], random)
    return replace(room.target.prompt, texts=tuple(texts)), kinds


def main() -> None:
    study, random = Study(__doc__), np.random.default_rng(0)
    flagged, gained = Table("Flagged", default=".1%"), Table("Gain in standard deviations", default="+.2f")
    for index, room in enumerate(study.classrooms()):
        graded = room.orders[0][:GRADED]
        flags = ClassFlags(own_writing(room.target.prompt)).find(graded.tolist(), silent)
        flagged.add("Ordinary", room.corpus, *map(bool, flags))
        for _ in range(ROUNDS):
            prompt, kinds = doctored(study, room, random)
            flags = ClassFlags(own_writing(prompt)).find(graded.tolist(), silent)
            for essay, kind in kinds.items():
                flagged.add(kind, room.corpus, bool(flags[essay]))
        if index % CLASSES == 0:
            models = [
                ClassModel(some, room.source.prompt, options=room.options) for some in (prompt, room.target.prompt)
            ]
            for essay, kind in kinds.items():
                after, before = (model.explain(room.grade_set(graded), essay).prediction for model in models)
                gained.add(kind, "All three", (after - before) / room.target.scores.std())
    print(flagged, gained, sep="\n")


if __name__ == "__main__":
    main()
