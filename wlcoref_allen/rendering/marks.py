"""A result's text as a row of plain runs and the properly nested marks of its mentions."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

Result = Mapping[str, Any]


class Mark(NamedTuple):
    """The start or the end of the mention `char_clusters[chain][index]`."""

    opens: bool
    chain: int
    index_in_chain: int


def mark_mentions(result: Result) -> Iterator[str | Mark]:
    """A mention that crosses the end of another is closed there and opened again."""
    text = result["text"]
    starting: dict[int, list[tuple[int, Mark]]] = {}
    for chain, spans in enumerate(result["char_clusters"]):
        for index, (start, end) in enumerate(spans):
            if start < end:
                starting.setdefault(start, []).append((end, Mark(True, chain, index)))
                starting.setdefault(end, [])
    stack: list[tuple[int, Mark]] = []
    done = 0
    for place, due in sorted(starting.items()):
        yield text[done:place]
        done = place
        while any(end == place for end, _ in stack):
            end, mark = stack.pop()
            yield mark._replace(opens=False)
            if end > place:
                due.append((end, mark))
        for entry in sorted(due, reverse=True):
            stack.append(entry)
            yield entry[1]
    yield text[done:]
