"""Results as Markdown, ready for the docs."""

from collections.abc import Iterable, Sequence


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"### {title}\n")
    for cells in [header, ["---"] * len(header), *rows]:
        print(f"| {' | '.join(map(str, cells))} |", flush=True)
    print()


def with_interval(figures: dict) -> str:
    low, middle, high = (100 * figures[f"accuracy{end}"] for end in ("_low", "", "_high"))
    return f"{middle:.1f} ({low:.1f}–{high:.1f})"


def difference(figures: dict) -> str:
    if figures["difference"] is None:
        return ""
    low, middle, high = (100 * figures[f"difference{end}"] for end in ("_low", "", "_high"))
    return f"{middle:+.1f} ({low:+.1f} to {high:+.1f})"
