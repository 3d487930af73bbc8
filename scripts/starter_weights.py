"""Remake resources/starter: python scripts/starter_weights.py FOLDER_OF_CORPORA"""

import sys
from pathlib import Path

from aes_desk.experiments.corpora import load_corpora
from aes_desk.experiments.starter import StarterTrainer
from aes_desk.scoring.joint.starter import STARTER_FILE

if __name__ == "__main__":
    corpora = load_corpora(Path(sys.argv[1]))
    StarterTrainer(corpora).fit().save(STARTER_FILE)
