"""Derive the synonym and tag-sequence tables in resources/ from WordNet 3.0 and MASC.

    python scripts/make_reference_tables.py WORDNET_FOLDER MASC_FOLDER

The first folder holds data.noun and its siblings (Debian's wordnet-base). The second is NLTK's masc_tagged corpus.
"""

import argparse
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from nltk.tokenize.treebank import TreebankWordDetokenizer

from aes_desk.scoring.papers.word_tables import SYNONYMS, TAG_SEQUENCES, tag_sequences, treebank_tokens

EDITED_GENRES = {"essays", "fiction", "govt-docs", "journal", "letters", "newspaper", "non-fiction", "travel-guides"}


def senses(wordnet: Path) -> Iterator[str]:
    """The single words of each sense that has at least two. The format is that of the wndb(5) manual page."""
    for part in ("noun", "verb", "adj", "adv"):
        for line in (wordnet / f"data.{part}").read_text("utf-8").splitlines():
            if line.startswith(" "):  # The licence
                continue
            fields = line.split()
            lemmas = fields[4 : 4 + 2 * int(fields[3], 16) : 2]
            # An adjective may end in a mark of where it stands, such as "(p)".
            words = {word for lemma in lemmas if (word := re.sub(r"\(\w+\)$", "", lemma).lower()).isalpha()}
            if len(words) > 1:
                yield " ".join(sorted(words))


def edited_sequences(masc: Path) -> Iterator[str]:
    """MASC's own tags are dropped: tagged as essays are, its prose makes the tagger's habitual errors count as good."""
    for entry in (masc / "categories.txt").read_text("utf-8").splitlines():
        name, genre = entry.rsplit(maxsplit=1)
        if genre in EDITED_GENRES:
            words = [token.rpartition("_")[0] for token in (masc / name).read_text("utf-8").split()]
            yield from map(" ".join, tag_sequences(treebank_tokens(TreebankWordDetokenizer().detokenize(words))))


def write(path: Path, lines: Iterable[str]) -> None:
    path.write_text("".join(f"{line}\n" for line in sorted(set(lines))), "utf-8", newline="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("wordnet", type=Path)
    parser.add_argument("masc", type=Path)
    arguments = parser.parse_args()
    write(SYNONYMS, senses(arguments.wordnet))
    write(TAG_SEQUENCES, edited_sequences(arguments.masc))
