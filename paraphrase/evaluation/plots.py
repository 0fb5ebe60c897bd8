"""Plots of results."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from paraphrase.storage import replacing


def plot_ablation(rows: Sequence[Mapping[str, Any]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(10, 1.2 + 0.28 * len(rows)), layout="constrained")
    gain, cost = figure.subplots(1, 2, sharey=True, width_ratios=[3, 1])
    for place, row in enumerate(rows):
        low, middle, high = (100 * (row[f"difference{end}"] or 0) for end in ("_low", "", "_high"))
        gain.plot([low, high], [place, place], color="C0")
        gain.plot(middle, place, "o", color="C0")
    gain.axvline(0, color="grey", linewidth=0.8)
    gain.set_yticks(range(len(rows)), [row["name"] for row in rows], parse_math=False)
    gain.set_ylim(len(rows) - 0.5, -0.5)
    gain.set_xlabel(
        f"points of accuracy against the full set's {rows[0]['accuracy']:.1%}, with 95% intervals"
    )
    cost.barh(range(len(rows)), [row["seconds"] for row in rows], color="grey")
    cost.set_xlabel("seconds on features")
    with replacing(path) as draft:
        figure.savefig(draft, dpi=100)
