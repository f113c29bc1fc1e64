"""CoNLL-U, with chains in the `Entity=` attribute as in CorefUD and GUM."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from conllu.exceptions import ParseException
from conllu.parser import parse_comment_line, parse_id_value

from wlcoref_allen.documents import Dependency, Document
from wlcoref_allen.errors import InputError, try_all
from wlcoref_allen.formats.brackets import ChainBuilder, write_brackets
from wlcoref_allen.formats.fields import cell, genre_of, in_document, label, layer, one_line
from wlcoref_allen.formats.files import Line, read_lines

_COLUMNS = 10
_BRACKET = re.compile(r"\((?P<opening>[^()]+)(?P<closed>\))?|(?P<closing>[^()]+)\)")
_PIECE = re.compile(r"\[(\d+)/\d+\]$")
_OTHER_LINKS = {"Bridge": "bridging_links", "SplitAnte": "split_antecedents"}


@dataclass
class _Sentence:
    source: str
    comments: dict[str, str] = field(default_factory=dict)
    rows: list[Line] = field(default_factory=list)

    @property
    def starts_document(self) -> bool:
        return "newdoc" in self.comments or "newdoc id" in self.comments


def read(path: Path) -> Iterator[Document | InputError]:
    """Yield each document of the file, or the error that stands in its way."""
    entity_fields = None
    for sentences in _documents(path):
        comments = {key: value for each in sentences for key, value in each.comments.items()}
        entity_fields = comments.get("global.Entity", entity_fields)
        name = comments.get("newdoc id") or path.stem
        part_text = comments.get("meta::part", "")
        part = int(part_text) if part_text.isdecimal() else None
        genre = comments.get("meta::genre") or genre_of(name)
        try:
            builder = _DocumentBuilder(entity_fields)
            try_all(builder.add_sentence, sentences)
            yield builder.document(name, part, genre, sentences[0].source)
        except InputError as error:
            yield in_document(error, name, part, sentences[0].source)


def _sentences(path: Path) -> Iterator[_Sentence]:
    """Group the lines. Blank lines only count once a word with the id 1 or a comment follows."""
    sentence = None
    after_gap = False
    for where, line in read_lines(path):
        text = line.strip()
        if not text:
            after_gap = True
            continue
        is_comment = text.startswith("#")
        comments = (
            {key: value or "" for key, value in parse_comment_line(text)} if is_comment else {}
        )
        if sentence is not None:
            is_first_word = bool(re.match(r"1\s|1-|0\.", text))
            is_next_document = sentence.starts_document and _Sentence("", comments).starts_document
            if is_next_document or (
                sentence.rows and (is_comment or (after_gap and is_first_word))
            ):
                yield sentence
                sentence = None
        sentence = sentence or _Sentence(where)
        sentence.comments.update(comments)
        if not is_comment:
            sentence.rows.append((where, line))
        after_gap = False
    if sentence and (sentence.rows or sentence.starts_document):
        yield sentence


def _documents(path: Path) -> Iterator[list[_Sentence]]:
    sentences: list[_Sentence] = []
    for sentence in _sentences(path):
        if sentences and sentence.starts_document:
            yield sentences
            sentences = []
        sentences.append(sentence)
    if sentences:
        yield sentences


class _DocumentBuilder:
    """
    Gathers one document's layers.

    # Parameters

    entity_fields : `str`, optional
        The `global.Entity` header, which says where in a bracket the chain's id is.
    """

    def __init__(self, entity_fields: str | None) -> None:
        names = (entity_fields or "").split("-")
        self._id_field = next((i for i, name in enumerate(names) if name in ("eid", "GRP")), 0)
        self._annotated = entity_fields is not None
        self._words: list[str] = []
        self._sentence_ends: list[int] = []
        self._speakers: list[str] = []
        self._tags: list[str] = []
        self._dependencies: list[Dependency] = []
        self._chains = ChainBuilder()
        self._pieces = ChainBuilder()
        self._omitted: Counter[str] = Counter()

    def add_sentence(self, sentence: _Sentence) -> None:
        offset = len(self._words)
        links = []
        rows = try_all(lambda row: _columns(row[1], row[0]), sentence.rows)
        for (where, _), columns in zip(sentence.rows, rows, strict=True):
            word_id, word, _, universal_tag, tag, _, head, relation, _, misc = columns
            position = _position(word_id, where)
            start = len(self._words)
            if isinstance(position, tuple):
                self._omitted["multiword_tokens" if "-" in position else "empty_nodes"] += 1
            elif position == start - offset + 1:
                self._words.append(word)
                self._tags.append(label(tag) or label(universal_tag))
                self._speakers.append(label(sentence.comments.get("speaker")))
                links.append((head, relation, where))
            else:
                raise InputError(f"expected word {start - offset + 1}, found {word_id}", where)
            self._add_attributes(misc, start, where)
        for head, relation, where in links:
            if head != "_" and not (head.isdecimal() and int(head) <= len(links)):
                message = f"the head {head!r} is no word of this sentence"
                self._chains.errors.append(InputError(message, where))
                head = "_"
            governor = None if head == "_" or int(head) == 0 else offset + int(head) - 1
            self._dependencies.append(Dependency(governor, label(relation)))
        if links:
            self._sentence_ends.append(len(self._words) - 1)

    def _add_attributes(self, misc: str, start: int, where: str) -> None:
        for attribute in misc.split("|"):
            key, _, value = attribute.partition("=")
            if key in _OTHER_LINKS:
                self._omitted[_OTHER_LINKS[key]] += len(value.split(","))
            elif key == "Entity":
                self._annotated = True
                if _BRACKET.sub("", value):
                    message = f"Entity={value} is not a run of brackets"
                    self._chains.errors.append(InputError(message, where))
                    continue
                for bracket in _BRACKET.finditer(value):
                    self._add_bracket(bracket, start, where)

    def _add_bracket(self, bracket: re.Match[str], start: int, where: str) -> None:
        fields = (bracket["opening"] or bracket["closing"]).split("-")
        chain = fields[self._id_field if self._id_field < len(fields) else 0]
        piece = _PIECE.search(chain)
        # Pieces are collected apart, only to check that their brackets balance.
        chains = self._pieces if piece else self._chains
        if bracket["opening"]:
            chains.open(chain, start, where)
            if piece and piece[1] == "1":
                self._omitted["discontinuous_mentions"] += 1
        if bracket["closed"] or bracket["closing"]:
            has_words = chains.close(chain, len(self._words) - 1, where)
            if not has_words and not piece:
                self._omitted["zero_mentions"] += 1

    def document(self, name: str, part: int | None, genre: str | None, source: str) -> Document:
        clusters, _ = try_all(ChainBuilder.clusters, (self._chains, self._pieces))
        is_parsed = any(link != (None, "") for link in self._dependencies)
        return Document(
            words=tuple(self._words),
            sentence_ends=tuple(self._sentence_ends),
            name=name,
            part=part,
            genre=genre,
            clusters=clusters if self._annotated else None,
            speakers=layer(self._speakers),
            tags=layer(self._tags),
            dependencies=tuple(self._dependencies) if is_parsed else None,
            omitted=dict(self._omitted),
            source=source,
        )


def _columns(line: str, where: str) -> list[str]:
    if "\t" in line:
        columns = [column.strip(" ") for column in line.strip().split("\t")]
    else:
        # Only the last column of a line without tabs can hold a space.
        columns = re.split(" +", line.strip(), maxsplit=_COLUMNS - 1)
    if len(columns) != _COLUMNS:
        raise InputError(f"CoNLL-U has {_COLUMNS} columns, and this line has {len(columns)}", where)
    return columns


def _position(word_id: str, where: str) -> object:
    try:
        return parse_id_value(word_id)
    except ParseException:
        raise InputError(f"{word_id!r} is not a word id such as 3, 3-4 or 3.1", where) from None


def write(document: Document) -> str:
    """Return the document with its chains numbered from 1, in GUM's `GRP` scheme."""
    name = one_line(document.name) or "document"
    lines = [f"# newdoc id = {name}"]
    if document.clusters is not None:
        lines.append("# global.Entity = GRP")
    if document.part is not None:
        lines.append(f"# meta::part = {document.part}")
    if document.genre:
        lines.append(f"# meta::genre = {one_line(document.genre)}")
    prefix = cell(name if document.part is None else f"{name}-{document.part}")
    brackets = write_brackets(document, first_chain=1)
    for number, sentence in enumerate(document.sentences, start=1):
        words = [one_line(document.words[index]) or "_" for index in sentence]
        lines.append(f"# sent_id = {prefix}-{number}")
        if document.speakers and document.speakers[sentence.start]:
            lines.append(f"# speaker = {one_line(document.speakers[sentence.start])}")
        lines.append(f"# text = {' '.join(words)}")
        for position, (index, word) in enumerate(zip(sentence, words, strict=True), start=1):
            tag = cell(document.tags[index] if document.tags else None)
            head, relation = _link(document, index, sentence)
            misc = f"Entity={''.join(brackets[index])}" if brackets[index] else "_"
            lines.append(f"{position}\t{word}\t_\t_\t{tag}\t_\t{head}\t{relation}\t_\t{misc}")
        lines.append("")
    return "\n".join(lines) + ("\n" if document.words else "\n\n")


def _link(document: Document, index: int, sentence: range) -> tuple[str, str]:
    if document.dependencies is None:
        return "_", "_"
    governor, relation = document.dependencies[index]
    head = governor - sentence.start + 1 if governor is not None and governor in sentence else 0
    return str(head), cell(relation)
