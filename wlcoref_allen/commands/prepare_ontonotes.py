import argparse

from wlcoref_allen.formats import fill_skeletons

SUMMARY = "Fill CoNLL-2012 skeleton files with the words of OntoNotes 5.0."


def add_arguments(command: argparse.ArgumentParser) -> None:
    command.add_argument("skeletons", metavar="SKELETONS", help="a folder of *_skel files")
    command.add_argument("ontonotes", metavar="ONTONOTES", help="the unpacked LDC release")
    command.add_argument("output", metavar="OUTPUT", help="the folder for the *_conll files")


def run(args: argparse.Namespace) -> None:
    count = fill_skeletons(args.skeletons, args.ontonotes, args.output)
    print(f"Wrote {count} files below {args.output}")
