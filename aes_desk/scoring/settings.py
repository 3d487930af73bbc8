"""The default scorer's tuned constants. `scripts/scorer/tuning.py` finds them, starting from the defaults here."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from aes_desk.languages.known import LANGUAGES
from aes_desk.languages.language import Language
from aes_desk.models.catalogue import ROBERTA
from aes_desk.models.loading import Models
from aes_desk.support.folders import RESOURCES


@dataclass(frozen=True)
class Settings:
    """Variances are relative to a standardised score."""

    linear: float = 0.05
    """The variance of the weights on all counted features, together."""
    length: float = 0.015
    language: float = 0.015
    content: float = 0.006
    """Further variance along the directions in which teachers differ most."""
    strings: float = 0.25
    embedding: float = 0.1
    """The variances of the string kernel and of the kernel on the encoder's vectors. Alone, the first takes both."""
    points: float = 0.05
    meaning: float = 0.2
    """Those of the kernel on each key point, and of that on what the answers mean."""
    lead_share: float = 0.6
    lead_share_with_passage: float = 0.25
    """The key points' usual share beside the heads. For essays it is set by judgement: a teacher grades by their own
    points, while the corpora's raters never saw those that we gave them."""
    noise: float = 0.25
    length_in_holistic: float = 0.25
    content_in_holistic: float = 0.1
    passage_in_holistic: float = 0.4
    """Plain measures added to the holistic head. Shared content counts for more where there is a reading passage."""
    trait: float = 0.7
    """The weight of a criterion's own head."""
    content_evidence: float = 0.5
    """The usual share of a criterion's own evidence beside the heads. No tuning class has criteria for an argument's
    parts, so this is set by judgement: a grade for one rests as much on that part as on the essay as a whole."""
    organisation_evidence: float = 0.25
    language_evidence: float = 0.15
    """The same for the criteria that have heads of their own."""
    own_grades: float = 10
    """With so many grades, a criterion keeps half of what they teach beyond the rubric's common part."""
    source_share: float = 0.4
    """The least share that a sound source has beside the heads."""
    stretch: float = 1.05
    """1 gives the predictions exactly the teacher's spread; 0 leaves them shrunk."""
    mean_spread: float = 0.78
    """The standard deviation of what the heads and the sources foresee."""
    heads_alone: float = 1.0
    """How much of that is left where there are no key points. In short answers, the heads foresee little."""
    level_doubt: float = 0.22
    """How far one prompt moves the teacher's level, in standard deviations of the grades."""
    level_slope: float = 1.0
    slope_doubt: float = 0.15
    """How much of a class's lead over its source shows in its grades, and the doubt in that."""
    spread_slope: float = 0.5
    """How far the grades' spread follows that of the essays on the fixed scale, in logarithms."""
    spread_doubt: float = 0.1
    habit_doubt: float = 0.08
    """How far the spread's logarithm varies between prompts, and between teachers who use the whole scale."""
    outlook: Sequence[float] = (1.0, 0.0, 0.0, 0.0, 0.0)
    """A regression from `JointFit.circumstances` to the correlation with the teacher, on Fisher's scale."""
    outlook_doubt: float = 0.16
    """How far classes lie from it."""
    outlook_correction: Sequence[float] = ()
    """See `UsualCorrelation.correction`."""


OTHER_LANGUAGES = RESOURCES / "scorer" / "settings-other-languages.json"
"""It holds only what differs for essays in a language that has no scorer of its own."""


def settings_file(models: Models, is_short: bool) -> Path:
    return RESOURCES / "scorer" / f"settings{'-short' * is_short}{'-without-encoder' * (ROBERTA not in models)}.json"


@cache
def shipped_settings(models: Models, is_short: bool = False, language: Language = LANGUAGES[0]) -> Settings:
    files = [settings_file(models, is_short), *([] if language.has_own_scorer or is_short else [OTHER_LANGUAGES])]
    return Settings(**{name: value for file in files for name, value in json.loads(file.read_bytes()).items()})
