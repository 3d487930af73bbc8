"""Makes a language mark. Its suggestion is what should stand in place of the marked text."""

from aes_desk.text.analysed import AnalysedText, Extent
from aes_desk.values.marks import Mark, MarkKind


def slip(text: AnalysedText, label: str, place: Extent, confidence: float, note: str, suggestion: str = "") -> Mark:
    """The suggestion takes on the capital of the marked text, and the writer's kind of apostrophe."""
    if text[place][0].isupper():
        suggestion = capitalised(suggestion)
    if "’" in text.text:
        suggestion = suggestion.replace("'", "’")
    return Mark(MarkKind.LANGUAGE, label, *place, confidence, note, suggestion)


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]
