"""The bench's results as Markdown, with the published figures in brackets."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from aes_desk.experiments.choices import BOSWE_ROWS, CROSS_DOMAIN, IN_DOMAIN, BenchSettings
from aes_desk.experiments.figures import Figures
from aes_desk.experiments.protocols import CLASSES, SAMPLES_PER_CLASS, Case
from aes_desk.experiments.published import PUBLISHED_RHO

# Cozma's published figures lie nearer to these methods' agreement before rounding; see docs/reference/papers.md.
_ALSO_UNROUNDED = ("hisk", "boswe", "hisk+boswe", BOSWE_ROWS)

_Columns = dict[str, tuple[Sequence[Case], int | None]]
"""By heading, the cases to average and the number graded."""


def report(by_protocol: Mapping[str, Figures], settings: BenchSettings) -> str:
    vectors = f"from {settings.vectors.name}" if settings.vectors else "trained on the essays"
    parts = [
        "# Quadratic weighted kappa",
        f"Published figures are in brackets. Repeats: {settings.repeats}. Word vectors for BOSWE: {vectors}. "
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
    yield "## Cross-domain: the whole source, by the number of graded target essays"
    for title, cases in figures.with_mean().items():
        yield _by_method(title, figures, {str(size): (cases, size) for size in figures.sizes})
    sizes = figures.sizes[1:]
    rows = [
        [f"{method}, {case.name}", *(_rho_cell(figures, case, method, size) for size in sizes)]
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
    yield markdown_table(
        ["Prompts", *figures.methods],
        (
            [title, *(_cell(figures, cases, method, settings.graded) for method in figures.methods)]
            for title, cases in (means | each).items()
        ),
    )


def _by_method(title: str, figures: Figures, columns: _Columns) -> str:
    rows = [
        [method, *(_cell(figures, cases, method, size) for cases, size in columns.values())]
        for method in figures.methods
    ]
    rows += [
        [
            f"{method}, unrounded",
            *(_beside(figures.unrounded_qwk(cases, method, size)) for cases, size in columns.values()),
        ]
        for method in figures.methods
        if method in _ALSO_UNROUNDED
    ]
    return markdown_table([title, *columns], rows)


def _rho_cell(figures: Figures, case: Case, method: str, size: int) -> str:
    return _beside(figures.rho(case, method, size), PUBLISHED_RHO.get((case.name, method, size)), digits=2)


def _cell(figures: Figures, cases: Sequence[Case], method: str, size: int | None) -> str:
    return _beside(figures.qwk(cases, method, size), figures.published(cases, method, size))


def _beside(measured: float | None, published: float | None = None, digits: int = 3) -> str:
    shown = "–" if measured is None else f"{measured:.{digits}f}"
    return shown if published is None else f"{shown} ({published:.{digits}f})"
