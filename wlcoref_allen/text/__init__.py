"""Raw text to words and sentences. Nothing here needs a download."""

from wlcoref_allen.text.splitting import split_sentences, split_text

__all__ = ["split_sentences", "split_text"]
