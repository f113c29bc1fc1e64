"""The registered dataset readers. Import them through `wlcoref_allen.dataset_readers`."""

import wlcoref_allen.dataset_readers.span_level
import wlcoref_allen.dataset_readers.stock
import wlcoref_allen.dataset_readers.word_level  # noqa: F401
from wlcoref_allen.dataset_readers.head_finders import HeadFinder

__all__ = ["HeadFinder"]
