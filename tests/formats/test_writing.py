import io
import random
from itertools import accumulate

import pytest

from wlcoref_allen.documents import Document, Mention
from wlcoref_allen.errors import InputError
from wlcoref_allen.formats import OUTPUT_FORMATS, write_corpus

WORD_FORMATS = [name for name in OUTPUT_FORMATS if name != "spans"]

WORDS = [
    "Ivo",
    "李梅",
    "🙂",
    "#",
    "#end",
    "-",
    "_",
    "*",
    "|",
    "(",
    ")",
    "(7)",
    "7)",
    "=",
    "\\",
    '"',
]
AWKWARD_WORDS = ["", " ", "New York", "a\tb", "a\nb", "\r", "\u2028", "\xa0", "\x1c"]


def random_document(generator, number, vocabulary):
    lengths = [generator.randint(1, 6) for _ in range(generator.randint(0, 4))]
    size = sum(lengths)
    clusters = []
    for _ in range(generator.randint(0, 4) if size else 0):
        cluster = set()
        for _ in range(generator.randint(1, 5)):
            new = Mention(*sorted(generator.choices(range(size), k=2)))
            if not any(cross(new, old) or cross(old, new) for old in cluster):
                cluster.add(new)
        clusters.append(tuple(sorted(cluster)))
    speakers = [generator.choice(["Ada", "Speaker#1", "a=b", ""]) for _ in lengths]
    by_word = tuple(name for name, n in zip(speakers, lengths, strict=True) for _ in range(n))
    return Document(
        words=tuple(generator.choices(vocabulary, k=size)),
        sentence_ends=tuple(end - 1 for end in accumulate(lengths)),
        name=generator.choice(["bc/talk/{}", "story_{}", "my story ({})"]).format(number),
        part=generator.choice([0, 1, 12]),
        clusters=tuple(clusters),
        speakers=by_word if any(by_word) else None,
    )


def cross(first, second):
    return first.start < second.start <= first.end < second.end


def outline(document):
    return document.name, document.part, document.sentence_ends, sorted(document.clusters)


def write_and_read(read, documents, format):
    stream = io.StringIO()
    write_corpus(documents, stream, format)
    return read("a.jsonl" if format == "wl-coref" else f"a.{format}", stream.getvalue())


@pytest.mark.parametrize("format", WORD_FORMATS)
def test_random_documents_are_read_as_they_were_written(read, format):
    generator = random.Random(0)
    documents = [random_document(generator, number, WORDS) for number in range(300)]
    for before, after in zip(documents, write_and_read(read, documents, format), strict=True):
        assert outline(after) == outline(before)
        assert (after.words, after.speakers) == (before.words, before.speakers)


@pytest.mark.parametrize("format", WORD_FORMATS)
def test_white_space_in_words_never_moves_a_mention(read, format):
    generator = random.Random(1)
    documents = [random_document(generator, number, AWKWARD_WORDS) for number in range(100)]
    for before, after in zip(documents, write_and_read(read, documents, format), strict=True):
        assert outline(after) == outline(before)
        assert after.words == before.words or format in ("conll", "conllu")


@pytest.mark.parametrize("format", WORD_FORMATS)
def test_unnamed_documents_are_all_kept(read, format):
    documents = [Document(words=("Hi",), sentence_ends=(0,))] * 3
    assert [each.words for each in write_and_read(read, documents, format)] == [("Hi",)] * 3


def test_an_unknown_format_lists_the_known_ones():
    with pytest.raises(InputError, match="choose from conll, conllu, jsonlines, wl-coref"):
        write_corpus([], io.StringIO(), "xml")
