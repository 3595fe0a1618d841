"""One student's files, out of their archives and under the names that the student gave them."""

import contextlib
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from arcade_dojo.course.zips.archives import MAX_DEPTH, Allowance, Entry, Refused, in_archive
from arcade_dojo.handins.lms import Claim

MAX_ARCHIVES = 50  # each stays open until the student is done
# What a browser or an LMS adds to a second file of one name: `a (1).py`, `a-1.py`.
COPY_NUMBER = re.compile(r"(?: ?\(([0-9]{1,4})\)|-([0-9]{1,4}))(?=(?:\.[a-z0-9]+){1,2}$)", re.I)


@dataclass(frozen=True)
class Upload:
    claim: Claim
    entry: Entry
    name: str  # without what the LMS put in front

    @property
    def folder(self) -> tuple[str, ...]:
        return self.entry.parts[:-1]

    @property
    def copy_number(self) -> int:
        found = COPY_NUMBER.search(self.name)
        return int(found[1] or found[2]) if found else 0

    @property
    def first_name(self) -> str:
        """Its name before it was numbered as a copy."""
        return COPY_NUMBER.sub("", self.name)

    @property
    def brief_path(self) -> str:
        """The path without the student's own folder."""
        return self.entry.path.split("/", 1)[-1]


@dataclass(frozen=True)
class Unpacked:
    files: list[Upload]
    opened: list[Upload]
    refused: list[tuple[Upload, Refused]]


def unpack(
    owned: Iterable[tuple[Claim, Entry]], allowance: Allowance, stack: contextlib.ExitStack
) -> Unpacked:
    """The files can be read until the stack is closed."""
    found, waiting = Unpacked([], [], []), []
    for claim, entry in owned:
        name = entry.parts[-1]
        is_renamed = name == claim.name or name.endswith(
            (f"_{claim.filename}", f"@{claim.filename}")
        )
        waiting.append((Upload(claim, entry, (is_renamed and claim.filename) or name), 0))
    tried = 0
    for upload, depth in waiting:  # it grows as archives are opened
        if upload.entry.is_litter or not upload.entry.is_archive:
            found.files.append(upload)
            continue
        try:
            if depth == MAX_DEPTH:
                raise Refused(f"is nested past the limit of {MAX_DEPTH} archives")
            if (tried := tried + 1) > MAX_ARCHIVES:
                raise Refused(f"is past the limit of {MAX_ARCHIVES} archives")
            inner = in_archive(upload.entry, allowance, stack)
        except Refused as refusal:
            found.refused.append((upload, refusal.with_traceback(None)))
            continue
        found.opened.append(upload)
        for each in inner:
            entry = replace(each, parts=upload.entry.parts + each.parts)
            waiting.append((Upload(upload.claim, entry, each.parts[-1]), depth + 1))
    return found
