"""Whose file is this? One module for each learning management system's way of naming them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Claim:
    """What the name of a file or folder at the top of a download says about it."""

    id: str  # empty where only a roster can say who is meant
    name: str
    late: bool = False
    attempt: str = ""  # when it was handed in, as 2026-03-02-14-05-33
    upload: int = 0  # grows with time
    is_receipt: bool = False
    reply_prefix: str = ""  # what the name of a feedback file must start with
    lms: str = ""  # empty for a plain folder, and for work that the instructor was sent
    filename: str = ""  # the student's own name for it, where the LMS has put more in front

    @property
    def owner(self) -> tuple[str, str]:
        """The same for all of one student's files. Moodle may number a group and a person alike."""
        return self.id, self.name if self.reply_prefix else ""
