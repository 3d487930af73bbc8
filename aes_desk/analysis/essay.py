"""One essay as it stands in its class, and all that is worked out from it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from aes_desk.analysis.embedding import embedding
from aes_desk.analysis.quotations import quotation_marks
from aes_desk.analysis.style import STYLE_GROUPS, STYLE_VERSION, style_features
from aes_desk.languages.language import Language
from aes_desk.languages.markers import EssayInContext
from aes_desk.models.cache import Arrays, Cache, CacheKey
from aes_desk.models.catalogue import ROBERTA
from aes_desk.models.loading import Models, load_encoder
from aes_desk.text.analysed import analysed, blanked
from aes_desk.text.annotation import Annotation, PointFinding, PointStatus
from aes_desk.text.tokens import fold, words
from aes_desk.values.essays import Task
from aes_desk.values.marks import Mark, MarkKind, SharedPassage

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike

_T = TypeVar("_T")


@dataclass(frozen=True)
class EssayAnalysis:
    """Each part is worked out when first asked for, and from the fields alone: equal essays have equal results."""

    text: str
    """As it was handed in."""
    task: Task
    language: Language
    models: Models
    cache: Cache
    name: str = ""
    notice: str = ""
    """What part of its file was not read."""
    not_an_essay: str = ""
    """Why it is none. Such a text gets no score, no feedback, and no mark but a concern."""
    set_aside: tuple[Mark, ...] = ()
    """Less what the teacher has counted after all."""
    is_off_topic: bool = False
    has_doubtful_passage: bool = False
    """One that may be off topic, though it counts."""
    shared: tuple[SharedPassage, ...] = ()
    points: tuple[PointFinding, ...] = ()

    @cached_property
    def own(self) -> str:
        """What is scored, folded to one line."""
        return "" if self.not_an_essay else fold(blanked(self.text, self.set_aside))

    @cached_property
    def is_foreign(self) -> bool:
        return bool(self._cached("foreign", 1, lambda own: self.language.is_foreign(words(own))))

    @cached_property
    def odd_pairs(self) -> float:
        """The share of its neighbouring common words that neither print nor the task has together, less one slip.

        A term of the subject, such as "the pharaoh", counts once.
        """

        def share(own: str) -> float:
            pairs, given = map(self.language.pair_evidence, (own, fold(self.task.given)))
            return (len(pairs.odd_ones - given.odd_ones) - 1) / (pairs.judged + 4)

        return float(self._cached("odd-pairs", 2, share, self.task.given))

    @cached_property
    def style(self) -> dict[str, float]:
        found = self._cached("style", STYLE_VERSION, lambda own: style_features(own, self.language))
        return dict(zip(STYLE_GROUPS, found.tolist(), strict=True))

    @property
    def embedding(self) -> "np.ndarray | None":
        return self._by_encoder("_embedding", lambda: embedding(self.own, self.cache))

    @property
    def encoded(self) -> Arrays | None:
        return self._by_encoder("_encoded", lambda: encoded_for_marks(self.text, self.language, self.cache))

    @cached_property
    def concerns(self) -> tuple[Mark, ...]:
        """In all that was handed in: a note to the teacher can be a call for help too."""
        return self.language.concerns(self.text, self.task, self.models, self.cache)

    @cached_property
    def quotations(self) -> tuple[Mark, ...]:
        """Only where the task has a passage."""
        is_sought = self.own and self.task.passage.strip()
        return quotation_marks(self._in_context, self.task, self.language) if is_sought else ()

    @cached_property
    def annotation(self) -> Annotation:
        """Without the encoder, the marks that rules can find."""
        code = self.language.code
        if self.not_an_essay:
            return Annotation(self.concerns, language=code)
        text, essay = self._in_context.text, self._in_context
        foreign = tuple(each for each in text.sentences if self.language.is_foreign(text.words_of(each)))
        essay = replace(essay, encoded=self.encoded, foreign=foreign)
        found = [marker.find(essay) for marker in self.language.markers()]
        marks = [*self.set_aside, *self.concerns, *self.quotations, *(each.mark for each in self.shared)]
        marks += [mark for each in found for mark in each.marks]
        outline = next((each.outline for each in found if each.outline), None)
        return self.with_points(Annotation(tuple(marks), outline, essay.genre, code, foreign, tuple(essay.copied)))

    @property
    def without_points(self) -> "EssayAnalysis":
        """Where two are equal in this, `with_points` makes the annotation of one from that of the other."""
        return replace(self, task=replace(self.task, key_points=(), sums_points=False), points=())

    def with_points(self, annotation: Annotation) -> Annotation:
        if self.not_an_essay:
            return annotation
        marks = [mark for mark in annotation.marks if mark.kind is not MarkKind.POINT]
        marks += [
            Mark(MarkKind.POINT, str(number), *each.place, each.chance)
            for number, each in enumerate(self.points, 1)
            if each.place and each.status is PointStatus.MADE
        ]
        marks.sort(key=lambda mark: (mark.start, -mark.end))
        return replace(annotation, marks=tuple(marks), points=self.points)

    @property
    def is_provisional(self) -> bool:
        return any(each.is_provisional for each in self.points)

    @property
    def answers(self) -> tuple["EssayAnalysis", ...]:
        """An essay is one, where a quiz has several."""
        return (self,)

    def earlier_draft(self, text: str) -> "EssayAnalysis":
        """It is read for concerns alone."""
        return EssayAnalysis(text, self.task, self.language, self.models, self.cache, not_an_essay="An earlier draft.")

    @cached_property
    def _in_context(self) -> EssayInContext:
        essay = EssayInContext(analysed(self.text), f"{self.task.given}\n{self.name}", self.set_aside)
        own = list(map(essay.text.words_of, essay.own_sentences.values()))
        return essay if self.is_foreign else replace(essay, genre=self.language.genre(own, self.task))

    def _cached(self, name: str, version: int, compute: Callable[[str], "ArrayLike"], given: str = "") -> "np.ndarray":
        """What is worked out from the language's tables, which take longer to load than a class takes to score."""
        import numpy as np

        key = CacheKey(name, self.language.code, version)
        return self.cache.get(key, self.own + given, lambda _: {name: np.array(compute(self.own))})[name]

    def _by_encoder(self, name: str, read: Callable[[], _T]) -> _T | None:
        """Under Python 3.11 `cached_property` lets only one thread work at a time."""
        if ROBERTA in self.models and name not in vars(self):
            vars(self)[name] = read()
        return vars(self).get(name)


def encoded_for_marks(text: str, language: Language, cache: Cache) -> Arrays:
    """What the markers keep of one reading by the encoder."""
    from aes_desk.models.weights import weights_digest

    def encode(_: str) -> Arrays:
        tokens = load_encoder().read(text)
        kept = (marker.keep(analysed(text), tokens) for marker in language.markers() if marker.keep)
        return {name: array for arrays in kept for name, array in arrays.items()}

    digest = "".join(weights_digest(name) for marker in language.markers() for name in marker.weights)
    return cache.get(CacheKey(f"marks-{digest}", ROBERTA.name, version=4), text, encode)
