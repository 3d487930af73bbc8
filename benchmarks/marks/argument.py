"""Argument marks against PERSUADE's raters, each essay read by the one network that never saw its prompt."""

from collections import defaultdict

import numpy as np
from sklearn.metrics import f1_score

from aes_desk.languages.english.argument.marker import argument, calibration
from aes_desk.languages.english.genre import argues
from aes_desk.text.analysed import analysed
from aes_desk.text.annotation import ELEMENTS, SURE
from scripts.marks import corpora
from scripts.marks.calibrate_argument import Trial, trials

_OTHER_PROMPTS = {
    "persuade/d*": "arguments",
    "ellipse/*": "arguments",
    "asap/set2": "arguments",
    "asap/set8": "stories",
    "asap/set[46]": "short answers",
    "summaries/*": "summaries",
}


def report(found: list[Trial]) -> None:
    chosen, confidence, absences = [], [], defaultdict(list)
    for trial in found:
        text = analysed(trial.essay.text)
        annotation = argument(text.text, text.sentences, trial.chances, calibration())
        marks = {mark.start: mark for mark in annotation.marks}
        each = [marks.get(sentence.start) for sentence in text.sentences]
        chosen += [ELEMENTS.index(mark.label) if mark else corpora.UNLABELLED for mark in each]
        confidence += [mark.confidence if mark else 0 for mark in each]
        assert annotation.outline
        for element in annotation.outline.lacks:
            absences[element].append(not trial.essay.has()[ELEMENTS.index(element)])
    labels = np.concatenate([trial.essay.sentence_labels() for trial in found])
    is_right, is_sure = labels == chosen, np.array(confidence) >= SURE
    print(f"{len(found)} essays, {len(labels)} sentences")
    for title, rows in (("All sentences", labels >= 0), ("Those that raters labelled", labels != corpora.UNLABELLED)):
        f1 = f1_score(labels[rows], np.array(chosen)[rows], labels=range(len(ELEMENTS)), average=None)
        by_element = ", ".join(f"{element} {value:.2f}" for element, value in zip(ELEMENTS, f1, strict=True))
        print(f"{title}: accuracy {is_right[rows].mean():.3f}, macro F1 {f1.mean():.3f} ({by_element})")
    print(f"At confidence {SURE} or more: {is_sure.mean():.0%} of sentences, {is_right[is_sure].mean():.0%} right")
    lacking = dict(zip(ELEMENTS, np.sum([~trial.essay.has() for trial in found], axis=0), strict=True))
    for element, said in absences.items():
        print(f"No {element}: said {len(said)} times, {np.mean(said):.1%} right; {lacking[element]} essays lack it")
    print(f"Any absence: {np.concatenate([[], *absences.values()]).mean():.1%} right")


def main() -> None:
    args = corpora.parser(__doc__).parse_args()
    report(list(trials(args.data, args.cache, reported=True)))
    print("\nWithout the encoder's vectors")
    report(list(trials(args.data, args.cache, reported=True, with_vectors=False)))
    print("\nTexts that get argument marks")
    for pattern, genre in _OTHER_PROMPTS.items():
        marked = [argues(analysed(text).words) for text in corpora.essays(args.data, pattern, 500)]
        print(f"{pattern} ({genre}): {np.mean(marked):.1%} of {len(marked)}")


if __name__ == "__main__":
    main()
