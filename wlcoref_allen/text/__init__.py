"""Raw text to words and sentences. Nothing here needs a download."""

from wlcoref_allen.text.splitting import check_splitter, join_words, split_sentences, split_text

__all__ = ["check_splitter", "join_words", "split_sentences", "split_text"]
