from allennlp.data import DatasetReader, Instance
from overrides import overrides

from wlcoref_allen.dataset_readers.coreference import CoreferenceReader, SizedField
from wlcoref_allen.documents import Document
from wlcoref_allen.documents.clusters import merge_overlapping
from wlcoref_allen.documents.trees import unescape
from wlcoref_allen.modules import Targets
from wlcoref_allen.modules.encoders.word_embedders import CHARACTER_NAMESPACE


class _DocumentField(SizedField):
    """Adds its characters to the vocabulary, for the encoders that embed them."""

    __slots__ = ()

    def count_vocab_items(self, counter: dict[str, dict[str, int]]) -> None:
        spelling = "".join(map(unescape, self.metadata.words))
        # A vocabulary is stored one entry a line.
        for character in filter(str.isprintable, spelling):
            counter[CHARACTER_NAMESPACE][character] += 1


@DatasetReader.register("span_level")
class SpanLevelReader(CoreferenceReader):
    """The targets are the gold chains, with those that share a span merged."""

    @overrides(check_signature=False)
    def text_to_instance(self, document: Document, targets: Targets | None = None) -> Instance:
        instance = super().text_to_instance(document, targets)
        instance.fields["document"] = _DocumentField(document, len(document.words))
        return instance

    @overrides
    def _find_targets(self, documents: list[Document], source: str) -> list[Targets]:
        return [Targets(merge_overlapping(document.clusters or ())) for document in documents]
