"""Students' writing with few errors of its own, into which errors are put for training."""

import random
import re
from collections.abc import Iterator
from pathlib import Path

from aes_desk.languages.english.dictionary import WORDS_FILE
from aes_desk.text.analysed import analysed
from scripts.marks.corpora import arguments, rows

_CARELESS = re.compile(r"^[a-z]|\bi\b|@|_|\s[,.]|[,.][A-Za-z]|[^.!?\"”]$|[^ -~’“”]")
_LISTED = frozenset(WORDS_FILE.read_text("utf-8").split())
_PIECE_WORDS = 170
_MOST_CARELESS = 0.2


def sound_pieces(data: Path) -> list[str]:
    """Pieces of about one window of the encoder, shuffled."""
    texts = [(essay.text, _MOST_CARELESS) for essay in arguments(data) if essay.score >= 5]
    texts += [(row["essay"], _MOST_CARELESS) for row in rows(data, "drafts/argrewrite") if row["draft"] == "3"]
    # Stories and answers on a reading, so that the past tense and dialogue are not taken for errors.
    for pattern, least in (("asap/set7", 20), ("asap/set5", 4), ("asap/set3", 3)):
        texts += [(row["essay"], 0.5) for row in rows(data, pattern) if float(row["score"]) >= least]
    pieces = [piece for text, most_careless in texts for piece in _pieces(text, most_careless)]
    random.Random(0).shuffle(pieces)
    return pieces


def _pieces(essay: str, most_careless: float) -> Iterator[str]:
    text = analysed(essay)
    sound = [sentence for sentence in text.sentences if _is_sound(" ".join(text[sentence].split()))]
    if len(sound) < (1 - most_careless) * len(text.sentences):
        return
    openings, piece = {paragraph.start for paragraph in text.paragraphs}, ""
    for sentence in sound:
        piece += ("\n\n" if sentence.start in openings else " ") + " ".join(text[sentence].split())
        if len(piece.split()) >= _PIECE_WORDS or (sentence == sound[-1] and len(piece.split()) > _PIECE_WORDS / 3):
            yield piece.strip()
            piece = ""


def _is_sound(sentence: str) -> bool:
    words = re.findall(r"(?<![\w'’])[a-z]+(?![\w'’])", sentence)
    return len(words) < 45 and not _CARELESS.search(sentence) and _LISTED.issuperset(words)
