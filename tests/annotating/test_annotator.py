import pickle

from aes_desk.annotating.annotator import annotate
from aes_desk.values.marks import Mark, MarkKind


def test_nothing_is_marked_in_what_is_set_aside():
    text = "My freind\n\nYesterday i met a freind."
    heading = Mark(MarkKind.SET_ASIDE, "heading", 0, 9)
    found = annotate(text, set_aside=[heading], use_encoder=False)
    assert [(mark.label, mark.start, mark.suggestion) for mark in found.marks] == [
        ("heading", 0, ""),
        ("capital", 21, "I"),
        ("spelling", 29, "friend"),
    ]
    assert pickle.loads(pickle.dumps(found)) == found
