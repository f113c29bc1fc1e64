import random
from dataclasses import replace

import pytest
import torch
from allennlp.common import Params
from allennlp.common.checks import ConfigurationError

from wlcoref_allen.documents import Document
from wlcoref_allen.modules import EncodedText, Linker
from wlcoref_allen.modules.antecedent_pruners import BilinearPruner
from wlcoref_allen.modules.decoding import follow_links
from wlcoref_allen.modules.proposers import EveryWord
from wlcoref_allen.modules.word_gate import WordGate

BONUSES = {"same_word_bonus": 2, "same_name_bonus": 4}


def literal_name(document, word):
    sentence = next(each for each in document.sentences if word in each)
    runs = [
        tuple(each.casefold() for each in document.words[first:stop])
        for first in range(sentence.start, word + 1)
        for stop in range(word + 1, sentence.stop + 1)
        if stop - first > 1 and all(each[0].isupper() for each in document.words[first:stop])
    ]
    return max(runs, key=len, default=word)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("proposer", [EveryWord, WordGate])
def test_the_bonuses_equal_the_literal_version(make_text, proposer, seed):
    text = make_text([1, 20, 14, 25])
    words = random.Random(seed).choices(["Ivo", "IVO", "ivo", "Åse", "Åse", "他"], k=60)
    document = replace(text.document, words=tuple(words))
    mentions = proposer(6)(replace(text, document=document))
    pruner = BilinearPruner(6, max_antecedents=4, chunk_size=7, **BONUSES)
    links, starts = pruner(mentions), mentions.spans[:, 0].tolist()
    for i, own in enumerate(starts):
        scores = {}
        for j, other in enumerate(starts[:i]):
            scores[j] = (pruner.projection(text.words[own]) @ text.words[other]).item()
            if words[own].casefold() == words[other].casefold():
                scores[j] += (
                    6 if literal_name(document, own) == literal_name(document, other) else 2
                )
        best = {j: scores[j] for j in sorted(scores, key=scores.get)[-4:]}
        kept = (each[i, links.mask[i]].tolist() for each in (links.antecedents, links.scores))
        assert dict(zip(*kept, strict=True)) == pytest.approx(best, abs=1e-5)


def test_a_full_name_is_found_in_the_memory():
    words = ["Ivo", "Lind", "met", "Ivo", "Lind", *map(str, range(60)), "Ivo", "Berg", "or"]
    words += ["Ivo", "Lind"]
    document = Document(words=tuple(words), sentence_ends=(len(words) - 1,))
    text = EncodedText(document, torch.zeros(len(words), 2))
    config = {"type": "entity_memory", "exact_words": 0, "stretch": 8, "pruner": dict(BONUSES)}
    linker = Linker.from_params(Params(config), input_dim=2).eval()
    for weight in linker.parameters():
        torch.nn.init.zeros_(weight)
    torch.nn.init.constant_(linker.pair_scorer.rest[-1].bias, -3)
    assert follow_links(linker(text, EveryWord(2)(text))) == [[0, 3, 68], [1, 4, 69]]


def test_mentions_without_spellings_are_refused(make_text):
    mentions = replace(EveryWord(6)(make_text([3])), spellings=None)
    with pytest.raises(ConfigurationError, match="a proposer of single words"):
        BilinearPruner(6, **BONUSES)(mentions)
