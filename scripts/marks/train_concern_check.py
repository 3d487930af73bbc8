"""Remake resources/marks/concern-check.npz: two linear models, stored as their sum, that check a suspected passage."""

import numpy as np
from sklearn.linear_model import LogisticRegression

from aes_desk.encoder.heads import Head
from aes_desk.encoder.minilm import WIDTH
from aes_desk.safeguarding.network import unchanged_vectors
from aes_desk.safeguarding.wording import plain
from scripts.marks import concern_examples, corpora
from scripts.marks.saving import save

_ORDINARY = 1500


def main() -> None:
    ordinary = concern_examples.ordinary(corpora.parser(__doc__).parse_args().data)[:_ORDINARY]
    examples = [*concern_examples.written(held_out=False), *((sentence, 0) for sentence in ordinary)]
    topics, readings = np.hsplit(np.array([unchanged_vectors(plain(text)) for text, _ in examples]), [WIDTH])
    is_concern, mean, spread = [label > 0 for _, label in examples], readings.mean(axis=0), readings.std(axis=0)
    by_topic = LogisticRegression(C=10, max_iter=200).fit(topics, is_concern)
    by_reading = LogisticRegression(C=0.01, max_iter=200).fit((readings - mean) / spread, is_concern)
    weight = np.hstack([by_topic.coef_, by_reading.coef_ / spread])
    bias = by_topic.intercept_ + by_reading.intercept_ - by_reading.coef_ @ (mean / spread)
    save("concern-check", Head({}), **{"out.weight": weight, "out.bias": bias})


if __name__ == "__main__":
    main()
