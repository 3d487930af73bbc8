"""Whether a next step on ideas or their order was taken. A passage that only changed proves nothing."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

from aes_desk.feedback.revision.uptake import Revision, Sign, Uptake
from aes_desk.languages.citing import NOT_IN_PASSAGE
from aes_desk.languages.known import TEMPLATES
from aes_desk.languages.templates import INVENTED_QUOTATION, LONG_PARAGRAPH_WORDS, LONG_SENTENCE_WORDS
from aes_desk.support.messages import counted
from aes_desk.text.analysed import Extent
from aes_desk.text.annotation import PointStatus

Check = Callable[[Revision, Extent], Sign]
"""From the stretch of the earlier draft that the step quoted."""

_FEWEST_ADDED_WORDS = 5
_HARDLY_ADDED = "Hardly a word was added."
_UNTOUCHED = "That passage has not changed."


def added(label: str, revision: Revision, quoted: Extent) -> Sign:
    essay, named = revision.essay, label if label == "evidence" else f"a {label}"
    if revision.changes.words_added < _FEWEST_ADDED_WORDS:
        return Sign(Uptake.NOT_TAKEN, _HARDLY_ADDED)
    if essay.lacks(label):
        return Sign(Uptake.NOT_TAKEN, f"No {label} was found in the new draft either.")
    if found := next(filter(revision.changes.is_new, essay.labelled(label)), None):
        return Sign(Uptake.TAKEN, f"A new sentence is marked as {named}.", found)
    return Sign(Uptake.UNCLEAR, f"There are new words, but no new sentence is surely {named}.")


def point_added(revision: Revision, point: str) -> Sign:
    found = dict(revision.essay.points(PointStatus.MADE)).get(point)
    if found and found.place and revision.changes.is_new(found.place):
        return Sign(Uptake.TAKEN, "A new sentence makes that point.", found.place)
    if revision.changes.words_added < _FEWEST_ADDED_WORDS:
        return Sign(Uptake.NOT_TAKEN, _HARDLY_ADDED)
    return Sign(Uptake.UNCLEAR, "There are new words, but they do not plainly make that point.")


def _quoted_rightly(revision: Revision, quotation: Extent) -> Sign:
    if lost := revision.essay.quotations(NOT_IN_PASSAGE):
        return Sign(Uptake.NOT_TAKEN, "A quotation still cannot be found in the passage.", lost[0])
    if revision.changes.is_kept(quotation):
        return Sign(Uptake.UNCLEAR, "Those words are as they were, but are no longer marked as a quotation.")
    return Sign(Uptake.TAKEN, "That quotation was changed or cut, and no other is missing from the passage.")


def _now_has(strength: str, what: str, revision: Revision, quoted: Extent) -> Sign:
    """For a step that asks for what would earn one of the strengths."""
    essay, changes = revision.essay, revision.changes
    if changes.words_added < _FEWEST_ADDED_WORDS:
        return Sign(Uptake.NOT_TAKEN, _HARDLY_ADDED)
    found = TEMPLATES[strength].finder(essay.avoiding([each for each in essay.sentences if not changes.is_new(each)]))
    if found and changes.is_new(found.places[0]):
        return Sign(Uptake.TAKEN, f"The new words include {what}.", found.places[0])
    return Sign(Uptake.UNCLEAR, f"There are new words, but they do not plainly include {what}.")


def _reworked(revision: Revision, quoted: Extent) -> Sign:
    """For a step that only a reader can judge, unless its paragraph was left alone."""
    return _no_sign(revision, _around(revision.changes.old.paragraphs, quoted), _standing(revision, quoted))


def _supported(revision: Revision, claim: Extent) -> Sign:
    place = _standing(revision, claim)
    if place is None:
        return Sign(Uptake.UNCLEAR, "That reason was rewritten or cut.")
    following = revision.new_sentences(Extent(place.start, _around(revision.essay.text.paragraphs, place).end))
    if found := next((each for each in revision.essay.labelled("evidence") if each in following), None):
        return Sign(Uptake.TAKEN, "A new sentence after it is marked as evidence.", found)
    if following:
        return Sign(Uptake.UNCLEAR, "A new sentence follows it, but is not surely evidence.", following[0])
    return _no_sign(revision, _around(revision.changes.old.paragraphs, claim), place)


def _explained(revision: Revision, quotation: Extent) -> Sign:
    place = _standing(revision, quotation)
    if place is None:
        return Sign(Uptake.UNCLEAR, "That quotation was changed or cut.")
    if following := revision.new_sentences(Extent(place.end, _around(revision.essay.text.paragraphs, place).end)):
        return Sign(Uptake.TAKEN, "A new sentence follows the quotation.", following[0])
    return _no_sign(revision, _around(revision.changes.old.paragraphs, quotation), place)


def _said_more(revision: Revision, quoted: Extent) -> Sign:
    changes, sentences = revision.changes, revision.new_sentences()
    gain = len(changes.new.words) - len(changes.old.words)
    if gain < _FEWEST_ADDED_WORDS:
        return Sign(Uptake.NOT_TAKEN, "It has hardly grown.")
    if not sentences:
        return Sign(Uptake.UNCLEAR, "It is longer, but has no new sentence of the student’s own.")
    uptake = Uptake.PARTLY if TEMPLATES["say-more"].find(revision.essay) else Uptake.TAKEN
    return Sign(uptake, f"It has {counted(len(sentences), 'new sentence')}.", sentences[0])


def _sentence_split(revision: Revision, sentence: Extent) -> Sign:
    return _split(revision, sentence, revision.essay.text.sentences, "sentence", LONG_SENTENCE_WORDS)


def _paragraph_split(revision: Revision, opening: Extent) -> Sign:
    paragraph = _around(revision.changes.old.paragraphs, opening)
    return _split(revision, paragraph, revision.essay.text.paragraphs, "paragraph", LONG_PARAGRAPH_WORDS)


def _split(revision: Revision, old: Extent, units: Sequence[Extent], unit: str, too_long: int) -> Sign:
    parts = [each for each in units if _comes_from(revision, each, old)]
    if not parts:
        return Sign(Uptake.UNCLEAR, f"That {unit} was rewritten or cut.")
    place, is_long = Extent(parts[0].start, parts[-1].end), any(len(revision.essay.words(p)) >= too_long for p in parts)
    if len(parts) > 1:
        return Sign(Uptake.PARTLY if is_long else Uptake.TAKEN, f"It is now {len(parts)} {unit}s.", place)
    if is_long:
        return Sign(Uptake.NOT_TAKEN, f"It is still one long {unit}.", place)
    return Sign(Uptake.UNCLEAR, f"That {unit} was shortened, not split.", place)


def _varied(revision: Revision, sentence: Extent) -> Sign:
    place, paragraph = _standing(revision, sentence), _around(revision.changes.old.paragraphs, sentence)
    if place and not revision.changes.is_kept(paragraph) and not TEMPLATES["vary-openings"].find(revision.essay):
        return Sign(Uptake.TAKEN, "That run of sentences no longer starts with one word.", place)
    return _no_sign(revision, paragraph, place)


def _no_sign(revision: Revision, old: Extent, place: Extent | None) -> Sign:
    """Words may have been added just before or after a passage that is kept."""
    new = place and _around(revision.essay.text.paragraphs, place)
    if (
        new
        and revision.changes.is_kept(old)
        and len(revision.essay.words(new)) == len(revision.changes.old.words_in(old))
    ):
        return Sign(Uptake.NOT_TAKEN, _UNTOUCHED, place)
    return Sign(Uptake.UNCLEAR, "That passage changed, but the marks cannot show whether it did this.", place)


def _standing(revision: Revision, old: Extent) -> Extent | None:
    """The sentence of the new draft that an old one has become, wherever it has moved."""
    sentence = _around(revision.changes.old.sentences, old)
    return next((each for each in revision.essay.own_sentences if _comes_from(revision, each, sentence)), None)


def _comes_from(revision: Revision, new: Extent, old: Extent) -> bool:
    """Whether most of its pairs of words are from that stretch."""
    numbers = revision.changes.old.words_in(old)
    theirs = set(pairwise(revision.changes.old.words[numbers.start : numbers.stop]))
    ours = list(pairwise(revision.essay.words(new)))
    return len(ours) > 1 and 2 * sum(pair in theirs for pair in ours) > min(len(ours), len(theirs))


def _around(units: Sequence[Extent], place: Extent) -> Extent:
    return next((each for each in units if each.start <= place.start < each.end), place)


CHECKS: dict[str, Check] = {
    "support-claim": _supported,
    "explain-quotation": _explained,
    "add-quotation": partial(_now_has, "source", "a quotation from the reading"),
    "add-dialogue": partial(_now_has, "dialogue", "speech"),
    "add-reflection": partial(_now_has, "reflection", "a reflection"),
    **dict.fromkeys(("use-own-words", "use-passage"), _reworked),
    **dict.fromkeys(("extend-conclusion", "preview-reasons", "link-paragraphs"), _reworked),
    INVENTED_QUOTATION: _quoted_rightly,
    "say-more": _said_more,
    "split-sentence": _sentence_split,
    "split-paragraph": _paragraph_split,
    "vary-openings": _varied,
}
"""By topic, but for those that ask for an element of the argument."""
