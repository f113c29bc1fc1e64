"""The first stage: from words to vectors."""
