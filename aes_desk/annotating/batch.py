"""Marks and draft feedback for a whole class that has no project."""

from dataclasses import dataclass
from pathlib import Path

from aes_desk.annotating.annotator import annotate
from aes_desk.annotating.comments.drafting import draft
from aes_desk.annotating.results import Annotation
from aes_desk.encoder.loading import encoder_name
from aes_desk.features.set_aside import find_set_aside
from aes_desk.support.progress import Progress, reported, silent
from aes_desk.text.not_essays import not_essays
from aes_desk.values.essays import Prompt
from aes_desk.values.marks import left_out
from aes_desk.values.remarks import Remark


@dataclass(frozen=True)
class AnnotatedEssay:
    annotation: Annotation
    remarks: tuple[Remark, ...] = ()
    not_an_essay: str = ""
    """Why it is none. Such a text gets no mark but a concern, and no feedback."""


def annotate_class(
    prompt: Prompt, use_encoder: bool = True, cache: Path | None = None, progress: Progress = silent
) -> list[AnnotatedEssay]:
    causes, found = not_essays(prompt), []
    set_aside = find_set_aside(prompt, use_encoder and encoder_name() is not None, cache, progress=progress).marks
    for index, text in enumerate(reported(prompt.texts, "Marking essays", progress)):
        annotation = annotate(
            text,
            task=prompt.task,
            passage=prompt.passage,
            name=prompt.names[index] if prompt.names else "",
            set_aside=left_out(set_aside.get(index, ()), prompt.decided.get(index, ())),
            use_encoder=use_encoder,
            cache=cache,
        )
        if index in causes:
            found.append(AnnotatedEssay(annotation.concerns_only(), not_an_essay=causes[index]))
        else:
            found.append(AnnotatedEssay(annotation, draft(text, annotation, task=prompt.task, passage=prompt.passage)))
    return found
