"""How likely each mention of a chain is to refer to what the chain's name does."""

from collections.abc import Container, Sequence

from wlcoref_allen.documents import Cluster, Mention

# A mention under this is left as it is. A wrong name does more harm than a pronoun.
MIN_TRUST = 0.65
# How much of a link's doubt passes to the mentions after it, which may have skipped that link.
_PASSED_ON = 0.8


def spread_trust(
    cluster: Cluster, probabilities: Sequence[float], sure: Container[Mention]
) -> dict[Mention, float]:
    """
    The `sure` mentions repeat the name. Any other is only as good as its own link, times the links
    that lead from it to a sure one.
    """
    first = next(place for place, mention in enumerate(cluster) if mention in sure)
    onwards = zip(cluster[first:], probabilities[first:], strict=True)
    # Before the name, the link that counts is the one from the mention after.
    backwards = zip(cluster[:first][::-1], probabilities[first:0:-1], strict=True)
    trust: dict[Mention, float] = {}
    for steps, passed_on in ((onwards, _PASSED_ON), (backwards, 1.0)):
        so_far = 1.0
        for mention, link in steps:
            if mention in sure:
                trust[mention] = so_far = 1.0
            else:
                trust[mention] = link * so_far
                so_far *= 1 - passed_on * (1 - link)
    return trust
