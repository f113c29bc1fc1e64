"""Print each chain of a text, and the text with its pronouns resolved."""

from pathlib import Path

import wlcoref_allen

text = Path(__file__).with_name("sample.txt").read_text(encoding="utf-8")
result = wlcoref_allen.load("en-base").predict(text)
for name, spans in zip(result["names"], result["char_clusters"], strict=True):
    print(f"{name}: {' | '.join(text[start:end] for start, end in spans)}")
print(result["resolved"])
