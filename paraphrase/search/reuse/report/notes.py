"""What stands in words beside a writer's shares."""

from collections.abc import Iterator, Mapping, Sequence
from textwrap import shorten

from paraphrase.errors import about_file
from paraphrase.io.exports.course_systems import own_file_name
from paraphrase.messages import Message
from paraphrase.search.reuse.judging.shares import ScannedFile, Tally
from paraphrase.search.reuse.review import SameWriter, Step


def notes_on(tallies: Sequence[Tally], unread: Mapping[str, str]) -> list[str]:
    """They name no one else, so the writer may be shown them."""
    notes: list[str] = [
        about_file(own_file_name(tally.file.name), note) if len(tallies) > 1 else note
        for tally in tallies
        for note in _notes(tally)
    ]
    return notes + [not_checked(name, cause) for name, cause in unread.items()]


def not_checked(name: str, cause: str) -> Message:
    return Message("{file} was not checked: {cause}.", file=own_file_name(name), cause=cause)


def step_in_words(step: Step, files: Mapping[str, ScannedFile], names: Mapping[str, str]) -> Message:
    """`names` are what to call each file's writer."""
    writer = names[step.document]
    if isinstance(step, SameWriter):
        first, second = (
            files[name].writer if name in files else own_file_name(name)
            for name in (step.document, step.other)
        )
        return Message("{first} and {second} are taken for one writer.", first=first, second=second)
    source = (
        Message("any source")
        if step.source is None
        else names.get(step.source, Message("a source that is gone"))
    )
    if step.start is None:
        what = Message("Set aside for {writer}: the matches with {source}.", writer=writer, source=source)
    else:
        passage = shorten(files[step.document].text[step.start : step.end][:1000], 90, placeholder="…")
        what = Message(
            "Set aside for {writer}: the match of “{passage}” with {source}.",
            writer=writer,
            passage=passage,
            source=source,
        )
    return Message("{step} Note: {note}", step=what, note=step.note) if step.note else what


def _notes(tally: Tally) -> Iterator[Message]:
    file = tally.file
    if not file.sentences:
        yield Message("Nothing was left to check: the text is all the assignment or a title page.")
    if file.already_kept:
        yield Message(
            "Already there: the collection holds this very text under this name. That copy is no source."
        )
    for name, share in file.earlier_work.items():
        yield Message(
            "Earlier work by this writer, not counted: {name} has {share:.0%} of these sentences.",
            name=own_file_name(name.rpartition(":")[2]),
            share=share,
        )
    for share in tally.namesake_shares().values():
        yield Message(
            "{share:.0%} matches a kept document of the same name, which may be this writer's own earlier "
            "copy. If it is, remove it from the collection and check again.",
            share=share,
        )
    for trick in file.tricks:
        yield Message("A possible trick to hide copying. {trick}", trick=trick)
