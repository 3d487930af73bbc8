"""One essay with marks laid on it by position, so that tests of what follows need no model."""

from aes_desk.text.annotation import Annotation, Genre, Outline
from aes_desk.values.marks import Mark, MarkKind

POSITION = "I believe that school should start later in the day."
CLAIM = "Teenagers need more sleep than adults do."
EVIDENCE = "For example, my brother falls asleep in class every morning."
SLIPPED = "Tired students is slow to learn and easy to annoy."
ESSAY = f"{POSITION}\n\n{CLAIM} {EVIDENCE} {SLIPPED} They forget thier books, and thier teachers lose patience too."


def mark(kind, label, words, after=0, **fields):
    start = ESSAY.index(words, after)
    return Mark(kind, label, start, start + len(words), **fields)


ARGUMENT = tuple(
    mark(MarkKind.ARGUMENT, label, words)
    for label, words in (("position", POSITION), ("claim", CLAIM), ("evidence", EVIDENCE))
)
SPELLING = mark(MarkKind.LANGUAGE, "spelling", "thier", suggestion="their")
SPELLING_AGAIN = mark(MarkKind.LANGUAGE, "spelling", "thier", SPELLING.end, suggestion="their")
AGREEMENT = mark(MarkKind.LANGUAGE, "agreement", "is", ESSAY.index(SLIPPED), suggestion="are", note="Match the verb.")
CONCERN = mark(MarkKind.CONCERN, "abuse", EVIDENCE, note="Private")
OUTLINE = Outline({"position": 1, "claim": 1, "evidence": 1}, ("counterclaim",))
ANNOTATION = Annotation((*ARGUMENT, AGREEMENT, SPELLING, SPELLING_AGAIN), OUTLINE, Genre.ARGUMENT)
