"""The share of remarks on ideas that are true and specific, by the model-labelled sample in data/remarks.csv.

A remark is true if all that it says of the essay holds, and specific if it names something in this essay that the
student can act on or do again. Only the rule of `support-claim` was changed after reading these. A remark that has
changed since it was labelled counts as unlabelled, and --show prints it with its essay.
"""

import csv
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from aes_desk.analysis.class_analysis import ClassAnalysis
from aes_desk.feedback.drafting import draft
from aes_desk.languages.english.language import ENGLISH
from aes_desk.languages.english.remarks import sentences
from aes_desk.models.cache import Cache
from aes_desk.models.loading import installed_models
from aes_desk.text.tokens import fingerprint
from aes_desk.values.essays import Prompt, Task
from aes_desk.values.marks import Remark
from benchmarks.quotations import task_of
from scripts.marks import corpora
from scripts.points.questions import questions

_LABELS = Path(__file__).parent / "data" / "remarks.csv"
_PROMPTS = {
    **dict.fromkeys(("ellipse/distance-learning", "ellipse/impact-of-technology"), 10),
    "ellipse/trying-something-beyond-what-you-have-mastered": 10,
    **dict.fromkeys(("asap/set4", "asap/set6", "summaries/egyptian-social-structure"), 5),
}
_SHORT_ANSWERS = 5
"""Each number is of strengths, and again of next steps."""
_ON_IDEAS = {*ENGLISH.templates.strengths, *ENGLISH.templates.on_ideas} - {*sentences.STRENGTHS}

_Essay = tuple[str, str, Task]


def _groups(data: Path) -> dict[str, list[_Essay]]:
    found = list(questions(data, for_tuning=False))
    points = {each.answers.name.split()[0]: each.answers.prompt.task.key_points for each in found}
    groups = {}
    for name in _PROMPTS:
        task = replace(task_of(data, name), key_points=points.get(Path(name).name, ()))
        groups[name] = [(row["id"], row["essay"], task) for row in corpora.rows(data, name)]
    short = (each.answers for each in found if each.corpus == "scientsbank")
    return groups | {"scientsbank": [(each.name, each.prompt.texts[0], each.prompt.task) for each in short]}


def _sample(essays: list[_Essay], many: int, cache: Cache, counts: Counter[str]) -> Iterator[tuple[_Essay, Remark]]:
    """The first strength and the first next step of each essay in turn, until there are enough of both."""
    wanted = Counter({True: many, False: many})
    for key, text, task in essays:
        [essay] = ClassAnalysis.of(Prompt((text,), task), installed_models(), cache, with_topics=False).essays
        remarks = draft(text, essay.annotation, task=task, names_points=True)
        counts["essays"] += 1
        for is_strength, remark in {
            each.is_strength: each for each in remarks[::-1] if each.topic in _ON_IDEAS
        }.items():
            counts["with a strength" if is_strength else "with a next step"] += 1
            if wanted[is_strength]:
                wanted[is_strength] -= 1
                yield (key, text, task), remark
        if not wanted.total():
            return


def main() -> None:
    parser = corpora.parser(__doc__)
    parser.add_argument("--show", action="store_true", help="print the unlabelled remarks")
    args = parser.parse_args()
    corpora.installed_encoder()
    with _LABELS.open(encoding="utf-8", newline="") as file:
        labels = {(row["prompt"], row["essay"], row["hash"]): row["label"] for row in csv.DictReader(file)}
    rows: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for name, essays in _groups(args.data).items():
        counts, shown = Counter[str](), ""
        for (key, text, task), remark in _sample(essays, _PROMPTS.get(name, _SHORT_ANSWERS), Cache(args.cache), counts):
            label = labels.get((name, key, fingerprint(remark.text)), "unlabelled")
            for row in ("All", "Strengths" if remark.is_strength else "Next steps"):
                rows[row][label] += 1
            if args.show and label == "unlabelled":
                print(f"\n{task.text[:300]}\n{task.key_points or ''}\n{text}\n" * (key != shown), end="")
                print(f"> {name},{key},{fingerprint(remark.text)},{remark.topic}, {remark.text}", flush=True)
                shown = key
        print(f"{name}: {', '.join(f'{count} {what}' for what, count in counts.items())}")
    print("\n| Remarks | True and specific | Generic | False | Unlabelled |\n|---|---|---|---|---|")
    for row, each in rows.items():
        print(f"| {row} | {' | '.join(str(each[label]) for label in ('true', 'generic', 'false', 'unlabelled'))} |")


if __name__ == "__main__":
    main()
