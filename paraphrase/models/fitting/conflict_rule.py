"""Whether a user's labels allow the rule that a differing number or code rejects a pair."""

from collections.abc import Sequence
from dataclasses import replace

from paraphrase.errors import warn
from paraphrase.models.recipe import Recipe
from paraphrase.pairs import Grades, Pair
from paraphrase.text.facts.conflicts import decisive_conflicts
from paraphrase.text.preparation import visible

_FEWEST_ACCEPTED, _SHARE_ACCEPTED = 5, 0.25


def as_labels_allow(recipe: Recipe, pairs: Sequence[Pair], grades: Grades) -> Recipe:
    """Where "wake me at 7" and "wake me at 8" are labelled as one, no fit could overcome the rule."""
    if not recipe.reject_conflicts:
        return recipe
    conflicting = grades[[bool(decisive_conflicts(visible(pair, recipe.preparation))) for pair in pairs]]
    if (accepted := int((conflicting > 0).sum())) < max(_FEWEST_ACCEPTED, _SHARE_ACCEPTED * len(conflicting)):
        return recipe
    warn(
        f"{accepted:,} of the {len(conflicting):,} pairs whose numbers or codes differ are labelled as "
        "paraphrases, so this model will weigh such a difference, and not always reject it"
    )
    return replace(recipe, reject_conflicts=False)
