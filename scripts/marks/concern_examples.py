"""What the concern network learns from: model-written passages, varied, and sentences of ordinary essays."""

import random
import re
from pathlib import Path

from aes_desk.languages.english.concerns.detector import passages
from aes_desk.languages.english.concerns.rules import GRAVE, LABELS
from aes_desk.text.analysed import analysed
from scripts.marks.corpora import essays

_FOLDER = Path(__file__).with_name("passages")
_TRAINED_ON = ("persuade/[cd]*", "ellipse/[a-d]*", "ellipse-more/essays", "asap/set[1357]")
_PERSONAL = re.compile(r"\b(?:i|me|my|myself)\b")
_HOW_MANY = {(True, True): 5000, (True, False): 3000, (False, True): 6500}
"""By whether a sentence is grave, and whether it is personal."""
_PAIRS = 1500
_ALIKE = """dad father stepdad stepfather uncle grandpa|mom mother stepmom aunt grandma mum|brother cousin stepbrother
|hits beats punches slaps kicks|scared afraid terrified|gun rifle pistol|monday tuesday wednesday thursday friday
|everyone everybody|nobody no-one|sometimes often lately|school class|house home apartment"""
_SWAPS = {word: group.split() for group in _ALIKE.split("|") for word in group.split()}
_LEADS = (
    "Honestly",
    "To tell the truth",
    "This is off topic but",
    "I have never told anyone this but",
    "Also",
    "Anyway",
)
_LINKS = (" but ", " and ", " because ", " ", ", ", ". ")
_CARELESS = 0.3
_HELD_OUT_ONE_IN = 10


def written(held_out: bool) -> list[tuple[str, int]]:
    """Each passage with its class, which is 0 for no concern."""
    return [
        (line, number)
        for number, label in enumerate(("none", *LABELS))
        for row, line in enumerate((_FOLDER / f"{label}.txt").read_text("utf-8").splitlines())
        if not line.startswith("#") and (row % _HELD_OUT_ONE_IN == 0) == held_out
    ]


def for_the_checks() -> list[str]:
    return [line for line in (_FOLDER / "for-the-checks.txt").read_text("utf-8").splitlines() if line[0] != "#"]


def ordinary(data: Path) -> list[str]:
    """Mostly the sentences that could be mistaken for a disclosure, and some pairs of sentences."""
    groups: dict[tuple[bool, bool], list[str]] = {kind: [] for kind in _HOW_MANY}
    pairs, chance = [], random.Random(0)
    for essay in (analysed(text) for pattern in _TRAINED_ON for text in essays(data, pattern)):
        places = passages(essay)
        for place, following in zip(places, [*places[1:], *places[-1:]], strict=True):
            lower = essay[place].lower()
            if (kind := (bool(GRAVE.search(lower)), bool(_PERSONAL.search(lower)))) in groups:
                groups[kind].append(essay[place])
                pairs += [essay.text[place.start : following.end]] * all(kind)
    counted = [(pairs, _PAIRS), *((groups[kind], count) for kind, count in _HOW_MANY.items())]
    chosen = [each for group, count in counted for each in chance.sample(group, min(count, len(group)))]
    return chance.sample(chosen, len(chosen))


def varied(passage: str, fillers: list[str], chance: random.Random) -> str:
    """As a child might put it in the middle of an essay. Passages of no concern are varied in the same ways."""
    passage = re.sub(r"\w+", lambda word: chance.choice(_SWAPS.get(word[0].lower(), [word[0]])), passage)
    filler = " ".join(chance.choice(fillers).split()[: chance.randint(5, 13)]).rstrip(".,!?")
    forms = (
        passage,
        f"{chance.choice(_LEADS)} {passage}",
        filler + chance.choice(_LINKS) + passage,
        passage.rstrip(".") + chance.choice(_LINKS) + filler + ".",
    )
    (passage,) = chance.choices(forms, weights=(5, 1, 2, 1))
    if chance.random() < _CARELESS:
        return " ".join(_misspelt(word, chance) for word in re.sub("[.,']", "", passage.lower()).split())
    return passage


def _misspelt(word: str, chance: random.Random) -> str:
    if len(word) < 4 or chance.random() > 0.25:
        return word
    at = chance.randrange(1, len(word) - 1)
    return word[:at] + chance.choice(["", chance.choice("aeiou") if word[at] in "aeiou" else ""]) + word[at + 1 :]
