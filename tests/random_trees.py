"""Documents made of bracketed trees, given or drawn."""

import random
from itertools import accumulate

from wlcoref_allen.documents import Document
from wlcoref_allen.documents.trees import parse_tree

# The example of Kong and Fu (2019). The bracketing agrees with every count that they give.
WORKED_EXAMPLE = (
    "(TOP (IP (NP (NR NGO)) (VP (VC 是) (NP (QP (CD 一) (CLP (M 个))) "
    "(CP (CP (IP (VP (ADVP (AD 很)) (VP (VA 好)))) (DEC 的))) (NP (NN 切入点)))) (PU 。)))"
)
AWKWARD = [
    "(TOP (NN a))",
    "(TOP (S (VP (NP (NP (NN a))))))",
    "(TOP (NN a) (VB b) (NN c))",
    "(TOP (NP " + "(NN a) " * 12 + "))",
    3,
    1,
    "(TOP (NEW (ODD a) (NP (NN b))))",
]


def parsed(*trees, **layers):
    """A number in place of a tree stands for so many words without a parse."""
    sentences = [["a"] * t if isinstance(t, int) else parse_tree(t).leaves() for t in trees]
    return Document(
        words=tuple(word for sentence in sentences for word in sentence),
        sentence_ends=tuple(end - 1 for end in accumulate(map(len, sentences))),
        trees=tuple(None if isinstance(tree, int) else tree for tree in trees),
        **layers,
    )


def drawn(seed):
    """Random trees, shuffled among the awkward ones."""
    draw = random.Random(seed)

    def phrase(depth):
        if depth == 0 or draw.random() < 0.3:
            return f"({draw.choice(['NN', 'VB', 'DT'])} {draw.choice('abcd')})"
        children = " ".join(phrase(depth - 1) for _ in range(draw.choice([1, 1, 2, 3])))
        return f"({draw.choice(['NP', 'VP', 'S'])} {children})"

    trees = [*AWKWARD, *(f"(TOP {phrase(5)})" for _ in range(3))]
    draw.shuffle(trees)
    return parsed(*trees)


def literal_trees(document):
    flat = [f"(TOP {'(XX a)' * len(sentence)})" for sentence in document.sentences]
    return [parse_tree(tree or other) for tree, other in zip(document.trees, flat, strict=True)]


def literal_nodes(document):
    """Yield in post-order each node's tree, its ancestors from the root, and its span."""

    def visit(tree, ancestors, start):
        position = start
        for child in tree:
            if not isinstance(child, str):
                yield from visit(child, [*ancestors, tree], position)
                position += len(child.leaves())
        yield tree, ancestors, (start, start + len(tree.leaves()) - 1)

    for tree, sentence in zip(literal_trees(document), document.sentences, strict=True):
        yield from visit(tree, [], sentence.start)


def literal_counts(tree, ancestors):
    """Children, left siblings and right siblings."""
    family = ancestors[-1] if ancestors else [tree]
    left = [each is tree for each in family].index(True)
    return 0 if isinstance(tree[0], str) else len(tree), left, len(family) - 1 - left
