"""Remake resources/scowl from SCOWL's large lists, which Debian has as wamerican-large and wbritish-large."""

import argparse
from pathlib import Path

from aes_desk.text.dictionary import WORDS_FILE

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lists", type=Path, nargs="+")
    words = {word for path in parser.parse_args().lists for word in path.read_text("utf-8").split()}
    kept = sorted(word for word in words if word.isascii() and not word.endswith("'s"))
    WORDS_FILE.write_text("\n".join(kept) + "\n", encoding="utf-8", newline="\n")
