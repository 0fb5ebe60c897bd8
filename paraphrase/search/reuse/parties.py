"""The files of a scan, each with its writer and its part in the comparison."""

from collections import defaultdict
from collections.abc import Collection, Container, Sequence
from dataclasses import replace
from pathlib import PurePath

from paraphrase.io.exports.writers import distinct_names
from paraphrase.search.reuse.archive import KeptSource
from paraphrase.search.reuse.judging.comparing import ComparedFile
from paraphrase.search.reuse.judging.findings import Role
from paraphrase.search.reuse.judging.shares import CountedSentence, ScannedFile
from paraphrase.search.reuse.reading.prepared_file import PreparedFile
from paraphrase.search.reuse.reading.submissions import Submissions
from paraphrase.search.store.documents import file_name, may_be_earlier_copy, writer_key


def compared_file(
    file: PreparedFile, role: Role, writer: str | None = None, is_source: bool = True
) -> ComparedFile:
    cited = file.quoted.credited | file.quoted.short
    return ComparedFile(
        file, writer or file.document.name, role, is_source, cited, file.references, file.front_matter
    )


class Parties:
    """`checked` and `offered` name the submissions that are checked, and those that are sources."""

    def __init__(
        self,
        submissions: Submissions,
        checked: Container[str],
        offered: Container[str],
        kept: Sequence[KeptSource],
    ) -> None:
        self._submissions = submissions
        self._copies = {source.copy_of: source.file.document.name for source in kept}
        # The kept copy of a file that is a source itself would be a second match for its classmates.
        kept = [source for source in kept if source.copy_of is None or source.copy_of not in offered]
        writers = self._writers(kept)
        self.compared = [
            compared_file(
                file,
                "checked" if name in checked else "kept" if name in submissions.writers else "outside",
                writers[name],
                name in offered,
            )
            for name, file in submissions.files.items()
        ]
        self._earlier_work = defaultdict(list)
        self._unclaimed = defaultdict(list)
        for source in kept:
            one = compared_file(source.file, "kept", writers[source.file.document.name])
            is_anonymous = not (source.copy_of or source.entry.writer or source.entry.label)
            self.compared.append(
                replace(one, left_out=one.left_out | source.assigned, is_anonymous=is_anonymous)
            )
            if source.copy_of is None:
                self._earlier_work[one.writer].append(source.file)
                self._unclaimed[file_name(source.entry.name)].append(source)

    def scanned(self, ignored: dict[str, set[int]]) -> dict[str, ScannedFile]:
        """`ignored` has the places of the sentences that repeat the assignment."""
        files = (self._scanned(one, ignored.get(one.file.document.name, ())) for one in self.compared)
        return {file.name: file for file in files}

    def _scanned(self, one: ComparedFile, ignored: Collection[int]) -> ScannedFile:
        file, name = one.file, one.file.document.name
        scanned = ScannedFile(name, file.document.text, one.writer, one.role)
        if one.role != "checked":
            return scanned
        cited, uncounted = file.quoted.credited | file.references, one.left_out.union(ignored)
        return replace(
            scanned,
            known_as=self._submissions.writers[name].known_as,
            sentences=tuple(
                CountedSentence(sentence.start, sentence.end, len(sentence.text), place in cited)
                for place, sentence in enumerate(file.sentences)
                if place not in uncounted
            ),
            tricks=file.tricks,
            already_kept=self._copies.get(name, ""),
            earlier_work={
                other.document.name: _repeated(file, other) for other in self._earlier_work[one.writer]
            },
            namesakes={
                source.file.document.name: source.entry.id
                for source in self._unclaimed[file_name(name)]
                if may_be_earlier_copy(source.entry, name)
            },
        )

    def _writers(self, kept: Sequence[KeptSource]) -> dict[str, str]:
        """By file name. A kept document is a pupil's only if it is their very file, or bears their name."""
        pupils = self._submissions.writers
        writers = {name: writer.name for name, writer in pupils.items()}
        bearers = defaultdict(set)
        for writer in pupils.values():
            bearers[writer_key(writer.known_as)].add(writer.name)
        # Each of the others is known by its file's name, or by its writer's if that was kept with it.
        others = {name: name for name in self._submissions.files if name not in pupils}
        choices = {name: [PurePath(name).name, name] for name in others}
        for source in kept:
            name, entry, key = source.file.document.name, source.entry, writer_key(source.entry.writer)
            if source.copy_of:
                writers[name] = writers[source.copy_of]
            elif key and len(bearers[key]) == 1:
                (writers[name],) = bearers[key]
            else:
                others[name] = f"/{key}" if key else name
                shown = (
                    f"{entry.writer} ({entry.label or source.collection})"
                    if key
                    else f"{source.collection}:{entry.id}"
                )
                choices.setdefault(others[name], [shown, name])
        names = distinct_names(choices, taken=set(writers.values()))
        return writers | {name: names[key] for name, key in others.items()}


def _repeated(file: PreparedFile, other: PreparedFile) -> float:
    theirs = {sentence.text for sentence in other.sentences}
    lengths = [(len(sentence.text), sentence.text in theirs) for sentence in file.sentences]
    return sum(length for length, is_there in lengths if is_there) / sum(length for length, _ in lengths)
