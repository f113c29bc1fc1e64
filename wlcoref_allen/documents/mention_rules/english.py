from collections import defaultdict
from collections.abc import Iterator

from wlcoref_allen.documents import word_lists
from wlcoref_allen.documents.document import Document, Mention
from wlcoref_allen.documents.mention_rules.pleonastic import is_pleonastic
from wlcoref_allen.documents.mention_rules.syntax import NUMERIC, TEMPORAL, Syntax


def english_mentions(document: Document) -> set[Mention]:
    """Return the names, noun phrases and pronouns that can refer, one for each head as a rule."""
    syntax = Syntax(document, "english", name_tags={"NNP", "NNPS"})
    names = set(_names(syntax))
    name_at = {word: name for name in names for word in range(name.start, name.end + 1)}
    proposed = names | {
        phrase
        for phrase in _phrases(syntax)
        if phrase.start not in name_at or phrase.end > name_at[phrase.start].end
    }
    by_head = defaultdict(list)
    for mention in proposed:
        head = syntax.head(mention)
        if not _cannot_refer(mention, head, document.words[head], syntax):
            by_head[head].append(mention)
    return {
        mention
        for rivals in by_head.values()
        for mention in rivals
        if _is_listed(mention, syntax) or not any(_encloses(other, mention) for other in rivals)
    }


def _names(syntax: Syntax) -> Iterator[Mention]:
    for start, end, label in syntax.entities:
        if label not in NUMERIC | TEMPORAL:
            is_possessive = syntax.beside(end, 1)[0] in word_lists.POSSESSIVE_ENDINGS
            yield Mention(start, end + 1 if is_possessive else end)


def _phrases(syntax: Syntax) -> Iterator[Mention]:
    labels = syntax.nodes.labels
    for node, label in enumerate(labels):
        chosen = [node] if label in ("NP", "PRP", "PRP$") else []
        children = syntax.children[node]
        if label == "NP" and any(labels[child] == "CC" for child in children):
            chosen += [child for child in children if labels[child] in ("NNP", "NML")]
        for start, end in map(syntax.span, chosen):
            yield Mention(start, end - 1 if start < end and syntax.words[end] == "," else end)


def _cannot_refer(mention: Mention, head: int, spelling: str, syntax: Syntax) -> bool:
    start, end = mention
    words, tags, entity = syntax.words, syntax.tags, syntax.entity_labels[head]
    is_one_word = start == end
    if is_one_word and (words[head] in word_lists.NON_MENTIONS or is_pleonastic(head, syntax)):
        return True
    is_nationality = tags[head] == "JJ" and (
        entity == "NORP" or (is_one_word and spelling.istitle())
    )
    quantity, quantity_tag = syntax.beside(start, -2)
    is_partitive = syntax.beside(start, -1)[0] == "of" and (
        quantity_tag == "CD" or quantity in word_lists.QUANTITIES
    )
    is_amount = entity in ("PERCENT", "MONEY") or words[head] in word_lists.AMOUNT_UNITS
    is_temporal = entity in TEMPORAL or words[head] in word_lists.TIMES
    is_bare = tags[head] == "NN" and not is_temporal and (is_one_word or tags[start] == "JJ")
    return (
        is_nationality
        or is_partitive
        or is_amount
        or is_bare
        or words[start] in word_lists.QUANTIFIERS
        or words[end] == "etc."
    )


def _encloses(outer: Mention, inner: Mention) -> bool:
    return outer != inner and outer.start <= inner.start and inner.end <= outer.end


def _is_listed(mention: Mention, syntax: Syntax) -> bool:
    """Before a comma or a conjunction, it may be a conjunct or have an apposition."""
    word, tag = syntax.beside(mention.end, 1)
    return word == "," or tag == "CC"
