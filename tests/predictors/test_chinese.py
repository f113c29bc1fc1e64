import json
import sys
from dataclasses import replace

import pytest

import wlcoref_allen
from tests.running import allennlp, train
from tests.tree_models import MEMORISE, MEMORISE_TREES
from wlcoref_allen import InputError
from wlcoref_allen.dataset_readers.tree_structured import TreeReader, attach_parser
from wlcoref_allen.documents.heads import find_heads
from wlcoref_allen.documents.mention_rules import MENTION_RULES
from wlcoref_allen.formats import read_corpus
from wlcoref_allen.text import chinese, join_words, split_text

TEXT = "张华和刘洋来了。他们是老师。"
NARROW_BEAM = '{"model.proposer.spans_per_unit": 0.2}'


@pytest.fixture(scope="module")
def runs(ontonotes, word_files, tmp_path_factory):
    folder = tmp_path_factory.mktemp("chinese")
    config = folder / "parser.jsonnet"
    config.write_text(
        "(import 'conll2012/tree_chinese_baseline.jsonnet') + (import 'lib/parser.libsonnet')"
    )
    with pytest.MonkeyPatch.context() as patch:
        for name, path in {"TRAIN_DATA": ontonotes, "DEV_DATA": ontonotes, **word_files}.items():
            patch.setenv(name, str(path))
        model = train("conll2012/tree_chinese_all.jsonnet", folder / "model", MEMORISE)
        return model, train(config, folder / "parser", MEMORISE_TREES)


@pytest.fixture(scope="module")
def resolver(runs):
    return wlcoref_allen.load(runs[0], parser=runs[1])


def mentions_of(result):
    return [[result["text"][a:b] for a, b in chain] for chain in result["char_clusters"]]


def test_words_are_joined_with_no_spaces(resolver):
    result = resolver.predict_tokenized(
        ["张华", "和", "刘洋", "来", "了", "。", "他们", "是", "老师", "。"]
    )
    assert (result["text"], result["sentence_ends"]) == (TEXT, [5, 9])
    assert mentions_of(result) == [["张华和刘洋", "他们"]]


def test_raw_text_is_segmented_parsed_and_resolved(resolver):
    # Without the space, the segmenter takes the verb for a part of the name.
    result = resolver.predict(TEXT.replace("来", " 来"))
    assert mentions_of(result) == [["张华和刘洋", "他们"]]


def test_a_word_of_another_script_stays_whole():
    words = ("他", "在", "café", "见", "了", "Müller", "和", "Иван", "Ivo")
    assert split_text("他在café见了Müller和Иван Ivo", "chinese").words == words


@pytest.mark.parametrize(
    "word", ["ＩＢＭ", "２０２４", "１．５", "Mu\u0308ller", "cafe\u0301", "हिन्दी"]
)
def test_full_width_forms_and_combining_marks_stay_in_their_word(word):
    assert split_text(f"他说{word}了", "chinese").words[-2:] == (word, "了")


def test_a_dot_ends_no_sentence(resolver):
    document = split_text("1. 约翰．史密斯来了。他走了!好", "chinese")
    assert [document.words[end] for end in document.sentence_ends] == ["。", "!", "好"]
    assert resolver.predict_tokenized(["约翰", "．", "史密斯"])["sentence_ends"] == [2]


def test_a_parser_for_another_language_gets_a_warning(runs, caplog):
    attach_parser(str(runs[1]), TreeReader(splitter="chinese"))
    assert "is for" not in caplog.text
    attach_parser(str(runs[1]), TreeReader())
    assert "The model is for english text" in caplog.text


def test_a_space_is_written_only_between_words_of_another_script():
    words = ["他", "用", "New", "York", "的", "iPhone", "15", "，", "“", "OK", "”", ""]
    text, offsets = join_words(words, "chinese")
    assert text == "他用New York的iPhone 15，“OK”"
    assert [text[a:b] for a, b in offsets] == words


@pytest.mark.parametrize(
    "text",
    ["", "\u3000", "\ufeff她 来了\r\n\r\n😀\ud83d é\x00", "他说：「好。」「走！」", "的" * 5000],
)
def test_words_are_slices_that_cover_all_but_the_white_space(text):
    document = split_text(text, "chinese")
    assert [text[a:b] for a, b in document.offsets] == list(document.words)
    assert "".join(document.words) == "".join(text.lstrip("\ufeff").split())


def test_a_quotation_opens_the_next_sentence():
    document = split_text("他说：「好。」「走！」", "chinese")
    sentences = ["".join(document.words[each.start : each.stop]) for each in document.sentences]
    assert sentences == ["他说：「好。」", "「走！」"]


def test_resolved_text_is_for_english_only(resolver):
    assert {"names", "resolved", "replacements"} & resolver.predict(TEXT).keys() == {"names"}
    with pytest.raises(InputError, match="English only"):
        resolver.coref_resolved(TEXT)


def test_without_the_extra_only_raw_text_fails_and_says_what_to_install(resolver, monkeypatch):
    chinese._segmenter.cache_clear()
    monkeypatch.setitem(sys.modules, "rjieba", None)
    with pytest.raises(InputError, match="`zh` extra"):
        resolver.predict(TEXT)
    assert resolver.predict_tokenized(["他", "来", "了"])["text"] == "他来了"


def test_the_reader_heads_and_predictor_run_on_real_text(corpora, runs, resolver):
    data = corpora / "chinese" / "gcdt"
    documents = list(read_corpus(data))
    assert sum(len(document.words) for document in documents) == 7619
    outcome = allennlp("predict", runs[0], data, "--parser", runs[1], "-o", NARROW_BEAM)
    results = [*map(json.loads, outcome.out.splitlines())]
    assert [tuple(result["document"]) for result in results] == [d.words for d in documents]
    assert any(result["clusters"] for result in results)

    for document, result in zip(documents, results, strict=True):
        raw = resolver.predict(result["text"][:300])
        assert "".join(raw["document"]) == raw["text"].replace(" ", "")
        for each in (result, raw):
            assert [[text.replace(" ", "") for text in own] for own in mentions_of(each)] == [
                ["".join(each["document"][a : b + 1]) for a, b in own] for own in each["clusters"]
            ]
        parsed = resolver._dataset_reader.text_to_instance(document)["document"].metadata
        found = sorted(MENTION_RULES["chinese"](parsed))
        for syntax in ("dependencies", "trees"):
            heads = find_heads(
                replace(parsed, clusters=(found,)), syntax=syntax, language="chinese"
            )
            assert sorted(heads) == found != []
            assert all(start <= head <= end for (start, end), head in heads.items())
