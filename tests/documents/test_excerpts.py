from wlcoref_allen.documents import Document, Mention
from wlcoref_allen.documents.excerpts import excerpt


def test_an_excerpt_keeps_what_lies_wholly_inside_and_counts_from_its_start():
    chains = ((Mention(0, 0), Mention(2, 3), Mention(4, 6)), (Mention(1, 2),))
    document = Document(
        words=tuple("abcdefg"), sentence_ends=(1, 3, 6), speakers=tuple("xxyyzzz"), clusters=chains
    )
    assert excerpt(document, range(2, 6)) == Document(
        words=tuple("cdef"), sentence_ends=(1, 3), speakers=tuple("yyzz"), clusters=(((0, 1),),)
    )
