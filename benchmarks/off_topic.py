"""How many essays are flagged as off topic, in the classes of the bench's `gaming` protocol, without scoring them.

python -m benchmarks.off_topic DATA [--class-size N] [--cache DIR] [--no-encoder]

That protocol counts a flag of any kind on a doctored essay, so its shares are at least these.
"""

import argparse
from pathlib import Path

from aes_desk.analysis.class_analysis import ClassAnalysis
from aes_desk.experiments.choices import BenchSettings
from aes_desk.experiments.experiment import Experiment, MeanTable
from aes_desk.experiments.studies.gaming import doctored_classes
from aes_desk.models.cache import Cache
from aes_desk.models.loading import NO_MODELS, installed_models


def flagged_shares(experiment: Experiment) -> MeanTable:
    shares, settings = MeanTable("Flagged off topic", default=".1%"), experiment.settings
    for corpus, _, draw, _, padded in doctored_classes(experiment):
        ordinary = draw.target.prompt, dict.fromkeys(range(len(draw.target)), "Ordinary")
        for prompt, kinds in (ordinary, padded):
            essays = ClassAnalysis.of(prompt, settings.models, settings.cache, is_source=True).essays
            for at, kind in kinds.items():
                for column in ("All", corpus.upper()):
                    shares.add(kind, column, essays[at].is_off_topic or essays[at].has_doubtful_passage)
    return shares


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("--class-size", type=int, default=70)
    parser.add_argument("--cache", type=Path, help="a folder in which to keep the sentences' vectors")
    parser.add_argument("--no-encoder", action="store_true")
    args = parser.parse_args()
    models = NO_MODELS if args.no_encoder else installed_models()
    settings = BenchSettings(
        repeats=3, class_size=args.class_size, source_size=30, models=models, cache=Cache(args.cache)
    )
    print(flagged_shares(Experiment(args.data, settings)))


if __name__ == "__main__":
    main()
