import pytest

from aes_desk.feedback.drafting import quotable
from aes_desk.languages.known import TEMPLATES
from aes_desk.text.annotation import Annotation, Genre, Outline
from aes_desk.values.essays import Task
from aes_desk.values.marks import Mark, MarkKind
from tests.analysis.helpers import annotate, genre_of

STORY = (
    "One night last winter a storm came over the hill. I was very scared. My aunt told me to fetch the horses. "
    "The wind sounded like a train in the trees. I could hear the barn door banging. We sprinted across the wet field. "
    "Finally the grey mare followed us home."
)
PASSAGE = (
    "Each spring the river leaves a layer of black silt on the fields along its banks. Farmers plant barley in it, "
    "and pay a share of the harvest to the temple."
)
SUMMARY = "The farmers grow barley, and the temple takes part of each harvest. The floods keep their soil rich."


def found(text, topic, *, task="", passage="", marks=(), outline=None):
    task = Task(task, passage)
    marks = (*marks, *annotate(text, task).marks) if passage else marks
    annotation = Annotation(tuple(marks), outline, Genre.ARGUMENT if outline else genre_of(text, task))
    finding = TEMPLATES[topic].find(quotable(text, annotation, task))
    return finding and finding.quote


@pytest.mark.parametrize(
    ("text", "task", "genre"),
    [
        (STORY, "", Genre.STORY),
        ("I think if were allowed phones we will be happy. One time I had a call. It is a good rule.", "", Genre.OTHER),
        ("He ran out of water and he was tired. The hills slowed him down.", "", Genre.OTHER),
        ("He ran out of water and he was tired. The hills slowed him down.", "Write a story.", Genre.STORY),
        (f"I think that every child should learn to swim. {STORY}", "", Genre.OTHER),
        (STORY, "Use details from the passage.", Genre.RESPONSE),
        ("The author felt that her home was lost.", "", Genre.RESPONSE),
    ],
)
def test_the_kind_of_writing_comes_from_its_verbs_and_its_task(text, task, genre):
    assert genre_of(text, Task(task)) is genre


@pytest.mark.parametrize(
    ("topic", "quote"),
    [
        ("scene", "“One night last winter a storm came over the hill.”"),
        ("simile", "“The wind sounded like a train in the trees.”"),
        ("senses", "“I could hear the barn door banging.”"),
        ("lively-verb", "“sprinted” in “We sprinted across the wet field.”"),
        ("add-dialogue", "“My aunt told me to fetch the horses.”"),
        ("add-reflection", "“Finally the grey mare followed us home.”"),
        ("dialogue", None),
        ("add-quotation", None),
    ],
)
def test_a_story_is_read_as_a_story(topic, quote):
    assert found(STORY, topic) == quote


def test_a_story_is_not_asked_for_what_it_has_or_for_more_of_a_grief():
    spoken = f'{STORY} "Bolt the door behind you!" shouted my aunt. I learned that I could be brave.'
    assert found(spoken, "dialogue") == "“Bolt the door behind you!”"
    assert not found(spoken, "add-dialogue") and not found(spoken, "add-reflection")
    assert found(STORY, "add-dialogue") and not found(f"My uncle died that week. {STORY}", "add-dialogue")


def test_a_summary_is_told_apart_from_what_it_copies():
    words = "the river leaves a layer of black silt on the fields along its banks"
    lifted, quoted = f"{SUMMARY} Also {words}.", f'{SUMMARY} The text says "{words}."'
    assert found(SUMMARY, "add-quotation", passage=PASSAGE)
    assert found(lifted, "use-own-words", passage=PASSAGE) == f"“{words}”."
    for topic in ("source", "explain-quotation"):
        assert found(quoted, topic, passage=PASSAGE) == f"“{words}.”" and not found(quoted, topic)
    for text in (quoted, quoted.replace('"', "¨", 1).replace('"', "")):
        assert not found(text, "use-own-words", passage=PASSAGE) and not found(text, "add-quotation", passage=PASSAGE)
    assert not found(quoted, "source", task=f"Explain this line: {words}.", passage=PASSAGE)


def test_an_argument_is_asked_only_for_what_the_outline_lacks():
    full, thin = "Buses are cheaper for a family than cars.", "Buses also keep the air in town cleaner."
    detail = " ".join(f"A ticket on line {number} costs less than the fuel for that trip." for number in range(18))
    text = f"Our town should run more buses.\n\n{full} {detail}\n\n{thin} They burn less.\n\nSo let us buy more buses."
    labels = {
        "Our town should run more buses.": "position",
        full: "claim",
        detail: "evidence",
        thin: "claim",
        "So let us buy more buses.": "conclusion",
    }
    marks = [Mark(MarkKind.ARGUMENT, label, at := text.index(part), at + len(part)) for part, label in labels.items()]

    def said(topic, *lacks, text=text):
        return found(text, topic, marks=marks, outline=Outline({}, lacks))

    assert (said("developed"), said("support-claim")) == (f"“{full}”", f"“{thin}”")
    assert said("add-counterclaim", "counterclaim") == f"“{full}”" and not said("add-counterclaim")
    assert not said("add-counterclaim", "counterclaim", text=f"{text} Some people say that buses are slow.")


def test_a_very_long_sentence_is_quoted_around_the_words_that_matter():
    text = (
        "I ran up and " * 9 + "the wind felt like a knife on my face all the way down the long street and so on and on."
    )
    assert found(text, "simile", task="Write a story.") == (
        "…“I ran up and the wind felt like a knife on my face all the way down the”…"
    )


@pytest.mark.parametrize(("before", "after"), [(0, 0), (18, 3)])
def test_no_example_is_asked_of_an_opening_reason_or_one_that_has_some_support(before, after):
    claim, line = "Buses keep the air in town cleaner.", " A ticket costs less than the fuel for one trip."
    rest = f"So let us buy more buses.{line * 18}"
    text = f"Our town should run more buses.{line * before}\n\n{claim}{line * after}\n\n{rest}"
    marks = [
        Mark(MarkKind.ARGUMENT, label, at := text.index(part), at + len(part))
        for part, label in ((claim, "claim"), (rest, "conclusion"))
    ]
    assert not found(text, "support-claim", marks=marks, outline=Outline({}, ()))


def test_the_parts_of_an_argument_are_each_judged_where_they_stand():
    position, ending = "Our town should run more buses.", "So let us buy more buses."
    first, second = "Buses are cheaper for a family than cars.", "Clean air helps every child in town."
    detail = " ".join(f"Line {n} carries forty riders into town each hour." for n in range(12))

    def said(topic, position=position, second=second, ending=ending):
        parts = {position: "position", first: "claim", detail: "evidence", second: "claim"}
        text = f"Dear Mayor,\n\n{position}\n\n{first} {detail}\n\n{second} {detail}\n\n{ending}"
        labelled = (parts | {ending: "conclusion"}).items()
        marks = [Mark(MarkKind.ARGUMENT, label, at, at + len(p)) for p, label in labelled if (at := text.find(p)) > 0]
        return found(text, topic, marks=marks, outline=Outline({}, ()))

    assert said("preview-reasons") == f"“{position}”"
    assert not said("preview-reasons", position="Our town should run more buses because they are cheap.")
    assert said("link-paragraphs") == f"“{second}”"
    assert not said("link-paragraphs", second="Another gain is clean air for every child.")
    assert said("extend-conclusion") == f"“{ending}”"
    assert not said("extend-conclusion", ending=f"{ending} {'They are cheap, clean and quick for us all. ' * 2}")
