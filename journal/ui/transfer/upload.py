"""A file on its way in: what has been said about it, and what was made of it."""

from dataclasses import dataclass, field
from typing import IO

from journal.errors import JournalError
from journal.importers.parsed import ParsedFile
from journal.importers.questions import Answers, Question
from journal.model.journal import Journal
from journal.services.importing import preview
from journal.services.importing.preview import Preview


@dataclass
class Upload:
    """It lasts across reruns, so that the file is read again only when an answer changes."""

    id: str
    name: str
    stream: IO[bytes]
    answers: Answers = field(default_factory=Answers)
    asked: dict[tuple[str, str], Question] = field(default_factory=dict)  # kept, so that answers can be changed
    parsed: ParsedFile | None = None  # the last that could be read
    seen: Preview | None = None
    error: JournalError | None = None
    read_with: Answers | None = None
    readings: int = 0

    def read(self, journal: Journal) -> None:
        self.seen = self.error = None
        try:
            self.parsed = preview.read(journal, self.stream, self.answers)
            self.asked |= {(question.topic, question.subject): question for question in self.parsed.questions}
            if not self.parsed.questions:
                self.seen = preview.preview(journal, self.parsed, self.answers)
        except JournalError as error:
            self.error = error
        self.read_with = self.answers
        self.readings += 1
