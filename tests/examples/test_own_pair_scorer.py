import json
import shutil

from tests.conftest import ROOT
from tests.running import allennlp, allennlp_process


def test_it_trains_evaluates_and_reloads_outside_the_package(english, tmp_path):
    folder = shutil.copytree(ROOT / "examples" / "own_pair_scorer", tmp_path / "mine")
    package = ("--include-package", "distance_scorer")
    trained = allennlp_process("train", "config.jsonnet", "-s", "run", *package, cwd=folder)
    assert trained.status == 0, trained.err
    model = folder / "run" / "model.tar.gz"
    allennlp_process("evaluate", model, english, "--output-file", "out.json", *package, cwd=folder)
    assert json.loads((folder / "out.json").read_text())["coref_f1"] > 0.9
    assert "--include-package" in allennlp("evaluate", model, english).error
