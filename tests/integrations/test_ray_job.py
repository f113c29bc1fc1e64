"""`allennlp annotate`, on a Ray that it starts on the loopback interface."""

import json
import shutil

import psutil
import pyarrow.parquet
import pytest

from tests.results import about
from tests.running import allennlp, started, wait_for
from wlcoref_allen.integrations.bulk_inputs import find_inputs, read_inputs
from wlcoref_allen.integrations.bulk_worker import Annotator

TEXT = "Mia and Theo arrived. They were late. She apologised. "


def rows_in(folder):
    return [
        json.loads(line)
        for path in folder.glob("*.jsonl")
        for line in path.read_text().splitlines()
    ]


@pytest.fixture
def mixed(tmp_path):
    folder = tmp_path / "mixed"
    (folder / "deep").mkdir(parents=True)
    (folder / "deep" / "a.txt").write_text(TEXT)
    (folder / "b.txt").write_bytes(TEXT.encode("utf-16"))
    (folder / "c.jsonl").write_bytes(
        b'{"text": "Go"}\n\n{"docu\n{"document": "caf\xe9"}\n{"id": 7}\n{"sentences": [["Go"]]}'
    )
    pyarrow.parquet.write_table(
        pyarrow.table({"id": [1, 2], "text": [TEXT.encode(), None]}), folder / "d.parquet"
    )
    (folder / "e.parquet").write_text("not Parquet")
    (folder / "f.png").touch()
    return folder


def test_each_bad_document_is_an_error_row_among_good_ones(archive, predictor, mixed):
    found = [pair for path in find_inputs([mixed]) for pair in read_inputs(path)]
    tasks = [
        {"source": source.removeprefix(f"{mixed}/")}
        | ({"input": each} if isinstance(each, dict) else {"error": each.message})
        for source, each in found
    ]
    lines = Annotator(archive, {}, [])({"key": [], "task": map(json.dumps, tasks)})["lines"]
    rows = {row.pop("source"): row for row in map(json.loads, lines)}
    failed = {source for source, row in rows.items() if "error" in row}
    assert failed == {"b.txt", "c.jsonl:3", "c.jsonl:4", "c.jsonl:5", "d.parquet:2", "e.parquet"}
    assert rows.keys() - failed == {"deep/a.txt", "c.jsonl:1", "c.jsonl:6", "d.parquet:1"}
    assert rows["d.parquet:1"] == about(predictor.predict_json({"document": TEXT, "id": 1}))
    assert rows["c.jsonl:5"]["id"] == 7


def test_each_document_is_done_once_though_a_worker_dies_and_the_job_is_repeated(
    archive, predictor, mixed, tmp_path
):
    records = [{"id": number, "document": TEXT * (20 + number % 7)} for number in range(150)]
    data, output = tmp_path / "many.jsonl", tmp_path / "out"
    data.write_text("\n".join(map(json.dumps, records)))
    options = ("--output", output, "--shard-size", 10, "--workers", 1)
    with started("annotate", archive, data, *options) as job:
        wait_for(output / "*.jsonl", job)
        family = psutil.Process(job.pid).children(recursive=True)
        (worker,) = [each for each in family if "Annotator" in " ".join(each.cmdline())]
        worker.kill()
        assert len(rows_in(output)) < len(records)
        assert job.wait(300) == 0
    assert len([*output.glob("*.jsonl")]) == 15
    rows = sorted(rows_in(output), key=lambda row: row["id"])
    assert [row.pop("source") for row in rows] == [f"{data}:{line}" for line in range(1, 151)]
    assert rows == [*map(about, predictor.predict_many(records))]

    # As after a crash between writing a shard and recording it.
    note = next((output / ".finished").glob("*.parquet"))
    note.rename(note.with_suffix(".pending.parquet"))
    outcome = allennlp("annotate", archive, data, mixed, *options)
    assert outcome.out == f"{output}: 154 results and 6 error rows\n", outcome.err
    assert len({row["source"] for row in rows_in(output)}) == 160
    assert (output / "_SUCCESS").exists()

    other = shutil.copy(archive, tmp_path / "other.tar.gz")
    assert "another model" in allennlp("annotate", other, data, *options).error


def test_mistakes_are_found_before_ray_starts(archive, mixed, tmp_path):
    for arguments, cause in [
        ((archive, tmp_path / "absent", "--output", tmp_path / "out"), "No such file"),
        ((archive, mixed / "f.png", "--output", tmp_path / "out"), "found no file that ends in"),
        ((archive, mixed, "--output", mixed), "also uses that folder"),
        ((archive, mixed, "--output", mixed / "deep"), "they are no job's"),
        (("absent", mixed, "--output", tmp_path / "out"), "absent"),
    ]:
        assert cause in allennlp("annotate", *arguments).error
    assert not (tmp_path / "out").exists()
