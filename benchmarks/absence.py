"""Count the names that rejoin their chain after a long absence, with and without the memory."""

import argparse
import json

from allennlp.common.plugins import import_plugins
from allennlp.models.archival import load_archive
from books import book

from wlcoref_allen.predictors import CoreferencePredictor

NAMES = ("Marta Olsen", "Tobias Brandt", "Priya Nair", "Daniel Okafor", "Elena Rossi")
LEAVING = ("{} owned a farm by the river .", "One spring {} sold it and sailed away .")
RETURNING = ("Years later {} came home .",)
LINKERS = {
    "with the memory": {},
    "without it": {"model.linker.max_entities": 0},
    "over all pairs": {"model.linker.exact_words": 10**9},
}


def about_each(patterns: tuple[str, ...]) -> list[list[str]]:
    return [pattern.format(name).split() for name in NAMES for pattern in patterns]


def rejoined(predictor: CoreferencePredictor, filling: list[list[str]]) -> int:
    before = about_each(LEAVING)
    result = predictor.predict_json({"sentences": [*before, *filling, *about_each(RETURNING)]})
    opening = sum(map(len, before))
    closing = opening + sum(map(len, filling))

    def names(chain: list[list[int]], places: range) -> set[str]:
        words = (result["document"][start : end + 1] for start, end in chain if start in places)
        return {*map(" ".join, words)} & {*NAMES}

    first, last = range(opening), range(closing, len(result["document"]))
    return sum(len(names(chain, first) & names(chain, last)) for chain in result["clusters"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", help="the corpus whose sentences fill the absence")
    parser.add_argument("model", help="a trained model with the linker entity_memory")
    parser.add_argument("--words", type=int, default=20_000)
    args = parser.parse_args()

    import_plugins()
    filling = book(args.data, args.words)["sentences"]
    for label, changes in LINKERS.items():
        archive = load_archive(args.model, overrides=json.dumps(changes))
        predictor = CoreferencePredictor(archive.model, archive.validation_dataset_reader)
        print(f"{label}: {rejoined(predictor, filling)} of {len(NAMES)} names rejoin")


if __name__ == "__main__":
    main()
