import random

import pytest

from aes_desk.text.analysed import Extent
from aes_desk.text.changes import Changes

WORDS = ["the", "a", "dog", "cat", "ran", "home", "and", "slept", ".", ",", "Then", "It", "we’re", "🙂", "\n\n"]


def shown(old, new):
    changes = Changes(old, new)
    return [(changes.old[edit.old], changes.new[edit.new]) for edit in changes.passages]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("It's a dog.  It ran.", "It’s a dog.\n\nIt ran.", []),
        ("the dog ran home", "The dog ran home.", [("the", "The"), ("", ".")]),
        ("One is here. Two is here.", "One is here. Three came. Two is here.", [("", "Three came.")]),
        ("We like big red dogs and the small cats.", "We like quiet birds and the old horses.",
         [("big red dogs and the small cats", "quiet birds and the old horses")]),
        ("", "All new.", [("", "All new.")]),
    ],
)  # fmt: skip
def test_changes(old, new, expected):
    assert shown(old, new) == expected


def test_the_edits_turn_one_draft_into_the_other_and_what_is_kept_is_found():
    chance = random.Random(1)
    for _ in range(300):
        words = chance.choices(WORDS, k=chance.randrange(40))
        revised = [chance.choice([word] * 8 + ["", f"{word} new"]) for word in words]
        changes = Changes(" ".join(words), " ".join(revised))
        for edits in (changes.edits, changes.passages):
            text = changes.old.text
            for old, new in reversed(edits):
                text = f"{text[: old.start]} {changes.new[new]} {text[old.end :]}"
            assert text.split() == changes.new.text.split()
        for place in changes.old.word_places:
            if not any(edit.old.start < place.end and place.start < edit.old.end for edit in changes.edits):
                assert changes.new[changes.counterpart(place)] == changes.old[place]


def test_a_moved_sentence_is_not_new():
    changes = Changes(
        "Dogs bark at night. Cats sleep all day.", "Cats sleep all day. Birds sing at dawn. Dogs bark at night."
    )
    assert [changes.is_new(sentence) for sentence in changes.new.sentences] == [False, True, False]
    assert changes.is_kept(Extent(0, 19))


def test_endless_repetition_is_one_change_and_not_a_long_search():
    assert len(Changes("a b " * 990, "b a a " * 660).passages) == 1
