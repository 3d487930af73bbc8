"""Remake resources/starter: python scripts/starter_weights.py FOLDER_OF_CORPORA"""

import json
import sys
from pathlib import Path

from aes_desk.experiments.corpora import load_corpora
from aes_desk.experiments.starter import StarterTrainer, usual_word_shares
from aes_desk.scoring.flags.off_topic import WORD_SHARES_FILE
from aes_desk.scoring.joint.starter import STARTER_FILE

if __name__ == "__main__":
    corpora = load_corpora(Path(sys.argv[1]))
    StarterTrainer(corpora).fit().save(STARTER_FILE)
    WORD_SHARES_FILE.write_text(json.dumps(usual_word_shares(corpora), indent=0) + "\n", encoding="utf-8")
