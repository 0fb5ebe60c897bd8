"""The reports: pages with no script, which fetch nothing."""

from collections import Counter, defaultdict
from pathlib import Path
from typing import Any, get_args

from paraphrase.io.exports.course_systems import own_file_name
from paraphrase.io.exports.loose_files import may_name_pupils
from paraphrase.messages import Message
from paraphrase.search.pages import templates_in
from paraphrase.search.reuse.judging.shares import Part, WriterResult
from paraphrase.search.reuse.report.distribution import Distribution
from paraphrase.search.reuse.report.evidence import MOST_SOURCES_LISTED, ShownPairs
from paraphrase.search.reuse.report.groups import sharing_groups
from paraphrase.search.reuse.report.notes import step_in_words
from paraphrase.search.reuse.report.picture import WIDTH, picture
from paraphrase.search.reuse.result import ScanResult
from paraphrase.search.reuse.review import SetAside


def class_report(result: ScanResult, language: str, title: str) -> str:
    writers = {writer.name: writer for writer in result.writers}
    return _page(
        "class.html",
        result,
        language,
        title=title,
        writers=writers,
        names={name: name for name in result.writer_of.values()},
        evidence=ShownPairs(result, result.writers),
        pictures=[picture(group, writers) for group in sharing_groups(result.writers)],
        width=WIDTH,
        steps=result.steps,
    )


def writer_report(result: ScanResult, name: str, language: str) -> str:
    """Of other pupils it has only the matched sentences, under numbers in place of their names.

    It has no title of the check either, since that may list the files.
    """
    writer = result.writer(name)
    evidence = ShownPairs(result, [writer])
    steps = [
        step
        for step in result.review
        if isinstance(step, SetAside) and result.writer_of[step.document] == writer.name
    ]
    pupils = _pupils(result)
    hidden = (pupils | _possible_pupils(result)) - {writer.name}
    mentioned = [
        *(view.other for view in evidence.views),
        *(result.writer_of.get(step.source or "") for step in steps),
    ]
    names = {name: name for name in result.writer_of.values() if name not in hidden}
    for number, other in enumerate(filter(hidden.__contains__, dict.fromkeys(mentioned)), 1):
        names[other or ""] = (
            Message("Other writer {number}", number=number)
            if other in pupils
            else Message("Other source {number}", number=number)
        )
    by_file = {file: names[name] for file, name in result.writer_of.items() if name in names}
    return _page(
        "writer.html",
        result,
        language,
        title="",
        writer=writer,
        writers={writer.name: writer},
        names=names,
        evidence=evidence,
        steps=[step_in_words(step, result.files, by_file) for step in steps],
    )


def _pupils(result: ScanResult) -> set[str]:
    """Where a few essays were checked against their own folder, the rest of it is their class."""
    given = {one.name for one in result.inputs["sources"]}
    folders = Counter(Path(name).parent for name in given - result.tallies.keys())
    checked = Counter(Path(name).parent for name in given & result.tallies.keys())
    classes = {folder for folder, count in checked.items() if folders[folder] > count}
    return {
        result.writer_of[name]
        for name, file in result.files.items()
        if file.role != "outside" or Path(name).parent in classes
    }


def _possible_pupils(result: ScanResult) -> set[str]:
    """Outside sources may be old essays."""
    folders = defaultdict(list)
    for name, file in result.files.items():
        if file.role == "outside":
            folders[Path(name).parent].append(result.writer_of[name])
    return {name for folder, names in folders.items() for name in may_name_pupils(folder, names)}


def _page(template: str, result: ScanResult, language: str, **values: Any) -> str:
    environment = templates_in(Path(__file__).with_name("templates"), language)
    environment.filters |= {"percent": _percent, "probability": _probability, "file": own_file_name}
    environment.globals |= values | {
        "result": result,
        "distribution": Distribution(result),
        "percents": _percents,
        "most_listed": MOST_SOURCES_LISTED,
    }
    page = environment.get_template(template).render()
    return page.encode(errors="replace").decode()  # A text may hold half of a surrogate pair.


def _percent(share: float) -> str:
    return Message("under 1%") if 0 < share < 0.005 else f"{share:.0%}"


def _percents(writer: WriterResult) -> dict[str, str]:
    """The four shares, with `own` taking up the rounding of the others, or else the largest."""
    shares: dict[str, float] = {part: getattr(writer, part) for part in get_args(Part)}
    rounded = {part: round(100 * share) for part, share in shares.items()}
    rounded["own" if rounded["own"] > 1 else max(shares, key=shares.__getitem__)] += 100 - sum(
        rounded.values()
    )
    return {part: f"{value}%" if value else _percent(shares[part]) for part, value in rounded.items()}


def _probability(probability: float) -> Message:
    if probability > 0.99:
        return Message("probability over 0.99")
    return Message("probability {value:.2f}", value=probability)
