"""The processor time for all of an essay's marks, over that for encoding it. Fails if the target is missed."""

import sys
import time

from aes_desk.analysis.essay import EssayAnalysis
from aes_desk.languages.english.language import ENGLISH
from aes_desk.models.cache import NO_CACHE
from aes_desk.models.loading import installed_models
from aes_desk.text.annotation import Annotation
from aes_desk.values.essays import NO_TASK
from scripts.marks import corpora

MOST = 2.5
_CLASSES = ("persuade/distance-learning", "ellipse/individuality", "asap/set8")
_WARM_UP, _ESSAYS = 3, 20


def annotate(text: str) -> Annotation:
    return EssayAnalysis(text, NO_TASK, ENGLISH, installed_models(), NO_CACHE).annotation


def main() -> int:
    data, encoder, worst = corpora.parser(__doc__).parse_args().data, corpora.installed_encoder(), 0.0
    for pattern in _CLASSES:
        texts, encoding, marking = corpora.essays(data, pattern, _WARM_UP + _ESSAYS), 0.0, 0.0
        for text in texts[:_WARM_UP]:
            annotate(text)
        for text in texts[_WARM_UP:]:
            start = time.process_time()
            encoder.read(text)
            middle = time.process_time()
            annotate(text)
            encoding, marking = encoding + middle - start, marking + time.process_time() - middle
        print(f"{pattern}: {marking / encoding:.2f} times the encoding, {marking / _ESSAYS:.2f} s an essay")
        worst = max(worst, marking / encoding)
    return int(worst > MOST)


if __name__ == "__main__":
    sys.exit(main())
