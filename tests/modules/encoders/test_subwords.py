import copy
import random
from itertools import accumulate, chain, pairwise

import pytest
from transformers import AutoTokenizer

from wlcoref_allen.modules.encoders.pretrained import load_splitter
from wlcoref_allen.modules.encoders.subwords import cut_windows


def test_words_get_a_leading_space_except_attached_punctuation(encoders):
    words = ["the", "mayor", "'s", "car", ",", "-LRB-", "late", "/."]
    ids = load_splitter(encoders["roberta"]).split(words, limit=50)
    tokenizer = AutoTokenizer.from_pretrained(encoders["roberta"])
    assert "".join(tokenizer.convert_ids_to_tokens([*chain(*ids)])) == "ĠtheĠmayor'sĠcar,Ġ(Ġlate."


@pytest.mark.parametrize("word", ["", " ", "\u200b", "\ufffd"])
def test_a_word_without_subwords_is_the_unknown_token(encoders, word):
    assert load_splitter(encoders["bert"]).split([word], limit=50) == [[1]]


@pytest.mark.parametrize(("kind", "word"), [("bert", "[SEP]"), ("roberta", "</s>")])
def test_the_spelling_of_a_special_token_is_an_ordinary_word(encoders, kind, word):
    splitter = copy.deepcopy(load_splitter(encoders[kind]))
    (ids,) = splitter.split([word], limit=50)
    assert len(ids) >= 3
    assert not set(ids) & set(splitter.special.reserved)


def test_a_window_ends_with_its_last_whole_sentence():
    sentences = [range(2), range(2, 4), range(4, 5)]
    assert cut_windows([2, 1, 1, 2, 1], sentences, size=5) == [range(2), range(2, 5)]


@pytest.mark.parametrize("seed", range(30))
def test_windows_cover_the_words_and_cut_only_overlong_sentences(seed):
    rng = random.Random(seed)
    bounds = list(accumulate((rng.randint(1, 12) for _ in range(rng.randrange(9))), initial=0))
    sentences = [range(*pair) for pair in pairwise(bounds)]
    lengths = [rng.choice([1, 1, 1, 2, 10]) for _ in range(bounds[-1])]
    windows = cut_windows(lengths, sentences, size=10)
    assert list(chain(*windows)) == list(range(len(lengths)))
    assert all(0 < sum(lengths[word] for word in window) <= 10 for window in windows)
    for sentence in sentences:
        is_cut = any(window.start in sentence[1:] for window in windows)
        assert is_cut == (sum(lengths[word] for word in sentence) > 10)
