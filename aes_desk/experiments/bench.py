"""Running the chosen protocols and methods, and writing what has been measured so far."""

import io
import math
import time
from collections.abc import Sequence
from importlib import import_module
from itertools import cycle
from pathlib import Path

from matplotlib.figure import Figure

from aes_desk.exchange.files.atomic import write_whole
from aes_desk.experiments.choices import CROSS_DOMAIN, DEFAULT_METHODS, STUDIES, WORD_COUNT, BenchSettings
from aes_desk.experiments.experiment import Experiment
from aes_desk.experiments.protocols import Case, cases
from aes_desk.experiments.store import Result, ResultStore
from aes_desk.experiments.tables import Figures, report
from aes_desk.experiments.trials import trials
from aes_desk.reports.plots import FONT_SIZE, LIGHT, style_axes
from aes_desk.scoring.interface import Options
from aes_desk.scoring.methods import DEFAULT_METHOD
from aes_desk.support.errors import InputError
from aes_desk.support.messages import Progress, silent

_COLUMNS = 3
_MARKERS = "osD^v<>PX*hp"
TABLES = "results.md"
CURVES = "learning-curves.png"


def run_bench(
    data: Path,
    out: Path,
    settings: BenchSettings,
    protocols: Sequence[str] = (),
    methods: Sequence[str] = (),
    redo: bool = False,
    progress: Progress = silent,
) -> str:
    """Run what `out` does not hold yet, and return the tables. They also show what earlier runs left there."""
    if settings.vectors and not settings.vectors.is_file():
        raise InputError(f"There is no file {settings.vectors}. Give a word2vec or GloVe file, or none.")
    experiment, chosen = Experiment(data, settings, progress), list(dict.fromkeys(protocols or DEFAULT_METHODS))
    compared = [protocol for protocol in chosen if protocol not in STUDIES]
    store = ResultStore(out, settings)
    tables = [_compare(experiment, store, out, compared, methods, redo)] if compared else []
    for study in (protocol for protocol in chosen if protocol in STUDIES):
        tables.append(import_module(f"aes_desk.experiments.studies.{study}").run(experiment))
        write_whole(out / f"{study}.md", tables[-1].encode())
    return "\n".join(tables)


def _compare(
    experiment: Experiment, store: ResultStore, out: Path, protocols: Sequence[str], methods: Sequence[str], redo: bool
) -> str:
    settings = experiment.settings
    planned = {protocol: cases(protocol, experiment.corpora, settings) for protocol in DEFAULT_METHODS}
    # A case's methods follow one another, and so share its text analysis and kernels.
    jobs = [
        (case, method)
        for protocol in protocols
        for case in planned[protocol]
        for method in dict.fromkeys([WORD_COUNT, *(methods or DEFAULT_METHODS[protocol])])
    ]
    if not jobs:
        raise InputError(
            f"{experiment.data} lacks the prompts for that protocol. In-domain needs an ASAP prompt, cross-domain an "
            "ASAP pair such as set1 and set2, and classroom such a pair or two prompts of another corpus."
        )
    # All at once, so that a redo that is interrupted cannot leave old and new results side by side.
    for job in jobs if redo else ():
        store.discard(*job)
    for done, (case, method) in enumerate(jobs):
        if store.read(case, method) is None:
            label = f"{case.protocol}, {case.corpus.upper()} {case.name}, {method}"
            experiment.progress(label, done, len(jobs))
            prompts = filter(None, (case.draws[0].target, case.draws[0].source))
            options = experiment.options(*prompts) if method == DEFAULT_METHOD else Options(settings.vectors)
            store.write(case, method, _measure(case, method, options))
    by_protocol = {protocol: Figures(planned[protocol], store) for protocol in planned}
    write_whole(out / TABLES, (tables := report(by_protocol, settings)).encode())
    if by_protocol[CROSS_DOMAIN].methods:
        write_whole(out / CURVES, _learning_curves(by_protocol[CROSS_DOMAIN]))
    return tables


def _measure(case: Case, method: str, options: Options) -> Result:
    start = time.process_time()
    measured = [trial for draw in case.draws for trial in trials(method, draw, options)]
    return Result(measured, round(time.process_time() - start, 2))


def _learning_curves(figures: Figures) -> bytes:
    """Each panel has, by method, QWK at each number graded. A method has one colour and marker in all."""
    panels = figures.with_mean()
    columns = min(_COLUMNS, len(panels))
    rows = math.ceil(len(panels) / columns)
    figure, image = Figure((4 * columns + 1.5, 3.6 * rows), layout="constrained"), io.BytesIO()
    for place, (title, some) in enumerate(panels.items(), start=1):
        axes = figure.add_subplot(rows, columns, place, sharey=figure.axes[0] if figure.axes else None)
        style_axes(axes, LIGHT)
        lines, ticks = [], set[int]()
        for index, (method, marker) in enumerate(zip(figures.methods, cycle(_MARKERS))):
            curve = {size: mean for size in figures.sizes if (mean := figures.mean(some, method, size)) is not None}
            lines += axes.plot(list(curve), list(curve.values()), color=f"C{index}", marker=marker, ms=4)
            ticks.update(curve)
        axes.set_xticks(sorted(ticks))
        axes.set_title(title, fontsize=FONT_SIZE + 2, parse_math=False)
        axes.set_xlabel("Graded target essays", fontsize=FONT_SIZE)
        axes.set_ylabel("QWK", fontsize=FONT_SIZE)
    figure.legend(lines, figures.methods, loc="outside right center", frameon=False, fontsize=FONT_SIZE)
    figure.savefig(image, format="png", dpi=130)
    return image.getvalue()
