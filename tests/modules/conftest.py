import random
from itertools import accumulate

import pytest
import torch

from wlcoref_allen.documents import Document
from wlcoref_allen.modules import EncodedText


@pytest.fixture
def make_text():
    """Make a text of sentences with the given lengths, with seeded vectors and speakers."""

    def make(lengths, width=6, genre="tc"):
        torch.manual_seed(sum(lengths))
        choose = random.Random(sum(lengths)).choice
        document = Document(
            words=("w",) * sum(lengths),
            sentence_ends=tuple(end - 1 for end in accumulate(lengths)),
            speakers=tuple(name for length in lengths for name in [choose("ab")] * length),
            genre=genre,
        )
        return EncodedText(document, torch.randn(sum(lengths), width, requires_grad=True))

    return make
