"""What one student, or one group, handed in."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from arcade_dojo.course.storage import digest
from arcade_dojo.course.work import Work, exercise_path
from arcade_dojo.handins.lms import Claim
from arcade_dojo.handins.store import FileStore


@dataclass(frozen=True)
class Answer:
    """A student's answer to one chapter. Its files are read only when they are asked for."""

    chapter: str
    path: str  # of the exercise, in the download
    claim: Claim
    attempted: int  # tasks whose function is no longer the starter's
    keys: Mapping[str, str]  # each file's key in the store, by its path in a workspace
    store: FileStore = field(compare=False, repr=False)
    edition: str = ""  # as `dojo submit` stamped it

    @property
    def content(self) -> bytes:
        return self.store.read(self.keys[exercise_path(self.chapter)])

    @property
    def work(self) -> Work:
        return Work(self.chapter, {name: self.store.read(key) for name, key in self.keys.items()})

    @property
    def digest(self) -> str:
        return digest(repr(sorted(self.keys.items())).encode())

    def to_json(self) -> dict[str, Any]:
        plain = {key: value for key, value in vars(self).items() if key != "store"}
        return plain | {"claim": asdict(self.claim)}


@dataclass
class Submission:
    id: str
    name: str
    claims: list[Claim]  # never empty
    answers: dict[str, Answer] = field(default_factory=dict)  # by chapter
    notes: list[str] = field(default_factory=list)  # for the student
    flags: list[str] = field(default_factory=list)  # for the instructor
    files: dict[str, str] = field(default_factory=dict)  # path: what became of it
    unmatched: dict[str, str] = field(default_factory=dict)  # path: why it is of no use
    refusals: dict[str, str] = field(default_factory=dict)  # path: how a sentence about it ends
    source: str = ""  # the download that it came in; empty if the instructor named the student
    label: str = ""  # its path in that download
    typed: str = ""  # the id or name that the student gave to `dojo submit`
    unknown_chapters: list[str] = field(default_factory=list)  # which the course does not have
    dated: str = ""  # the latest date that the download gives its files
    arrived: int = 0  # the run in which it came
    assigned: str | None = None  # the student whom the instructor gave it to; empty for nobody
    had_a_mark: bool = False  # under its own id, from before folders had to match the class
    doubt: str = ""  # why this may not be the student's newest work
    has_returned: bool = False  # it came before, and other work came between

    @property
    def is_by_hand(self) -> bool:
        return not self.source or self.assigned is not None

    @property
    def stamp(self) -> tuple[str, int] | None:
        """The LMS's own word on when it came."""
        return max(
            ((c.attempt, c.upload) for c in self.claims if c.attempt or c.upload), default=None
        )

    @property
    def content_key(self) -> str:
        return repr(sorted((name, answer.digest) for name, answer in self.answers.items()))

    @property
    def fingerprint(self) -> str:
        """The same for a hand-in in two downloads, wherever it lies in them."""
        uploads = sorted({(each.lms, each.late, each.attempt, each.upload) for each in self.claims})
        return digest(f"{self.content_key} {uploads} {self.typed!r}".encode())

    def to_json(self) -> dict[str, Any]:
        answers = [answer.to_json() for answer in self.answers.values()]
        return vars(self) | {"claims": list(map(asdict, self.claims)), "answers": answers}

    @classmethod
    def from_json(cls, record: dict[str, Any], store: FileStore) -> "Submission":
        claims = [Claim(**claim) for claim in record["claims"]]
        answers = {
            each["chapter"]: Answer(**each | {"claim": Claim(**each["claim"]), "store": store})
            for each in record["answers"]
        }
        fields: dict[str, Any] = {**record, "claims": claims, "answers": answers}
        return cls(**fields)
