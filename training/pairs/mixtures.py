"""The one mixture of lessons that each network is trained on."""

from pathlib import Path

from training.data.corpora import is_sample
from training.pairs.lesson import Lesson
from training.pairs.lessons import lessons
from training.places import work_file

# A whole number is so many pairs, and a fraction is so many passes over the lesson.
_ENGLISH = {
    **{"msrp": 2.6, "spare-msrp": 2.6, "paws": 1.0, "quora": 7500, "multipit": 0.8, "stsb-en-en": 1.6},
    **{"planted-en": 1.0, "requests-en": 1500, "intents-en": 500, "unrelated-en": 400},
    **{"graded-quora": 1.0, "graded-msrp": 1.0, "graded-multipit": 1.0, "mined-requests-en": 0.8},
    **{
        "mined-everyday-en": 1.0,
        "mined-headlines-en": 1.0,
        "mined-inferences-en": 1.0,
        "mined-questions-en": 1.0,
    },
    **{"generated-en": 3000, "forums-en": 2500, "drills-en": 900, "changes-en": 400, "roles-en": 300},
    **{"tatoeba-en": 1000, "translators-en": 1.0, "simplified-en": 200, "reworded-en": 400},
    **{"notation-en": 300, "emoji-en": 200, "greetings-en": 250, "templates-en": 90},
}
_MULTILINGUAL = {
    **{"paraphraser": 2.0, "rupaws": 1.2, "swaps-ru": 150, "stsb-ru-ru": 600, "stsb-ru-en": 1400},
    **{"planted-ru": 0.8, "planted-mixed": 0.8, "requests-ru": 2400, "intents-ru": 1200, "remarks-ru": 1.0},
    **{"mined-everyday-ru": 600, "mined-everyday-mixed": 300, "mined-headlines-ru": 300, "unrelated-ru": 300},
    **{"generated-ru": 2600, "generated-mixed": 900, "drills-ru": 1300, "changes-ru": 300, "roles-ru": 200},
    **{
        "tatoeba-ru": 1100,
        "reworded-ru": 400,
        "retranslated-ru": 500,
        "translated-tatoeba": 500,
        "translated-news": 250,
    },
    **{"notation-ru": 250, "emoji-ru": 120, "greetings-ru": 180, "templates-ru": 70},
}
# The head is quick to train, so it takes each lesson that is not named here once.
_HEAD = {
    **{"quora": 24000, "forums-en": 5000, "translated-tatoeba": 2000, "spare-msrp": 0, "graded-msrp": 0},
    **{"rupaws": 2.0, "generated-en": 2.0, "generated-ru": 2.0, "drills-en": 2.0, "drills-ru": 2.0},
    **{"mined-headlines-mixed": 500, "mined-inferences-mixed": 300},
}
_SAMPLED_PAIRS = 2


def _mixed(amounts: dict[str, float]) -> Lesson:
    parts = []
    for name, amount in amounts.items():
        size = amount if isinstance(amount, int) else round(amount * len(lessons()[name]))
        parts.append(lessons()[name].sample(min(size, _SAMPLED_PAIRS) if is_sample() else size))
    return Lesson.joined(parts)


def build(out: Path) -> None:
    mixtures = {
        "english": _ENGLISH,
        "multilingual": _MULTILINGUAL,
        "head": dict.fromkeys(lessons(), 1.0) | _HEAD,
    }
    for name, amounts in mixtures.items():
        _mixed(amounts).write(work_file(out, f"{name}.jsonl"))
