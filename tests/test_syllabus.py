"""The syllabus is the one place that counts the tasks, so it must count them rightly."""

from tests.kit import COURSE, ROOT

TEXT = (ROOT / "docs" / "syllabus.md").read_text("utf-8")


def counts(tasks):
    required = [task.points for task in tasks if not task.optional]
    optional = [task.points for task in tasks if task.optional]
    return f"| {len(required)} | {sum(required):g} | {len(optional)} | {sum(optional):g} |"


def test_each_row_and_the_total_are_the_courses():
    rows = {line.split("|")[2].strip(): line for line in TEXT.split("\n") if line.startswith("|")}
    for chapter in COURSE.chapters:
        assert rows[chapter.title].startswith(f"| {chapter.number} |")
        assert rows[chapter.title].endswith(counts(chapter.tasks))
    tasks = [task for chapter in COURSE.chapters for task in chapter.tasks]
    assert rows["Total"].endswith(counts(tasks))
    assert f"together make {len(tasks)} tasks" in TEXT
