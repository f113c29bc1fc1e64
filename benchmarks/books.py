"""
Print the time and peak memory for single documents of several lengths, each run in a new process.

One short run would catch a single moment of a machine's drift. So the shorter documents run several
times, before and after the longest, and the ratio is that of the means.
"""

import argparse
from itertools import chain, cycle
from statistics import fmean

from loading import FAST_RECIPE, load, sentences_of
from measuring import in_own_process, peak_gib, seconds

from wlcoref_allen.formats import read_corpus
from wlcoref_allen.predictors import CoreferencePredictor


def book(data: str, length: int) -> dict[str, object]:
    """The corpus's sentences, over and over, up to exactly `length` words."""
    source = cycle(chain.from_iterable(map(sentences_of, read_corpus(data))))
    sentences = []
    while length:
        sentences.append(next(source)[:length])
        length -= len(sentences[-1])
    return {"sentences": sentences}


def measure(args: argparse.Namespace, length: int) -> tuple[float, float]:
    predictor = CoreferencePredictor(*load(args.model, args.encoder))
    predictor.predict_json(book(args.data, 500))
    record = book(args.data, length)
    return seconds(lambda: predictor.predict_json(record)), peak_gib()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", help="the corpus whose sentences fill the documents")
    parser.add_argument("--model", default=FAST_RECIPE, help="a config or an archive")
    parser.add_argument("--encoder", help="give the config this one")
    parser.add_argument("--words", type=int, nargs="+", default=[20_000, 200_000])
    parser.add_argument("--repeats", type=int, default=4, help="of a shorter one, on each side")
    args = parser.parse_args()

    *shorter, longest = sorted(args.words)
    runs: dict[int, list[tuple[float, float]]] = {length: [] for length in args.words}
    for length in [*shorter * args.repeats, longest, *shorter * args.repeats]:
        runs[length].append(in_own_process(measure, args, length))
    print("  words  seconds  ratio  peak GiB  seconds of each run")
    first = None
    for length, figures in runs.items():
        times, peaks = zip(*figures, strict=True)
        taken, each = fmean(times), " ".join(f"{time:.1f}" for time in times)
        first = first or taken
        print(f"{length:7,}  {taken:7.1f}  {taken / first:5.2f}  {max(peaks):8.2f}  {each}")


if __name__ == "__main__":
    main()
