"""What scoring tells the rest of the program. Free of numpy, so that the window can load it at once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum


@dataclass(frozen=True)
class Estimate:
    """A figure with its 80% interval. Never NaN: an undefined figure is None instead of an Estimate."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class UsualCorrelation:
    """With a teacher's grades, in classes like the one at hand."""

    value: float
    doubt: float
    """How far such classes lie from it, on Fisher's scale."""
    correction: Sequence[float] = ()
    """Where a simulated QWK is known to err: the intercept and slope to the true one, and half its 80% interval."""


class Advice(StrEnum):
    NEEDS_GRADES = "needs_grades"
    """Too few grades, or all of them equal."""
    KEEP_GRADING = "keep_grading"
    CHECK_EACH = "check_each"
    """The scores are of use but not to be trusted unread, and more grades would not change that."""
    READY = "ready"
    UNRELIABLE = "unreliable"
    """This class cannot be scored well."""


@dataclass(frozen=True)
class Assessment:
    """How far the model can be trusted after `graded` grades."""

    graded: int
    advice: Advice
    sentence: str
    """The next step, and then its reason, in a teacher's words."""
    rho: Estimate | None = None
    """That of the source which helps most."""
    source_rhos: tuple[Estimate | None, ...] = ()
    """Each source's, in order; empty until there are enough grades."""
    rho_is_known: bool = True
    """False where the grades say nothing of ρ, so that its figures are only the prior's."""
    rho_note: str = ""
    """What ρ means here, or why there is none."""
    cv_qwk: Estimate | None = None
    expected_qwk: Estimate | None = None
    held_out: Mapping[int, float] | None = None
    """For each graded essay, the level that the model gives it when its grade is withheld."""
    can_score: bool = False
    within_point: float | None = None
    """The share of scores expected to lie near the teacher's; `closeness` says how near."""
    closeness: str = ""
    caution: str = ""
    """Why the essays themselves do not suit the scorer, if they do not."""
    is_like_overall: bool = False
    """The machine cannot tell this criterion from the overall score, so the teacher may want to keep it."""


@dataclass(frozen=True)
class ScoreParts:
    """What an essay would score, before rounding, on how it reads alone and on its length alone."""

    by_quality: float
    by_length: float


@dataclass(frozen=True)
class Measure:
    """An essay's quality on one fixed scale, whatever its class and its teacher, with the standard error."""

    value: float
    error: float


class FlagKind(StrEnum):
    CONCERN = "concern"
    ON_PAPER = "on_paper"
    NOT_AN_ESSAY = "not_an_essay"
    PARTLY_READ = "partly_read"
    EMPTY = "empty"
    TOO_SHORT = "too_short"
    OFF_TOPIC = "off_topic"
    REPEATED = "repeated"
    COPIED = "copied"
    NEAR_DUPLICATE = "near_duplicate"
    SHARED_TEXT = "shared_text"
    QUOTATION = "quotation"
    CONTRADICTION = "contradiction"
    UNSURE_POINT = "unsure_point"
    WORD_ORDER = "word_order"
    NOT_ENGLISH = "not_english"
    OTHER_LANGUAGE = "other_language"
    """The same, in a class whose own language is not English."""
    UNUSUAL = "unusual"
    LENGTH = "length"
    FELL = "fell"

    @property
    def label(self) -> str:
        spelt = {FlagKind.NOT_ENGLISH: "not English", FlagKind.SHARED_TEXT: "shared-text"}
        return spelt.get(self, self.value.replace("_", " "))


@dataclass(frozen=True)
class Flag:
    """A request that the teacher look at an essay. It never changes the score."""

    kind: FlagKind
    reason: str
    """A plain sentence. It names no student."""
    other_essay: int | None = None
    """Where text is shared, the index of the classmate's essay."""
    places: tuple[tuple[int, int], ...] = ()
    """Of the quotations on which it rests. It lapses once the teacher has rejected the mark on each."""


@dataclass(frozen=True)
class MachineScore:
    """A level with its 80% range."""

    score: float
    low: float
    high: float
    uncertainty: float
    """The chance, from 0 to 1, that the teacher would give another level; it orders the review queue."""


@dataclass(frozen=True)
class Explanation:
    """Why an essay got its score: `typical` plus the contributions is `prediction`, before rounding."""

    prediction: float
    typical: float
    contributions: Mapping[str, float]
    """Points on the scale, by group of features, named in a teacher's words."""
    start: str = ""
    """What `typical` is, where it is an earlier draft's grade and not a typical essay's score."""


@dataclass(frozen=True)
class Surprise:
    """A teacher's grade that the other grades do not lead the model to expect."""

    essay: int
    grade: float
    expected: float
