"""Short ways to one part of an analysis."""

from dataclasses import replace

from aes_desk.analysis.class_analysis import ClassAnalysis
from aes_desk.analysis.essay import EssayAnalysis
from aes_desk.languages.english.language import ENGLISH
from aes_desk.models.cache import NO_CACHE
from aes_desk.models.loading import installed_models
from aes_desk.scoring import methods
from aes_desk.scoring.interface import Options
from aes_desk.support.messages import silent
from aes_desk.text.analysed import analysed, blanked
from aes_desk.text.tokens import fold
from aes_desk.values.essays import NO_TASK


def annotate(text, task=NO_TASK, set_aside=(), **fields):
    """With the encoder, in a test that has asked for it."""
    return EssayAnalysis(
        text, task, ENGLISH, installed_models(), NO_CACHE, set_aside=tuple(set_aside), **fields
    ).annotation


def with_genre(text, annotation, task=NO_TASK):
    """For marks that a test has laid by hand."""
    found = annotate(text, task)
    return replace(annotation, genre=found.genre, foreign=found.foreign)


def genre_of(text, task=NO_TASK):
    essay = analysed(text)
    return ENGLISH.genre([[essay.words[word] for word in essay.words_in(each)] for each in essay.sentences], task)


def prepare(method, target, sources=(), options=Options(), progress=silent):  # noqa: B008
    """On whole texts."""
    own, *earlier = (ClassAnalysis.whole(each, options.models, options.cache) for each in (target, *sources))
    return methods.prepare(method, own, earlier, options, progress)


def left_of(prompt, found):
    """What would be scored, given what was found to set aside."""
    return tuple(fold(blanked(text, found.marks.get(essay, ()))) for essay, text in enumerate(prompt.texts))
