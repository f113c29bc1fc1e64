"""Turns annotated clusters into a partition of their mentions, which training needs."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar

from wlcoref_allen.documents.document import Mention

Member = TypeVar("Member", Mention, str)


def merge_overlapping(clusters: Iterable[Iterable[Member]]) -> tuple[tuple[Member, ...], ...]:
    """
    Join clusters that share a span, transitively, so that each span comes once.

    A joined cluster takes the place of its earliest part, and mentions are put in text order.
    """
    members = [list(cluster) for cluster in clusters]
    holders = defaultdict(list)
    for index, cluster in enumerate(members):
        for mention in cluster:
            holders[mention].append(index)

    merged = []
    for cluster in members:
        pending, reached = list(cluster), []
        while pending:
            mention = pending.pop()
            if mention in holders:
                reached.append(mention)
                for index in holders.pop(mention):
                    pending += members[index]
                    members[index] = []
        if reached:
            merged.append(tuple(sorted(reached)))
    return tuple(merged)
