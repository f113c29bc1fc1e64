"""
Print the time and peak memory for single documents of several lengths, each run in a new process.

The longest takes turns of a second with the shorter ones, which are run again until it is done.
"""

import argparse
from collections.abc import Callable
from functools import partial
from itertools import chain, cycle
from statistics import fmean

from loading import FAST_RECIPE, load, sentences_of
from measuring import peak_gib
from turns import PausedCall, paused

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


def prepare(args: argparse.Namespace, length: int) -> Callable[[], float]:
    predictor = CoreferencePredictor(*load(args.model, args.encoder))
    predictor.predict_json(book(args.data, 500))
    record = book(args.data, length)

    def predict() -> float:
        predictor.predict_json(record)
        return peak_gib()

    return predict


def run_in_turns(args: argparse.Namespace) -> dict[int, list[PausedCall]]:
    runs: dict[int, list[PausedCall]] = {length: [] for length in args.words}
    *shorter, longest = sorted(runs)
    with paused(partial(prepare, args, longest)) as long:
        runs[longest].append(long)
        while not long.done:
            for length in shorter:
                with paused(partial(prepare, args, length)) as short:
                    runs[length].append(short)
                    while not short.done:
                        short.take_turn()
                        long.take_turn()
            if not shorter:
                long.take_turn()
    return runs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", help="the corpus whose sentences fill the documents")
    parser.add_argument("--model", default=FAST_RECIPE, help="a config or an archive")
    parser.add_argument("--encoder", help="give the config this one")
    parser.add_argument("--words", type=int, nargs="+", default=[20_000, 200_000])
    args = parser.parse_args()

    print("  words  seconds  ratio  peak GiB  runs")
    first = None
    for length, runs in run_in_turns(args).items():
        taken, memory = fmean(run.seconds for run in runs), max(run.result for run in runs)
        first = first or taken
        print(f"{length:7,}  {taken:7.1f}  {taken / first:5.2f}  {memory:8.2f}  {len(runs):4}")


if __name__ == "__main__":
    main()
