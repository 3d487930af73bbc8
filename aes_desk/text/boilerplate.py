"""Take out what a student did not write as their essay: their name, and the template that the class was given."""

import re
from collections import Counter
from dataclasses import replace

from aes_desk.text.names import HEADING_WORDS, name_in_heading
from aes_desk.text.not_essays import essays_only
from aes_desk.text.tokens import fold
from aes_desk.values.essays import Prompt

_TEMPLATE_SHARE = 0.5
_TEMPLATE_MINIMUM = 3
_EDGE_PARAGRAPHS = 4
_HEADING_FIELD = re.compile(r"(name|student|date|class|period|teacher)( name)? ?:", re.IGNORECASE)


def own_writing(prompt: Prompt) -> Prompt:
    """The prompt with each text folded to one line of the student's own writing."""
    essays = [[folded for line in text.splitlines() if (folded := fold(line))] for text in essays_only(prompt).texts]
    template = _template(essays)
    texts = []
    for paragraphs, name in zip(essays, prompt.names or [""] * len(essays), strict=True):
        own = [paragraph for paragraph in paragraphs if paragraph not in template]
        texts.append(" ".join(_without_name(own, name)))
    return replace(prompt, texts=tuple(texts), names=())


def _template(essays: list[list[str]]) -> set[str]:
    # Copies of one essay count once, or a class of identical essays would be all template.
    distinct = {frozenset(paragraphs) for paragraphs in essays if paragraphs}
    counts = Counter(paragraph for paragraphs in distinct for paragraph in paragraphs)
    needed = max(_TEMPLATE_MINIMUM, _TEMPLATE_SHARE * len(distinct))
    return {paragraph for paragraph, count in counts.items() if count >= needed}


def _without_name(paragraphs: list[str], name: str) -> list[str]:
    def is_heading(paragraph: str) -> bool:
        is_field = _HEADING_FIELD.match(paragraph) and len(paragraph.split()) <= HEADING_WORDS
        return bool(is_field or (name and name_in_heading(paragraph, fold(name))))

    body = range(_EDGE_PARAGRAPHS, len(paragraphs) - _EDGE_PARAGRAPHS)
    kept = [paragraph for place, paragraph in enumerate(paragraphs) if place in body or not is_heading(paragraph)]
    return kept or paragraphs
