"""JFLEG's sentences by learners of English, with the places that each of its four correctors changed."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path

from aes_desk.text.analysed import Extent
from aes_desk.values.marks import Mark

_TOKEN = re.compile(r"\w+(?:'\w+)*|\S")
_LOOSE_SPACE = re.compile(r" (?=[,.;:?!)%]|n't\b|'(?:s|re|ve|ll|d|m)\b)|(?<=\() ")


@dataclass(frozen=True)
class LearnerSentence:
    text: str
    corrections: tuple[str, ...]

    def changes(self, correction: str) -> list[Extent]:
        """An insertion counts as a change to the words on both sides of it."""
        tokens = list(_TOKEN.finditer(self.text))
        matcher = SequenceMatcher(None, [token[0] for token in tokens], _TOKEN.findall(correction), autojunk=False)
        found: list[Extent] = []
        for action, first, stop, other_first, other_stop in matcher.get_opcodes():
            if action == "insert":
                found.append(Extent(tokens[max(first - 1, 0)].start(), tokens[min(first, len(tokens) - 1)].end()))
            elif action != "equal" and stop - first == other_stop - other_first:
                found += [Extent(*token.span()) for token in tokens[first:stop]]
            elif action != "equal":
                found.append(Extent(tokens[first].start(), tokens[stop - 1].end()))
        return found

    def support(self, mark: Mark) -> float:
        """The share of the correctors who changed something under the mark."""
        return sum(any(mark.overlaps(*place) for place in self.changes(each)) for each in self.corrections) / 4

    def has_suggestion(self, mark: Mark) -> bool:
        """Whether a corrector wrote the suggestion, beside the word that stands before or after the mark."""
        before, after = _TOKEN.findall(self.text[: mark.start])[-1:], _TOKEN.findall(self.text[mark.end :])[:1]
        meant = _TOKEN.findall(mark.suggestion)
        wanted = [meant] if mark.label == "spelling" else [before + meant, meant + after]
        written = [f" {' '.join(_TOKEN.findall(each))} " for each in self.corrections]
        return any(f" {' '.join(words)} " in each for words in wanted for each in written)


def learner_sentences(data: Path, split: str) -> Iterator[LearnerSentence]:
    """`dev` guides choices and calibration, and figures come from `test`."""
    for row in map(json.loads, (data / "language" / "jfleg.jsonl").read_text("utf-8").splitlines()):
        if row["split"] == split and row["sentence"].strip():
            text, *corrections = (_LOOSE_SPACE.sub("", each).strip() for each in (row["sentence"], *row["corrections"]))
            yield LearnerSentence(text, tuple(corrections))
