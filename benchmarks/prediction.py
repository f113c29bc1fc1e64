"""
Time prediction, from words to clusters, against the bare float32 encoder in the same run.

The default model has the paper's scorer sizes over distilroberta, with untrained task layers.
"""

import argparse
import statistics
import time
from collections.abc import Callable
from itertools import chain

import torch
from systems import load

from wlcoref_allen.documents import Document
from wlcoref_allen.formats import read_corpus
from wlcoref_allen.modules.encoders.subwords import cut_windows
from wlcoref_allen.modules.encoders.transformer import TransformerEncoder
from wlcoref_allen.predictors import CoreferencePredictor


def bare_windows(encoder: TransformerEncoder, documents: list[Document]) -> list[torch.Tensor]:
    """The ids of each 512-subword window, unpadded. Making them is not part of the yardstick."""
    special = encoder.splitter.special
    windows = []
    for document in documents:
        ids = encoder.splitter.split(document.words, limit=510)
        for words in cut_windows([*map(len, ids)], document.sentences, size=510):
            row = [*special.start, *chain(*ids[words.start : words.stop]), *special.end]
            windows.append(torch.tensor([row]))
    return windows


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", help="the corpus to predict on")
    parser.add_argument("--encoder", default="distilbert/distilroberta-base")
    parser.add_argument(
        "--model", default="conll2012/word_level_roberta.jsonnet", help="a config or an archive"
    )
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()

    model, reader = load(args.model, args.encoder)
    predictor = CoreferencePredictor(model, reader)
    documents = list(read_corpus(args.data))
    inputs = [
        {"sentences": [document.words[each.start : each.stop] for each in document.sentences]}
        for document in documents
    ]
    windows = bare_windows(model.encoder, documents)

    @torch.inference_mode()
    def encode() -> None:
        for window in windows:
            model.encoder.transformer(window)

    # This first pass also warms both sides up.
    mentions = sum(map(len, chain(*(each["clusters"] for each in predictor.predict_many(inputs)))))
    words = sum(len(document.words) for document in documents)
    print(f"{len(documents)} documents, {words:,} words, {mentions:,} mentions found")
    print(f"{torch.get_num_threads()} threads, {torch.backends.cpu.get_cpu_capability()}")
    ratios = []
    for _ in range(args.rounds):
        bare, whole = seconds(encode), seconds(lambda: list(predictor.predict_many(inputs)))
        ratios.append(whole / bare)
        print(f"bare encoder {bare:.1f} s, prediction {whole:.1f} s ({words / whole:,.0f} words/s)")
    print(f"prediction takes {statistics.median(ratios):.2f} times the bare encoder (median)")


if __name__ == "__main__":
    main()
