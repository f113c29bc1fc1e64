"""
Proposers of whole spans, and their parts.

Spans are laid out on a grid of the shape (num_units, max_width). The cell [s, w] is the span from
unit s to unit s + w, where a unit is a word or a subword.
"""
