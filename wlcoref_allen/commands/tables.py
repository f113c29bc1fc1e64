"""Figures as a terminal shows them."""

from collections.abc import Mapping

_METRICS = {
    "muc": "MUC",
    "bcub": "B-cubed",
    "ceafe": "CEAF-e",
    "coref": "CoNLL",
    "ceafm": "CEAF-m",
    "lea": "LEA",
    "blanc": "BLANC",
    "mention": "Mentions",
}
_MEASURES = ("precision", "recall", "f1")


def score_table(scores: Mapping[str, float]) -> str:
    """A row of percentages for each cluster metric, then any other figures as they are."""
    others = dict(scores)
    lines = []
    for name, label in _METRICS.items():
        keys = [f"{name}_{measure}" for measure in _MEASURES]
        if all(key in others for key in keys):
            lines.append(f"{label:<14}" + "".join(f"{100 * others.pop(k):>10.2f}" for k in keys))
    if lines:
        lines.insert(0, f"{'%':<14}{'Precision':>10}{'Recall':>10}{'F1':>10}")
        lines += [""] if others else []
    lines += [f"{name:<14}{value:>10.4f}" for name, value in others.items()]
    return "\n".join(lines)


def count_table(counts: Mapping[str, object], indent: int = 0) -> str:
    """A line for each count, with nested ones indented under their name."""
    lines = []
    for key, value in counts.items():
        label = " " * indent + key.replace("_", " ")
        if not isinstance(value, Mapping):
            lines.append(f"{label:<28}{value:>16,}")
        elif value:
            lines += [label, count_table(value, indent + 2)]
    return "\n".join(lines)
