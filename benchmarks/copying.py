"""How often shared passages are flagged, and ordinary essays with them: python -m benchmarks.copying DATA

In each class of real essays, some get a third of a classmate's essay pasted between two of their sentences. An
ordinary essay is one in the class as the corpus has it, so any real copying there counts against the search.
"""

import argparse
import random
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from aes_desk.analysis.class_analysis import ClassAnalysis
from aes_desk.analysis.copying import shared_passages
from aes_desk.analysis.essay import EssayAnalysis
from aes_desk.support.messages import silent
from aes_desk.text.analysed import analysed
from aes_desk.values.essays import Prompt, Task
from scripts.marks import corpora

_DEVELOPED_ON = ("set1", "set3", "set5", "driverless-cars", "community-service", "being-busy", "on-tragedy")
_TABLES = ("asap/set?", "persuade/*", "ellipse/*", "summaries/*")
_PLANTED_SHARE, _LONG_ENOUGH, _CHANGED = 0.2, 40, 1 / 7
_CYRILLIC = str.maketrans("aeopc", "аеорс")


def _reworded(words: list[str], others: list[str], chance: random.Random) -> list[str]:
    """One word in seven is replaced, dropped or followed by another."""
    changes = ([[chance.choice(others)], [], [word, chance.choice(others)]] for word in words)
    picked = zip(words, changes, strict=True)
    return [new for word, each in picked for new in (chance.choice(each) if chance.random() < _CHANGED else [word])]


_DISGUISES: dict[str, Callable[[list[str], list[str], random.Random], list[str]]] = {
    "Pasted": lambda words, *_: words,
    "Words changed": _reworded,
    "Look-alikes": lambda words, *_: [word.translate(_CYRILLIC) for word in words],
}


def _prompts(data: Path, develop: bool) -> Iterator[tuple[str, list[str], Task]]:
    for path in (path for pattern in _TABLES for path in sorted(data.glob(f"{pattern}.csv"))):
        if (path.stem in _DEVELOPED_ON) == develop:
            files = ([*data.glob(f"*/{path.stem}-{part}.txt")] for part in ("task", "passage"))
            task, passage = (each[0].read_text("utf-8") if each else "" for each in files)
            texts = corpora.essays(data, f"{path.parent.name}/{path.stem}")
            task = task if path.with_name(f"{path.stem}-task.txt").exists() else ""
            if passage:
                yield "Source-based, passage given", texts, Task(task, passage)
            is_sourced = passage or path.stem == "car-free-cities"
            yield "Source-based, passage not given" if is_sourced else "No source", texts, Task(task)


def _planted(texts: Sequence[str], disguise: str, chance: random.Random) -> tuple[list[str], dict[int, int]]:
    """The class, and how many words each copier took. Nobody is in two pairs."""
    changed, taken = list(texts), {}
    for copier in range(0, 2 * int(_PLANTED_SHARE * len(texts)), 2):
        words, own = texts[copier + 1].split(" "), texts[copier]
        taken[copier] = size = len(words) // 3
        start = chance.randint(0, len(words) - size)
        pasted = " ".join(_DISGUISES[disguise](words[start : start + size], own.split(), chance))
        at = chance.choice([0, *(sentence.end for sentence in analysed(own).sentences)])
        changed[copier] = f"{own[:at]} {pasted} {own[at:]}"
    return changed, taken


def _essays(texts: Sequence[str], task: Task) -> Sequence[EssayAnalysis]:
    return ClassAnalysis.of(Prompt(tuple(texts), task), with_topics=False, is_source=True).essays


def _rates(data: Path, develop: bool, size: int, essays: int, margins: Sequence[float]) -> None:
    chance = random.Random(0)
    flagged: dict[tuple[float, str], dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for kind, texts, task in _prompts(data, develop):
        for start in range(0, min(essays, len(texts)) - size + 1, size):
            ordinary = texts[start : start + size]
            classes = {"": (ordinary, {})} | {name: _planted(ordinary, name, chance) for name in _DISGUISES}
            for name, (written, taken) in classes.items():
                analysed_class = _essays(written, task)
                for margin in margins:
                    found = shared_passages(analysed_class, (), silent, margin)
                    for row in (flagged[margin, kind], flagged[margin, "All"]):
                        row["Ordinary"] += [at in found for at in range(size) if not name]
                        row["Pasted, any length"] += [at in found for at in taken if name == "Pasted"]
                        row[name] += [at in found for at, words in taken.items() if words >= _LONG_ENOUGH]
    columns = ("Ordinary", *_DISGUISES, "Pasted, any length")
    print(f"\nClasses of {size}. Thirds of {_LONG_ENOUGH} words or more, but for the last column.\n")
    print(f"| Margin | Prompts | {' | '.join(columns)} |\n{'|---' * (len(columns) + 2)}|")
    for (margin, kind), row in sorted(flagged.items()):
        cells = (f"{sum(row[name]) / max(len(row[name]), 1):.1%} of {len(row[name])}" for name in columns)
        print(f"| {margin:g} | {kind} | {' | '.join(cells)} |")


def _rings(data: Path, develop: bool) -> None:
    chance = random.Random(0)
    classes = [(texts[:30], task) for kind, texts, task in _prompts(data, develop) if kind == "No source"]
    for copiers in (1, 6, 7, 15):
        found = 0
        for texts, task in classes:
            taken = texts[-1].split()[10:90]
            pasted = [f"{text} {' '.join(_reworded(taken, text.split(), chance))}" for text in texts[:copiers]]
            shared = shared_passages(_essays([*pasted, *texts[copiers:]], task), (), silent)
            found += sum(at in shared for at in range(copiers))
        print(f"{copiers} of 30 paste the same 80 words and change some: {found} of {copiers * len(classes)} flagged")


def _short_answers(data: Path) -> None:
    for table in ("beetle", "scientsbank", "saf-english"):
        questions = defaultdict(list)
        for row in corpora.rows(data, f"answers/{table}"):
            questions[row["question"]].append(row["essay"])
        found = sum(len(shared_passages(_essays(texts, Task(task)), (), silent)) for task, texts in questions.items())
        print(f"Short answers of {table}: {found} of {sum(map(len, questions.values()))} flagged")


def _times(data: Path) -> None:
    essays = _essays(corpora.essays(data, "asap/set2", 1200), Task())
    for size in (150, 300, 600, 1200):
        copies = [replace(essays[0], text=f"{essays[0].text} {number}") for number in range(size)]
        seconds = []
        for each in (essays[:size], copies):
            started = time.process_time()
            shared_passages(each, (), silent)
            seconds.append(time.process_time() - started)
        print(f"{size} essays: {seconds[0]:.2f} s, or {seconds[1]:.2f} s when all are copies of one")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument(
        "--develop", action="store_true", help="try other thresholds, on prompts that are never reported"
    )
    parser.add_argument("--essays", type=int, default=150, help="how many to take of each prompt")
    args = parser.parse_args()
    margins = (-6, -3, 0, 3) if args.develop else (0,)
    for size in (30, 150):
        _rates(args.data, args.develop, size, args.essays, margins)
    _rings(args.data, args.develop)
    if not args.develop:
        _short_answers(args.data)
        _times(args.data)


if __name__ == "__main__":
    main()
