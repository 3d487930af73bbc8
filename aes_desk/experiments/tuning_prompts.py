"""The prompts that teach what cannot be refitted for each class of the bench. It reports on the others."""

from aes_desk.experiments.corpora import ASAP, ELLIPSE, PERSUADE, Corpus, EssaySet

TUNING_PROMPTS = {
    ASAP: ("set1", "set3", "set5", "set7"),
    PERSUADE: ("car-free-cities", "community-service", "driverless-cars", "seeking-multiple-opinions"),
    ELLIPSE: ("career-commitment", "impact-of-technology", "positive-attitudes", "three-year-high-school-program"),
}

_FEWEST_ESSAYS = 16


def open_sets(small_prompts: Corpus) -> list[EssaySet]:
    """Prompts on which each writer may take a subject of their own. The bench reports on one about phones."""
    return [each for name, each in small_prompts.items() if len(each) >= _FEWEST_ESSAYS and "cell-phones" not in name]
