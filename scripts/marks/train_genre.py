"""Remake resources/marks/genre.npz, which tells an argument from a story or a short answer."""

import numpy as np
from sklearn.linear_model import LogisticRegression

from aes_desk.languages.english.genre import FEWEST_WORDS, GENRES, genre_features
from aes_desk.models.weights import Weights
from aes_desk.text.analysed import analysed
from scripts.marks import corpora
from scripts.marks.corpora import save

_TABLES = {
    "persuade/c*": ("argument", 900),
    "persuade/[es]*": ("argument", 900),
    "ellipse-more/essays": ("argument", 700),
    "asap/set1": ("argument", 400),
    "asap/set7": ("story", 1500),
    "asap/set3": ("answer", 900),
    "asap/set5": ("answer", 900),
}
_TAGS = ("VBD", "VBN", "VBZ", "VBP", "VB", "VBG", "MD", "PRP", "PRP$", "NNS", "JJ", "JJR")
_GRAMMAR_WORDS = """i me my we our you your he his him she her they their them it was were had did said went got is are
have has do does can could should would will may might must not because if when then so but also however example reason
reasons think believe opinion agree disagree conclusion people many more better why this that one day time finally
author story text shows paragraph says states"""


def main() -> None:
    data = corpora.parser(__doc__).parse_args().data
    vocabulary, rows, genres = [*_GRAMMAR_WORDS.split(), *_TAGS], [], []
    for pattern, (genre, count) in _TABLES.items():
        for words in (analysed(text).words for text in corpora.essays(data, pattern, count)):
            if len(words) >= FEWEST_WORDS:
                rows.append(genre_features(words, vocabulary))
                # Stories in the corpus are short, and a long one must not pass for an argument.
                if genre == "story":
                    rows.append(genre_features(words * 3, vocabulary))
                genres += [GENRES.index(genre)] * (len(rows) - len(genres))
    model = LogisticRegression(C=0.03, max_iter=500).fit(rows, genres)
    save("genre", Weights({"out.weight": model.coef_, "out.bias": model.intercept_}), vocabulary=np.array(vocabulary))


if __name__ == "__main__":
    main()
