"""What the rules of both languages look up."""

from collections.abc import Collection, Iterator
from itertools import groupby

from wlcoref_allen.documents.dependency_heads import dependency_head
from wlcoref_allen.documents.document import Document, Mention, NamedEntity
from wlcoref_allen.documents.tree_dependencies import tree_dependencies

# OntoNotes' labels.
NUMERIC = frozenset({"CARDINAL", "ORDINAL", "QUANTITY", "PERCENT", "MONEY"})
TEMPORAL = frozenset({"DATE", "TIME"})


class Syntax:
    """
    A document's nodes, with each word's tag, lower-case spelling and entity label.

    Where no named entities are marked, each run of `name_tags` counts as one.
    """

    def __init__(self, document: Document, language: str, name_tags: Collection[str]) -> None:
        self.nodes = nodes = document.nodes
        self.children = nodes.children()
        self.leaves = [node for node in range(len(nodes)) if not nodes.num_children[node]]
        self.tags = nodes.tags()
        self.words = [word.lower() for word in document.words]
        self._sentences = [each for each in document.sentences for _ in each]
        self._dependencies, _ = tree_dependencies(document, language)
        self.entities = document.named_entities or tuple(self._names(document, name_tags))
        self.entity_labels = [""] * len(self.words)
        for start, end, label in self.entities:
            self.entity_labels[start : end + 1] = [label] * (end + 1 - start)

    def span(self, node: int) -> Mention:
        return Mention(self.nodes.starts[node], self.nodes.ends[node])

    def head(self, mention: Mention) -> int:
        return dependency_head(mention, self._dependencies)

    def beside(self, word: int, steps: int) -> tuple[str, str]:
        """Return the word and tag so many steps away, or empty strings outside the sentence."""
        other = word + steps
        return (self.words[other], self.tags[other]) if other in self._sentences[word] else ("", "")

    def _names(self, document: Document, name_tags: Collection[str]) -> Iterator[NamedEntity]:
        for sentence in document.sentences:
            for is_name, run in groupby(sentence, key=lambda word: self.tags[word] in name_tags):
                if is_name:
                    words = list(run)
                    yield NamedEntity(words[0], words[-1], "NAME")
