"""All that the program knows of one language. Whatever a language leaves out is simply not found in its essays."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import ClassVar

from aes_desk.languages.markers import Marker
from aes_desk.languages.templates import Aspect, Templates
from aes_desk.languages.vocabulary import Vocabulary
from aes_desk.models.cache import Cache
from aes_desk.models.loading import NO_MODELS, Models
from aes_desk.text.analysed import AnalysedText, Extent
from aes_desk.text.annotation import Genre
from aes_desk.text.reuse import Given
from aes_desk.values.essays import Task
from aes_desk.values.marks import Mark

Finder = Callable[[AnalysedText, str, Given], Iterable[Extent]]
"""From an essay, its writer's name and what the class was given, to the passages that are no part of it."""

_NOTHING = re.compile("(?!)")


class Conventions:
    """How people write what surrounds an essay.

    Those of every listed language apply to every class, since a worksheet or a rubric need not be in the essays'.
    """

    field = _NOTHING
    """The start of a heading's line, such as "Name:"."""
    greeting = _NOTHING
    instruction = _NOTHING
    """The start of a sentence that tells the writer what to do."""
    task_label = _NOTHING
    """What stands just before a pasted task, such as "Prompt:"."""
    worksheet_line = _NOTHING
    no_answer = _NOTHING
    """All of a short answer that gives none. "None" and "0" may be right, so they are not among them."""
    references: Sequence[Finder] = ()
    headings: Sequence[Finder] = ()
    footers: Sequence[Finder] = ()
    aspects: ClassVar[Mapping[Aspect, str]] = {}
    """The words by which a rubric names each side of writing, as patterns. The first that fits a name is its own."""

    def placeholder_cause(self, text: str, name: str) -> str:
        """Why this text only stands where an essay should be, or nothing."""
        return ""


class Language(Vocabulary):
    models: Models = NO_MODELS
    """The pretrained models that can read it."""
    conventions = Conventions()
    templates = Templates()
    signposts: ClassVar[Mapping[Aspect, str]] = {}
    """Verbose patterns for the phrases by which a writer shows what a sentence is for, such as "for example"."""
    has_own_scorer = False
    """Whether the scorer has weights and settings for it, beside those that serve any language."""

    @property
    def limits(self) -> str:
        """What the teacher must know is not done in it."""
        return ""

    @property
    def unmarked(self) -> str:
        """What stands in place of "none found", where nothing was looked for."""
        return ""

    @property
    def has_spaces(self) -> bool:
        """Without them there are no words to count, and so no machine scores."""
        return True

    def markers(self) -> Sequence[Marker]:
        return ()

    def genre(self, sentences: Sequence[Sequence[str]], task: Task) -> Genre:
        """`sentences` are lists of words in lower case."""
        return Genre.OTHER

    def concerns(self, text: str, task: Task, models: Models, cache: Cache) -> tuple[Mark, ...]:
        """The passages that an adult should read."""
        return ()
