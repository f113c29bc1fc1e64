import random
import sys
from collections.abc import Sequence
from functools import cache

from allennlp.data import BatchSampler, Instance
from overrides import overrides

from wlcoref_allen.modules.encoders.pretrained import load_splitter


@BatchSampler.register("subword_budget")
class SubwordBudgetSampler(BatchSampler):
    """
    Batches documents of like length, in random order (Kirstain et al. 2021). A batch's size times
    the subwords of its longest document is at most `max_subwords`, unless it is one document.
    """

    def __init__(self, tokenizer_name: str, max_subwords: int = 5000) -> None:
        splitter = load_splitter(tokenizer_name)
        self._count = cache(lambda words: sum(map(len, splitter.split(words, sys.maxsize))))
        self._max_subwords = max_subwords

    @overrides(check_signature=False)
    def get_batch_indices(self, instances: Sequence[Instance]) -> list[list[int]]:
        batches = self._group(instances)
        random.shuffle(batches)
        return batches

    @overrides
    def get_num_batches(self, instances: Sequence[Instance]) -> int:
        return len(self._group(instances))

    def _group(self, instances: Sequence[Instance]) -> list[list[int]]:
        sizes = [self._count(instance["document"].metadata.words) for instance in instances]
        batches: list[list[int]] = []
        for index in sorted(range(len(sizes)), key=sizes.__getitem__):
            if not batches or sizes[index] * (len(batches[-1]) + 1) > self._max_subwords:
                batches.append([])
            batches[-1].append(index)
        return batches
