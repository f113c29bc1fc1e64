"""Each metric against a slow, literal reading of its definition, on seeded random corpora."""

import random
from itertools import combinations, permutations, product

import pytest

from wlcoref_allen.scoring import Scorer


def muc(key, response):
    def pieces(cluster):
        unpredicted = cluster - set().union(*response)
        return sum(bool(cluster & other) for other in response) + len(unpredicted)

    return sum(len(k) - pieces(k) for k in key), sum(len(k) - 1 for k in key)


def bcub(key, response):
    shares = [len(k & r) / len(k) for k in key for mention in k for r in response if mention in r]
    return sum(shares), sum(map(len, key))


def best_pairing(key, response, similarity):
    fewer, more = sorted((key, response), key=len)
    return max(sum(map(similarity, fewer, order)) for order in permutations(more, len(fewer)))


def ceafm(key, response):
    return best_pairing(key, response, lambda k, r: len(k & r)), sum(map(len, key))


def ceafe(key, response):
    return best_pairing(key, response, lambda k, r: 2 * len(k & r) / (len(k) + len(r))), len(key)


def lea(key, response):
    def links(cluster):
        return set(map(frozenset, combinations(cluster, min(len(cluster), 2))))

    found = set().union(*map(links, response))
    return sum(len(k) * len(links(k) & found) / len(links(k)) for k in key), sum(map(len, key))


def mention(key, response):
    return len(set().union(*key) & set().union(*response)), len(set().union(*key))


def coreference_links(key, response):
    gold, found = (
        {frozenset(pair) for cluster in side for pair in combinations(cluster, 2)}
        for side in (key, response)
    )
    return len(gold & found), len(gold)


def non_coreference_links(key, response):
    gold, found = (
        {frozenset(pair) for two in combinations(side, 2) for pair in product(*two)}
        for side in (key, response)
    )
    return len(gold & found), len(gold)


def pooled(metric, corpus):
    def recall(pairs):
        numerator, denominator = map(sum, zip(*(metric(*pair) for pair in pairs), strict=True))
        return numerator / denominator if denominator else 0

    p, r = recall([pair[::-1] for pair in corpus]), recall(corpus)
    return [p, r, 2 * p * r / (p + r) if p + r else 0]


def blanc(corpus):
    kinds = [
        pooled(kind, corpus)
        for kind in (coreference_links, non_coreference_links)
        if any(kind(*pair)[1] for pair in corpus)
    ]
    return [sum(values) / len(kinds) for values in zip(*kinds, strict=True)] or [0, 0, 0]


def actual(name, corpus):
    scorer = Scorer([name])
    for key, response in corpus:
        scorer.add(map(list, key), map(list, response))
    return list(scorer.scores().values())


def partition(rng, mentions=range(12)):
    clusters = [set() for _ in range(rng.randint(1, 5))]
    for item in rng.sample(mentions, rng.randint(0, len(mentions))):
        rng.choice(clusters).add(item)
    return [cluster for cluster in clusters if cluster]


def random_corpora():
    rng = random.Random(0)
    for _ in range(200):
        yield [(partition(rng), partition(rng)) for _ in range(rng.randint(1, 3))]


def corpora_with_repeats():
    """Repeats in the key, and of wrong mentions in the response: the two kinds that stay."""
    rng = random.Random(1)
    for _ in range(300):
        key = [rng.choices(range(8), k=rng.randint(1, 6)) for _ in range(rng.randint(1, 4))]
        wrong = [rng.choices(range(8, 11), k=rng.randint(0, 2)) for _ in range(5)]
        right = partition(rng, range(8))
        yield [(key, [[*cluster, *extra] for cluster, extra in zip(right, wrong, strict=False)])]


@pytest.mark.parametrize("metric", [muc, bcub, ceafm, ceafe, lea, mention])
def test_a_metric_equals_its_definition(metric):
    for corpus in random_corpora():
        assert actual(metric.__name__, corpus) == pytest.approx(pooled(metric, corpus)), corpus


@pytest.mark.parametrize("generate", [random_corpora, corpora_with_repeats])
def test_counted_blanc_equals_listed_blanc(generate):
    for corpus in generate():
        assert actual("blanc", corpus) == pytest.approx(blanc(corpus)), corpus


def test_repeats_never_push_a_score_past_one():
    for [(key, response)] in corpora_with_repeats():
        scorer = Scorer()
        scorer.add(key, response)
        assert all(0 <= value <= 1 + 1e-12 for value in scorer.scores().values()), (key, response)
