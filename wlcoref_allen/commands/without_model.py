"""The commands that need no model, which run without importing torch or AllenNLP's library."""

import argparse

from wlcoref_allen.commands import convert, inspect_corpus, prepare_ontonotes, score

COMMANDS = {
    "convert": convert,
    "inspect": inspect_corpus,
    "prepare-ontonotes": prepare_ontonotes,
    "score": score,
}


def add_command(parsers: argparse._SubParsersAction, name: str) -> argparse.ArgumentParser:
    module = COMMANDS[name]
    command = parsers.add_parser(name, description=module.SUMMARY, help=module.SUMMARY)
    module.add_arguments(command)
    command.set_defaults(func=module.run)
    return command


def main(prog: str) -> None:
    parser = argparse.ArgumentParser(prog=prog)
    parsers = parser.add_subparsers(required=True)
    for name in COMMANDS:
        add_command(parsers, name)
    args = parser.parse_args()
    args.func(args)
