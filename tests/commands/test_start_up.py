import pytest

from tests.running import allennlp, allennlp_process


def imported_by(*arguments, **settings):
    outcome = allennlp_process(*arguments, PYTHONPROFILEIMPORTTIME="1", **settings)
    assert outcome.status == 0, outcome.err[-2000:]
    modules = {line.rpartition("|")[2].strip() for line in outcome.err.splitlines()}
    assert "wlcoref_allen.formats" in modules
    return outcome.out, modules


@pytest.mark.parametrize(("command", "num_files"), [("score", 2), ("inspect", 1)])
def test_a_command_without_a_model_imports_no_framework(command, num_files, english, tmp_path):
    arguments = [command, *[english] * num_files]
    out, modules = imported_by(*arguments, cwd=tmp_path)
    assert out == allennlp(*arguments).out
    assert not modules & {"torch", "transformers", "spacy"}


def test_such_a_command_fails_in_one_line(tmp_path):
    assert "absent" in allennlp_process("prepare-ontonotes", "absent", "b", "c", cwd=tmp_path).error


def test_the_help_lists_both_kinds_of_command():
    assert {"score", "inspect", "prepare-ontonotes", "predict"} <= {*allennlp("--help").out.split()}
