"""Remake resources/marks/concern-check.npz: three linear models, stored as their sum, that check a suspicion."""

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from aes_desk.languages.english.concerns.network import phrases, unchanged_vectors
from aes_desk.languages.english.concerns.wording import plain
from aes_desk.models.weights import Weights
from scripts.marks import concern_examples, corpora
from scripts.marks.corpora import save

_PLAIN, _HARD = 1500, 1500
"""The encoders read so many ordinary sentences as they come, and so many of those most like a disclosure in wording."""
_WORDS_WEIGHT = 0.5


def main() -> None:
    ordinary = [plain(each) for each in concern_examples.ordinary(corpora.parser(__doc__).parse_args().data)]
    labelled = [*concern_examples.written(held_out=False), *((each, 1) for each in concern_examples.for_the_checks())]
    written, is_concern = [plain(text) for text, _ in labelled], [label > 0 for _, label in labelled]

    counter = TfidfVectorizer(analyzer=phrases, min_df=3, binary=True)
    by_words = LogisticRegression(C=10, class_weight="balanced", solver="liblinear")
    by_words.fit(counter.fit_transform(written + ordinary), is_concern + [False] * len(ordinary))
    hardest = _PLAIN + np.argsort(-by_words.decision_function(counter.transform(ordinary[_PLAIN:])))[:_HARD]

    read = [*written, *ordinary[:_PLAIN], *(ordinary[number] for number in hardest)]
    is_concern += [False] * (len(read) - len(written))
    topics, embeddings = map(np.array, zip(*map(unchanged_vectors, read), strict=True))
    mean, spread = embeddings.mean(axis=0), embeddings.std(axis=0)
    by_topic = LogisticRegression(C=10, max_iter=200).fit(topics, is_concern)
    by_embedding = LogisticRegression(C=0.01, max_iter=200).fit((embeddings - mean) / spread, is_concern)

    bias = by_topic.intercept_ + by_embedding.intercept_ + _WORDS_WEIGHT * by_words.intercept_
    exact = {
        "out.weight": np.hstack([by_topic.coef_, by_embedding.coef_ / spread]),
        "out.bias": bias - by_embedding.coef_ @ (mean / spread),
        "vocabulary": counter.get_feature_names_out().astype(str),
    }
    save("concern-check", Weights({"words": _WORDS_WEIGHT * by_words.coef_[0], "idf": counter.idf_}), **exact)


if __name__ == "__main__":
    main()
