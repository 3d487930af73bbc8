"""Remake resources/marks/grammar-opinions.npz, then grammar-calibration.npz: how sure each kind of edit must be."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from aes_desk.analysis.essay import encoded_for_marks
from aes_desk.languages.english.errors import network
from aes_desk.languages.english.errors.edits import EDITS
from aes_desk.languages.english.errors.grammar import FRAGMENT, named_marks
from aes_desk.languages.english.errors.marker import RULES, standing
from aes_desk.languages.english.errors.network import word_shapes, word_vectors
from aes_desk.languages.english.errors.second_opinion import opinions
from aes_desk.languages.english.language import ENGLISH
from aes_desk.languages.markers import EssayInContext
from aes_desk.models.cache import Cache
from aes_desk.models.weights import Weights
from aes_desk.text.analysed import analysed
from aes_desk.values.marks import Mark
from scripts.marks import corpora
from scripts.marks.corpora import save
from scripts.marks.grammar_examples import HELD_OUT, spoilt
from scripts.marks.learners import learner_sentences
from scripts.marks.sound_writing import sound_pieces

LEAST_SUPPORT = 0.6
"""The share of correctors who must, on average, have changed what is marked."""
_STEPS = (0.8, 0.85, 0.9, 0.95, 0.98)
"""Errors are dense in these sentences, which flatters a low threshold, so none is below the first step."""
_FOR_FRAGMENTS = 0.7
"""Single sentences hold too few fragments to set this."""
_NAMES = [edit.name for edit in EDITS]
_NEVER = 2.0


_WRITERS_OWN = 7
"""An untouched word with such log odds against it is the student's own error ("less then"), and is left out."""


def weigh_opinions(data: Path) -> None:
    """How the network's odds and the language model's are combined."""
    encoder = corpora.installed_encoder()
    rows, is_right = [], []
    for seed, piece in enumerate(sound_pieces(data)[:HELD_OUT]):
        written, outputs, _ = spoilt(piece, seed)
        text, tokens = analysed(written), encoder.read(written)
        chances = network.chances(network.grammar_head(), word_vectors(text, tokens), word_shapes(text))
        for opinion in opinions(text, tokens, chances):
            for output, evidence in zip(opinion.outputs, opinion.evidence, strict=True):
                if outputs[opinion.word] or evidence[1] < _WRITERS_OWN:
                    rows.append(evidence)
                    is_right.append(output == outputs[opinion.word])
    weights = LogisticRegression(C=10, fit_intercept=False).fit(rows, is_right).coef_[0]
    print(f"{len(rows)} replacements, {np.mean(is_right):.0%} of them right; weights {weights.round(2)}")
    save("grammar-opinions", Weights({}), weights=weights)


def network_marks(text: str, cache: Path | None) -> Iterator[tuple[str, Mark]]:
    """Those that the rules leave to the network, at the lowest threshold."""
    essay = EssayInContext(analysed(text), encoded=encoded_for_marks(text, ENGLISH, Cache(cache)))
    least = dict.fromkeys(_NAMES, _STEPS[0]) | {FRAGMENT: _FOR_FRAGMENTS}
    names = {mark: name for name, mark in named_marks(essay, least)}
    by_rule = [mark for rule in RULES for mark in rule(essay)]
    return ((names[mark], mark) for mark in standing(essay, [*by_rule, *names]) if mark in names)


def main() -> None:
    args = corpora.parser(__doc__).parse_args()
    weigh_opinions(args.data)
    found = defaultdict(list)
    for sentence in learner_sentences(args.data, "dev"):
        for name, mark in network_marks(sentence.text, args.cache):
            found[name].append((mark.confidence, sentence.support(mark)))
    thresholds = {FRAGMENT: _FOR_FRAGMENTS}
    for name in _NAMES:
        confidence, support = np.array(found[name]).reshape(-1, 2).T
        shares = {step: support[confidence >= step].mean() for step in _STEPS if (confidence >= step).any()}
        thresholds[name] = next((step for step, share in shares.items() if share >= LEAST_SUPPORT), _NEVER)
        print(
            name,
            thresholds[name],
            *(f"{step}: {share:.2f} of {sum(confidence >= step)}" for step, share in shares.items()),
            sep="  ",
        )
    save("grammar-calibration", Weights({}), **thresholds)


if __name__ == "__main__":
    main()
