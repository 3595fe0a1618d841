"""Read who a file's name, or something that a student typed, says it is from."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

EXTENSION = re.compile(r"(\.(py|txt|tar|gz|bz2|xz|tgz|zip|ipynb|7z|rar|pdf|png|wav))+$", re.I)
COPY = re.compile(r" ?\([0-9]{1,4}\)")
# Words that say what a file is, and nothing of whose it is.
ORDINARY = """assets assignment assignments backup before ch chapter class code copy dojo download
    exercise exercises file files final game homework hw lab main my new of old project section
    solution solutions src submission submissions task term v week work 課題 提出"""
ORDINARY_WORDS = frozenset(ORDINARY.split())
SHORTEST_ID = 4  # inside a longer name, a shorter number is more likely a week or a chapter
MAX_WORDS = 24


@dataclass(frozen=True)
class Person:
    id: str
    name: str
    aliases: tuple[str, ...] = ()  # their email, logins and other ids


class People:
    """Finds everyone whom a text could mean. Only a whole id or a whole name counts."""

    def __init__(self, people: Iterable[Person]) -> None:
        self.all = list(people)
        self._ids: dict[str, set[Person]] = defaultdict(set)
        self._names: dict[str, set[Person]] = defaultdict(set)
        for person in self.all:
            for alias in (person.id, *person.aliases):
                for spelling in {alias, alias.partition("@")[0]}:
                    self._ids[_id_key(spelling)].add(person)
            words = words_in(person.name)
            for turn in range(len(words)):  # either name may come first, with or without spaces
                self._names["".join(words[turn:] + words[:turn])].add(person)
        self._ids.pop("", None)

    def with_id(self, text: str) -> set[Person]:
        found = self._ids.get(_id_key(text), set())
        return {person for person in found if person.id == text} or set(found)

    def with_name(self, text: str) -> set[Person]:
        return set(self._names.get("".join(words_in(text)), ()))

    def meant_by(self, text: str) -> set[Person]:
        """An id tells namesakes apart. An id and a name that disagree mean both people."""
        text = COPY.sub("", EXTENSION.sub("", text))
        if whole := self.with_id(text):
            return whole
        by_id: set[Person] = set()
        by_name = self.with_name(text)
        for part in () if by_name else re.split(r" - |[()\[\]<>]", text):
            named = self.with_name(part)
            ids = [] if named else list(self._ids_in(part))
            by_id.update(person for _, people in ids for person in people)
            for id, _ in ids:
                part = part.replace(id, " ")
            by_name.update(named, *map(self.with_name, _without_ordinary_words(part)))
        return by_id & by_name or by_id | by_name

    def _ids_in(self, text: str) -> Iterator[tuple[str, set[Person]]]:
        pieces = {*text.split(), *re.split(r"[\s_]", text), *re.split(r"[\s_-]", text)}
        pieces = {
            each for each in pieces if len(each) >= SHORTEST_ID - each.isalpha()
        } - ORDINARY_WORDS
        # A login such as `jane` may be half of somebody else's name.
        others = [word for word in words_in(text) if not _is_ordinary(word)]
        for piece in {text.strip(), *pieces}:
            if (len(others) <= 1 or not piece.isalpha()) and (people := self.with_id(piece)):
                yield piece, people


def words_in(name: str) -> list[str]:
    """Without capitals, Latin accents or punctuation, which file systems and people drop."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))
    return re.findall(r"[0-9]+|[^\W0-9_]+", unicodedata.normalize("NFC", plain))


def says_nobody(name: str) -> bool:
    """Whether a name, such as `dojo-submission (1).zip`, is one that anybody's work could have."""
    words = words_in(COPY.sub("", EXTENSION.sub("", name)))
    return all(map(_is_ordinary, words)) and not all(word.isdecimal() for word in words)


def _is_ordinary(word: str) -> bool:
    return word in ORDINARY_WORDS or word.isdecimal()


def _without_ordinary_words(text: str) -> Iterator[str]:
    """Each way to trim them from the two ends, as from `lab1_jane_doe_final`."""
    words = words_in(text)[:MAX_WORDS]
    for start in range(len(words)):
        for end in range(len(words), start, -1):
            yield " ".join(words[start:end])
            if not _is_ordinary(words[end - 1]):
                break
        if not _is_ordinary(words[start]):
            break


def _id_key(text: str) -> str:
    """A spreadsheet drops the zeros that a number starts with."""
    key = unicodedata.normalize("NFKC", text).strip().casefold()
    return key.lstrip("0") or "0" if key.isdecimal() else key
