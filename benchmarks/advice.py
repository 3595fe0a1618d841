"""Show the advice that each of a list of slips is given, so that it can be labelled true or untrue.

    python benchmarks/advice.py SLIPS.toml [--json OUT.json]

Each `[[slip]]` has a `chapter`, a `task`, a `cause` in words, and the texts `old` and `new`.
The first `old` in that task's solution is replaced by `new`. The search for a repair is given
processor time, so that a busy machine does not change the result.
"""

import argparse
import difflib
import json
import sys
from pathlib import Path
from typing import Any

from arcade_dojo.course.chapter import Chapter
from arcade_dojo.course.edition import open_course
from arcade_dojo.course.starters import reference, region
from arcade_dojo.course.work import Work
from arcade_dojo.workers.checker import Checker
from arcade_dojo.workers.suspects import SuspectSearch

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

ROOT = Path(__file__).parents[1]
PATIENCE = 20  # seconds for one check, so that only an endless loop runs out of time


def with_slip(chapter: Chapter, slip: dict[str, Any]) -> tuple[str, list[int]]:
    """Return the file, and its changed lines. For a deletion, those are the lines either side."""
    before = reference(chapter).split("\n")
    place = region(reference(chapter), chapter.task(slip["task"]))
    answer = "\n".join(before[place])
    if slip["old"] not in answer:
        raise SystemExit(f"The solution of {slip['task']} does not contain {slip['old']!r}.")
    after = list(before)
    after[place] = answer.replace(slip["old"], slip["new"], 1).split("\n")
    changed: list[int] = []
    for kind, _, _, start, end in difflib.SequenceMatcher(None, before, after, False).get_opcodes():
        if kind != "equal":
            changed += range(start + 1, end + 1) or (start, start + 1)
    return "\n".join(after), changed


def advice_on(checker: Checker, chapter: Chapter, slip: dict[str, Any]) -> dict[str, Any]:
    source, changed = with_slip(chapter, slip)
    work, id = Work.of(chapter, source.encode()), chapter.task(slip["task"]).id
    result = checker.check(chapter, work)
    result = SuspectSearch(checker, chapter, work, by_processor_time=True).run(result, [id])
    task = next(each for each in result.tasks if each.id == id)
    suspect, lines = task.suspect, source.split("\n")
    return {
        **slip,
        "status": task.status,
        "messages": list(result.error or task.messages),
        "notes": list(result.notes),
        "mistake": task.mistake,
        "line": task.line,
        "suspect": suspect and suspect.line,
        "suspect_says": suspect and suspect.sentence,
        "suspect_code": suspect and lines[suspect.line - 1].strip(),
        "changed_lines": changed,
        "right_line": bool(suspect and suspect.line in changed),
        "other_failed_tasks": [each for each in result.ids("failed") if each != id],
    }


def show(number: int, row: dict[str, Any]) -> None:
    print(f"\n{number}. Chapter {row['chapter']}, {row['task']}: {row.get('cause', '')}")
    print(f"   {row['old']!r} -> {row['new']!r}, on lines {row['changed_lines']}")
    print(f"   {row['status']}; mistake: {row['mistake']}; line: {row['line']}")
    for message in (*row["messages"], *(f"Note: {note}" for note in row["notes"])):
        print("   | " + message.replace("\n", "\n   | "))
    if row["suspect"]:
        which = "the changed line" if row["right_line"] else f"ANOTHER LINE: {row['suspect_code']}"
        print(f"   | {row['suspect_says']}  [{which}]")
    sys.stdout.flush()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("slips", type=Path)
    parser.add_argument("--json", type=Path, help="where to write every result as JSON")
    options = parser.parse_args()
    slips = tomllib.loads(options.slips.read_text(encoding="utf-8"))["slip"]
    course = open_course(ROOT)
    chapters = [course.chapter(slip["chapter"]) for slip in slips]
    for chapter, slip in zip(chapters, slips, strict=True):
        with_slip(chapter, slip)  # so that a slip that does not fit stops the run at once
    used, rows = list({each.name: each for each in chapters}.values()), []
    with Checker(course, used, timeout=PATIENCE, warm=True) as checker:
        for number, (chapter, slip) in enumerate(zip(chapters, slips, strict=True), 1):
            rows.append(advice_on(checker, chapter, slip))
            show(number, rows[-1])
    failed = [row for row in rows if row["status"] != "passed"]
    summary = {
        "slips": len(rows),
        "failed a check": len(failed),
        "named a mistake": sum(bool(row["mistake"]) for row in failed),
        "pointed to the changed line": sum(row["right_line"] for row in failed),
        "pointed to another line": sum(bool(r["suspect"]) and not r["right_line"] for r in failed),
        "got neither": sum(not row["mistake"] and not row["suspect"] for row in failed),
    }
    print("", *(f"{count:4} {what}" for what, count in summary.items()), sep="\n")
    if options.json:
        text = json.dumps({"summary": summary, "slips": rows}, indent=1, ensure_ascii=False)
        options.json.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
