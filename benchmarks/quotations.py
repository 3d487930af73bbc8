"""Quotations, true and invented, put into real essays; and the marks on what students really wrote."""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from aes_desk.analysis.essay import EssayAnalysis
from aes_desk.languages.citing import IN_PASSAGE, NOT_IN_PASSAGE
from aes_desk.languages.english.language import ENGLISH
from aes_desk.models.cache import NO_CACHE
from aes_desk.models.loading import NO_MODELS
from aes_desk.text.analysed import analysed, sentences
from aes_desk.text.reuse import runs
from aes_desk.values.essays import Task
from aes_desk.values.marks import Mark
from scripts.marks import corpora

DEVELOPED_ON = ("asap/set3", "asap/set5", "summaries/on-tragedy", "persuade/driverless-cars")
REPORTED_ON = ("asap/set4", "asap/set6", "summaries/egyptian-social-structure", "persuade/exploring-venus")

_FRAMES = (
    'The text says, "{}."',
    "As the author puts it, “{}.”",
    'In paragraph 3 it states "{}".',
    "“{}.” This shows what I mean.",
    "For example, “{}” (paragraph 2).",
    "The passage tells us that ‘{}’.",
    'We learn that "{}."',
    'It was a 6" step. The writer explains, " {} ".',
)
_AUXILIARY = re.compile(r"\b(is|are|was|were|could|would|should|can|will|had|has)\b(?! not|')")

_Change = Callable[[list[str]], Sequence[str]]


def task_of(data: Path, name: str) -> Task:
    def part(kind: str) -> str:
        paths = (data / f"{name}-{kind}.txt", data / "passages" / f"{Path(name).name}-{kind}.txt")
        return next((each.read_text("utf-8") for each in paths if each.is_file()), "")

    return Task(part("task"), part("passage"))


def _marks(text: str, task: Task) -> tuple[Mark, ...]:
    return EssayAnalysis(text, task, ENGLISH, NO_MODELS, NO_CACHE).quotations


def _quotable(text: str) -> list[list[str]]:
    plain = (each.rstrip(".!?").split() for each in sentences(text) if not re.search('["“”‘()@]', each))
    return [
        words
        for words in plain
        if 9 <= len(words) <= 30 and words[0].isalpha() and not any(map(str.isupper, words[2:4]))
    ]


def _true(draw: random.Random) -> dict[str, _Change]:
    def misspelt(words: list[str]) -> list[str]:
        chosen = sorted(words, key=len)[-2:]
        return [w[: (at := draw.randrange(1, len(w)))] + w[at + 1 :] if w in chosen else w for w in words]

    def cut(length: int, *filler: str) -> _Change:
        def change(words: list[str]) -> list[str]:
            at = draw.randrange(3, len(words) - length - 1)
            return (
                [] if ENGLISH.citing.denials(words[at : at + length]) else [*words[:at], *filler, *words[at + length :]]
            )

        return change

    return {
        "exact": list,
        "a phrase": lambda words: words[2:7],
        "two slips of spelling": misspelt,
        "a word dropped": cut(1),
        "a word added": cut(0, "really"),
        "an ellipsis": cut(4, "..."),
        "brackets": cut(1, "[that one]"),
    }


def _invented(draw: random.Random, passage: str, essays: Sequence[str]) -> dict[str, _Change]:
    theirs, phrases = _quotable(passage), set(runs(analysed(passage).words, 4))
    own = [each for essay in essays for each in _quotable(essay)]
    own = [each for each in own if phrases.isdisjoint(runs(analysed(" ".join(each)).words, 4))]
    nouns = [word for word in analysed(passage).words if ENGLISH.look_up(word).tag in ("NN", "NNS")]

    def denied(words: list[str]) -> list[str]:
        said = " ".join(words)
        return (said.replace(" not ", " ", 1) if "not" in words else _AUXILIARY.sub(r"\1 not", said, 1)).split()

    def renamed(words: list[str]) -> list[str]:
        old = draw.choice([word for word in words if word in nouns] or [""])
        new = draw.choice([noun for noun in nouns if noun[:3] != old[:3]])
        return [new if word == old else word for word in words]

    def spliced(words: list[str]) -> list[str]:
        other = draw.choice([each for each in theirs if each != words])
        return words[:5] + other[-5:]

    return {
        "a classmate's own sentence": lambda _: draw.choice(own),
        "the passage's words, shuffled": lambda words: draw.sample(words, len(words)),
        "halves of two sentences": spliced,
        "half invented": lambda words: words[:6] + draw.choice(own)[-6:],
        "denied": denied,
        "another number": lambda words: [str(3 * int(word) + 1) if word.isdecimal() else word for word in words],
        "another of the passage's nouns": renamed,
    }


def _planted(task: Task, essays: Sequence[str], count: int) -> Iterator[tuple[str, str, str, str]]:
    """The right label, the kind of quotation, the label given, and the sentence."""
    draw, theirs = random.Random(0), _quotable(task.passage)
    for truth, changes in {IN_PASSAGE: _true(draw), NOT_IN_PASSAGE: _invented(draw, task.passage, essays)}.items():
        for kind, change in changes.items():
            for words in draw.sample(theirs, min(count, len(theirs))):
                if not (changed := change(words)) or (truth == NOT_IN_PASSAGE and changed == words):
                    continue
                essay, said = analysed(draw.choice(essays)), draw.choice(_FRAMES).format(" ".join(changed))
                at = draw.choice(essay.sentences).end
                marks = _marks(f"{essay.text[:at]} {said} {essay.text[at:]}", task)
                middle = at + said.index(" ".join(changed)) + len(" ".join(changed)) // 2
                yield truth, kind, next((each.label for each in marks if each.overlaps(middle, middle + 1)), ""), said


def main() -> None:
    parser = corpora.parser(__doc__)
    parser.add_argument("--develop", action="store_true", help="use the other prompts, and print the errors")
    parser.add_argument("--essays", type=int, default=100, help="for each prompt")
    args = parser.parse_args()
    rows: defaultdict[str, list[bool]] = defaultdict(list)
    stories = corpora.essays(args.data, "asap/set7" if args.develop else "asap/set8", args.essays // 2)
    for name in DEVELOPED_ON if args.develop else REPORTED_ON:
        task, essays = task_of(args.data, name), corpora.essays(args.data, name, args.essays)
        for truth, kind, label, said in _planted(task, [each for each in essays if sentences(each)], 30):
            group = "True" if truth == IN_PASSAGE else "Invented"
            for row in (f"{group}: all", f"{group}: {kind}"):
                rows[row].append(label == NOT_IN_PASSAGE)
            if args.develop and label != truth:
                print(f"{group}, {kind}, marked {label or 'nothing'}: {said}")
        marked = (mark.label == NOT_IN_PASSAGE for essay in essays for mark in _marks(essay, task))
        rows["Students' own quotations, true or not"] += marked
    # The hardest case: nothing in the task says that they are stories.
    for story in stories:
        marked = {mark.start for mark in _marks(story, task) if mark.label == NOT_IN_PASSAGE}
        rows["Speech in stories"] += [each.place.start in marked for each in ENGLISH.citing.quotations(analysed(story))]
    print("| Quotations | Number | Marked as not in the passage |\n|---|---|---|")
    for row, each in sorted(rows.items()):
        print(f"| {row} | {len(each)} | {sum(each) / len(each):.1%} |")


if __name__ == "__main__":
    main()
