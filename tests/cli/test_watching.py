import watchfiles

from arcade_dojo.cli.watching import saves
from arcade_dojo.course.choice import Choice
from tests.kit import COURSE, FIRST


def test_a_save_that_begins_as_the_file_is_read_counts_once(workspace, monkeypatch):
    path, read = workspace.exercise(FIRST), Choice.watched
    states = iter([b"first = 1", b"", b"second = 2"])

    def read_during_a_save(choice):
        path.write_bytes(next(states))
        return read(choice)

    def events(*folders, **options):
        while True:
            path.write_bytes(b"whole = True")
            yield set()

    monkeypatch.setattr(Choice, "watched", read_during_a_save)
    monkeypatch.setattr(watchfiles, "watch", events)
    watch = saves([Choice(COURSE, FIRST, path, workspace)])
    assert [next(watch).file.read_bytes() for _ in range(2)] == [b"first = 1", b"second = 2"]
