"""The bench's results as Markdown, with the published figures in brackets."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from aes_desk.experiments.choices import CROSS_DOMAIN, IN_DOMAIN, Settings
from aes_desk.experiments.figures import Figures
from aes_desk.experiments.protocols import CLASSES, SAMPLES_PER_CLASS, Case
from aes_desk.experiments.published import PUBLISHED_RHO


def report(by_protocol: Mapping[str, Figures], settings: Settings) -> str:
    vectors = f"from {settings.vectors.name}" if settings.vectors else "trained on the essays"
    parts = [
        "# Quadratic weighted kappa",
        f"Published figures are in brackets. Repeats: {settings.repeats}. Word vectors for BOSWE: {vectors}.",
    ]
    for protocol, figures in by_protocol.items():
        if figures.methods:
            section = {IN_DOMAIN: _in_domain, CROSS_DOMAIN: _cross_domain}.get(protocol, _classroom)
            parts += [*section(figures, settings), f"CPU time: {figures.cpu_seconds / 60:.1f} minutes."]
    return "\n\n".join(parts) + "\n"


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


def _in_domain(figures: Figures, settings: Settings) -> Iterator[str]:
    columns = [*([case] for case in figures.cases), figures.cases]
    yield "## In-domain: five folds of each ASAP prompt"
    yield markdown_table(
        ["Method", *(case.name for case in figures.cases), "Mean"],
        (
            [
                "target-only (BLRR)" if method == "target-only" else method,
                *(_cell(figures, cases, method, None) for cases in columns),
            ]
            for method in figures.methods
        ),
    )


def _cross_domain(figures: Figures, settings: Settings) -> Iterator[str]:
    yield "## Cross-domain: the whole source, by the number of graded target essays"
    for title, cases in figures.with_mean().items():
        yield markdown_table(
            [title, *map(str, figures.sizes)],
            ([method, *(_cell(figures, cases, method, size) for size in figures.sizes)] for method in figures.methods),
        )
    sizes = figures.sizes[1:]
    rows = [
        [
            f"{method}, {case.name}",
            *(_beside(figures.rho(case, method, size), published if size == 100 else None, digits=2) for size in sizes),
        ]
        for method in ("desk", "ml-rho")
        if method in figures.methods
        for case in figures.cases
        for published in [PUBLISHED_RHO[case.name] if method == "ml-rho" else None]
    ]
    if rows:
        yield markdown_table(["Mean ρ", *map(str, sizes)], rows)


def _classroom(figures: Figures, settings: Settings) -> Iterator[str]:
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


def _cell(figures: Figures, cases: Sequence[Case], method: str, size: int | None) -> str:
    return _beside(figures.qwk(cases, method, size), figures.published(cases, method, size))


def _beside(measured: float | None, published: float | None, digits: int = 3) -> str:
    shown = "–" if measured is None else f"{measured:.{digits}f}"
    return shown if published is None else f"{shown} ({published:.{digits}f})"
