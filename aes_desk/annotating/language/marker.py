"""Gathers the language marks, and drops those on words that are not the student's."""

import re

from aes_desk.annotating.essay import EssayInContext, Marker
from aes_desk.annotating.language.capitals import capitals
from aes_desk.annotating.language.spelling import spelling
from aes_desk.annotating.results import Annotation
from aes_desk.text.analysed import Extent
from aes_desk.values.marks import Mark

CHECKS = (spelling, capitals)
"""Where two marks overlap, that of the earlier check stands."""

_QUOTATION = re.compile(r'“[^“”\n]+”|(?<!\w)"[^"\n]+"(?!\w)')


def _find(essay: EssayInContext) -> Annotation:
    taken = [Extent(*match.span()) for match in _QUOTATION.finditer(essay.text.text)]
    marks: list[Mark] = []
    for check in CHECKS:
        for mark in check(essay):
            place = Extent(mark.start, mark.end)
            if essay.is_own(place) and not any(start < mark.end and mark.start < end for start, end in taken):
                taken.append(place)
                marks.append(mark)
    return Annotation(tuple(marks))


LANGUAGE = Marker(_find)
