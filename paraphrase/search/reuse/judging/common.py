"""What many writers of a class say alike, which likely comes from the lesson, a reading or a template."""

from collections import defaultdict

import numpy as np

from paraphrase.pairs import Floats
from paraphrase.search.reuse.judging.cast import REUSE
from paraphrase.search.reuse.judging.echoes import MANY
from paraphrase.search.reuse.judging.findings import CommonPassage, CommonSpan
from paraphrase.search.reuse.judging.survey import Background
from paraphrase.search.reuse.matching.linking import PairScorer, scored
from paraphrase.search.reuse.matching.sentence_table import Links
from paraphrase.text.ragged import Ids

_LEAST_LIKENESS = 0.35
_ALIKE = 0.6  # A probability.


def common_passages(
    scorer: PairScorer, background: Background, outside: Links, reused: Ids
) -> list[CommonPassage]:
    """`outside` are the judged links to outside sources, and `reused` the positions that are taken."""
    cast, echoes = background.survey.cast, background.echoes
    table = cast.table
    is_free = cast.is_open & (cast.kind == REUSE)
    is_free[np.concatenate([reused, outside.ours[outside.score >= _ALIKE]])] = False
    # If the last of a sentence's closest few voices says the same, so do those before it.
    links = echoes.links
    last = links.where((echoes.rank == MANY - 1) & is_free[links.ours] & (links.score >= _LEAST_LIKENESS))
    level = np.full(len(is_free), np.inf)
    is_alike = scored(scorer, table, last).score >= _ALIKE
    level[last.ours[is_alike]] = last.score[is_alike]
    links = links.where(links.score >= level[links.ours])

    is_checked = (cast.role == "checked")[table.file]
    groups = _gathered(links, level, table.text)
    # A sentence that is one of a saying's closest is an instance of it too, though it has fewer of its own.
    grouped = {position for group in groups.values() for position in group}
    writers = {}
    for leader, group in groups.items():
        first, stop = np.searchsorted(links.ours, [leader, leader + 1])
        partners = links.theirs[first:stop]
        added = [one for one in partners[(is_free & is_checked)[partners]].tolist() if one not in grouped]
        grouped.update(added)
        group += added
        writers[leader] = frozenset(cast.writer[table.file[[*group, *partners]]].tolist())

    starts, ends = table.bounds
    passages: list[CommonPassage] = []
    for leader in sorted(groups):
        spans = tuple(
            CommonSpan(table.files[table.file[one]].document.name, int(starts[one]), int(ends[one]))
            for one in sorted(groups[leader])
        )
        text = table.texts[table.text[leader]]
        if writers.get(leader - 1) == writers[leader]:  # The next sentence of one template.
            before = passages.pop()
            text, spans = f"{before.text} {text}", before.spans + spans
        passages.append(CommonPassage(text, len(writers[leader]), spans))
    return sorted(passages, key=lambda passage: -passage.writers)


def _gathered(links: Links, level: Floats, text: Ids) -> dict[int, list[int]]:
    """The positions around each leader. Those that others come closest to lead, and the rest join them."""
    partners = defaultdict(list)
    for ours, theirs in zip(links.ours.tolist(), links.theirs.tolist(), strict=True):
        partners[ours].append(theirs)
        partners[theirs].append(ours)
    leader_of: dict[int, int] = {}  # By text, so that one wording is never in two groups.
    groups = defaultdict(list)
    for position in sorted(set(links.ours.tolist()), key=lambda position: (-level[position], position)):
        known = (leader_of[text[one]] for one in (position, *partners[position]) if text[one] in leader_of)
        leader_of[text[position]] = leader = next(known, position)
        groups[leader].append(position)
    return groups
