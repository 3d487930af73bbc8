"""An essay's quotations, each found in the reading passage or not."""

from aes_desk.languages.markers import EssayInContext
from aes_desk.values.essays import Task
from aes_desk.values.marks import Mark

IN_PASSAGE, NOT_IN_PASSAGE = "in-passage", "not-in-passage"


def quotation_marks(essay: EssayInContext, task: Task) -> tuple[Mark, ...]:
    return ()
