"""Remake resources/scowl from SCOWL's large lists, which Debian has as wamerican-large and wbritish-large."""

import argparse
from pathlib import Path

from aes_desk.text.dictionary import WORDS_FILE

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lists", type=Path, nargs=2, help="the American list, then the British")
    american, british = (set(path.read_text("utf-8").split()) for path in parser.parse_args().lists)
    lists = {WORDS_FILE.stem: american | british, "american": american - british, "british": british - american}
    for name, words in lists.items():
        kept = sorted(word for word in words if word.isascii() and not word.endswith("'s"))
        WORDS_FILE.with_stem(name).write_text("\n".join(kept) + "\n", encoding="utf-8", newline="\n")
