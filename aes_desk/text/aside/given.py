"""What a class was handed: the task, the reading passage, and any worksheet that most essays were typed into."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property

from aes_desk.text.analysed import analysed
from aes_desk.text.reuse import Run, runs
from aes_desk.text.tokens import fold, sentences
from aes_desk.values.essays import Prompt

_SEED = 4
"""A match with a given text starts from this many identical words."""

_TEMPLATE_SHARE, _CIRCULATED_SHARE = 0.5, 0.05
_FEWEST_SHARERS = 3


class GivenText:
    def __init__(self, text: str) -> None:
        self.analysed = analysed(text)
        self.seed = min(_SEED, len(self.analysed.words))
        self.starts: defaultdict[Run, list[int]] = defaultdict(list)
        for at, run in enumerate(runs(self.analysed.words, self.seed)):
            self.starts[run].append(at)


class Given:
    def __init__(self, prompt: Prompt) -> None:
        self._texts = prompt.texts
        self.task, self.passage = GivenText(prompt.task), GivenText(prompt.passage)

    @cached_property
    def template(self) -> set[str]:
        """The folded lines that half of the essays have."""
        return _shared((map(fold, text.splitlines()) for text in self._texts), _TEMPLATE_SHARE)

    @cached_property
    def circulated(self) -> set[str]:
        """The folded sentences that several essays have. A task that the teacher never entered is among them."""
        lines = (map(fold, text.splitlines()) for text in self._texts)
        return _shared(([part for line in own for part in sentences(line)] for own in lines), _CIRCULATED_SHARE)


def _shared(essays: Iterable[Iterable[str]], share: float) -> set[str]:
    # Copies of one essay count once, or a class of identical essays would be all template.
    distinct = {frozenset(filter(None, parts)) for parts in essays} - {frozenset()}
    counts = Counter(part for parts in distinct for part in parts)
    return {part for part, count in counts.items() if count >= max(_FEWEST_SHARERS, share * len(distinct))}
