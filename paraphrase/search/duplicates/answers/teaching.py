"""A collection's own rule, learned from its corrections."""

from contextlib import suppress
from dataclasses import dataclass
from zlib import crc32

from paraphrase.errors import ParaphraseError
from paraphrase.messages import Message, Plural, joined
from paraphrase.progress import progress_bar
from paraphrase.search.duplicates.answers.fitting import LEAST_STRANGERS, KnownQuestion, fitted_rule
from paraphrase.search.duplicates.answers.kept_faq import kept_faq, shortlister_of
from paraphrase.search.duplicates.answers.rule import DEFAULT_PRECISION, Rule, rule_from, shipped_rule
from paraphrase.search.retrieval.encoding import Encoding
from paraphrase.search.retrieval.ranking import candidates_to_fetch
from paraphrase.search.store.database import NotWritable, set_setting, setting
from paraphrase.search.store.store import Store
from paraphrase.search.store.texts import batches_of, searched_text

# Fewer corrections count as wordings, but leave the shipped rule; of more, the rule is fitted to the latest.
LEAST_CORRECTIONS, _MOST_CORRECTIONS = 30, 1_000


@dataclass(frozen=True)
class Teaching:
    """Of the corrections, each held out in its turn, the share that is `answered`, and of those, `right`.

    Both are None while there are too few `corrections` to tell. `lacks_unanswerable` says that few of them
    are questions with no answer, so the limit was not lowered.
    """

    corrections: int
    precision: float
    answered: float | None = None
    right: float | None = None
    lacks_unanswerable: bool = False

    @property
    def summary(self) -> Message:
        kept = Plural("{count:,} correction is in use", "{count:,} corrections are in use", self.corrections)
        if self.answered is None:
            outcome = Message(
                "the limits for answering are set for this collection once it has {least}",
                least=LEAST_CORRECTIONS,
            )
        elif self.right is None:
            outcome = Message(
                "no limit makes {precision:.0%} of the answers right, so only a question that is known word "
                "for word is answered; also teach questions that were answered rightly, "
                "or lower the precision",
                precision=self.precision,
                setting="precision",
            )
        else:
            outcome = Message(
                "{answered:.0%} of such questions can be answered, {right:.0%} of those rightly",
                answered=self.answered,
                right=self.right,
            )
        advice = Message(
            "to answer more, also teach at least {least} questions that no entry answers",
            least=LEAST_STRANGERS,
        )
        return joined([kept, outcome, *[advice] * self.lacks_unanswerable])


def checked_precision(precision: float) -> float:
    if not 0.5 <= precision < 1:
        cause = Message(
            "expected a precision of at least 0.5 and below 1, got {value}", "precision", value=precision
        )
        raise ParaphraseError(cause)
    return float(precision)


def learn(store: Store, encoding: Encoding) -> tuple[Rule, Teaching]:
    """Fit the rule to the corrections as they are now, and keep it if the collection can be written."""
    revision, kept, rule = store.database.revision, kept_faq(store), shipped_rule(encoding.encoder)
    precision = store.setting("precision", DEFAULT_PRECISION)
    examples = _examples(store, encoding) if len(kept.taught) >= LEAST_CORRECTIONS else []
    if not examples:
        if precision > DEFAULT_PRECISION:  # Stricter in the same proportion, until it can be measured.
            doubt = (1 - rule.answer_limit) * (1 - precision) / (1 - DEFAULT_PRECISION)
            rule = rule._replace(answer_limit=1 - doubt)
        return rule, Teaching(len(kept.taught), precision)
    rule, answered, right, has_strangers = fitted_rule(examples, rule, precision)
    with suppress(NotWritable), store.database.writer_lock():
        if store.database.revision == revision:
            with store.database.writing() as connection:
                rules = setting(connection, "rules", {}) | {_name(encoding): rule.as_numbers()}
                set_setting(connection, "rules", rules)
    return rule, Teaching(len(kept.taught), precision, answered, right, not has_strangers)


def rule_of(store: Store, encoding: Encoding) -> Rule:
    """It is learned on first use after a correction is removed, and for another encoder or release."""

    def build() -> Rule:
        numbers = store.setting("rules", {}).get(_name(encoding))
        return rule_from(numbers) if numbers else learn(store, encoding)[0]

    return store.derived(f"rule {encoding.encoder_name}", build)


def _name(encoding: Encoding) -> str:
    """A rule fits only the measures that it was learned on, and those change with the shipped weights."""
    return f"{encoding.encoder_name} {crc32(shipped_rule(encoding.encoder).weights.tobytes())}"


def _examples(store: Store, encoding: Encoding) -> list[KnownQuestion]:
    kept, shortlister, count = kept_faq(store), shortlister_of(store, encoding), candidates_to_fetch(1)
    used = [one for one in kept.corrections if one.is_used][-_MOST_CORRECTIONS:]
    answers = {searched_text(one.question): kept.taught[one.number] for one in used}
    examples = []
    with progress_bar("learning", total=len(answers), unit="questions") as bar:
        for batch in batches_of(list(answers), count):
            near = store.neighbours(batch, encoding, count, with_tokens=True)
            _, lists = shortlister.shortlists(near, hold_out=True)
            # A question that is an entry's own text is always answered, and would flatter the rest.
            examples += [
                KnownQuestion(one, answers[batch[at]]) for at, one in lists.items() if not one.copies.any()
            ]
            bar.update(len(batch))
    return examples
