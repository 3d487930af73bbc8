"""Remake the scorer's heads: python -m scripts.scorer.train_heads DATA [--cache DIR] [--only-other-languages]"""

import argparse
from pathlib import Path

import numpy as np

from aes_desk.cli.terminal import terminal_progress
from aes_desk.experiments.corpora import PERSUADE, load_corpora, load_small_prompts
from aes_desk.experiments.head_training import HeadTrainer
from aes_desk.languages.english.language import ENGLISH
from aes_desk.languages.general import ENGLISH_AS_ANY
from aes_desk.models.cache import Cache
from aes_desk.models.loading import NO_MODELS, installed_models
from aes_desk.models.weights import weights_file
from aes_desk.scoring.heads import heads_name


def holistic_error(trainer: HeadTrainer) -> float:
    """How far raters' scores lie from the holistic head on a PERSUADE prompt that it never saw, level included."""
    prompts = [prompt for prompt in trainer.taught if prompt.corpus == PERSUADE]
    spread, squares = np.mean([prompt.essays.scores.std() for prompt in prompts]), []
    for left_out in prompts:
        heads = trainer.fit(without=[left_out.essays.name])
        misses = {prompt: prompt.essays.scores / spread - heads.holistic(prompt.features) for prompt in prompts}
        own = misses.pop(left_out)
        squares.append(np.mean((own - np.concatenate(list(misses.values())).mean()) ** 2))
    return float(np.sqrt(np.mean(squares)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds asap, persuade, ellipse and ellipse-more")
    parser.add_argument("--cache", type=Path)
    parser.add_argument("--only-other-languages", action="store_true", help="these need no encoder, and take a minute")
    args = parser.parse_args()
    corpora = load_corpora(args.data), load_small_prompts(args.data)
    kinds = [(NO_MODELS, ENGLISH_AS_ANY), (NO_MODELS, ENGLISH), (installed_models(), ENGLISH)]
    for models, language in kinds[:1] if args.only_other_languages else kinds:
        with terminal_progress() as progress:
            trainer = HeadTrainer(*corpora, models, Cache(args.cache), progress, language)
        heads = vars(trainer.fit()) | {"error": holistic_error(trainer)}
        np.savez_compressed(weights_file(heads_name(models, language)), **heads)
