"""A key and a response side by side, sentence by sentence, as one HTML page."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import count

from wlcoref_allen.documents import Cluster, Document, Mention
from wlcoref_allen.rendering.error_report import Pair
from wlcoref_allen.rendering.marks import Mark, mark_mentions
from wlcoref_allen.rendering.page import chain_attributes, page_of

_LEGEND = (
    '<p class="legend">Matching chains share a number. A dashed box marks a mention that the other '
    "side lacks, and a double one a mention that it has in another chain.</p>"
)

# A mention, its chain's number, and how the other side differs.
_Entry = tuple[Mention, int, str]


def comparison_page(pairs: Iterable[Pair]) -> Iterator[str]:
    return page_of("Key and response", [_LEGEND], (_section(*pair) for pair in pairs))


def _section(document: Document, key: Sequence[Cluster], response: Sequence[Cluster]) -> str:
    sides = [[*enumerate(key)], [*zip(_match(key, response), response, strict=True)]]
    columns = [
        _by_sentence(document, own, other, verdict)
        for own, other, verdict in zip(sides, sides[::-1], ("missed", "spurious"), strict=True)
    ]
    rows = "".join(
        "<tr>" + "".join(_cell(document, words, column[number]) for column in columns) + "</tr>"
        for number, words in enumerate(document.sentences)
    )
    title = document.name + (f", part {document.part}" if document.part else "")
    return (
        f'<section class="pair"><h1>{escape(title)}</h1><table>'
        f"<thead><tr><th>Key</th><th>Response</th></tr></thead>{rows}</table></section>\n"
    )


def _match(key: Sequence[Cluster], response: Sequence[Cluster]) -> list[int]:
    """Number each response chain after the key chain that it shares most with, if that is free."""
    chain_of = {mention: number for number, cluster in enumerate(key) for mention in cluster}
    shared = Counter(
        (own, chain_of[mention])
        for own, cluster in enumerate(response)
        for mention in cluster
        if mention in chain_of
    )
    numbers: dict[int, int] = {}
    taken = set()
    for (own, other), _ in shared.most_common():
        if own not in numbers and other not in taken:
            numbers[own] = other
            taken.add(other)
    spare = count(len(key))
    return [numbers[own] if own in numbers else next(spare) for own in range(len(response))]


def _by_sentence(
    document: Document,
    own: list[tuple[int, Cluster]],
    other: list[tuple[int, Cluster]],
    if_absent: str,
) -> dict[int, list[_Entry]]:
    theirs = {(mention, number) for number, cluster in other for mention in cluster}
    present = {mention for mention, _ in theirs}
    entries = defaultdict(list)
    for number, cluster in own:
        for mention in dict.fromkeys(cluster):
            fault = "moved" if mention in present else if_absent
            first, last = (bisect_left(document.sentence_ends, word) for word in mention)
            for sentence in range(first, last + 1):
                entries[sentence].append(
                    (mention, number, "" if (mention, number) in theirs else fault)
                )
    return entries


def _cell(document: Document, sentence: range, entries: list[_Entry]) -> str:
    text, starts, ends = "", {}, {}
    for word in sentence:
        starts[word] = len(text)
        text += f"{document.words[word] or '_'} "
        ends[word] = len(text) - 1
    # A mention may run on from the sentence before, or into the next.
    slices = [[(starts.get(start, 0), ends.get(end, len(text)))] for (start, end), _, _ in entries]
    pieces = []
    for piece in mark_mentions({"text": text, "char_clusters": slices}):
        if not isinstance(piece, Mark):
            pieces.append(escape(piece, quote=False))
        elif piece.opens:
            _, number, fault = entries[piece.chain]
            verdict = f' data-fault="{fault}" title="{fault}"' if fault else ""
            pieces.append(f'<mark {chain_attributes(number)} tabindex="0"{verdict}>')
        else:
            pieces.append("</mark>")
    return f'<td dir="auto">{"".join(pieces)}</td>'
