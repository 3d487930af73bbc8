"""Whether the scores favour a group of ELLIPSE's writers, and how much they lean on length. 25 essays are graded."""

from collections import defaultdict

import numpy as np

from aes_desk.experiments.corpora import ELLIPSE
from aes_desk.scoring.agreement.metrics import snap
from aes_desk.scoring.methods import DEFAULT_METHOD, prepare
from benchmarks.classes import Study, Table

GRADED = 25


def main() -> None:
    length = Table("Correlation with the root of the word count", default=".2f")
    gaps: defaultdict[str, defaultdict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for room in Study(__doc__).classrooms():
        target = room.target
        scorer = prepare(DEFAULT_METHOD, target.prompt, [room.source.prompt], room.options)
        roots = np.sqrt([len(text.split()) for text in target.prompt.texts])
        for order in room.orders:
            rest = order[GRADED:]
            machine = snap(scorer.fit(room.grade_set(order[:GRADED])).predicted, target.scale)
            length.add("Human scores", room.corpus, np.corrcoef(roots[rest], target.scores[rest])[0, 1])
            length.add("Machine scores", room.corpus, np.corrcoef(roots[rest], machine[rest])[0, 1])
            standardised = (machine - target.scores) / target.scores.std(ddof=1)
            for essay in rest if room.corpus == ELLIPSE else ():
                for group in ("All", *(values[essay] for values in target.demographics.values())):
                    gaps[group][target.prompt.texts[essay]].append(standardised[essay])

    # An essay is drawn many times, but it is one piece of evidence.
    groups = Table("Group", {"Essays": ",.0f", "SMD": "+.2f", "± 95%": ".2f"})
    for group, essays in sorted(gaps.items()):
        means = [np.mean(draws) for draws in essays.values()]
        if group and len(means) >= 10:
            groups.add(group, "Essays", len(means))
            groups.add(group, "SMD", float(np.mean(means)))
            groups.add(group, "± 95%", 1.96 * np.std(means, ddof=1) / np.sqrt(len(means)))
    print(groups, length, sep="\n")


if __name__ == "__main__":
    main()
