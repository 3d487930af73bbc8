from dataclasses import replace

import pytest

from aes_desk.analysis.aside.finding import find_set_aside, set_aside
from aes_desk.analysis.aside.rules import essay_start
from aes_desk.analysis.class_analysis import ClassAnalysis
from aes_desk.languages.english.language import ENGLISH
from aes_desk.models.cache import Cache
from aes_desk.support.messages import silent
from aes_desk.text.tokens import fold
from aes_desk.values.essays import Prompt, Task
from aes_desk.values.marks import MarkStatus
from tests.analysis.aside.test_rules import ESSAY, HEADINGS, LISTS, TASK
from tests.analysis.helpers import left_of
from tests.scoring.classes import CLASS, EARLIER

LONGEST = sorted(range(30), key=lambda essay: -len(CLASS.texts[essay]))


FOREIGN = (
    "A volcano begins deep under the ground, where rock melts into magma. The magma rises through cracks until the "
    "volcano erupts and lava pours down the mountain. Some lava is runny and travels for miles, while thick lava traps "
    "gas and explodes into ash. The ash from one eruption can darken the sky for days. Farmers still live near a "
    "volcano because old ash turns into rich soil, and scientists watch the mountain to warn them of an eruption.",
    "The Roman army built roads across three continents. Each road had layers of sand, gravel and flat stone. Soldiers "
    "could march twenty miles a day along them, and merchants followed the soldiers with wine and oil. When the empire "
    "fell, nobody repaired the roads, yet the army had built them so well that carts used them for a thousand years. "
    "Some modern highways in Britain and Italy still follow a Roman road.",
    "Honeybees live in a hive with one queen. The worker bees fly from flower to flower, and drink the nectar that "
    "they will turn into honey. A bee that finds flowers dances to show the hive where they are. In winter the bees "
    "crowd around the queen and shiver to keep her warm. Without bees to carry pollen, trees would bear no fruit.",
)


def padded(essays):
    padding = dict(zip(essays, FOREIGN, strict=True))
    return replace(CLASS, texts=tuple(f"{text} {padding.get(at, '')}" for at, text in enumerate(CLASS.texts)))


def restored(prompt, found):
    return {at for at, text in enumerate(left_of(prompt, found)) if text == PLAIN[at]}


PLAIN = ClassAnalysis.of(CLASS).texts


def test_padding_is_mostly_flagged_by_its_words_and_nobody_else_loses_any():
    prompt = padded(LONGEST[:3])
    found = set_aside(prompt)
    assert restored(prompt, found) >= set(LONGEST[3:])
    assert len(found.partly_off_topic) >= 2 and found.partly_off_topic <= set(LONGEST[:3])


def test_the_encoder_finds_padding_and_the_cache_gives_the_same(models, tmp_path, monkeypatch):
    prompt = padded(LONGEST[:3])
    found = find_set_aside(prompt, ENGLISH, ENGLISH.models, Cache(tmp_path), False, silent)
    assert len(restored(prompt, found)) == 30
    monkeypatch.setattr("aes_desk.analysis.aside.finding.set_aside", None)
    assert find_set_aside(prompt, ENGLISH, ENGLISH.models, Cache(tmp_path), False, silent) == found


def test_the_task_decides_what_is_off_topic():
    """An essay on the other of two topics that the task offers is on topic."""
    prompt = replace(CLASS, texts=(*CLASS.texts, max(EARLIER.texts, key=len)))
    assert 30 in set_aside(prompt).off_topic
    assert 30 not in set_aside(replace(prompt, task=Task(f"{CLASS.task.text} Or: {EARLIER.task.text}"))).off_topic


def test_a_passage_that_the_teacher_counts_is_scored():
    prompt = Prompt((f"{HEADINGS['title']}\n{ESSAY}\n{LISTS['mla']}",))
    found = set_aside(prompt)
    counted = replace(prompt, decided={0: (replace(found.marks[0][1], status=MarkStatus.REJECTED),)})
    assert ClassAnalysis.of(counted).texts == (fold(f"{ESSAY} {LISTS['mla']}"),)


def test_the_papers_methods_lose_only_the_name():
    prompt = Prompt((f"Ana Ruiz\n{ESSAY}\n{LISTS['mla']}",), names=("Ana Ruiz",))
    assert ClassAnalysis.of(prompt, plain=True).texts == (fold(f"{ESSAY} {LISTS['mla']}"),)


@pytest.mark.parametrize("above", ["", HEADINGS["mla"], f"{HEADINGS['fields']}\n{TASK}"])
def test_a_preview_starts_at_the_essay(above):
    text = f"{above}\n\n{ESSAY * 5}"
    assert text[essay_start(text, "Ana Ruiz", Task(TASK)) :].lstrip().startswith("Our town should")
