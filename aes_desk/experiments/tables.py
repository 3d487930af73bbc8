"""The bench's results as Markdown, with the published figures in brackets."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import fmean

from aes_desk.experiments.choices import BENCH_METHODS, COZMA_METHODS, CROSS_DOMAIN, IN_DOMAIN, BenchSettings
from aes_desk.experiments.protocols import CLASSES, SAMPLES_PER_CLASS, Case
from aes_desk.experiments.published import PUBLISHED_QWK, PUBLISHED_RHO
from aes_desk.experiments.store import ResultStore

_Columns = dict[str, tuple[Sequence[Case], int | None]]
"""By heading, the cases to average and the number graded."""


class Figures:
    """A mean over several cases weighs them equally, and is None unless every one of them has its figure."""

    def __init__(self, cases: Sequence[Case], store: ResultStore) -> None:
        self.cases = cases
        self._results = {
            (case, method): result for case in cases for method in BENCH_METHODS if (result := store.read(case, method))
        }
        measured = {method for (_, method), result in self._results.items() if result.trials}
        self.methods = [method for method in BENCH_METHODS if method in measured]
        self.sizes = sorted({split.size for case in cases for split in case.draws[0].splits if split.size is not None})
        self.cpu_seconds = sum(result.cpu_seconds for result in self._results.values())

    def mean(self, cases: Sequence[Case], method: str, size: int | None, figure: str = "qwk") -> float | None:
        """`figure` is a field of `Trial`."""
        trials = (result.trials if (result := self._results.get((case, method))) else () for case in cases)
        return _mean(_mean(getattr(trial, figure) for trial in own if trial.size == size) for own in trials)

    def cell(self, cases: Sequence[Case], method: str, size: int | None) -> str:
        as_published = method.removesuffix("-centred")
        published = _mean(PUBLISHED_QWK.get((case.protocol, case.name, as_published, size)) for case in cases)
        return _beside(self.mean(cases, method, size), published)

    def with_mean(self) -> dict[str, Sequence[Case]]:
        """All the cases together, if there are several, and then each alone."""
        together = {f"Mean of {len(self.cases)} pairs": self.cases} if len(self.cases) > 1 else {}
        return together | {case.name: [case] for case in self.cases}


def _mean(figures: Iterable[float | None]) -> float | None:
    listed = list(figures)
    known = [figure for figure in listed if figure is not None]
    return fmean(known) if known and len(known) == len(listed) else None


def report(by_protocol: Mapping[str, Figures], settings: BenchSettings) -> str:
    vectors = f"from {settings.vectors.name}" if settings.vectors else "trained on the essays"
    parts = [
        "# Quadratic weighted kappa",
        "Published figures are in brackets; beside a centred method, those of the method that it adapts. "
        f"Repeats: {settings.repeats}. Word vectors for BOSWE: {vectors}. "
        f"`desk` runs {'with' if settings.models else 'without'} the encoder.",
    ]
    for protocol, figures in by_protocol.items():
        if figures.methods:
            section = {IN_DOMAIN: _in_domain, CROSS_DOMAIN: _cross_domain}.get(protocol, _classroom)
            parts += [*section(figures, settings), f"CPU time: {figures.cpu_seconds / 60:.1f} minutes."]
    return "\n\n".join(parts) + "\n"


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


def _in_domain(figures: Figures, settings: BenchSettings) -> Iterator[str]:
    columns: _Columns = {case.name: ([case], None) for case in figures.cases}
    yield "## In-domain: five folds of each ASAP prompt"
    yield _by_method("Method", figures, columns | {"Mean": (figures.cases, None)})
    yield "With no source, target-only is the paper's BLRR."


def _cross_domain(figures: Figures, settings: BenchSettings) -> Iterator[str]:
    def rho(case: Case, method: str, size: int) -> str:
        return _beside(figures.mean([case], method, size, "rho"), PUBLISHED_RHO.get((case.name, method, size)), 2)

    yield "## Cross-domain: the whole source, by the number of graded target essays"
    for title, cases in figures.with_mean().items():
        yield _by_method(title, figures, {str(size): (cases, size) for size in figures.sizes})
    sizes = figures.sizes[1:]
    rows = [
        [f"{method}, {case.name}", *(rho(case, method, size) for size in sizes)]
        for method in ("desk", "ml-rho")
        if method in figures.methods
        for case in figures.cases
    ]
    if rows:
        yield markdown_table(["Mean ρ", *map(str, sizes)], rows)


def _classroom(figures: Figures, settings: BenchSettings) -> Iterator[str]:
    source = f"a source of {settings.source_size}" if settings.source_size else "no source"
    yield f"## Classroom: a class of {settings.class_size}, {settings.graded} graded, {source}"
    yield f"Each figure is over {CLASSES * settings.repeats} classes, each graded in {SAMPLES_PER_CLASS} random ways."
    corpora: dict[str, list[Case]] = {}
    for case in figures.cases:
        corpora.setdefault(case.corpus, []).append(case)
    means = {f"**{corpus.upper()}, mean of {len(cases)}**": cases for corpus, cases in corpora.items()}
    each = {f"{case.corpus.upper()} {case.name}": [case] for case in figures.cases}
    rows = (
        [title, *(figures.cell(cases, method, settings.graded) for method in figures.methods)]
        for title, cases in (means | each).items()
    )
    yield markdown_table(["Prompts", *figures.methods], rows)


def _by_method(title: str, figures: Figures, columns: _Columns) -> str:
    rows = [[method, *(figures.cell(cases, method, n) for cases, n in columns.values())] for method in figures.methods]
    # Cozma's published figures lie nearer to the agreement before rounding; see docs/reference/papers.md.
    for method in filter(COZMA_METHODS.__contains__, figures.methods):
        means = (figures.mean(cases, method, size, "unrounded_qwk") for cases, size in columns.values())
        rows.append([f"{method}, unrounded", *map(_beside, means)])
    return markdown_table([title, *columns], rows)


def _beside(measured: float | None, published: float | None = None, digits: int = 3) -> str:
    shown = "–" if measured is None else f"{measured:.{digits}f}"
    return shown if published is None else f"{shown} ({published:.{digits}f})"
