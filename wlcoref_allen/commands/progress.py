"""A progress bar that also moves within one long document."""

import argparse
import sys
from collections.abc import Iterable, Iterator
from typing import Any

import torch
from tqdm import tqdm

from wlcoref_allen.documents import Document
from wlcoref_allen.modules.encoders.transformer import TransformerEncoder
from wlcoref_allen.predictors import CoreferencePredictor

Pair = tuple[Document, Any]

# A job that is over by then shows nothing.
_DELAY_SECONDS = 2


def annotate_with_progress(
    predictor: CoreferencePredictor,
    model: torch.nn.Module,
    pairs: Iterable[Pair],
    args: argparse.Namespace,
) -> Iterator[Pair]:
    """Count a transformer's windows, out of those that have been read, or else the documents."""
    encoder = getattr(model, "encoder", None)
    if args.silent or not sys.stderr.isatty():
        yield from predictor.annotate(pairs, args.batch_size)
    elif isinstance(encoder, TransformerEncoder):
        with tqdm(total=0, unit=" windows", leave=False, delay=_DELAY_SECONDS) as bar:

            def announce(pair: Pair) -> Pair:
                bar.total += len(encoder.windows(pair[0]))
                return pair

            encoder.after_window = bar.update
            try:
                yield from predictor.annotate(map(announce, pairs), args.batch_size)
            finally:
                encoder.after_window = None
    else:
        annotated = predictor.annotate(pairs, args.batch_size)
        yield from tqdm(annotated, unit=" documents", leave=False, delay=_DELAY_SECONDS)
