"""The JSON dialects. Each is a typed record that knows how to become documents."""

import logging
import re
from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    Field,
    StrictInt,
    StrictStr,
    ValidationError,
)

from wlcoref_allen.documents import Cluster, Dependency, Document, Mention, NamedEntity
from wlcoref_allen.documents.trees import tags_of, tree_of
from wlcoref_allen.errors import InputError
from wlcoref_allen.formats.characters import cut_words, fit_to_chains, in_characters, split_raw
from wlcoref_allen.formats.fields import ends_of, genre_of, in_document, label, layer
from wlcoref_allen.formats.subwords import join_subwords

logger = logging.getLogger(__name__)


def _encodable(text: str) -> str:
    """JSON can spell half of a surrogate pair, which no file or tokenizer takes."""
    text.encode()
    return text


def _whole(number: object) -> object:
    """Data frames write 3.0 for 3 in a column that also has nulls."""
    return int(number) if isinstance(number, float) and number.is_integer() else number


_Integer = Annotated[StrictInt, BeforeValidator(_whole)]
_Text = Annotated[StrictStr, AfterValidator(_encodable)]
_Index = Annotated[StrictInt, Field(ge=0), BeforeValidator(_whole)]
_Spans = list[list[tuple[_Integer, _Integer]]]


def documents_from_record(record: object, where: str, splitter: str = "english") -> list[Document]:
    """
    Return the documents of one decoded JSON line, whose keys tell its dialect.

    There is one, except for a Hugging Face row, which has one for each part.
    """
    if not isinstance(record, dict):
        raise InputError(f"expected a JSON object, not {type(record).__name__}", where)
    try:
        typed = _dialect(record).model_validate(record)
        typed._splitter = splitter
        return typed.documents(where)
    except ValidationError as error:
        failure, *others = (InputError(_describe(problem)) for problem in error.errors())
        failure.others = others
    except InputError as error:
        failure = error
    names = (record.get(key) for key in ("doc_key", "document_id", "id"))
    name = next((name for name in names if isinstance(name, str) and name.isprintable()), "")
    raise in_document(failure, name, None, where)


def _dialect(record: dict[str, Any]) -> type["_Record"]:
    sentences = record.get("sentences")
    if "cased_words" in record:
        return _WordLevel
    if "subtoken_map" in record:
        return _Subwords
    if isinstance(sentences, list) and sentences and isinstance(sentences[0], dict):
        return _HuggingFace
    if sentences is not None:
        return _Sentences
    has_words = isinstance(record.get("document"), list)
    keys = {key for key in ("clusters", "char_clusters") if record.get(key) is not None}
    if record.get("text") is not None and keys and not (has_words and "clusters" in keys):
        return _Corrected if has_words else _Characters
    if isinstance(record.get("document"), str):
        raise InputError("'document' is raw text, which has no words or annotation to read")
    if record.get("document") is not None:
        return _Prediction
    raise InputError(
        "the record needs 'document', 'sentences' or 'cased_words', or 'text' with 'char_clusters'"
    )


def _describe(problem: Mapping[str, Any]) -> str:
    key, *steps = problem["loc"]
    path = str(key) + "".join(f"[{step!r}]" for step in steps)
    if problem["type"] == "missing":
        return f"{path} is missing"
    value = ascii(problem["input"])
    excerpt = value if len(value) <= 40 else f"{value[:37]}..."
    cause = problem["msg"].removeprefix("Input ").replace("valid tuple", "valid list")
    return f"{path} is {excerpt}: {cause[0].lower()}{cause[1:]}"


class _Record(BaseModel):
    genre: _Text | None = None
    _splitter: str = "english"

    @abstractmethod
    def documents(self, where: str) -> list[Document]:
        """Convert the record, checking what its types alone cannot."""

    def _document(self, where: str, name: str, part: int | None, **layers: Any) -> Document:
        genre = self.genre or genre_of(name)
        document = Document(name=name, part=part, genre=genre, source=where, **layers)
        trees = [tree_of(document, number) for number in range(len(document.sentence_ends))]
        if document.tags is not None or not any(trees):
            return document
        tags = [
            tag
            for tree, sentence in zip(trees, document.sentences, strict=True)
            for tag in (tags_of(tree) if tree else [""] * len(sentence))
        ]
        return replace(document, tags=tuple(tags))


class _Named(_Record):
    """What e2e-coref's records share with our own inputs and results."""

    doc_key: _Text | None = None
    id: Any = None
    part: _Index | None = None
    clusters: _Spans | None = None
    speakers: list[Any] | None = None
    trees: list[_Text | None] | None = None

    def _from_sentences(self, where: str, sentences: list[list[str]], **layers: Any) -> Document:
        if self.trees is not None and len(self.trees) != len(sentences):
            raise InputError(f"{len(self.trees)} trees for {len(sentences)} sentences")
        trees = zip(self.trees or (), sentences, strict=False)
        return self._document(
            where,
            *self._name_and_part(),
            words=tuple(word for sentence in sentences for word in sentence),
            sentence_ends=ends_of(map(len, sentences)),
            clusters=_clusters(self.clusters),
            speakers=_speakers(self.speakers, sentences),
            trees=layer(tree or None for tree, sentence in trees if sentence),
            **layers,
        )

    def _name_and_part(self) -> tuple[str, int | None]:
        if self.doc_key is not None:
            key = re.fullmatch(r"(.*)_(0|[1-9]\d{0,8})", self.doc_key, re.DOTALL)
            return (key[1], int(key[2])) if key else (self.doc_key, self.part)
        if self.id is None:
            return "", self.part
        if isinstance(self.id, bool) or not isinstance(self.id, str | int):
            raise InputError("id must be a string or an integer")
        return str(self.id).encode(errors="replace").decode(), self.part


class _Sentences(_Named):
    """An e2e-coref document, or an input of ours that is split into words."""

    sentences: list[list[_Text]]
    ner: list[tuple[_Integer, _Integer, _Text]] | None = None
    constituents: list[Any] | None = None

    def documents(self, where: str) -> list[Document]:
        # e2e-coref keeps one label for each span and no tags, which is too little for a tree.
        omitted = {"constituents": len(self.constituents)} if self.constituents else {}
        named = None if self.ner is None else tuple(NamedEntity(*each) for each in self.ner)
        return [self._from_sentences(where, self.sentences, named_entities=named, omitted=omitted)]


class _Prediction(_Named):
    """A result of ours. That of allennlp-models has no `sentence_ends`, and is one sentence."""

    document: list[_Text]
    sentence_ends: list[_Integer] | None = None
    text: _Text | None = None
    char_clusters: Any = None

    def documents(self, where: str) -> list[Document]:
        ends = ends_of([len(self.document)]) if self.sentence_ends is None else self.sentence_ends
        bare = Document(words=tuple(self.document), sentence_ends=tuple(ends))
        sentences = [self.document[each.start : each.stop] for each in bare.sentences]
        offsets = None if self.text is None else _offsets(self.document, self.text)
        text = None if offsets is None else self.text
        document = self._from_sentences(where, sentences, text=text, offsets=offsets)
        slices = (
            [[[*each] for each in spans] for spans in in_characters(document)] if text else None
        )
        if slices is not None and self.char_clusters not in (None, slices):
            logger.warning(
                "%s: 'clusters' is read, and 'char_clusters' differs from it. If you corrected "
                "'char_clusters', delete 'clusters'",
                document.place,
            )
        return [document]


class _Characters(_Named):
    """A text, and chains of its Python slices under either key."""

    text: _Text
    char_clusters: _Spans | None = None

    def documents(self, where: str) -> list[Document]:
        chains = self.clusters if self.char_clusters is None else self.char_clusters
        split = fit_to_chains(self._split(), chains or ())
        self.clusters = [[*cluster] for cluster in split.clusters or ()]
        sentences = [[*split.words[each.start : each.stop]] for each in split.sentences]
        document = self._from_sentences(where, sentences, text=split.text, offsets=split.offsets)
        if cut := cut_words(document):
            logger.warning(
                "%s: mentions that start or end inside a word: %d, the first %r. Offsets count "
                "this text's characters as Python does, and not bytes or UTF-16 units",
                *(document.place, len(cut), cut[0][:50]),
            )
        return [document]

    def _split(self) -> Document:
        return split_raw(self.text, self._splitter)


class _Corrected(_Characters):
    """A result whose chains are left as slices only. It keeps its words, if they are the text's."""

    document: list[_Text]
    sentence_ends: list[_Integer] | None = None

    def _split(self) -> Document:
        if (offsets := _offsets(self.document, self.text)) is None:
            return super()._split()
        ends = ends_of([len(self.document)]) if self.sentence_ends is None else self.sentence_ends
        words = tuple(self.document)
        return Document(words=words, sentence_ends=tuple(ends), text=self.text, offsets=offsets)


class _Subwords(_Named):
    """The windows of subwords of Joshi et al. (2019)."""

    sentences: list[list[_Text]]
    subtoken_map: list[_Index]
    sentence_map: list[_Index]

    def documents(self, where: str) -> list[Document]:
        subwords = [subword for window in self.sentences for subword in window]
        _check_lengths(len(subwords), "subwords", self, "subtoken_map", "sentence_map")
        words, firsts, word_of = join_subwords(self.sentences, self.subtoken_map)
        for start, end in (span for cluster in self.clusters or () for span in cluster):
            if not 0 <= start <= end < len(subwords):
                raise InputError(
                    f"the span [{start}, {end}] is out of range for {len(subwords)} subwords"
                )
        clusters = self.clusters and [
            [(word_of[start], word_of[end]) for start, end in cluster] for cluster in self.clusters
        ]
        speakers = _speakers(self.speakers, self.sentences)
        document = self._document(
            where,
            *self._name_and_part(),
            words=tuple(words),
            sentence_ends=_ends_of_runs(self.sentence_map[first] for first in firsts),
            clusters=_clusters(clusters),
            speakers=speakers and layer(speakers[first] for first in firsts),
        )
        return [document]


class _WordLevel(_Record):
    """A document of wl-coref (Dobrovolskii 2021), with or without its heads."""

    document_id: _Text = ""
    part_id: _Index | None = None
    cased_words: list[_Text]
    sent_id: list[_Integer]
    speaker: list[_Text | None] | None = None
    pos: list[_Text | None] | None = None
    deprel: list[_Text | None] | None = None
    head: list[_Integer | None] | None = None
    clusters: _Spans | None = None
    span_clusters: _Spans | None = None

    def documents(self, where: str) -> list[Document]:
        size = len(self.cased_words)
        _check_lengths(size, "words", self, "sent_id", "speaker", "pos", "deprel", "head")
        relations = map(label, self.deprel or [None] * size)
        links = tuple(map(Dependency, self.head or (), relations))
        spans = self.clusters if self.span_clusters is None else self.span_clusters
        document = self._document(
            where,
            self.document_id,
            self.part_id,
            words=tuple(self.cased_words),
            sentence_ends=_ends_of_runs(self.sent_id),
            clusters=_clusters(spans and [[(a, b - 1) for a, b in each] for each in spans]),
            speakers=layer(map(label, self.speaker or ())),
            tags=layer(map(label, self.pos or ())),
            dependencies=links if any(link != (None, "") for link in links) else None,
        )
        return [document]


class _HuggingFaceSentence(BaseModel):
    part_id: _Index = 0
    words: list[_Text]
    parse_tree: _Text | None = None
    speaker: _Text | None = None
    coref_spans: list[tuple[_Integer, _Integer, _Integer]]


class _HuggingFace(_Record):
    """A row of `conll2012_ontonotesv5`, which holds all the parts of one file."""

    document_id: _Text
    sentences: list[_HuggingFaceSentence]

    def documents(self, where: str) -> list[Document]:
        parts = groupby(self.sentences, key=lambda sentence: sentence.part_id)
        return [self._part(where, part, list(sentences)) for part, sentences in parts]

    def _part(self, where: str, part: int, sentences: list[_HuggingFaceSentence]) -> Document:
        chains = defaultdict(list)
        offset = 0
        for sentence in sentences:
            size = len(sentence.words)
            for chain, start, end in sorted(sentence.coref_spans, key=lambda s: (s[1], -s[2])):
                if not 0 <= start <= end < size:
                    raise InputError(
                        f"in part {part}, the span [{start}, {end}] is out of range "
                        f"for a sentence of {size} words"
                    )
                chains[chain].append((offset + start, offset + end))
            offset += size
        return self._document(
            where,
            self.document_id,
            part,
            words=tuple(word for sentence in sentences for word in sentence.words),
            sentence_ends=ends_of(len(sentence.words) for sentence in sentences),
            clusters=_clusters([sorted(spans) for spans in chains.values()]),
            speakers=layer(label(each.speaker) for each in sentences for _ in each.words),
            trees=layer(each.parse_tree or None for each in sentences if each.words),
        )


def _ends_of_runs(sentence_ids: Iterable[int]) -> tuple[int, ...]:
    return ends_of(len(list(run)) for _, run in groupby(sentence_ids))


def _clusters(spans: _Spans | None) -> tuple[Cluster, ...] | None:
    if spans is None:
        return None
    return tuple(tuple(Mention(*span) for span in cluster) for cluster in spans if cluster)


def _check_lengths(size: int, unit: str, record: _Record, *keys: str) -> None:
    for key in keys:
        values = getattr(record, key)
        if values is not None and len(values) != size:
            raise InputError(f"{key} has {len(values)} entries for {size} {unit}")


def _speakers(given: list[Any] | None, sentences: list[list[str]]) -> tuple[str, ...] | None:
    if given is None:
        return None
    if len(given) != len(sentences):
        raise InputError(f"{len(given)} speakers for {len(sentences)} sentences; give one for each")
    speakers = []
    for number, (entry, sentence) in enumerate(zip(given, sentences, strict=True)):
        names = entry if isinstance(entry, list) else [entry] * len(sentence)
        if len(names) != len(sentence):
            raise InputError(f"speakers[{number}] has {len(names)} names for {len(sentence)} words")
        if not all(name is None or isinstance(name, str) for name in names):
            raise InputError(f"speakers[{number}] must be a string, or a list of strings")
        speakers += [label(name).encode(errors="replace").decode() for name in names]
    return layer(speakers)


def _offsets(words: Sequence[str], text: str) -> tuple[tuple[int, int], ...] | None:
    """Find the words in the text, in order, or return `None` if it does not hold them."""
    offsets = []
    end = 0
    for word in words:
        start = text.find(word, end)
        if start < 0:
            return None
        end = start + len(word)
        offsets.append((start, end))
    return tuple(offsets)
