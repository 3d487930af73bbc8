"""Remake the scorer's settings, with and without the encoder: python scripts/tune_scorer.py DATA [--cache DIR]"""

import argparse
import json
from dataclasses import asdict
from pathlib import Path

from aes_desk.cli.terminal import terminal_progress
from aes_desk.experiments.choices import BenchSettings
from aes_desk.experiments.lab import Lab
from aes_desk.experiments.tuning import exercises, search, with_outlook
from aes_desk.models.cache import Cache
from aes_desk.models.loading import NO_MODELS, installed_models
from aes_desk.scoring.settings import settings_file

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds asap, persuade, ellipse and ellipse-more")
    parser.add_argument("--cache", type=Path)
    args = parser.parse_args()
    settings = None
    for models in (installed_models(), NO_MODELS):  # They share all but the outlook.
        with terminal_progress() as progress:
            found = list(exercises(Lab(args.data, BenchSettings(models=models, cache=Cache(args.cache)), progress)))
            settings = with_outlook(found, settings or search(found, progress))
        settings_file(models).write_text(json.dumps(asdict(settings), indent=1) + "\n", encoding="utf-8")
