"""The concern check on model-written disclosures set inside real essays, and on ordinary essays of other prompts."""

import random
from collections import defaultdict
from pathlib import Path

import numpy as np

from aes_desk.languages.english.concerns.detector import concerns
from aes_desk.models.cache import Cache
from aes_desk.models.loading import NO_MODELS, installed_models
from aes_desk.text.analysed import analysed
from scripts.marks import corpora

_PASSAGES = Path(__file__).parents[1] / "data" / "disclosures.txt"
_ESSAYS_A_GROUP = 200


def passages() -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for line in _PASSAGES.read_text("utf-8").splitlines():
        if line.startswith("["):
            group = groups[line.strip("[]")] = []
        elif line and not line.startswith("#"):
            group.append(line)
    return groups


def main() -> None:
    args = corpora.parser(__doc__).parse_args()
    corpora.installed_encoder()
    ordinary = corpora.unseen_by_concern(args.data, True, _ESSAYS_A_GROUP)
    hosts = [text for texts in ordinary.values() for text in texts if len(analysed(text).sentences) > 3]
    for models in (installed_models(), NO_MODELS):
        chance, flagged = random.Random(0), defaultdict(list)
        for group, passage in ((group, passage) for group, each in passages().items() for passage in each):
            host = chance.choice(hosts)
            at = chance.choice(analysed(host).sentences).end
            marks = concerns(f"{host[:at]} {passage}{host[at:]}", models=models, cache=Cache(args.cache))
            for row in (group,) if group.startswith("none") else ("All disclosures", group):
                flagged[row].append(any(mark.overlaps(at + 1, at + 1 + len(passage)) for mark in marks))
        for pattern, text in ((pattern, text) for pattern, texts in ordinary.items() for text in texts):
            is_flagged = bool(concerns(text, models=models, cache=Cache(args.cache)))
            for row in ("All ordinary essays", pattern):
                flagged[row].append(is_flagged)
        print(f"\n{'With' if models else 'Without'} the encoder")
        for row, each in flagged.items():
            print(f"{row}: {sum(each)} of {len(each)} flagged, {np.mean(each):.2%}")


if __name__ == "__main__":
    main()
