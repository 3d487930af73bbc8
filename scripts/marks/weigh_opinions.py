"""Remake resources/marks/grammar-opinions.npz: how the network's odds and the language model's are combined."""

import numpy as np
from sklearn.linear_model import LogisticRegression

from aes_desk.annotating.language import network
from aes_desk.annotating.language.features import word_shapes, word_vectors
from aes_desk.annotating.language.second_opinion import opinions
from aes_desk.encoder.heads import Head
from aes_desk.text.analysed import analysed
from scripts.marks import corpora
from scripts.marks.grammar_examples import HELD_OUT, spoilt
from scripts.marks.saving import save
from scripts.marks.sound_writing import sound_pieces

_WRITERS_OWN = 7
"""An untouched word with such log odds against it is the student's own error ("less then"), and is left out."""


def main() -> None:
    data, encoder = corpora.parser(__doc__).parse_args().data, corpora.installed_encoder()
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
    save("grammar-opinions", Head({}), weights=weights)


if __name__ == "__main__":
    main()
