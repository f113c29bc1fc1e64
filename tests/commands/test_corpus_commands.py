import csv
import json
import tarfile

import pytest

from tests.running import allennlp


def test_score_prints_every_metric(english):
    labels = [line.split()[0] for line in allennlp("score", english, english).out.splitlines()]
    assert labels[1:] == ["MUC", "B-cubed", "CEAF-e", "CoNLL", "CEAF-m", "LEA", "BLANC", "Mentions"]


def test_score_gives_the_values_of_the_reference_scorer(corpora):
    folder = corpora / "scorer-cases"
    rows = list(csv.DictReader((folder / "expected.tsv").read_text().splitlines(), delimiter="\t"))
    assert len(rows) == 91
    for row in rows:
        outcome = allennlp("score", folder / row["key"], folder / row["response"], "--json")
        for part in ("recall", "precision", "f1"):
            found = json.loads(outcome.out)[f"{row['metric']}_{part}"]
            assert found == pytest.approx(float(row[part]), abs=1e-4), row


def test_inspect_prints_counts(english):
    assert ["documents", "6"] in map(str.split, allennlp("inspect", english).out.splitlines())


def test_inspect_stops_at_a_bad_document_or_counts_it(english, tmp_path):
    data = tmp_path / "a.conll"
    data.write_text(english.read_text().replace("(0|(1)", "(0|(1", 1))
    assert "a.conll:" in allennlp("inspect", data).error
    counts = json.loads(allennlp("inspect", data, "--skip-invalid", "--json").out)
    assert (counts["documents"], counts["skipped_documents"]) == (5, 1)


def test_inspect_gives_the_published_search_space(corpora, tmp_path):
    with tarfile.open(corpora / "conll2012-skeleton" / "development.tar.gz") as tar:
        tar.extractall(tmp_path, filter="data")
    space = json.loads(allennlp("inspect", tmp_path, "--json").out)["search_space"]
    counts = [space[key] for key in ("word_mentions", "word_pairs", "span_mentions", "span_pairs")]
    assert counts == [163_104, 62_803_841, 2_263_299, 13_970_813_822]


def test_prepare_ontonotes_fills_in_the_words(tmp_path):
    skeleton = tmp_path / "skeletons/english/annotations/nw/a.v4_gold_skel"
    parse = tmp_path / "release/data/files/data/english/annotations/nw/a.parse"
    row = "nw/a 0 0 [WORD] UH (TOP*) - - - - * -"
    for path, text in [
        (skeleton, f"#begin document (nw/a); part 000\n{row}\n\n#end document\n"),
        (parse, "(TOP (UH Thanks))\n"),
    ]:
        path.parent.mkdir(parents=True)
        path.write_text(text)
    folders = [tmp_path / name for name in ("skeletons", "release", "out")]
    assert "Wrote 1 files" in allennlp("prepare-ontonotes", *folders).out
    filled = tmp_path / "out/english/annotations/nw/a.v4_gold_conll"
    assert filled.read_text() == skeleton.read_text().replace("[WORD]", "Thanks")
