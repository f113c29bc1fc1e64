import argparse
import json

from allennlp.commands.subcommand import Subcommand
from overrides import overrides

from wlcoref_allen.commands.arguments import DATA_HELP, add_corpus_arguments
from wlcoref_allen.commands.tables import score_table
from wlcoref_allen.formats import read_corpus
from wlcoref_allen.scoring import score_corpora


@Subcommand.register("score")
class Score(Subcommand):
    requires_plugins = False

    @overrides
    def add_subparser(self, parser: argparse._SubParsersAction) -> argparse.ArgumentParser:
        summary = "Score one annotated corpus against another."
        command = parser.add_parser(self.name, description=summary, help=summary)
        command.add_argument("key", metavar="KEY", help=f"the gold chains: {DATA_HELP}")
        command.add_argument("response", metavar="RESPONSE", help="the predicted chains")
        command.add_argument(
            "--drop-singletons", action="store_true", help="on both sides, before scoring"
        )
        add_corpus_arguments(command)
        command.set_defaults(func=_score)
        return command


def _score(args: argparse.Namespace) -> None:
    key, response = (
        read_corpus(data, language=args.language, layer=args.layer)
        for data in (args.key, args.response)
    )
    scores = score_corpora(key, response, drop_singletons=args.drop_singletons)
    print(json.dumps(scores, indent=2) if args.json else score_table(scores))
