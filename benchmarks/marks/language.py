"""Language marks against four people's corrections of learners' sentences (JFLEG's test set)."""

from collections import defaultdict

import numpy as np

from aes_desk.analysis.essay import EssayAnalysis
from aes_desk.languages.english.language import ENGLISH
from aes_desk.models.cache import Cache
from aes_desk.models.loading import NO_MODELS, installed_models
from aes_desk.values.essays import NO_TASK
from aes_desk.values.marks import MarkKind
from scripts.marks import corpora
from scripts.marks.learners import learner_sentences


def main() -> None:
    parser = corpora.parser(__doc__)
    parser.add_argument("--split", default="test", choices=("dev", "test"))
    args = parser.parse_args()
    corpora.installed_encoder()
    for models in (installed_models(), NO_MODELS):
        supports, suggested, recalled = defaultdict(list), defaultdict(list), []
        for sentence in learner_sentences(args.data, args.split):
            found = EssayAnalysis(sentence.text, NO_TASK, ENGLISH, models, Cache(args.cache)).annotation.marks
            marks = [mark for mark in found if mark.kind is MarkKind.LANGUAGE]
            for mark, row in [(each, row) for each in marks for row in ("all", each.label)]:
                supports[row].append(sentence.support(mark))
                suggested[row] += [sentence.has_suggestion(mark)] if mark.suggestion else []
            changes = (place for correction in sentence.corrections for place in sentence.changes(correction))
            recalled += [any(mark.overlaps(*place) for mark in marks) for place in changes]
        print(f"\n{'With' if models else 'Without'} the encoder: recall {np.mean(recalled):.1%}\n")
        print("| Label | Marks | One corrector | Any of four | Same suggestion |\n|---|---|---|---|---|")
        for label, each in sorted(supports.items(), key=lambda item: -len(item[1])):
            same = f"{np.mean(suggested[label]):.1%}" if suggested[label] else ""
            print(f"| {label} | {len(each)} | {np.mean(each):.1%} | {np.mean(np.array(each) > 0):.1%} | {same} |")


if __name__ == "__main__":
    main()
