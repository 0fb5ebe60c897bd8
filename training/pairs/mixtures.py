"""The one mixture of lessons that each network is trained on."""

from pathlib import Path

from training.data.corpora import is_sample
from training.pairs.lesson import Lesson
from training.pairs.lessons import lessons
from training.places import work_file

# A whole number is so many pairs, and a fraction is so many passes over the lesson.
_ENGLISH = {
    **{"msrp": 2.0, "spare-msrp": 2.0, "paws": 0.8, "quora": 10500, "multipit": 0.6, "stsb-en-en": 1.7},
    **{"planted-en": 0.95, "requests-en": 1200, "intents-en": 500, "unrelated-en": 300},
    **{"graded-quora": 1.0, "graded-msrp": 1.0, "graded-multipit": 1.0, "mined-requests-en": 0.8},
    **{"mined-everyday-en": 1.0, "mined-headlines-en": 1.0, "mined-inferences-en": 0.8},
    **{"mined-questions-en": 1.0, "generated-en": 2200, "forums-en": 1800, "drills-en": 700},
    **{"changes-en": 400, "roles-en": 300, "tatoeba-en": 1000, "translators-en": 0.8, "simplified-en": 150},
    **{"reworded-en": 400, "notation-en": 200, "emoji-en": 200, "greetings-en": 200, "templates-en": 90},
}
_MULTILINGUAL = {
    **{"paraphraser": 1.8, "rupaws": 1.9, "swaps-ru": 120, "stsb-ru-ru": 500, "stsb-ru-en": 900},
    **{"planted-ru": 0.7, "planted-mixed": 0.45, "requests-ru": 2000, "intents-ru": 1000, "remarks-ru": 1.0},
    **{"mined-everyday-ru": 500, "mined-everyday-mixed": 200, "mined-headlines-ru": 200, "unrelated-ru": 250},
    **{"generated-ru": 1900, "generated-mixed": 550, "drills-ru": 1000, "changes-ru": 250, "roles-ru": 200},
    **{"tatoeba-ru": 900, "reworded-ru": 350, "retranslated-ru": 450, "translated-tatoeba": 400},
    **{"translated-news": 250, "notation-ru": 150, "emoji-ru": 120, "greetings-ru": 120, "templates-ru": 60},
}
# The head is quick to train, so it takes each lesson that is not named here once.
_HEAD = {
    **{"paws": 2.5, "rupaws": 3.0, "paraphraser": 1.7, "stsb-en-en": 1.5, "graded-multipit": 2.0},
    **{"planted-en": 0.5, "planted-ru": 0.5, "planted-mixed": 0.6},
    **{"forums-en": 5000, "translated-tatoeba": 2000, "spare-msrp": 0, "graded-msrp": 0},
    **{"generated-en": 2.0, "generated-ru": 2.0, "drills-en": 2.0, "drills-ru": 2.0},
    **{"mined-headlines-mixed": 500, "mined-inferences-mixed": 300},
}
_SAMPLED_PAIRS = 2


def _mixed(amounts: dict[str, float]) -> Lesson:
    parts = []
    for name, amount in amounts.items():
        size = amount if isinstance(amount, int) else round(amount * len(lessons()[name]))
        parts.append(lessons()[name].sample(min(size, _SAMPLED_PAIRS) if is_sample() else size))
    return Lesson.joined(parts)


def build(network: str, out: Path) -> None:
    amounts = {
        "english": _ENGLISH,
        "multilingual": _MULTILINGUAL,
        "head": dict.fromkeys(lessons(), 1.0) | _HEAD,
    }
    _mixed(amounts[network]).write(work_file(out, f"{network}.jsonl"))
