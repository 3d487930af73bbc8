"""Remake the scorer's heads, with and without the encoder: python -m scripts.scorer.train_heads DATA [--cache DIR]"""

import argparse
from pathlib import Path

import numpy as np

from aes_desk.cli.terminal import terminal_progress
from aes_desk.experiments.choices import BenchSettings
from aes_desk.experiments.experiment import Experiment
from aes_desk.models.cache import Cache
from aes_desk.models.loading import NO_MODELS, installed_models
from aes_desk.models.weights import weights_file
from aes_desk.scoring.heads import heads_name

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds asap, persuade, ellipse and ellipse-more")
    parser.add_argument("--cache", type=Path)
    args = parser.parse_args()
    for models in (NO_MODELS, installed_models()):
        with terminal_progress() as progress:
            trainer = Experiment(args.data, BenchSettings(models=models, cache=Cache(args.cache)), progress).trainer
        np.savez_compressed(weights_file(heads_name(models)), **vars(trainer.fit()) | {"error": trainer.error()})
