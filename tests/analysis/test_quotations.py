from random import Random

import pytest

from aes_desk.analysis.essay import EssayAnalysis
from aes_desk.analysis.passage import passage_of
from aes_desk.languages.citing import IN_PASSAGE, NOT_IN_PASSAGE
from aes_desk.languages.english.language import ENGLISH
from aes_desk.models.cache import NO_CACHE
from aes_desk.models.loading import NO_MODELS
from aes_desk.values.essays import Task

PASSAGE = (
    "The Keeper of Gull Rock\n\n"
    "For twenty years Marta Oyelaran climbed the tower each evening to light the great lamp. The keeper could not "
    "leave the island in winter, because the supply boat feared the rocks. Her brother mended the nets and sold fish "
    "in the village. “The sea is a patient teacher,” she wrote in her log. When the lamp was made electric, the "
    "sailors said that the nights were safe but lonely."
)
TASK = Task("Explain why one critic called her the last guardian of a vanishing coast.", PASSAGE)


def marked(text, task=TASK):
    marks = EssayAnalysis(text, task, ENGLISH, NO_MODELS, NO_CACHE).quotations
    return [(mark.label, text[mark.start : mark.end].strip(" .,")) for mark in marks]


@pytest.mark.parametrize(
    "words",
    [
        "climbed the tower each evening to light the great lamp",
        "climed the towr each evning to light the grate lamp",
        "For 20 years Marta Oyelaran climbed the tower every evening",
        "Marta Oyelaran climbed the tower ... to light the great lamp",
        "[She] could not leave the island in winter",
        "The keeper couldn’t leave the island in winter",
        "the supply boat feared the rocks. The sea is a patient teacher",
        "Her brother mended nets and sold fish in the village",
    ],
)
def test_a_quotation_is_found_despite_slips(words):
    assert marked(f'Her life was hard. The text says, "{words}." This matters.') == [(IN_PASSAGE, words)]


@pytest.mark.parametrize(
    "words",
    [
        "she never once complained about the bitter cold",
        "The keeper could leave the island in winter",
        "The keeper could ... leave the island in winter",
        "Her brother never mended the nets and sold fish in the village",
        "For forty years Marta Oyelaran climbed the tower each evening",
        "the sailors said that the nights were dangerous but lonely",
        "The keeper could not leave the island in summer",
        "Her brother mended the lamp and sold fish in the village",
        "the sailors climbed the rocks to light the village",
        "Her brother mended the tower each evening to light the great lamp",
    ],
)
@pytest.mark.parametrize("frame", ['The author writes, "{}."', "“{}.” This shows her courage.", "Marta says ‘{}’."])
def test_an_invented_or_reversed_quotation_is_not_in_the_passage(words, frame):
    assert marked(f"Some people might say that it was easy. {frame.format(words)}") == [(NOT_IN_PASSAGE, words)]


@pytest.mark.parametrize(
    "text",
    [
        'Her so-called "easy life" was hard, and her "friends" never came.',
        'In the story "The Keeper of Gull Rock" a woman works alone. It is like "The Old Man and the Sea".',
        'The text asks about "the last guardian of a vanishing coast".',
        'As Helen Keller said, "alone we can do so little and together so much."',
        'My grandmother always says, "hard work never goes to waste in this world."',
        'According to Wikipedia, "most lighthouses were automated by the end of the century."',
        'Some people might say, "that job sounds far too boring for anyone."',
        'Marta ran down the steps. "The boat is sinking fast!" she shouted. Her brother said, "I will go now."',
    ],
)
def test_what_is_not_given_as_the_passages_is_not_marked(text):
    assert marked(text) == []


def test_stray_marks_do_not_turn_the_quotations_inside_out():
    first, second = "climbed the tower each evening", "sold fish in the village"
    both = [(IN_PASSAGE, first), (IN_PASSAGE, second)]
    assert marked(f'The 9" lamp was heavy. She "{first}" while her only brother happily "{second}".') == both
    assert marked(f'It says "{first} which is a lot of work. Her brother ¨{second}¨ as well.') == both
    assert marked(f"According to the text,¨ {first}¨(line 2). It was hard work. It says,¨{second}¨(line 5).") == both
    assert marked(f'She had work". She {first}"(line 2). It was very hard work for her"{second}".') == both[1:]
    assert marked(f'It says "{first}. This shows how hard she worked, and he {second}."') == both[:1]
    assert marked(f'The text says"{first} " and later it says, " {second} ".') == both


def test_nothing_is_marked_without_a_passage():
    assert marked('The text says, "she never once complained about the cold."', Task(TASK.text, " \n")) == []


def test_a_quotation_is_placed_in_the_passage():
    start, end = passage_of(PASSAGE, ENGLISH).match("her bruther mended the nets … in the village").place
    assert PASSAGE[start:end] == "Her brother mended the nets and sold fish in the village"


def test_no_text_breaks_the_search():
    random = Random(2)
    pieces = [*PASSAGE.split(), *'""""“”¨‘’[]()…\n', "says", "...", "😀", "²", "\u00ad", "ﾞ", "9" * 5000]
    for _ in range(150):
        text = " ".join(random.choices(pieces, k=40))
        passage = random.choice((PASSAGE, "?", " ".join(random.choices(pieces, k=30))))
        assert all(words in text for _, words in marked(text, Task("", passage)))
