import pytest

from arcade_dojo.course.errors import DamagedFileError, NewerFormatError
from arcade_dojo.course.formats import Format

THIRD = Format(lambda old: {"names": [old["name"]]}, lambda old: old | {"count": 1})


@pytest.mark.parametrize(
    "stored",
    [
        b'{"format": 1, "name": "a"}',
        b'{"format": 2, "names": ["a"]}',
        THIRD.dumps({"names": ["a"], "count": 1}),
    ],
)
def test_every_older_version_is_brought_up_to_date(stored):
    assert THIRD.loads(stored, "x.json") == {"names": ["a"], "count": 1}


def test_a_newer_version_is_refused():
    with pytest.raises(NewerFormatError):
        Format().loads(THIRD.dumps({}), "x.json")


@pytest.mark.parametrize("stored", [b"", b"[]", b"{}", b'{"format": 0}', b'{"format": 1}'])
def test_a_damaged_file_is_named(stored):
    with pytest.raises(DamagedFileError, match=r"x\.json"):
        THIRD.loads(stored, "x.json")
