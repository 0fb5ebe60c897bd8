"""The geometry of a group's picture: its writers on a circle, and a line for each pair that shares text."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from paraphrase.search.reuse.judging.shares import WriterResult
from paraphrase.search.reuse.report.groups import LEAST_SHARE

WIDTH = 240
_LARGEST_NODE = 14
# A class that shares one text has a line between every two writers, and the picture would be a blot.
_LINES_A_WRITER = 4
_MOST_LABELLED = 8


class Node(NamedTuple):
    name: str
    number: int
    x: float
    y: float


class Line(NamedTuple):
    """`share` is the larger of the two directions."""

    first: Node
    second: Node
    share: float
    has_label: bool


class GroupPicture(NamedTuple):
    nodes: list[Node]
    lines: list[Line]
    height: int
    node_radius: float


def picture(group: Sequence[str], writers: Mapping[str, WriterResult]) -> GroupPicture:
    shares: dict[tuple[str, ...], float] = {}
    for name in filter(writers.__contains__, group):
        for source, share in list(writers[name].by_source.items())[:_LINES_A_WRITER]:
            if share >= LEAST_SHARE:
                ends = tuple(sorted((name, source)))
                shares[ends] = max(share, shares.get(ends, 0))
    height = WIDTH if len(group) > 2 else 4 * _LARGEST_NODE
    reach = WIDTH / 2 - _LARGEST_NODE - 4
    nodes = {}
    for number, name in enumerate(_closest_first(group, shares)):
        angle = 2 * math.pi * number / len(group) - (math.pi / 2 if len(group) > 2 else math.pi)
        x, y = WIDTH / 2 + reach * math.cos(angle), height / 2 + reach * math.sin(angle)
        nodes[name] = Node(name, number, round(x, 1), round(y, 1))
    lines = []
    for (first, second), share in shares.items():
        is_on_the_rim = abs(nodes[first].number - nodes[second].number) in (1, len(group) - 1)
        lines.append(Line(nodes[first], nodes[second], share, is_on_the_rim and len(group) <= _MOST_LABELLED))
    radius = round(min(_LARGEST_NODE, 0.9 * math.pi * reach / len(group)), 1)
    return GroupPicture(list(nodes.values()), lines, height, radius)


def _closest_first(group: Sequence[str], shares: Mapping[tuple[str, ...], float]) -> list[str]:
    """A depth-first order, which puts joined writers side by side so that few lines cross."""
    partners = defaultdict(list)
    for first, second in sorted(shares, key=shares.__getitem__):
        partners[first].append(second)
        partners[second].append(first)
    ordered: dict[str, None] = {}
    waiting = list(reversed(group))
    while waiting:
        if (name := waiting.pop()) not in ordered:
            ordered[name] = None
            waiting += partners[name]
    return list(ordered)
