import pytest

from wlcoref_allen.documents import Dependency, Document, Mention


@pytest.fixture
def mia_and_theo():
    """Two chains whose first mentions start on the same word, with both kinds of syntax."""
    text = "Mia and Theo arrived . They were late . She apologised ."
    governors = (3, 2, 0, None, 3, 7, 7, None, 7, 10, None, 10)
    relations = "nsubj cc conj root punct nsubj cop root punct nsubj root punct"
    return Document(
        words=tuple(text.split()),
        sentence_ends=(4, 8, 11),
        clusters=((Mention(0, 2), Mention(5, 5)), (Mention(0, 0), Mention(9, 9))),
        dependencies=tuple(map(Dependency, governors, relations.split())),
        trees=(
            "(TOP (S (NP (NNP Mia) (CC and) (NNP Theo)) (VP (VBD arrived)) (. .)))",
            "(TOP (S (NP (PRP They)) (VP (VBD were) (ADJP (JJ late))) (. .)))",
            "(TOP (S (NP (PRP She)) (VP (VBD apologised)) (. .)))",
        ),
    )
