"""What a remark can be about, and its wording. Free of numpy, so that the window can load it at once."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from aes_desk.annotating.language.labels import TITLES
from aes_desk.values.rubric import Criterion

BLANK = "{quote}"


class Trait(StrEnum):
    """A side of writing. Its value finds the criterion of a rubric that covers it, the best guess first."""

    POSITION = "thesis|claim|position|focus|purpose argu idea|content"
    OTHER_SIDE = "counter|oppos|rebut argu|reason idea|content|develop"
    SUPPORT = "evidence|support|elaborat|detail develop|reason|analy idea|content|argu"
    ORGANISATION = "organi[sz]|structur cohe|flow"
    STYLE = "style|voice word.choice|language"
    SENTENCES = "sentence|syntax|fluency grammar convention|mechanic|accuracy|spag"
    GRAMMAR = "grammar|usage convention|mechanic|accuracy|spag"
    CONVENTIONS = "convention|mechanic|spag spelling|punctuation accuracy|grammar"


@dataclass(frozen=True)
class Topic:
    title: str
    """As the teacher sees it in a list."""
    trait: Trait
    wording: str


STRENGTHS = {
    "rebuttal": Topic("Answers the other side", Trait.OTHER_SIDE, "You answer people who disagree with you: {quote}"),
    "counterclaim": Topic("Sees the other side", Trait.OTHER_SIDE, "You think about the other side too: {quote}"),
    "position": Topic("States a position", Trait.POSITION, "You tell your reader where you stand: {quote}"),
    "source": Topic("Quotes the reading", Trait.SUPPORT, "You back up your ideas with words from the reading: {quote}"),
    "evidence": Topic("Gives evidence", Trait.SUPPORT, "You support your point with a fact or an example: {quote}"),
    "claim": Topic("Gives a reason", Trait.SUPPORT, "You give a reason for your view: {quote}"),
    "conclusion": Topic("Concludes", Trait.ORGANISATION, "You bring your ideas together at the end: {quote}"),
    "lead": Topic("Leads in", Trait.ORGANISATION, "Your opening leads your reader into the topic: {quote}"),
    "dialogue": Topic("Uses dialogue", Trait.STYLE, "You let your reader hear someone’s own words: {quote}"),
    "simile": Topic("Makes a comparison", Trait.STYLE, "You use a comparison to help your reader picture it: {quote}"),
    "explanation": Topic("Explains why", Trait.SUPPORT, "You explain why, which helps your reader understand: {quote}"),
    "linking": Topic("Links ideas", Trait.ORGANISATION, "You guide your reader with linking words: {quote}"),
}
_IDEAS = {
    "add-position": Topic(
        "Add a position",
        Trait.POSITION,
        "Add one sentence that says exactly what you think. A good place is near your opening: {quote}",
    ),
    "add-claim": Topic("Add reasons", Trait.SUPPORT, "Give two or three reasons why you believe this: {quote}"),
    "add-evidence": Topic(
        "Add evidence", Trait.SUPPORT, "Add an example or a fact to show your reader that this is true: {quote}"
    ),
    "add-conclusion": Topic(
        "Add a conclusion",
        Trait.ORGANISATION,
        "Finish with a short conclusion that reminds your reader of your main point. It could come after this: {quote}",
    ),
    "add-rebuttal": Topic(
        "Answer the other side",
        Trait.OTHER_SIDE,
        "You mention the other side. Next, explain why your own view is still the stronger one: {quote}",
    ),
    "support-claim": Topic(
        "Support a reason", Trait.SUPPORT, "Take this reason further with an example or a fact: {quote}"
    ),
    "add-counterclaim": Topic(
        "Add a counterclaim",
        Trait.OTHER_SIDE,
        "Imagine someone who disagrees. Add what they would say about this, then answer them: {quote}",
    ),
    "explain-quotation": Topic(
        "Explain a quotation",
        Trait.SUPPORT,
        "Your paragraph ends on a quotation. Add a sentence in your own words about what it shows: {quote}",
    ),
    "say-more": Topic("Say more", Trait.SUPPORT, "Tell your reader more. What detail could you add to this? {quote}"),
    "split-sentence": Topic(
        "Split a long sentence",
        Trait.SENTENCES,
        "Try turning this long sentence into two or three, so that each idea stands out: {quote}",
    ),
    "split-paragraph": Topic(
        "Split a long paragraph",
        Trait.ORGANISATION,
        "Look for where a new idea starts, and begin a new paragraph there. Try it in the one that opens: {quote}",
    ),
    "vary-openings": Topic(
        "Vary sentence openings",
        Trait.SENTENCES,
        "Several sentences in a row start with the same word. Try a new opening for one, such as: {quote}",
    ),
}
_TIPS = {
    "spelling": (Trait.CONVENTIONS, "Read through once more just for spelling."),
    "homophone": (Trait.CONVENTIONS, "Watch for words that sound alike but mean different things."),
    "apostrophe": (Trait.CONVENTIONS, "Check your apostrophes: they show a missing letter, or who owns something."),
    "capital": (Trait.CONVENTIONS, "Check your capital letters: sentences, names and the word I start with one."),
    "punctuation": (Trait.CONVENTIONS, "Read through once more just for punctuation."),
    "agreement": (Trait.GRAMMAR, "Check that each verb matches its subject: one dog runs, two dogs run."),
    "verb-form": (Trait.GRAMMAR, "Read your sentences aloud and listen to the form of each verb."),
    "plural": (Trait.GRAMMAR, "For each noun, check whether you mean one or more than one."),
    "article": (Trait.GRAMMAR, "Check the small words a, an and the."),
    "preposition": (Trait.GRAMMAR, "Check small words such as in, on, to and for."),
    "extra-word": (Trait.GRAMMAR, "Read your work aloud to catch words that you do not need."),
    "missing-word": (Trait.GRAMMAR, "Read your work aloud to catch missing words."),
    "run-on": (Trait.SENTENCES, "When one complete idea ends, start a new sentence."),
    "fragment": (Trait.SENTENCES, "Check that each sentence has a subject and a verb, and makes sense alone."),
}


def slip_topic(label: str) -> str:
    return f"check-{label}"


def _slip(label: str, title: str) -> Topic:
    trait, tip = _TIPS.get(label, (Trait.GRAMMAR, f"Read through once more and check your {title}."))
    return Topic(f"Check {title}", trait, f"{tip} Start here: {BLANK}")


NEXT_STEPS = _IDEAS | {slip_topic(label): _slip(label, title) for label, title in TITLES.items()}
TOPICS = STRENGTHS | NEXT_STEPS


def worded(topic: str, quote: str, wordings: Mapping[str, str]) -> str:
    """`wordings` are the teacher's own. Every other brace in one is plain text."""
    return wordings.get(topic, TOPICS[topic].wording).replace(BLANK, quote)


def criterion_for(topic: str, criteria: Sequence[Criterion]) -> str:
    """The name of the rubric's criterion that covers the topic, or nothing. A name counts before descriptors."""
    if len(criteria) < 2 or topic not in TOPICS:
        return ""
    names = [(criterion.name, criterion.name) for criterion in criteria]
    described = [(criterion.name, " ".join(criterion.descriptions)) for criterion in criteria]
    matches = (
        name
        for candidates in (names, described)
        for pattern in TOPICS[topic].trait.split()
        for name, words in candidates
        if re.search(rf"\b(?:{pattern})", words, re.IGNORECASE)
    )
    return next(matches, "")
