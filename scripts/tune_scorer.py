"""Remake the scorer's settings, with and without the encoder: python scripts/tune_scorer.py DATA [--cache DIR]"""

import argparse
import json
from dataclasses import asdict
from pathlib import Path

from aes_desk.cli.progress import terminal_progress
from aes_desk.experiments.choices import BenchSettings
from aes_desk.experiments.lab import Lab
from aes_desk.experiments.tuning import exercises, search, with_outlook
from aes_desk.scoring.joint.settings import settings_file

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds asap, persuade, ellipse and ellipse-more")
    parser.add_argument("--cache", type=Path)
    args = parser.parse_args()
    settings = None
    for use_encoder in (True, False):  # They share all but the outlook.
        with terminal_progress() as progress:
            found = list(exercises(Lab(args.data, BenchSettings(use_encoder=use_encoder, cache=args.cache), progress)))
            settings = with_outlook(found, settings or search(found, progress))
        settings_file(use_encoder).write_text(json.dumps(asdict(settings), indent=1) + "\n", encoding="utf-8")
