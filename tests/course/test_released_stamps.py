from arcade_dojo.course.edition import RELEASED_STAMPS
from tests.kit import COURSE


def test_each_list_of_earlier_stamps_belongs_to_a_chapter_as_it_is_now():
    """After a change to a chapter's checks, its entry must move to the new stamp."""
    assert set(RELEASED_STAMPS) <= set(COURSE.edition.values())


def test_an_earlier_stamp_says_which_tasks_have_become_stricter():
    name = COURSE.chapter(7).name
    assert COURSE.stricter_since(name, COURSE.edition[name]) == ()
    assert COURSE.stricter_since(name, "c66662fde115") == ("cheer",)
    assert COURSE.stricter_since(name, "another") is None
    assert COURSE.stricter_since(COURSE.chapter(1).name, "c66662fde115") is None
