"""brat standoff: the text in NAME.txt, and its mentions and links in NAME.ann."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from wlcoref_allen.documents import Document
from wlcoref_allen.documents.clusters import merge_overlapping
from wlcoref_allen.documents.limits import MAX_CHARACTERS
from wlcoref_allen.errors import InputError, try_all
from wlcoref_allen.formats.characters import (
    Slice,
    fit_to_chains,
    in_characters,
    split_raw,
    trim,
    with_text,
)
from wlcoref_allen.formats.fields import genre_of, in_document
from wlcoref_allen.formats.files import Line, read_lines, read_text

CONFIGURATION = """[entities]
Mention
[relations]
Coreference\tArg1:Mention, Arg2:Mention, <REL-TYPE>:symmetric-transitive
<OVERLAP>\tArg1:Mention, Arg2:Mention, <OVL-TYPE>:<ANY>
[events]
[attributes]
"""

_MENTION = re.compile(r"(T\S+)\s+\S+\s+(\d{1,9} \d{1,9}(?:;\d{1,9} \d{1,9})*)\s(.*)", re.DOTALL)
_LINK = re.compile(r"(?:R\S+|\*)\s+(\S+)((?:\s+\S+){2,})\s*")
# Each project names its own relations.
_MEANS_SAME = re.compile(
    r"(?!no[nt]?[-_]?co).*co-?ref|anaph|cataph|ident|equiv|alias|same", re.IGNORECASE
)
_OTHER_ANNOTATION = re.compile(r"[EAMN#]\S*\s")


class _Span(NamedTuple):
    pieces: list[Slice]
    quote: str
    where: str


def read(path: Path, splitter: str) -> Iterator[Document | InputError]:
    """Yield the file's one document, or the error that stands in its way."""
    lines = [line for line in read_lines(path) if line[1].strip()]
    try:
        document = _Annotation(lines).document(_text_beside(path), splitter)
        yield replace(document, name=path.stem, genre=genre_of(path.stem), source=f"{path}:1")
    except InputError as error:
        yield in_document(error, path.stem, None, f"{path}:1")


def _text_beside(path: Path) -> str:
    if not path.with_suffix(".txt").is_file():
        raise InputError(f"its text, {path.stem}.txt, is not beside it")
    return read_text(path.with_suffix(".txt"), MAX_CHARACTERS)


class _Annotation:
    def __init__(self, lines: list[Line]) -> None:
        self._spans: dict[str, _Span] = {}
        self._links: list[tuple[str, list[str]]] = []
        self._omitted: Counter[str] = Counter()
        try_all(self._add, lines)

    def document(self, text: str, splitter: str) -> Document:
        # The text may have gained Windows line breaks, or lost them or its byte-order mark, since.
        plain = text.replace("\r\n", "\n")
        versions = (text, plain, plain.replace("\n", "\r\n"), f"\ufeff{text}")
        text = max(
            versions, key=lambda each: sum(_fits(span, each) for span in self._spans.values())
        )
        checks = [
            *(lambda span=span: _check_span(span, text) for span in self._spans.values()),
            *(lambda link=link: self._check_link(*link) for link in self._links),
        ]
        try_all(lambda check: check(), checks)

        whole = {name: span for name, span in self._spans.items() if _is_whole(span, text)}
        self._omitted["discontinuous_mentions"] = len(self._spans) - len(whole)
        groups = merge_overlapping(
            [*([name] for name in self._spans), *(ids for _, ids in self._links)]
        )
        chains = [
            [
                (whole[name].pieces[0][0], whole[name].pieces[-1][1])
                for name in group
                if name in whole
            ]
            for group in groups
        ]
        return replace(
            fit_to_chains(split_raw(text, splitter), chains), omitted=dict(+self._omitted)
        )

    def _add(self, line: Line) -> None:
        where, text = line[0], line[1].lstrip()
        if mention := _MENTION.fullmatch(text):
            if mention[1] in self._spans:
                raise InputError(f"an earlier line has the id {mention[1]} too", where)
            pieces = (piece.split() for piece in mention[2].split(";"))
            slices = sorted((int(start), int(end)) for start, end in pieces)
            self._spans[mention[1]] = _Span(slices, mention[3], where)
        elif link := _LINK.fullmatch(text):
            ids = [argument.rpartition(":")[2] for argument in link[2].split()]
            if _MEANS_SAME.match(link[1]) and not any(name.startswith("E") for name in ids):
                self._links.append((where, ids))
            else:
                self._omitted[f"{link[1]}_relations"] += 1
        elif _OTHER_ANNOTATION.match(text):
            self._omitted["events_attributes_and_notes"] += 1
        else:
            raise InputError(
                "expected a line like 'T1 Mention 0 4 Lena' or '* Coreference T1 T2'", where
            )

    def _check_link(self, where: str, ids: list[str]) -> None:
        if unknown := [name for name in ids if name not in self._spans]:
            raise InputError(f"no mention has the id {unknown[0]}", where)


def _quoted(span: _Span, text: str) -> str:
    return " ".join(text[start:end] for start, end in span.pieces)


def _fits(span: _Span, text: str) -> bool:
    return _quoted(span, text).split() == span.quote.split()


def _check_span(span: _Span, text: str) -> None:
    if not _fits(span, text):
        found = _quoted(span, text)[:60]
        raise InputError(f"the text has {found!r} there, and not {span.quote[:60]!r}", span.where)
    try:
        trim(text, span.pieces[0][0], span.pieces[-1][1])
    except InputError as error:
        raise InputError(error.message, span.where) from None


def _is_whole(span: _Span, text: str) -> bool:
    """brat cuts a mention into pieces at each line break."""
    return not any(text[left[1] : right[0]].strip() for left, right in pairwise(span.pieces))


def write(document: Document) -> tuple[str, str]:
    """Return what goes into NAME.txt and into NAME.ann."""
    document = with_text(document)
    text = document.text or ""
    mentions: list[str] = []
    links = []
    for spans in in_characters(document):
        first = len(mentions) + 1
        for number, (start, end) in enumerate(spans, start=first):
            pieces = [*re.compile(r"[^\r\n]+").finditer(text, start, end)]
            places = ";".join(f"{piece.start()} {piece.end()}" for piece in pieces)
            quote = " ".join(piece[0] for piece in pieces)
            mentions.append(f"T{number}\tMention {places}\t{quote}\n")
        if len(spans) > 1:
            ids = " ".join(f"T{first + index}" for index in range(len(spans)))
            links.append(f"*\tCoreference {ids}\n")
    return text, "".join(mentions + links)
