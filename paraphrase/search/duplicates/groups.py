"""Groups of texts, from the accepted pairs."""

from collections import defaultdict
from collections.abc import Sequence

from paraphrase.search.duplicates.particulars import Guard

Links = dict[tuple[int, int], float]


def group_heads(
    links: Links, count: int, ranks: Sequence[int] | None = None, guard: Guard | None = None
) -> list[int]:
    """The head of each text's group. A link may run either way, and texts take their turns by `ranks`.

    A text joins the best earlier text that heads a group, or heads a new one. So every member matches the
    head itself, and a chain of matches does not become one group. With a `guard`, it must also agree with
    every member: "$50" and "€50" may each agree with a head that says "50".
    """
    rank, heads = range(count) if ranks is None else ranks, list(range(count))
    turns = []
    for (one, other), score in links.items():
        earlier, later = (one, other) if rank[one] < rank[other] else (other, one)
        turns.append((rank[later], -score, rank[earlier], later, earlier))
    members: defaultdict[int, dict[object, int]] = defaultdict(dict)  # One for each set of particulars.
    for *_, later, earlier in sorted(turns):
        if heads[earlier] != earlier or heads[later] != later:
            continue
        if guard:
            if not guard.agree(later, earlier):
                continue
            group, particulars = members[earlier], guard.particulars(later)
            if particulars not in group and not all(guard.agree(later, member) for member in group.values()):
                continue
            group.setdefault(particulars, later)
        heads[later] = earlier
    return heads
