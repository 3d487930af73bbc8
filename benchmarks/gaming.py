"""How often doctored essays are flagged, how often ordinary ones are, and what doctoring does to a score."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from aes_desk.scoring.class_model import ClassModel
from benchmarks.classes import Study, Table

EACH = 2
Doctor = Callable[[str, str, np.random.Generator], str]
DOCTORED: dict[str, Doctor] = {
    "Pasted twice": lambda own, other, random: f"{own}\n\n{own}",
    "Wholly off topic": lambda own, other, random: other,
    "Words shuffled": lambda own, other, random: " ".join(random.permutation(own.split())),
    "Padded with an essay on another topic": lambda own, other, random: f"{own}\n\n{other}",
}


def main() -> None:
    study, random = Study(__doc__), np.random.default_rng(0)
    flagged, gained = Table("Flagged", default=".1%"), Table("Gain in standard deviations", default="+.2f")
    for room in study.classrooms():
        prompt, (graded, rest) = room.target.prompt, np.split(room.orders[0], [10])
        others = [essays for name, essays in study.corpora[room.corpus].items() if name != room.target.name]
        honest = ClassModel(prompt, room.source.prompt, options=room.options)
        flagged.add("Ordinary", room.corpus, *(bool(flags) for flags in honest.flags(graded.tolist())))

        texts, kinds = list(prompt.texts), dict(zip(rest.tolist(), list(DOCTORED) * EACH, strict=False))
        for essay, kind in kinds.items():
            elsewhere = others[random.integers(len(others))].prompt.texts
            texts[essay] = DOCTORED[kind](texts[essay], elsewhere[random.integers(len(elsewhere))], random)
        options = replace(room.options, cache=None)
        gamed = ClassModel(replace(prompt, texts=tuple(texts)), room.source.prompt, options=options)
        flags = gamed.flags(graded.tolist())
        for essay, kind in kinds.items():
            flagged.add(kind, room.corpus, bool(flags[essay]))
            before, after = (model.explain(room.marking(graded), essay).prediction for model in (honest, gamed))
            gained.add(kind, room.corpus, (after - before) / room.target.scores.std())
    print(flagged, gained, sep="\n")


if __name__ == "__main__":
    main()
