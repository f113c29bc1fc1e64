import argparse
import json
from pathlib import Path
from typing import Any

from wlcoref_allen.commands.corpus_arguments import (
    DATA_HELP,
    add_corpus_arguments,
    corpus_settings,
    head_rules,
)
from wlcoref_allen.commands.tables import comparison_table, report_table, score_table
from wlcoref_allen.documents import Document
from wlcoref_allen.formats import atomic_output, find_files, read_corpus
from wlcoref_allen.formats.files import refuse_overwriting
from wlcoref_allen.formats.paths import with_companions
from wlcoref_allen.rendering.comparison import comparison_page
from wlcoref_allen.rendering.error_report import error_report
from wlcoref_allen.scoring import Scorer, compare_corpora
from wlcoref_allen.scoring.corpora import paired_documents
from wlcoref_allen.scoring.scorer import without_singletons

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
    command.add_argument(
        "--report", action="store_true", help="add recall by kind and distance, and F1 by genre"
    )
    command.add_argument("--html", metavar="FILE", help="write both sides' chains on one page")
    add_corpus_arguments(command)


def run(args: argparse.Namespace) -> None:
    settings = corpus_settings(args)

    def read(data: str) -> list[Document]:
        for path in find_files(data, language=settings["language"], layer=args.layer):
            refuse_overwriting(with_companions(path), args.html)
        refuse_overwriting([Path(data)], args.html)
        return list(read_corpus(data, **settings))

    key, response = read(args.key), read(args.response)
    pairs = [*paired_documents(key, response)]
    if args.drop_singletons:
        pairs = [
            (document, without_singletons(own), without_singletons(other))
            for document, own, other in pairs
        ]
    scorer = Scorer()
    for _, own, other in pairs:
        scorer.add(own, other)
    figures: dict[str, Any] = scorer.scores()
    tables = [score_table(figures)]
    if args.baseline is not None:
        options = {name: getattr(args, name) for name in ("resamples", "seed", "drop_singletons")}
        figures["comparison"] = compare_corpora(key, response, read(args.baseline), **options)
        tables.append(comparison_table(figures["comparison"]))
    if args.report:
        figures["report"] = error_report(pairs, head_rules(settings))
        tables.append(report_table(figures["report"]))
    if args.html:
        with atomic_output(args.html) as stream:
            stream.writelines(comparison_page(pairs))
    print(json.dumps(figures, indent=2) if args.json else "\n\n".join(tables))
