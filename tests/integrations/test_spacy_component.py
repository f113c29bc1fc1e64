import subprocess
import sys

import pytest
import spacy
from spacy.tokens import Doc, DocBin

KNOWN = "Mia and Theo arrived. They were late. She apologised."
CHAINS = {"coref_clusters_1": ["Mia", "She"], "coref_clusters_2": ["Mia and Theo", "They"]}


@pytest.fixture(scope="module")
def nlp(archive):
    pipeline = spacy.blank("en")
    pipeline.add_pipe("wlcoref", config={"model": str(archive)})
    return pipeline


def chains(doc):
    return {key: [span.text for span in group] for key, group in doc.spans.items()}


def test_chains_are_span_groups_that_survive_a_doc_bin(nlp):
    stored = DocBin(docs=[nlp(KNOWN)]).to_bytes()
    (doc,) = DocBin().from_bytes(stored).get_docs(spacy.blank("en").vocab)
    assert chains(doc) == CHAINS


def test_a_pipe_keeps_its_order(nlp):
    docs = nlp.pipe([KNOWN, "", "Thanks", KNOWN, KNOWN], batch_size=2)
    assert [*map(chains, docs)] == [CHAINS, {}, {}, CHAINS, CHAINS]


def test_mentions_grow_to_the_host_s_tokens(nlp):
    words = ["Mia and", "Theo", "arrived. They", "were", "late.", "She", "apologised."]
    assert chains(nlp(Doc(nlp.vocab, words))) == {
        "coref_clusters_1": ["Mia and", "She"],
        "coref_clusters_2": ["Mia and Theo", "arrived. They"],
    }


def test_a_chain_inside_one_token_is_dropped_with_those_of_an_earlier_run(nlp):
    doc = Doc(nlp.vocab, [KNOWN])
    doc.spans["coref_clusters_7"] = doc.spans["mine"] = [doc[:]]
    assert [*nlp(doc).spans] == ["mine"]


def test_a_saved_pipeline_loads_again(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    assert chains(spacy.load(tmp_path)(KNOWN)) == CHAINS


def test_spacy_finds_the_component_without_loading_the_library(tmp_path):
    code = "import sys, spacy; print(spacy.blank('en').has_factory('wlcoref'), *sys.modules)"
    found, *modules = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path).split()
    assert found == b"True"
    assert not {b"allennlp", b"transformers"} & {*modules}
