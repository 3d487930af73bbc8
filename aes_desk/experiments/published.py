"""QWK as published by Phandi, Chai and Ng (2015, Tables 3 and 4) and Cozma, Butnaru and Ionescu (2018)."""

from aes_desk.experiments.choices import CROSS_DOMAIN, HUMAN, IN_DOMAIN, LINEAR_SVR
from aes_desk.experiments.protocols import SAMPLE_SIZES

# Prompts 1 to 8.
_IN_DOMAIN = {
    HUMAN: ".721 .814 .769 .851 .753 .776 .721 .629",
    "target-only": ".761 .606 .621 .742 .784 .775 .730 .617",
    LINEAR_SVR: ".781 .621 .630 .749 .782 .771 .727 .534",
    "hisk": ".836 .724 .677 .821 .830 .828 .801 .726",
    "boswe": ".788 .689 .667 .809 .824 .824 .766 .679",
    "hisk+boswe": ".845 .729 .684 .829 .833 .830 .804 .729",
}

# With 0, 10, 25, 50 and 100 graded target essays. ML-ρ with none is SourceOnly.
_CROSS_DOMAIN = {
    "1→2": {
        "source-only": ".434 .434 .434 .434 .434",
        "target-only": "- .069 .169 .279 .395",
        "shared-hyper": "- .158 .218 .332 .390",
        "easy-adapt": "- .425 .422 .442 .467",
        "concat": "- .484 .507 .529 .545",
        "ml-rho": ".434 .463 .457 .492 .510",
        "hisk": ".440 .586 .637 .652 .657",
        "boswe": ".398 .474 .478 .492 .506",
        "hisk+boswe": ".542 .584 .632 .657 .661",
    },
    "3→4": {
        "source-only": ".522 .522 .522 .522 .522",
        "target-only": "- .117 .398 .545 .626",
        "shared-hyper": "- .113 .350 .487 .575",
        "easy-adapt": "- .461 .541 .589 .628",
        "concat": "- .594 .611 .617 .638",
        "ml-rho": ".522 .593 .609 .618 .646",
        "hisk": ".703 .716 .724 .742 .751",
        "boswe": ".615 .640 .716 .728 .727",
        "hisk+boswe": ".701 .713 .737 .754 .779",
    },
    "5→6": {
        "source-only": ".187 .187 .187 .187 .187",
        "target-only": "- .416 .506 .554 .608",
        "shared-hyper": "- .380 .500 .544 .600",
        "easy-adapt": "- .553 .621 .652 .698",
        "concat": "- .649 .689 .708 .722",
        "ml-rho": ".187 .539 .662 .680 .713",
        "hisk": ".715 .726 .754 .757 .781",
        "boswe": ".617 .623 .644 .650 .692",
        "hisk+boswe": ".728 .734 .764 .771 .788",
    },
    "7→8": {
        "source-only": ".171 .171 .171 .171 .171",
        "target-only": "- .290 .381 .426 .477",
        "shared-hyper": "- .302 .383 .444 .484",
        "easy-adapt": "- .594 .616 .605 .610",
        "concat": "- .332 .362 .396 .463",
        "ml-rho": ".171 .586 .607 .613 .621",
        "hisk": ".486 .604 .617 .626 .639",
        "boswe": ".419 .526 .577 .582 .591",
        "hisk+boswe": ".522 .606 .637 .638 .649",
    },
}

PUBLISHED_RHO = {(pair, "ml-rho", 100): rho for pair, rho in zip(_CROSS_DOMAIN, (0.81, 0.97, 0.76, 0.63), strict=True)}
"""By case, method and number of graded target essays."""

PUBLISHED_QWK: dict[tuple[str, str, str, int | None], float] = {
    **{
        (IN_DOMAIN, str(prompt), method, None): float(figure)
        for method, row in _IN_DOMAIN.items()
        for prompt, figure in enumerate(row.split(), start=1)
    },
    **{
        (CROSS_DOMAIN, pair, method, size): float(figure)
        for pair, rows in _CROSS_DOMAIN.items()
        for method, row in rows.items()
        for size, figure in zip(SAMPLE_SIZES, row.split(), strict=True)
        if figure != "-"
    },
}
"""By protocol, case, method and number of graded target essays."""
