"""Read the list of a class from any sheet that has an id or an email, and a name."""

import re

from arcade_dojo.course.errors import DojoError
from arcade_dojo.handins.roster.names import Person, words_in
from arcade_dojo.handins.sheets import Row, Sheet, as_id

# Headings, without their spaces and capitals. The first kind of id that a row has is the id.
ID = r"(student|user)?(id|idnumber|number|no)|学籍番号|学生番号|matrikelnummer"
OTHER_ID = r"(sisuser|sislogin|canvas|user|login)id|(github)?(login|username)|github|ユーザー?id"
EMAIL = r"(student)?e?mail(address)?|メール(アドレス)?"
NAME = r"(student|full|sortable)?name|student|氏名|名前|学生氏名|姓名"
FIRST, LAST = r"(first|given|fore)name|名", r"(last|family|sur)name|姓"
NOT_A_STUDENT = r"pointspossible|points|date|classaverage|total|average"
PARTICIPANT = re.compile(r"(Participant |参加者)[0-9]+")  # Moodle draws these for each assignment


def read_roster(sheet: Sheet) -> list[Person]:
    rows, name = sheet.rows, sheet.name
    at = next((n for n, row in enumerate(rows[:20]) if _is_header(row)), None)
    if at is None:
        raise DojoError(
            f"{name} is not a roster. It needs a column headed `id` or `email`, and a column "
            "headed `name` (or two, `first name` and `last name`)."
        )
    header, people = rows[at], dict[str, Person]()
    for row in rows[at + 1 :]:
        ids = [*_cells(row, header, ID), *_cells(row, header, EMAIL)]
        ids = [as_id(id) for id in (*ids, *_cells(row, header, OTHER_ID))]
        ids = [id for id in dict.fromkeys(ids) if not PARTICIPANT.fullmatch(id)]
        called = _name(row, header)
        is_remark = len(row.cells) == 1
        if (
            is_remark
            or _is_header(row)
            or (not ids and (not called or _fits(called, NOT_A_STUDENT)))
        ):
            continue
        if not ids:
            raise DojoError(f"Row {row.number} of {name} has {called}, but no id or email.")
        person = Person(ids[0], called or ids[0], tuple(ids[1:]))
        if (other := people.setdefault(person.id, person)).name != person.name:
            raise DojoError(
                f"Row {row.number} of {name} gives the id {person.id} to {person.name}, but "
                f"{other.name} has it too. Each student needs an id of their own."
            )
        if re.fullmatch(r"[0-9][.,][0-9]+E\+[0-9]+", person.id):
            raise DojoError(
                f"Row {row.number} of {name} has the id {person.id}, which a spreadsheet has "
                "shortened. Format that column as text, and save the file again."
            )
    if not people:
        raise DojoError(f"{name} has its headings, but no students under them.")
    return list(people.values())


def _is_header(row: Row) -> bool:
    def has(heading: str) -> bool:
        return any(_fits(cell.text, heading) for cell in row.cells)

    return has(f"{ID}|{OTHER_ID}|{EMAIL}") and (has(NAME) or (has(FIRST) and has(LAST)))


def _name(row: Row, header: Row) -> str:
    first, last = (_cells(row, header, part)[:1] for part in (FIRST, LAST))
    parts = [*last, *first] if any(cell.text == "姓" for cell in header.cells) else [*first, *last]
    return " ".join(" ".join(_cells(row, header, NAME)[:1] or parts).split())


def _cells(row: Row, header: Row, heading: str) -> list[str]:
    columns = (n for n, cell in enumerate(header.cells) if _fits(cell.text, heading))
    return list(filter(None, map(row.text, columns)))


def _fits(text: str, heading: str) -> bool:
    return bool(re.fullmatch(heading, "".join(words_in(text))))
