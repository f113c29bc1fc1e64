import argparse
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import replace
from io import TextIOWrapper
from typing import Any

from allennlp.commands.subcommand import Subcommand
from allennlp.common import Tqdm
from allennlp.predictors import Predictor
from overrides import overrides

from wlcoref_allen.commands.arguments import add_model_arguments, load_model, protect_inputs
from wlcoref_allen.commands.corpus_arguments import DATA_HELP
from wlcoref_allen.errors import InputError
from wlcoref_allen.formats import atomic_output, format_document, json_records


@Subcommand.register("predict", exist_ok=True)
class Predict(Subcommand):
    @overrides
    def add_subparser(self, parser: argparse._SubParsersAction) -> argparse.ArgumentParser:
        summary = "Find the chains of each document."
        command = parser.add_parser(self.name, description=summary, help=summary)
        data_help = f"JSON lines, - for standard input, or {DATA_HELP}"
        add_model_arguments(command, data_help, batch_size=32)
        command.add_argument("--output-file", help="where to write, in place of standard output")
        command.add_argument(
            "--to",
            choices=("json", "conll", "conllu"),
            help="by default, as the output's extension says, or else json",
        )
        command.add_argument("--predictor", help="a registered name, in place of the model's own")
        command.add_argument("--silent", action="store_true", help="show no progress")
        command.add_argument(
            "--use-dataset-reader",
            action="store_true",
            help="DATA is not JSON lines; only AllenNLP's stock models need to be told",
        )
        command.set_defaults(func=_predict)
        return command


def _predict(args: argparse.Namespace) -> None:
    from wlcoref_allen.predictors import CoreferencePredictor

    protect_inputs(args, args.output_file)
    args.to = args.to or _format_for(args.output_file)
    archive = load_model(args)
    predictor = Predictor.from_archive(archive, args.predictor)
    if isinstance(predictor, CoreferencePredictor):
        results = _coreference_results(predictor, archive.validation_dataset_reader, args)
    else:
        results = _stock_results(predictor, archive.validation_dataset_reader, args)
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    quiet = args.silent or not (args.output_file and sys.stderr.isatty())
    with atomic_output(args.output_file) if args.output_file else nullcontext(sys.stdout) as stream:
        for result in Tqdm.tqdm(results, unit=" documents", disable=quiet):
            print(result, end="", file=stream, flush=True)


def _coreference_results(predictor: Any, reader: Any, args: argparse.Namespace) -> Iterator[str]:
    from wlcoref_allen.predictors.inputs import read_data

    annotated = predictor.annotate(read_data(_data_path(args), reader), args.batch_size)
    for number, (document, record) in enumerate(annotated, start=1):
        if args.to == "json":
            yield predictor.dump_line(predictor.result(document, record))
        else:
            # Scorers pair documents by name.
            text = format_document(replace(document, name=document.name or str(number)), args.to)
            # JSON can spell half of a surrogate pair, and UTF-8 cannot.
            yield text.encode(errors="replace").decode()


def _stock_results(predictor: Predictor, reader: Any, args: argparse.Namespace) -> Iterator[str]:
    if args.to != "json":
        raise InputError(f"only the coreference predictor can write {args.to}")
    if args.use_dataset_reader:
        results = (predictor.predict_instance(instance) for instance in reader.read(args.data))
    else:
        results = (predictor.predict_json(record) for _, record in json_records(_data_path(args)))
    return map(predictor.dump_line, results)


def _format_for(output: str | None) -> str:
    return next((name for name in ("conll", "conllu") if (output or "").endswith(name)), "json")


def _data_path(args: argparse.Namespace) -> str:
    return "/dev/stdin" if args.data == "-" else args.data
