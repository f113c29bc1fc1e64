"""The pipeline component `wlcoref`. Every `spacy.blank()` imports this, so it stays light."""

import re
from collections.abc import Iterable, Iterator
from itertools import tee
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc

if TYPE_CHECKING:
    from wlcoref_allen.predictors import CoreferencePredictor

_KEY = re.compile(r"coref_clusters_\d+")


class Component:
    """Writes each chain to `doc.spans["coref_clusters_N"]`, with N from 1."""

    def __init__(self, predictor: "CoreferencePredictor") -> None:
        self._predictor = predictor

    def __call__(self, doc: Doc) -> Doc:
        return _annotate(doc, self._predictor.predict(doc.text))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 32) -> Iterator[Doc]:
        waiting, ahead = tee(docs)
        results = self._predictor.predict_many((doc.text for doc in ahead), batch_size)
        return map(_annotate, waiting, results)


@Language.factory(
    "wlcoref",
    default_config={
        "model": "en-base",
        "device": "cpu",
        "runtime": "torch",
        "threshold": None,
        "encoder": None,
    },
    assigns=["doc.spans"],
)
def make_component(
    nlp: Language,
    name: str,
    model: str,
    device: str,
    runtime: str,
    threshold: float | None,
    encoder: str | None = None,
) -> Component:
    from wlcoref_allen.api import load

    return Component(
        load(model, device=device, runtime=runtime, threshold=threshold, encoder=encoder)
    )


def _annotate(doc: Doc, result: dict[str, Any]) -> Doc:
    """The host may split words differently, so each mention grows to whole tokens of its own."""
    for key in [*filter(_KEY.fullmatch, doc.spans)]:
        del doc.spans[key]
    taken: set[tuple[int, int]] = set()
    number = 0
    for chain in result["char_clusters"]:
        spans = (doc.char_span(start, end, alignment_mode="expand") for start, end in chain)
        bounds = sorted({(span.start, span.end) for span in spans if span} - taken)
        if len(bounds) >= min(len(chain), 2):
            taken.update(bounds)
            number += 1
            doc.spans[f"coref_clusters_{number}"] = [doc[start:end] for start, end in bounds]
    return doc
