"""Short requests of one form, as a help desk gets them: one word apart in meaning, or worded quite apart.

`requests/LANGUAGE.txt` is model-written, in three blocks: the ways to ask, the actions, and lines of objects
with the actions that suit them. Wordings parted by ` | ` say the same, and objects parted by ` || ` do not.
"""

from collections.abc import Iterator
from pathlib import Path
from random import Random

from paraphrase.pairs import Grade
from training.data.corpora import Split, split_of
from training.generated.rows import Row
from training.generated.topics import questions_in


def request_rows(language: str, split: Split, count: int, random: Random) -> Iterator[Row]:
    """`count` requests, each with a duplicate and with a request that differs in one part."""
    blocks = (Path(__file__).with_suffix("") / f"{language}.txt").read_text("utf-8").split("\n\n")
    asking, named_actions, objects = (
        dict(line.split(" :: ") for line in block.splitlines()) for block in blocks
    )
    trades = [trade for trade in objects if split_of(trade) == split]
    forms = [wordings.split(" | ") for wordings in asking.values()]

    def written(form: str, action: str, thing: str) -> str:
        return form.format(f"{action} {thing}").replace(" ?", "?")

    def reworded(meaning: list[list[str]], wording: list[str], chance: float) -> list[str]:
        return [
            random.choice(same) if random.random() < chance else own
            for same, own in zip(meaning, wording, strict=True)
        ]

    for _ in range(count):
        trade = random.choice(trades)
        choices = [
            forms,
            [named_actions[name].split(" | ") for name in objects[trade].split()],
            questions_in(trade),
        ]
        meaning = [random.choice(part) for part in choices]
        meaning[0] = forms[0] if random.random() < 0.6 else meaning[0]
        wording = [random.choice(same) for same in meaning]
        yield written(*wording), written(*reworded(meaning, wording, 0.9)), Grade.PARAPHRASE
        other = reworded(meaning, wording, random.choice([0, 0.9]))
        part = random.choice([0, 1, 1, 2, 2])
        other[part] = random.choice(random.choice([same for same in choices[part] if same != meaning[part]]))
        yield written(*wording), written(*other), Grade.NON_PARAPHRASE
