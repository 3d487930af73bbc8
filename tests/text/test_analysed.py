import pytest
from hypothesis import given
from hypothesis import strategies as st

from aes_desk.text.analysed import Extent, analysed


def sentences_of(text):
    return [analysed(text)[place] for place in analysed(text).sentences]


def test_words_are_folded_but_keep_their_place():
    essay = analysed("😀 We can’t ﬁnd it.")
    assert essay.words == ("we", "can't", "find", "it")
    assert [essay[place] for place in essay.word_places] == ["We", "can’t", "ﬁnd", "it"]


@pytest.mark.parametrize(
    "sentences",
    [
        ["I ran.", "it hurt!", "“Stop.”", "No"],
        ["Dr. Lee and J. K. Rowling met in the U.S. last year.", "So did I.", "It cost 3.50."],
        ['"Why?" she asked.', 'He wrote "it is late." (Lee 4).', "Wait...", "Go."],
    ],
)
def test_sentences_end_where_a_reader_would_end_them(sentences):
    assert sentences_of(" ".join(sentences)) == sentences


def test_sentences_end_however_the_spaces_fall_and_at_every_paragraph():
    assert sentences_of("A Title\n\nI ran.Then I fell .it hurt") == ["A Title", "I ran.", "Then I fell .", "it hurt"]


@given(st.text(st.sampled_from(list('aB é😀’.!?"\n')), max_size=60))
def test_every_word_lies_in_exactly_one_sentence(text):
    essay = analysed(text)
    assert [word for place in essay.sentences for word in essay.words_in(place)] == list(range(len(essay.words)))
    assert all(essay[place] == essay[place].strip() and "\n" not in essay[place] for place in essay.sentences)


def test_runs_of_words_become_places():
    assert analysed("One, two; three four.").places_of([True, True, False, True]) == [Extent(0, 8), Extent(16, 20)]
