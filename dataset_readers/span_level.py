from allennlp.data import DatasetReader
from overrides import overrides

from wlcoref_allen.dataset_readers.coreference import CoreferenceReader
from wlcoref_allen.documents import Document
from wlcoref_allen.documents.clusters import merge_overlapping
from wlcoref_allen.modules import Targets


@DatasetReader.register("span_level")
class SpanLevelReader(CoreferenceReader):
    """The targets are the gold chains, with those that share a span merged."""

    @overrides
    def _find_targets(self, documents: list[Document], source: str) -> list[Targets]:
        return [Targets(merge_overlapping(document.clusters or ())) for document in documents]
