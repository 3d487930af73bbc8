"""What was handed in but is no essay. It gets no machine score, and no part in the statistics of its class."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from statistics import median

from aes_desk.languages.known import CONVENTIONS, is_no_answer, placeholder_cause
from aes_desk.text.analysed import sentences
from aes_desk.text.quiz import answer_places
from aes_desk.text.reuse import NEARLY_ALL, copied_words, runs_of
from aes_desk.text.tokens import HEADING_WORDS, fold, name_in_heading, words
from aes_desk.values.essays import Prompt

_INSTRUCTIONS_SHARE = 1 / 3
_FEWEST_TEMPLATE_WORDS = 4
_FEWEST_ADDED_WORDS = 15
_TASK_SHARE = 0.5
SHORT_ANSWER_WORDS, _BRIEF_WORDS, _FEWEST_BRIEF = 40, 15, 5

_Paragraphs = tuple[str, ...]


def are_short(texts: Iterable[str]) -> bool:
    """Whether they are short answers, in which what is said counts for nearly all."""
    openings = (text.lstrip()[: 15 * SHORT_ANSWER_WORDS] for text in texts if text)
    return median([len(words(opening)) for opening in openings] or [0]) < SHORT_ANSWER_WORDS


def are_brief(prompt: Prompt) -> bool:
    """Whether the texts are so short that they have no heading or template and may rightly be alike.

    Outside a quiz only their length says so, and it must then leave no doubt.
    """
    if prompt.is_question:
        return are_short(prompt.texts)
    sample = [text for text in prompt.texts[:: len(prompt.texts) // 100 + 1] if text and not placeholder_cause(text)]
    return len(sample) >= _FEWEST_BRIEF and median(len(text.split()) for text in sample) < _BRIEF_WORDS


def not_essays(prompt: Prompt) -> dict[int, str]:
    """The cause for each, by index. A blank with no notice is merely empty, and the teacher's word is final."""
    causes = {essay: notice for essay, notice in prompt.notices.items() if not prompt.texts[essay]}
    if any(map(answer_places, prompt.texts[:1])):
        return {}  # A quiz is judged answer by answer.
    causes |= _no_answers(prompt) if are_brief(prompt) else _stand_ins(prompt, causes)
    return {essay: causes[essay] for essay in sorted(causes) if essay not in prompt.confirmed}


def _no_answers(prompt: Prompt) -> dict[int, str]:
    causes = (
        "It only marks that there is no answer." if is_no_answer(text) else "://" in text and placeholder_cause(text)
        for text in prompt.texts
    )
    return {essay: cause for essay, cause in enumerate(causes) if cause and prompt.texts[essay]}


def _stand_ins(prompt: Prompt, unread: dict[int, str]) -> dict[int, str]:
    names, causes = prompt.names or [""] * len(prompt.texts), dict(unread)
    alone = list(map(_read_alone, prompt.texts, names))
    causes |= {essay: cause for essay, (_, cause) in enumerate(alone) if cause}
    rest = {essay: body for essay, (body, _) in enumerate(alone) if body and essay not in causes}
    return causes | dict(_templates(rest, prompt))


@lru_cache(maxsize=4096)
def _read_alone(text: str, name: str) -> tuple[_Paragraphs, str]:
    """The body, and any cause that shows without the classmates."""
    body = _body(text, name)
    is_heading = not body and any(each.field.search(text) for each in CONVENTIONS)
    return body, placeholder_cause(" ".join(body), name) or "It is only a heading, with no essay under it." * is_heading


def not_an_essay_note(whose: str, cause: str) -> str:
    return f"{whose}: not an essay, so no machine score. {cause}"


def _body(text: str, name: str) -> _Paragraphs:
    """The paragraphs but for a heading's fields and the student's name, which are filled in on a template too."""

    def is_heading(line: str) -> bool:
        if len(line) > 20 * HEADING_WORDS or len(line.split()) > HEADING_WORDS:
            return False
        named = name_in_heading(fold(line), fold(name)) if name else set()
        return any(each.field.match(line) for each in CONVENTIONS) or bool(named and named == set(words(line)))

    return tuple(line for line in map(str.strip, text.splitlines()) if line and not is_heading(line))


def _templates(bodies: dict[int, _Paragraphs], prompt: Prompt) -> Iterator[tuple[int, str]]:
    copies = Counter(bodies.values())
    holders: dict[str, set[_Paragraphs]] = defaultdict(set)
    for body in copies:
        for paragraph in body:
            holders[paragraph].add(body)
    task, given = words(fold(prompt.task.text)), prompt.task.given
    task_runs, given_runs = runs_of(prompt.task.text), runs_of(given)

    def is_task(body: _Paragraphs) -> bool:
        if not task or sum(map(len, body)) > 2 * len(given) + 200:
            return False
        body = tuple(filter(None, map(fold, body)))
        text = " ".join(body)
        if words(text) == task:
            return True
        # Sentences taken from the passage alone are an answer, if a copied one.
        if len(task_runs & runs_of(text)) < max(1, _TASK_SHARE * len(task_runs)):
            return False
        copied = iter(copied_words(words(text), given_runs))
        added = [" ".join(word for word in words(line) if not next(copied)) for line in body]
        return not any(own and not _is_label(line, own) for line, own in zip(body, added, strict=True))

    def is_shared(body: _Paragraphs) -> bool:
        if any(len(holders[paragraph]) < 3 for paragraph in body) or _length(body) < _FEWEST_TEMPLATE_WORDS:
            return False
        holding = set.intersection(*(holders[paragraph] for paragraph in body))
        is_prose = _length(body) > 2 * _FEWEST_ADDED_WORDS and not _instructs(body)
        if is_prose and len(holding) < NEARLY_ALL * len(copies):
            return False
        # Half as much again, so that a group's essay is not taken for the template of its members' copies.
        return (
            sum(_length(other) >= max(_length(body) + _FEWEST_ADDED_WORDS, 1.5 * _length(body)) for other in holding)
            > 1
        )

    causes = {}
    for body, count in copies.items():
        if is_task(body):
            causes[body] = "It is the task's own text, with nothing added."
        elif is_shared(body):
            causes[body] = "It is only the template that classmates wrote their essays in."
        elif count > 1 and _instructs(body):
            causes[body] = "It is a template that several students handed in unchanged."
    return ((essay, causes[body]) for essay, body in bodies.items() if body in causes)


def _is_label(line: str, own: str) -> bool:
    """Whether the words that a paragraph adds to the task are a title, an instruction or a placeholder."""
    is_title = len(own.split()) <= _FEWEST_TEMPLATE_WORDS and own == " ".join(words(line)) and line[-1] not in ".!?"
    return is_title or bool(placeholder_cause(own)) or any(each.task_label.match(f"{own}:") for each in CONVENTIONS)


def _instructs(body: _Paragraphs) -> bool:
    """A group's essay is also handed in several times, but it does not end on, or mostly consist of, instructions."""
    told = [
        any(each.worksheet_line.search(sentence) for each in CONVENTIONS)
        for line in body
        for sentence in sentences(fold(line))
    ]
    return (
        any(told)
        and _length(body) >= _FEWEST_TEMPLATE_WORDS
        and (told[-1] or sum(told) >= _INSTRUCTIONS_SHARE * len(told))
    )


def _length(paragraphs: Sequence[str]) -> int:
    return sum(paragraph.count(" ") + 1 for paragraph in paragraphs)
