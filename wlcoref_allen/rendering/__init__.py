"""Chains as people read them: names, resolved text, pages and tables. Nothing here uses torch."""

# What resolved text may replace. The first is the default.
REPLACE = ("pronouns", "phrases")
