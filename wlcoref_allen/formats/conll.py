"""CoNLL-2012 (Pradhan et al. 2012), and the shorter layouts that also end with the chains."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from wlcoref_allen.documents import Cluster, Document, NamedEntity
from wlcoref_allen.documents.trees import tags_of, tree_of
from wlcoref_allen.errors import InputError, raise_all, try_all
from wlcoref_allen.formats.brackets import ChainBuilder, write_brackets
from wlcoref_allen.formats.fields import (
    BLANKS,
    MISSING_WORD,
    cell,
    ends_of,
    genre_of,
    in_document,
    label,
    layer,
    one_line,
)
from wlcoref_allen.formats.files import Line, read_lines
from wlcoref_allen.formats.parse_bits import bits_of_tree, tree_of_bits

_BEGIN = re.compile(r"#\s*begin document ?(.*)")
_END = re.compile(r"#\s*end document")
_HEADER = re.compile(r"(?:\((?P<id>.*)\)|(?P<bare>.*?));?\s*(?:\bpart\s+(?P<part>\d{1,9}))?;?")
_BRACKET = re.compile(r"\((?P<opening>\d+)(?P<closed>\))?|(?P<closing>\d+)\)")
_ENTITY = re.compile(r"(?:\((?P<label>[^()*]+))?\*?(?P<closed>\))?")
_FINAL_STOPS = frozenset({".", "!", "?", "。", "！", "？"})


class _Row(NamedTuple):
    where: str
    width: int
    chains: str
    word: str = MISSING_WORD
    name: str = ""
    tag: str = ""
    parse_bit: str = ""
    speaker: str = ""
    entity: str = ""


@dataclass
class _Block:
    """The lines of one document, a list for each sentence."""

    source: str
    header: str | None
    sentences: list[list[Line]] = field(default_factory=lambda: [[]])
    is_closed: bool = False


def read(path: Path) -> Iterator[Document | InputError]:
    """Yield each document of the file, or the error that stands in its way."""
    for block in _blocks(path):
        header = _HEADER.fullmatch((block.header or "").strip())
        assert header is not None
        name = header["id"] or header["bare"] or ""
        part = int(header["part"]) if header["part"] else None
        try:
            yield _document(block, name, part, path)
        except InputError as error:
            yield in_document(error, name or path.stem, part, block.source)


def _blocks(path: Path) -> Iterator[_Block]:
    block = None
    for where, line in read_lines(path):
        text = line.strip()
        if begin := _BEGIN.match(line.lstrip()):
            if block:
                yield block
            block = _Block(where, begin[1])
        elif text and not text.startswith("#"):
            block = block or _Block(where, None)
            block.sentences[-1].append((where, line))
        elif block and not text:
            block.sentences.append([])
        elif block and _END.match(text):
            block.is_closed = True
            yield block
            block = None
    if block:
        yield block


def _document(block: _Block, name: str, part: int | None, path: Path) -> Document:
    if block.header is None:
        raise InputError("expected a line '#begin document (NAME); part 000' before this one")
    if not block.is_closed:
        raise InputError("the document has no '#end document' line; is the file cut short?")
    sentences = _sentences(block)
    rows = list(chain.from_iterable(sentences))
    name = name or (rows[0].name if rows else "") or path.stem
    steps: list[Callable[[], Any]] = [
        lambda: _clusters(rows),
        lambda: layer(try_all(_tree, sentences)),
        lambda: _named_entities(rows),
    ]
    clusters, trees, named_entities = try_all(lambda step: step(), steps)
    if len(sentences) == 1 and rows[0].width <= 3:
        sentence_ends = _guess_sentence_ends(rows, clusters)
    else:
        sentence_ends = ends_of(map(len, sentences))
    return Document(
        words=tuple(row.word for row in rows),
        sentence_ends=sentence_ends,
        name=name,
        part=part,
        genre=genre_of(name),
        clusters=clusters,
        speakers=layer(row.speaker for row in rows),
        tags=layer(row.tag for row in rows),
        trees=trees,
        named_entities=named_entities,
        source=block.source,
        conll_header=block.header,
    )


def _sentences(block: _Block) -> list[list[_Row]]:
    return try_all(_rows, filter(None, block.sentences))


def _rows(lines: list[Line]) -> list[_Row]:
    rows = try_all(lambda line: _row(*line), lines)
    usual = Counter(row.width for row in rows).most_common(1)[0][0]
    raise_all(
        InputError(f"this line has {row.width} columns and its neighbours have {usual}", row.where)
        for row in rows
        # An empty last column may have been stripped from some lines.
        if abs(row.width - usual) > 1
    )
    return rows


def _row(where: str, line: str) -> _Row:
    cells = _cells(line)
    width = len(cells)
    if width == 2:
        return _Row(where, width, chains=cells[1])
    if width == 3:
        return _Row(where, width, chains=cells[2], word=cells[1])
    if width < 5 or not cells[2].isdecimal():
        raise InputError(
            "expected the columns 'document part index word ... chains' or 'index word chains'",
            where,
        )
    tag, parse_bit, _, _, _, speaker, entity = map(label, (cells[4:-1] + [""] * 7)[:7])
    return _Row(where, width, cells[-1], cells[3], cells[0], tag, parse_bit, speaker, entity)


def _cells(line: str) -> list[str]:
    """Split on tabs where they alone separate, since a column may then be empty or hold a space."""
    spaced = re.findall(r"[^ \t]+", line)
    cells = [each.strip(" ") for each in line.lstrip(" \t").split("\t")]
    is_numbered = cells[0].isdecimal() and len(cells) in (3, 4)
    if not is_numbered and not (len(cells) > 4 and cells[2].isdecimal()):
        return spaced
    while len(cells) > (3 if is_numbered else 5) and not cells[-1] and _is_chains(cells[-2]):
        cells.pop()
    return cells


def _is_chains(text: str) -> bool:
    return text in BLANKS or not _BRACKET.sub("", text).strip("|")


def _clusters(rows: list[_Row]) -> tuple[Cluster, ...]:
    chains = ChainBuilder()
    for index, row in enumerate(rows):
        if not _is_chains(row.chains):
            message = f"the last column must hold chains, like (7 or 7), or -, not {row.chains!r}"
            chains.errors.append(InputError(message, row.where))
            continue
        for bracket in _BRACKET.finditer(row.chains):
            if bracket["opening"]:
                chains.open(bracket["opening"], index, row.where)
            if bracket["closed"] or bracket["closing"]:
                chains.close(bracket["opening"] or bracket["closing"], index, row.where)
    return chains.clusters()


def _guess_sentence_ends(rows: list[_Row], clusters: tuple[Cluster, ...]) -> tuple[int, ...]:
    """End a sentence after a run of final stops, but never inside a mention."""
    inside = {
        index for cluster in clusters for start, end in cluster for index in range(start, end)
    }
    stops = {index for index, row in enumerate(rows) if row.word in _FINAL_STOPS}
    ends = {index for index in stops - inside if index + 1 not in stops}
    return tuple(sorted(ends | {len(rows) - 1}))


def _tree(sentence: list[_Row]) -> str | None:
    try:
        return tree_of_bits([(row.parse_bit, row.tag, row.word) for row in sentence])
    except InputError as error:
        raise InputError(error.message, sentence[0].where) from None


def _named_entities(rows: list[_Row]) -> tuple[NamedEntity, ...] | None:
    if not any(row.entity for row in rows):
        return None
    entities = []
    opened: list[tuple[int, str]] = []
    for index, row in enumerate(rows):
        bracket = _ENTITY.fullmatch(row.entity)
        if bracket is None:
            raise InputError(f"{row.entity!r} is not a named entity's bracket", row.where)
        if bracket["label"]:
            opened.append((index, bracket["label"]))
        if bracket["closed"]:
            if not opened:
                raise InputError("a named entity is closed but was never opened", row.where)
            start, name = opened.pop()
            entities.append(NamedEntity(start, index, name))
    if opened:
        raise InputError("a named entity is opened but never closed", rows[opened[0][0]].where)
    return tuple(entities)


def write(document: Document) -> str:
    """Return the document in twelve tab-separated columns, with no predicates or word senses."""
    name = one_line(document.name) or "document"
    part = document.part or 0
    header = (
        f"({name}); part {part:03d}" if document.conll_header is None else document.conll_header
    )
    # A line that starts with `#` would be a comment.
    first_cell = re.sub("^#", "_", cell(name))
    brackets = write_brackets(document, first_chain=0)
    entities = _entity_cells(document)
    lines = [f"#begin document {header}"]
    for number, sentence in enumerate(document.sentences):
        tree = tree_of(document, number)
        if tree is None:
            bits, tree_tags = ["*" if document.trees else "-"] * len(sentence), [""] * len(sentence)
        else:
            bits, tree_tags = bits_of_tree(tree), tags_of(tree)
        for position, index in enumerate(sentence):
            tag = (document.tags[index] if document.tags else "") or tree_tags[position]
            speaker = document.speakers[index] if document.speakers else ""
            cells = [first_cell, str(part), str(position), cell(document.words[index])]
            cells += [cell(tag, "-"), bits[position], "-", "-", "-", cell(speaker, "-")]
            cells += [entities[index], "|".join(brackets[index]) or "-"]
            lines.append("\t".join(cells))
        lines.append("")
    return "\n".join([*lines, "#end document\n"])


def _entity_cells(document: Document) -> list[str]:
    """The column cannot nest, so of overlapping entities it takes the first and longest."""
    cells = ["-" if document.named_entities is None else "*"] * len(document.words)
    covered = -1
    entities = sorted(document.named_entities or (), key=lambda each: (each.start, -each.end))
    for start, end, name in entities:
        if start > covered:
            name = re.sub(r"[()*]", "_", cell(name))
            cells[end] = "*)"
            cells[start] = f"({name})" if start == end else f"({name}*"
            covered = end
    return cells
