"""
Compare the words a second on GAP's snippets with those on a corpus's documents, both as raw text.

First the snippets alone go through one loaded model, and the peak memory after each quarter shows
whether it levels off. Then both are timed in short turns, so that a machine's drift meets both.
"""

import argparse
from pathlib import Path

import numpy
from loading import FAST_RECIPE, load, read_gap
from measuring import peak_gib, seconds

from wlcoref_allen.formats import read_corpus
from wlcoref_allen.predictors import CoreferencePredictor
from wlcoref_allen.text import join_words

PARTS = 4
TURNS_PER_PART = 5


def words_and_seconds(predictor: CoreferencePredictor, texts: list[str]) -> tuple[int, float]:
    counts: list[int] = []
    results = predictor.predict_many(texts)
    taken = seconds(lambda: counts.extend(len(result["document"]) for result in results))
    return sum(counts), taken


def report(label: str, turns: list[list[tuple[int, float]]]) -> None:
    words, taken = numpy.sum(turns, axis=0).T
    short, long = words / taken
    print(f"{label:>8}  {short:7,.0f}  {long:12,.0f}  {short / long:5.2f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", help="the corpus of long documents")
    parser.add_argument("gap", type=Path, help="a TSV file of GAP")
    parser.add_argument("--model", default=FAST_RECIPE, help="a config or an archive")
    parser.add_argument("--encoder", help="give the config this one")
    args = parser.parse_args()

    snippets = [row["Text"] for row in read_gap(args.gap)]
    documents = [join_words(each.words, "english")[0] for each in read_corpus(args.data)]
    predictor = CoreferencePredictor(*load(args.model, args.encoder))
    peaks = []
    for part in range(PARTS):
        words_and_seconds(predictor, snippets[part::PARTS])
        peaks.append(f"{peak_gib():.2f}")
    print("peak GiB after each quarter of the snippets:", *peaks)
    words_and_seconds(predictor, documents[::PARTS])
    print("snippets  words/s  on documents  ratio")
    turns = []
    for part in range(PARTS):
        some = snippets[part::PARTS]
        for turn in range(TURNS_PER_PART):
            sides = some[turn::TURNS_PER_PART], documents[(part + turn) % PARTS :: PARTS]
            turns.append([words_and_seconds(predictor, texts) for texts in sides])
        report(f"{len(some):,}", turns[-TURNS_PER_PART:])
    report("all", turns)


if __name__ == "__main__":
    main()
