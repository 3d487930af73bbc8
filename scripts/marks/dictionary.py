"""Remake resources/scowl from Debian's packages scowl, wamerican-large and wbritish-large."""

import argparse
import re
from pathlib import Path

from aes_desk.languages.english.dictionary import WORDS_FILE

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where they are installed: /usr/share/dict")
    folder = parser.parse_args().folder
    american, british = (
        set((folder / f"{name}-english-large").read_text("utf-8").split()) for name in ("american", "british")
    )
    short = "\n".join(path.read_text("utf-8") for path in folder.glob("scowl/english-abbreviations.[1-7]?"))
    lists = {WORDS_FILE.stem: american | british, "american": american - british, "british": british - american}
    lists["abbreviations"] = set(re.findall("^[A-Za-z][a-z]+$", short, re.MULTILINE))
    for name, words in lists.items():
        kept = sorted(word for word in words if word.isascii() and not word.endswith("'s"))
        WORDS_FILE.with_stem(name).write_text("\n".join(kept) + "\n", encoding="utf-8", newline="\n")
