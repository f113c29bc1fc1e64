"""
Mentions chosen by rule from trees and named entities.

The rules approximate the extractor of Stanford's deterministic system (Lee et al. 2013).
"""

from collections.abc import Callable

from wlcoref_allen.documents.document import Document, Mention
from wlcoref_allen.documents.mention_rules.chinese import chinese_mentions
from wlcoref_allen.documents.mention_rules.english import english_mentions

MENTION_RULES: dict[str, Callable[[Document], set[Mention]]] = {
    "english": english_mentions,
    "chinese": chinese_mentions,
}
