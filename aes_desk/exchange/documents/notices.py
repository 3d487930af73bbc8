"""What the teacher must be told of a document's parts that were not read."""

from aes_desk.exchange.documents.extracted import ExtractedText
from aes_desk.languages.known import placeholder_cause
from aes_desk.support.messages import counted
from aes_desk.text.normalise import ends_sentence

# In square points. An emoji or an icon is smaller than the first, and a legible photo of a page larger than the second.
_SMALLEST_PICTURE = 72 * 72
_PAGE_PICTURE = 4 * 5 * 72 * 72
_SENTENCE_WORDS = 4
_UNPUNCTUATED_WORDS = 15
_WORDS_ROUND_A_PAGE = 25
_FEWEST_UNSEEN_WORDS = 3


def is_only_pictures(extracted: ExtractedText, text: str) -> bool:
    """A photo of the essay often comes under a heading or a covering note."""
    if not text or all(area is not None and area < _SMALLEST_PICTURE for area in extracted.pictures):
        return bool(extracted.pictures) and not text
    if placeholder_cause(text) or (_has_page_picture(extracted) and len(text.split()) < _WORDS_ROUND_A_PAGE):
        return True
    return not any(map(_is_writing, text.split("\n\n"))) and len(text.split()) < 2 * _WORDS_ROUND_A_PAGE


def notice(extracted: ExtractedText) -> str:
    sentences = list(dict.fromkeys(extracted.unread))
    if _has_page_picture(extracted):
        sentences.append("It has a large picture. If that holds writing, the essay is incomplete.")
    if extracted.has_lost_symbols:
        sentences.append("A symbol in it could not be read, and was left out.")
    if (unseen := extracted.unseen_words) >= _FEWEST_UNSEEN_WORDS:
        sentences.append(
            f"{counted(unseen, 'word')} that cannot be seen on the page, being white or tiny, were left out."
        )
    return " ".join(sentences)


def _has_page_picture(extracted: ExtractedText) -> bool:
    return any(area is not None and area >= _PAGE_PICTURE for area in extracted.pictures)


def _is_writing(paragraph: str) -> bool:
    return len(paragraph.split()) >= (_SENTENCE_WORDS if ends_sentence(paragraph) else _UNPUNCTUATED_WORDS)
