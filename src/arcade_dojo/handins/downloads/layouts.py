"""Recognise a download's layout, and share its files out into hand-ins."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from arcade_dojo.course.zips.archives import ARCHIVE, Entry
from arcade_dojo.handins.lms import Claim, blackboard, canvas, manaba, moodle
from arcade_dojo.handins.roster.names import COPY, EXTENSION, People, says_nobody

FOLDERS = "one folder a student"
NAMED_FILES = "files named after students"
ONE_STUDENT = "one student's work"
BY_NAME = (FOLDERS, NAMED_FILES, ONE_STUDENT)  # the layouts that are no LMS's
MAY_BE_WORK = re.compile(rf"\.(py|py\.txt|ipynb|7z|rar)$|{ARCHIVE.pattern}", re.IGNORECASE)
OWN_FOLDER = re.compile(r"chapters|ch[0-9]{2}_.*|exercise.*", re.IGNORECASE)
OWN_FILES = {"dojo-submission.json", "dojo-project.json", "project.txt"}
SECTION = re.compile(r"(?i)(section|class|period)(?![a-z]).*|.{1,4}(組|クラス)")

Children = dict[str, list[Entry]]


@dataclass(frozen=True)
class HandIn:
    label: str  # its path in the download, by which an instructor can assign it
    files: list[tuple[Claim, Entry]]


@dataclass
class Layout:
    name: str
    hand_ins: dict[object, HandIn] = field(default_factory=dict)
    ownerless: list[Entry] = field(default_factory=list)

    def add(self, owner: object, claim: Claim, entries: list[Entry], depth: int) -> None:
        label = "/".join(entries[0].parts[: depth + 1])
        hand_in = self.hand_ins.setdefault(owner, HandIn(label, []))
        hand_in.files.extend((claim, entry) for entry in entries)


def recognise(entries: list[Entry], source_name: str, people: People | None = None) -> Layout:
    """Look inside wrapper folders until the names say whose the files are."""
    inside, wrappers, outside = entries, list[str](), list[Entry]()
    while True:
        depth = len(wrappers)
        children = _children(inside, depth)
        if layout := _by_lms(children, depth):
            break
        folders, work = _folders(children, depth), _work(children, depth)
        # A wrapper is the only folder, though a stray note may lie beside it.
        is_wrapper = len(folders) == 1 and not _is_ones_own(children, depth, people)
        if not is_wrapper or any(map(ARCHIVE.search, work)) or _named(work, people):
            layout = _by_name(inside, wrappers, source_name, people)
            break
        inside = children.pop(folders[0])
        outside += [entry for others in children.values() for entry in others]
        wrappers.append(folders[0])
    layout.ownerless += outside
    return layout


def _by_lms(children: Children, depth: int) -> Layout | None:
    # Canvas is last among equals, since its pattern is the loosest.
    found = [(lms.LMS, lms.claims(children)) for lms in (moodle, blackboard, manaba, canvas)]
    name, claims = max(found, key=lambda each: len(each[1]))
    others = set(_work(children, depth)) - set(claims)
    if not claims or len(claims) < len(others):  # a few may be the instructor's, but not most
        return None
    layout = Layout(name)
    for child, entries in children.items():
        if child in claims:
            layout.add(claims[child].owner, claims[child], entries, depth)
        elif child in others:
            layout.add(child, Claim("", child), entries, depth)
        else:
            layout.ownerless += entries
    return layout


def _by_name(
    entries: list[Entry], wrappers: list[str], source_name: str, people: People | None
) -> Layout:
    depth = len(wrappers)
    children = _children(entries, depth)
    work, folders = _work(children, depth), _folders(children, depth)
    holders = [name for name in work if name in folders or ARCHIVE.search(name)]
    own = next((n for n, name in enumerate(wrappers) if not _is_anonymous(name)), None)
    is_one = _is_ones_own(children, depth, people) or not (holders or _named(work, people))
    if own is not None and not _named(work, people):  # what looked like a wrapper may be a student
        is_one = is_one or len(holders) < 2 or (not people and all(map(says_nobody, holders)))
    if not is_one:
        layout = Layout(FOLDERS if folders or not people else NAMED_FILES)
        _share_out(layout, children, depth, people)
        return layout
    name = EXTENSION.sub("", source_name) if own is None else wrappers[own]
    layout = Layout(ONE_STUDENT if own is None else FOLDERS)
    claim, label = Claim(name, name), source_name if own is None else "/".join(wrappers[: own + 1])
    if entries:
        layout.hand_ins[name] = HandIn(label, [(claim, entry) for entry in entries])
    return layout


def _share_out(layout: Layout, children: Children, depth: int, people: People | None) -> None:
    work, folders = _work(children, depth), _folders(children, depth)
    for name, entries in children.items():
        found = people.meant_by(name) if people and not entries[0].is_litter else set()
        if name in folders and not found and _is_a_section(name, entries, depth + 1, people):
            _share_out(layout, _children(entries, depth + 1), depth + 1, people)
        elif found or name in work:
            is_folder, place = name in folders, entries[0].parts[:depth]
            id = _id_in(name, is_folder, bool(found))
            filename = _own_name(name, people) if people and not is_folder else ""
            owner = found.pop() if len(found) == 1 else (id if id and not people else name)
            layout.add((place, owner), Claim(id, name, filename=filename), entries, depth)
        else:
            layout.ownerless += entries


def _id_in(name: str, is_folder: bool, is_known: bool) -> str:
    """The student's id if there is no roster. Empty if only a roster could say who is meant."""
    if is_folder:
        return "" if _is_anonymous(name) and not is_known else name
    is_plain = ARCHIVE.search(name) and " - " not in name and not _is_anonymous(name)
    return COPY.sub("", ARCHIVE.sub("", name)) if is_plain else ""


def _own_name(name: str, people: People) -> str:
    """`helpers - Jane Doe.py` was `helpers.py`, and the exercise imports it so."""
    stem, dot, suffix = name.rpartition(".")
    parts = [part for part in stem.split(" - ") if not people.meant_by(part)]
    return " - ".join(parts) + dot + suffix if parts else ""


def _is_a_section(name: str, entries: list[Entry], depth: int, people: People | None) -> bool:
    children = _children(entries, depth)
    work = _work(children, depth)
    if not work or _is_ones_own(children, depth, people):
        return False
    return bool(SECTION.fullmatch(name)) or 2 * len(_named(work, people)) >= len(work)


def _is_ones_own(children: Children, depth: int, people: People | None) -> bool:
    own = [name for name in _folders(children, depth) if OWN_FOLDER.fullmatch(name)]
    work, folders = _work(children, depth), _folders(children, depth)
    with_work = [n for n in folders if any(MAY_BE_WORK.search(e.parts[-1]) for e in children[n])]
    is_mostly_art = 2 * len(with_work) <= len(folders) > 0 and not _named(work, people)
    is_a_game = "main.py" in children and (is_mostly_art or all(map(says_nobody, work)))
    return len(own) > len(_named(own, people)) or is_a_game or not OWN_FILES.isdisjoint(children)


def _is_anonymous(name: str) -> bool:
    return says_nobody(name) or bool(SECTION.fullmatch(ARCHIVE.sub("", name)))


def _named(names: list[str], people: People | None) -> list[str]:
    return [name for name in names if people and people.meant_by(name)]


def _children(entries: list[Entry], depth: int) -> Children:
    children: Children = defaultdict(list)
    for entry in entries:
        children[entry.parts[depth]].append(entry)
    return dict(children)


def _folders(children: Children, depth: int) -> list[str]:
    def is_in_a_folder(entry: Entry) -> bool:
        return len(entry.parts) > depth + 1 and not entry.is_litter

    return [name for name, entries in children.items() if any(map(is_in_a_folder, entries))]


def _work(children: Children, depth: int) -> list[str]:
    """The folders, and the files that could be an answer."""
    files = (name for name, (first, *_) in children.items() if not first.is_litter)
    return list(dict.fromkeys([*_folders(children, depth), *filter(MAY_BE_WORK.search, files)]))
