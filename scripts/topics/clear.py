"""Set the odds under which an essay is clear by its words alone: python -m scripts.topics.clear DATA

It follows the other scripts, and prints how many of the encoder's verdicts on planted classes the saving would cost.
"""

from collections import Counter

import numpy as np

from aes_desk.analysis.aside.topics.evidence import class_evidence
from aes_desk.analysis.aside.topics.judging import TopicVerdict, is_clear, judge, judges_name, suspect, whole_odds
from aes_desk.analysis.aside.topics.spaces import WHITENING, Meanings
from aes_desk.languages.english.language import ENGLISH
from aes_desk.models.weights import shipped_weights
from aes_desk.text.analysed import AnalysedText
from scripts.topics import planting, prompts

_CLASS, _DOCTORED, _REPLACED = 100, 0.3, 0.3
_SHARES = {"clear.runs": 0.75, "clear.whole": 0.9}
"""Of ordinary essays, so many lie under each threshold."""


def main() -> None:
    sets, encode = prompts.from_arguments(__doc__)
    if not encode:
        raise SystemExit("Without the encoder there is nothing to spare an essay.")
    by_words, by_meaning = (shipped_weights(judges_name(has_encoder)).weights for has_encoder in (False, True))
    every = [essays.first(prompts.ESSAYS) for _, essays in sets]
    large, odds = [essays for essays in every if len(essays) >= _CLASS], []
    for essays in large:
        texts = list(map(AnalysedText, essays.prompt.texts[:_CLASS]))
        for given in (planting.given_to(essays), ""):
            evidence = class_evidence(texts, given, None, ENGLISH)
            odds += [(max(suspect(essay, by_words)[0], -99), whole_odds(essay, by_words)) for _, essay in evidence]
    thresholds = dict(zip(_SHARES, np.quantile(odds, list(_SHARES.values()), axis=0).diagonal(), strict=True))
    prompts.save_judges(None, thresholds)

    meanings, random = Meanings(encode, shipped_weights(WHITENING)["whitening"]), np.random.default_rng(0)
    counts = Counter[tuple[bool, bool]]()
    for essays in large:
        stretches, given = planting.doctored_class(essays, every, _CLASS, _DOCTORED, _REPLACED, random)
        texts = [AnalysedText("".join(text for text, _ in each)) for each in stretches]
        both = (class_evidence(texts, given, each, ENGLISH) for each in (None, meanings))
        for (_, words), (_, meaning) in zip(*both, strict=True):
            counts[judge(meaning, by_meaning) != TopicVerdict(), is_clear(words, {**by_words, **thresholds})] += 1
    for name, is_flagged in (("flags", True), ("passes", False)):
        total = counts[is_flagged, True] + counts[is_flagged, False]
        print(f"Of {total} essays that the encoder {name}, {counts[is_flagged, True]} are clear by their words")


if __name__ == "__main__":
    main()
