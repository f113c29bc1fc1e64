import argparse

from allennlp.commands.subcommand import Subcommand
from overrides import overrides

from wlcoref_allen.formats import fill_skeletons


@Subcommand.register("prepare-ontonotes")
class PrepareOntonotes(Subcommand):
    requires_plugins = False

    @overrides
    def add_subparser(self, parser: argparse._SubParsersAction) -> argparse.ArgumentParser:
        summary = "Fill CoNLL-2012 skeleton files with the words of OntoNotes 5.0."
        command = parser.add_parser(self.name, description=summary, help=summary)
        command.add_argument("skeletons", metavar="SKELETONS", help="a folder of *_skel files")
        command.add_argument("ontonotes", metavar="ONTONOTES", help="the unpacked LDC release")
        command.add_argument("output", metavar="OUTPUT", help="the folder for the *_conll files")
        command.set_defaults(func=_prepare)
        return command


def _prepare(args: argparse.Namespace) -> None:
    count = fill_skeletons(args.skeletons, args.ontonotes, args.output)
    print(f"Wrote {count} files below {args.output}")
