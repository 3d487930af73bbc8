"""What an essay does well. Each finder says only what its quotation shows."""

import re
from collections.abc import Callable
from functools import partial

from aes_desk.annotating.comments.quoting import Finding, QuotableEssay
from aes_desk.text.analysed import Extent
from aes_desk.text.tokens import fold, words

Finder = Callable[[QuotableEssay], Finding | None]

_QUOTATION = re.compile(r'(?<!\w)["“](\w[^"“”\n]{10,400})["”]')
_FEWEST_QUOTED_WORDS = 4
_CONCRETE = re.compile(
    r"\b(for (example|instance)|according to|such as|a study|studies|research|one time|when i was|last year)\b"
    r"|\b(text|article|passage|author) (says|states)\b|\d ?(%|percent)|\b(1[5-9]|20)\d\d\b",
    re.IGNORECASE,
)
_SPOKE = "said|asked|shouted|yelled|whispered|replied|cried|screamed|called|answered|muttered|exclaimed"
_TAG_AFTER = re.compile(rf"\W{{0,3}}(\S+ ){{0,3}}({_SPOKE})\b")
_TAG_BEFORE = re.compile(rf"\b({_SPOKE})( \w+)?[,:]? $")
_CITING = re.compile(r"\b(text|article|passage|author|story|paragraph|excerpt|essay|book|memoir|quote|line)\b", re.I)
_SIMILE = re.compile(r"\b(looked|felt|sounded|smelled) like an? \w+|\bas (?!well|soon|long|much|far)\w+ as an? \w+")
_BECAUSE = re.compile(r"(\w+\W+){3}(because|so that|which means|this is why)(\W+\w+){4}")
_LINKING = re.compile(
    r"(However|For example|For instance|As a result|In addition|On the other hand|Therefore|Meanwhile|Finally|"
    r"Afterwards?|After that|Suddenly|Eventually|The next (day|morning)|A few \w+ later|At first|In the end|Later)\b"
)


def quotations(essay: QuotableEssay) -> list[Extent]:
    """What stands inside quotation marks."""
    places = (Extent(*match.span(1)) for match in _QUOTATION.finditer(essay.text.text))
    return [place for place in places if essay.may_quote(place) and len(essay.words(place)) >= _FEWEST_QUOTED_WORDS]


def from_the_reading(essay: QuotableEssay) -> list[Extent]:
    passage = " ".join(words(fold(essay.passage)))
    return [place for place in quotations(essay) if " ".join(essay.words(place)) in passage]


def _element(label: str, essay: QuotableEssay) -> Finding | None:
    return essay.best(essay.labelled(label), label)


def _first_of(label: str, essay: QuotableEssay) -> Finding | None:
    """A later sentence of a stretch leans on the one before it."""
    return essay.best(sorted(essay.labelled(label))[:1], label)


def _evidence(essay: QuotableEssay) -> Finding | None:
    return essay.best((each for each in essay.labelled("evidence") if _CONCRETE.search(essay.text[each])), "evidence")


def _source(essay: QuotableEssay) -> Finding | None:
    return essay.best(from_the_reading(essay))


def _dialogue(essay: QuotableEssay) -> Finding | None:
    text = essay.text.text

    def is_speech(place: Extent) -> bool:
        before, after = text[max(0, place.start - 40) : place.start - 1], text[place.end + 1 : place.end + 40]
        return bool(_TAG_BEFORE.search(before) or _TAG_AFTER.match(after)) and not _CITING.search(before + after)

    return None if essay.outline or essay.passage else essay.best(filter(is_speech, quotations(essay)))


def _matching(search: Callable[[str], object], essay: QuotableEssay) -> Finding | None:
    """The quotation must show the words that matched, so a sentence that would be cut before them does not count."""
    return essay.best(each for each in essay.sentences if search(essay.quoting(each).quote[1:]))


FINDERS: dict[str, Finder] = {
    "rebuttal": partial(_first_of, "rebuttal"),
    "counterclaim": partial(_first_of, "counterclaim"),
    "source": _source,
    "position": partial(_element, "position"),
    "evidence": _evidence,
    "claim": partial(_element, "claim"),
    "conclusion": partial(_first_of, "conclusion"),
    "lead": partial(_first_of, "lead"),
    "dialogue": _dialogue,
    "simile": partial(_matching, _SIMILE.search),
    "explanation": partial(_matching, _BECAUSE.search),
    "linking": partial(_matching, _LINKING.match),
}
"""By topic, the one most worth saying first."""
