"""The keys that grouping saves, and how pure its groups are: python -m benchmarks.groups DATA [--tuning]

Classes of up to 60 answers, on the questions that the rules were not chosen on. An answer is pure if it has the
commonest grade of its group. The raters do not always give one grade to the same words, so those come first.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from aes_desk.analysis.grouping import answer_groups
from scripts.points.questions import questions


def same_words(answers: Sequence[str], question: str) -> list[list[int]]:
    groups = defaultdict(list)
    for at, answer in enumerate(answers):
        groups[answer.lower().rstrip(".")].append(at)
    return list(groups.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("--tuning", action="store_true", help="use the other half of the questions")
    args = parser.parse_args()
    counts: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for question in questions(args.data, args.tuning):
        prompt, scores = question.answers.prompt, question.answers.scores
        for title, grouping in (("The same words", same_words), ("AES Desk", answer_groups)):
            for group in grouping(prompt.texts, prompt.task.text):
                size, pure = len(group), max(Counter(scores[group]).values())
                counts[question.corpus, title].update(answers=size, keys=1, grouped=size * (size > 1), odd=size - pure)
    print("| Corpus | Grouping | Answers | In a group | Keys saved | Purity |\n|---|---|---|---|---|---|")
    for (corpus, title), count in counts.items():
        if count["grouped"]:
            saved, purity = 1 - count["keys"] / count["answers"], 1 - count["odd"] / count["grouped"]
            print(f"| {corpus} | {title} | {count['answers']} | {count['grouped']} | {saved:.1%} | {purity:.1%} |")


if __name__ == "__main__":
    main()
