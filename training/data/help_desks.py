"""Model-written requests to help desks: close ones that differ, each in one or more wordings."""

from pathlib import Path


def help_desks(language: str) -> list[dict[str, str]]:
    """For each desk, every wording with the first wording of its request."""
    desks = (Path(__file__).with_name("desks") / f"{language}.txt").read_text("utf-8").strip().split("\n\n")
    requests = ([line.split(" | ") for line in desk.splitlines()] for desk in desks)
    return [{text: wordings[0] for wordings in desk for text in wordings} for desk in requests]
