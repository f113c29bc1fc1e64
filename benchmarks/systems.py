"""
Print the time and peak memory of prediction for a list of systems, as Dobrovolskii (2021) does.

A system is a config, whose task layers stay untrained, or an archive. Each runs in a process of
its own, one document at a time, and is compared with the first.
"""

import argparse
from itertools import islice

from loading import load
from measuring import in_own_process, peak_gib, seconds

from wlcoref_allen.formats import read_corpus
from wlcoref_allen.predictors import CoreferencePredictor

PAPER_SYSTEMS = [
    f"conll2012/{name}.jsonnet"
    for name in (
        "replica",
        "replica_no_hoi",
        "word_level_roberta",
        "joshi_spanbert_large",
        "xu_choi_merging",
        "xu_choi_no_hoi",
        "kirstain",
    )
]


def measure(system: str, args: argparse.Namespace) -> tuple[float, float]:
    """Return seconds, and peak GiB: of the GPU's tensors, or of the whole process on a CPU."""
    model, reader = load(system, args.encoder)
    predictor = CoreferencePredictor(model.to(args.device), reader)
    pairs = [(document, None) for document in islice(read_corpus(args.data), 0, None, args.every)]
    list(predictor.annotate([min(pairs, key=lambda pair: len(pair[0].words))], batch_size=1))
    taken = seconds(lambda: list(predictor.annotate(pairs, batch_size=1)))
    return taken, peak_gib()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", help="the corpus to predict on")
    parser.add_argument("systems", nargs="*", default=PAPER_SYSTEMS, help="default: the paper's")
    parser.add_argument("--encoder", help="give every config this one")
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--every", type=int, default=1, help="take only every so many documents")
    args = parser.parse_args()

    width = max(map(len, args.systems))
    print(f"{'':{width}}  seconds  ratio  peak GiB  ratio")
    first = None
    for system in args.systems:
        taken, memory = in_own_process(measure, system, args)
        first = first or (taken, memory)
        figures = f"{taken:7.1f}  {taken / first[0]:5.2f}  {memory:8.2f}  {memory / first[1]:5.2f}"
        print(f"{system:{width}}  {figures}", flush=True)


if __name__ == "__main__":
    main()
