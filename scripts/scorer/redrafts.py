"""Print the prior for the change between drafts, and what each part is worth: python -m scripts.scorer.redrafts DATA

It is fitted to SEFORA's graded revisions (CC BY 4.0). They are all from one course, so the gain is halved: a
teacher whose grades do not move is then as well provided for as this one.
"""

import argparse
import gzip
import json
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np

from aes_desk.analysis.class_analysis import ClassAnalysis
from aes_desk.scoring.redrafts.change import Prior
from aes_desk.scoring.redrafts.revision import changed_share, revision_of
from aes_desk.text.changes import Changes
from aes_desk.values.essays import Prompt

# The most that each criterion can earn, by the number of the course's assignment.
_MAXIMA = {"1": (15, 30, 20, 20, 10, 5), "2": (10, 20, 10, 20, 20, 10, 10), "3": (20, 20, 15, 15, 15, 15)}
_HALVES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4)
"""The scorer takes the largest that misses by at most .001 more than the best, so that a small edit earns least."""


def _read(data: Path) -> list[dict]:
    with gzip.open(data / "comments" / "sefora.jsonl.gz", "rt", encoding="utf-8") as file:
        return sorted(map(json.loads, file), key=lambda draft: (draft["prompt"], draft["student"]))


def _between_classmates(drafts: list[dict]) -> list[float]:
    finals = pairwise(draft for draft in drafts if draft["stage"] == "Revision")
    return [changed_share(Changes(a["text"], b["text"])) for a, b in finals if a["prompt"] == b["prompt"]]


def _cells(drafts: list[dict]) -> Iterator[tuple[float, ...]]:
    """For each criterion of each revision: the student's number, the change, amount, room and share changed."""
    stages = defaultdict(dict)
    for draft in drafts:
        stages[draft["prompt"], draft["student"]][draft["stage"]] = draft
    for number, ((prompt, _), own) in enumerate(sorted(stages.items())):
        pair, maxima = (own.get("Initial"), own.get("Revision") or own.get("Final")), _MAXIMA.get(prompt[-1], ())
        grades = [[mark for name, mark in each["grades"].items() if name.lower() != "total"] for each in pair if each]
        if [len(each) for each in grades] != [len(maxima)] * 2 or any(isinstance(m, str) for g in grades for m in g):
            continue
        [essay] = ClassAnalysis.whole(Prompt((pair[1]["text"],))).essays
        if (revision := revision_of(essay, pair[0]["text"])) and revision.amount and not revision.is_new:
            for before, after in (np.array(grades) / maxima).T:
                yield number, after - before, revision.amount, 1 - before, revision.share


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds comments")
    drafts = _read(parser.parse_args().data)
    print(f"UNRELATED = {np.quantile(_between_classmates(drafts), 0.1):.2f}")
    student, change, amount, room, share = np.array(list(_cells(drafts))).T
    students = [student == each for each in np.unique(student)]
    parts = {"the mean gain": [amount * 0 + 1], "room": [amount * room]}
    parts |= {f"half the gain at {half:.0%} changed": [room * share / (share + half)] for half in _HALVES}
    for name, columns in parts.items():
        x = np.column_stack(columns)
        errors = [change[own] - x[own] @ np.linalg.lstsq(x[~own], change[~own])[0] for own in students]
        print(f"With {name}, a new student's change is missed by {np.abs(np.concatenate(errors)).mean():.4f}")
    [gain] = np.linalg.lstsq((amount * room)[:, None], change)[0]
    noise = change - gain * amount * room
    products = [(noise[own].sum() ** 2 - noise[own] @ noise[own]) / (own.sum() * (own.sum() - 1)) for own in students]
    found = (gain / 2, noise.std(), np.mean(products) / np.mean(noise**2))
    print(f"From {len(students)} revisions:", Prior(*(round(float(value), 2) for value in found)))


if __name__ == "__main__":
    main()
