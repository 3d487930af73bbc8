"""The one analysis of a class. Whatever needs a fact about an essay reads it here."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from aes_desk.analysis.aside.finding import SetAside, by_rules, find_set_aside
from aes_desk.analysis.copying import shared_passages
from aes_desk.analysis.embedding import ReadAhead
from aes_desk.analysis.essay import EssayAnalysis
from aes_desk.analysis.key_points import find_points
from aes_desk.analysis.not_essays import are_brief, are_short, not_essays
from aes_desk.languages.known import language_of
from aes_desk.languages.language import Language
from aes_desk.models.cache import NO_CACHE, Cache
from aes_desk.models.loading import NO_MODELS, Models
from aes_desk.support.messages import Progress, silent
from aes_desk.values.essays import Prompt, Task
from aes_desk.values.marks import left_out


@dataclass(frozen=True, eq=False)
class ClassAnalysis:
    essays: tuple[EssayAnalysis, ...]
    task: Task
    language: Language
    models: Models
    """Those at hand that can read the language."""
    cache: Cache
    is_brief: bool = False
    """Nothing is set aside from such answers, and their length and style raise no flag."""

    @classmethod
    def of(
        cls,
        prompt: Prompt,
        models: Models = NO_MODELS,
        cache: Cache = NO_CACHE,
        progress: Progress = silent,
        *,
        plain: bool = False,
        with_topics: bool = True,
        is_source: bool = False,
        read_ahead: ReadAhead | None = None,
    ) -> Self:
        """`plain` sets aside only the template and the name, for the papers' methods.

        Without topics the answer comes at once, but lacks what is off topic. A source's essays are not compared.
        """
        whole, causes = cls.whole(prompt, models, cache), not_essays(prompt)
        essays_only = replace(prompt, texts=tuple("" if at in causes else text for at, text in enumerate(prompt.texts)))
        if is_brief := are_brief(prompt):
            found = SetAside({})
        elif with_topics:
            found = find_set_aside(essays_only, whole.language, whole.models, cache, plain, progress, read_ahead)
        else:
            found = by_rules(essays_only, plain, progress)
        essays = (
            replace(
                essay,
                name=prompt.names[at] if prompt.names else "",
                notice=prompt.notices.get(at, ""),
                not_an_essay=causes.get(at, ""),
                set_aside=left_out(found.marks.get(at, ()), prompt.decided.get(at, ())),
                is_off_topic=at in found.off_topic,
                has_doubtful_passage=at in found.partly_off_topic and at not in prompt.decided,
            )
            for at, essay in enumerate(whole.essays)
        )
        analysis = replace(whole, essays=tuple(essays), is_brief=is_brief)
        return analysis if is_source else analysis._compared(prompt, progress)

    @classmethod
    def whole(cls, prompt: Prompt, models: Models = NO_MODELS, cache: Cache = NO_CACHE) -> Self:
        """With nothing set aside, as the papers' protocols and the training of weights read a corpus."""
        language = language_of(prompt.texts, prompt.language)
        shared = (prompt.task, language, models & language.models, cache)
        return cls(tuple(EssayAnalysis(text, *shared) for text in prompt.texts), *shared)

    @property
    def texts(self) -> tuple[str, ...]:
        """What is scored of each essay."""
        return tuple(essay.own for essay in self.essays)

    @property
    def is_short(self) -> bool:
        return are_short(self.texts)

    def only(self, essays: Iterable[int]) -> Self:
        return replace(self, essays=tuple(self.essays[essay] for essay in essays))

    def _compared(self, prompt: Prompt, progress: Progress) -> Self:
        """With what each essay shares with its classmates, and the key points that it makes."""
        shared = shared_passages(self.essays, prompt.groups, progress)
        points = find_points(self.essays, prompt, progress)
        return replace(
            self,
            essays=tuple(
                replace(each, shared=shared.get(at, ()), points=points[at]) for at, each in enumerate(self.essays)
            ),
        )
