"""Pairs the documents of two corpora and scores one against the other."""

import logging
from collections.abc import Iterable, Iterator
from pathlib import PurePath

from wlcoref_allen.documents import Cluster, Document
from wlcoref_allen.documents.recutting import cut_alike
from wlcoref_allen.errors import InputError
from wlcoref_allen.scoring.scorer import Scorer

logger = logging.getLogger(__name__)

# What skeletons and files of chains alone have in the place of words.
_PLACEHOLDERS = frozenset({"[WORD]", "_", "-", ""})

# A name and a part, or no name and a position.
_Identity = tuple[str, int]


def score_corpora(
    key_documents: Iterable[Document],
    response_documents: Iterable[Document],
    *,
    drop_singletons: bool = False,
) -> dict[str, float]:
    """
    Return every score of `Scorer` for a response corpus.

    Documents are paired by name and part, or by position where they have no names. A key document
    with no response counts as one in which nothing was found, and other responses are ignored.
    """
    scorer = Scorer(drop_singletons=drop_singletons)
    for key, response in paired_clusters(key_documents, response_documents):
        scorer.add(key, response)
    return scorer.scores()


def paired_clusters(
    key_documents: Iterable[Document], response_documents: Iterable[Document]
) -> Iterator[tuple[list[Cluster], list[Cluster]]]:
    """Yield each key document's clusters with its response's, in the order of the key."""
    return ((own, other) for _, own, other in paired_documents(key_documents, response_documents))


def paired_documents(
    key_documents: Iterable[Document], response_documents: Iterable[Document]
) -> Iterator[tuple[Document, list[Cluster], list[Cluster]]]:
    """The same, each after the key document whose words they count."""
    keys, responses = list(key_documents), list(response_documents)
    for side, documents in (("key", keys), ("response", responses)):
        if not documents:
            raise InputError(f"the {side} has no documents")
    for key in keys:
        if key.clusters is None:
            raise key.error("the key has no coreference annotation to score against")
    for key, response in _pair(keys, responses):
        if response is None:
            yield key, _in_file_order(key), []
        else:
            key, response = cut_alike(key, response)
            _check_lengths(key, response)
            yield key, _in_file_order(key), _in_file_order(response)


def _pair(
    keys: list[Document], responses: list[Document]
) -> list[tuple[Document, Document | None]]:
    by_name = all(any(document.name for document in side) for side in (keys, responses))
    if len(keys) == len(responses) and any(map(_named_after_one_file, (keys, responses))):
        by_name = False
    response_of = _identify(responses, by_name)
    pairs = [(key, response_of.get(identity)) for identity, key in _identify(keys, by_name).items()]

    missing = [key for key, response in pairs if response is None]
    if len(missing) == len(keys):
        raise InputError(
            "no response document has the name and part of a key document: the key starts with "
            f"{_label(keys[0])}, the response with {_label(responses[0])}"
        )
    if missing:
        logger.warning(
            "%d of %d key documents have no response and count as empty; the first is %s",
            len(missing),
            len(keys),
            missing[0].place or _label(missing[0]),
        )
    return pairs


def _named_after_one_file(documents: list[Document]) -> bool:
    """Where a file gives no names, readers call its documents after the file itself."""
    return len({document.name for document in documents}) == 1 and all(
        document.name == PurePath(document.source.rpartition(":")[0]).stem
        and not (document.conll_header or "").strip()
        for document in documents
    )


def _identify(documents: list[Document], by_name: bool) -> dict[_Identity, Document]:
    identified: dict[_Identity, Document] = {}
    unnamed = 0
    for document in documents:
        if by_name and document.name:
            identity = (document.name, document.part or 0)
        else:
            identity = ("", unnamed)
            unnamed += 1
        if identity in identified:
            raise document.error(
                "an earlier document has this name and part, so it cannot be paired"
            )
        identified[identity] = document
    return identified


def _label(document: Document) -> str:
    return f"{document.name!r}, part {document.part or 0}" if document.name else "unnamed"


def _check_lengths(key: Document, response: Document) -> None:
    have_words = all(not _PLACEHOLDERS.issuperset(side.words) for side in (key, response))
    if have_words and len(key.words) != len(response.words):
        raise response.error(
            f"the response has {len(response.words)} words and the key has {len(key.words)}: "
            "mentions are compared by position, so both must split the text alike"
        )


def _in_file_order(document: Document) -> list[Cluster]:
    """Order clusters as the reference scorer meets them, which decides where a repeat counts."""
    return sorted(
        filter(None, document.clusters or ()),
        key=lambda cluster: min((start, start != end) for start, end in cluster),
    )
