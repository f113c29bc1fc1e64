import argparse
import json

from wlcoref_allen.commands.corpus_arguments import DATA_HELP, add_corpus_arguments
from wlcoref_allen.commands.tables import comparison_table, score_table
from wlcoref_allen.documents import Document
from wlcoref_allen.formats import read_corpus
from wlcoref_allen.scoring import compare_corpora, score_corpora

SUMMARY = "Score one annotated corpus against another."


def add_arguments(command: argparse.ArgumentParser) -> None:
    command.add_argument("key", metavar="KEY", help=f"the gold chains: {DATA_HELP}")
    command.add_argument("response", metavar="RESPONSE", help="the predicted chains")
    command.add_argument(
        "--drop-singletons", action="store_true", help="on both sides, before scoring"
    )
    command.add_argument(
        "--baseline", help="another response, to compare with by a bootstrap over documents"
    )
    command.add_argument(
        "--resamples", type=int, default=10_000, help="of the bootstrap: %(default)s"
    )
    command.add_argument("--seed", type=int, default=0, help="of the bootstrap: %(default)s")
    add_corpus_arguments(command)


def run(args: argparse.Namespace) -> None:
    def read(data: str) -> list[Document]:
        return list(read_corpus(data, language=args.language, layer=args.layer))

    key, response = read(args.key), read(args.response)
    scores = score_corpora(key, response, drop_singletons=args.drop_singletons)
    if args.baseline is None:
        print(json.dumps(scores, indent=2) if args.json else score_table(scores))
        return
    settings = {name: getattr(args, name) for name in ("resamples", "seed", "drop_singletons")}
    comparison = compare_corpora(key, response, read(args.baseline), **settings)
    if args.json:
        print(json.dumps({**scores, "comparison": comparison}, indent=2))
    else:
        print(score_table(scores), comparison_table(comparison), sep="\n\n")
