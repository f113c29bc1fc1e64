"""Figures as a terminal shows them."""

from collections.abc import Mapping
from typing import Any

_METRICS = {
    "muc": "MUC",
    "bcub": "B-cubed",
    "ceafe": "CEAF-e",
    "coref": "CoNLL",
    "ceafm": "CEAF-m",
    "lea": "LEA",
    "blanc": "BLANC",
    "mention": "Mentions",
    "bracket": "Brackets",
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
    for name, value in others.items():
        figure = f"{value:,}" if isinstance(value, int) else f"{value:.4f}"
        lines.append(f"{name} {figure:>{max(23 - len(name), 1)}}")
    return "\n".join(lines)


def comparison_table(comparison: Mapping[str, Mapping[str, Any]]) -> str:
    """A row for each metric: both systems and their difference, each with its interval."""
    columns = {"response": "", "baseline": "", "difference": "+"}
    header = "".join(f"{name.title():>25}" for name in columns)
    lines = [f"{'F1 % [95%]':<10}{header}{'p':>9}"]
    for metric, result in comparison.items():
        line = f"{_METRICS[metric.removesuffix('_f1')]:<10}"
        for name, sign in columns.items():
            figures = (result[name], *result[f"{name}_interval"])
            value, low, high = (f"{100 * figure:{sign}.2f}" for figure in figures)
            line += f" {value} [{low}, {high}]".rjust(25)
        lines.append(f"{line}{result['p_value']:>9.4f}")
    return "\n".join(lines)


def report_table(report: Mapping[str, Mapping[str, Mapping[str, float]]]) -> str:
    """A table for each grouping, with counts as they are and shares as percentages."""
    tables = []
    for title, rows in report.items():
        columns = (name.removeprefix("coref_") for name in next(iter(rows.values())))
        lines = [
            f"{title.replace('_', ' ').capitalize():<22}"
            + "".join(f"{name:>11}" for name in columns)
        ]
        for name, row in rows.items():
            cells = (
                f"{v:>11,}" if isinstance(v, int) else f"{100 * v:>11.1f}" for v in row.values()
            )
            lines.append(f"{name.replace('_', ' '):<22}" + "".join(cells))
        tables.append("\n".join(lines))
    return "\n\n".join(tables)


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
