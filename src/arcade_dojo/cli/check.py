"""`dojo check`."""

import contextlib
import json
import threading
from typing import TYPE_CHECKING, Annotated

import typer

from arcade_dojo.checking.report import ChapterResult
from arcade_dojo.cli.options import ChapterName, File, Solution, mention_new_chapters
from arcade_dojo.cli.terminal import err, out, print_result, print_suspects, say, styled
from arcade_dojo.cli.watching import saves
from arcade_dojo.course.choice import Choice, choose, course_in_use
from arcade_dojo.course.editing.saves import mark_as_told
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.work import Work
from arcade_dojo.course.workspace import news_of, require_workspace

if TYPE_CHECKING:
    from arcade_dojo.workers.checker import Checker


def check(
    chapter: ChapterName = None,
    every: Annotated[bool, typer.Option("--all", help="Check every chapter.")] = False,
    solution: Solution = False,
    file: File = None,
    watch: Annotated[bool, typer.Option("--watch", help="Check again on each save.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Check your answers, and say what is wrong."""
    from arcade_dojo.workers.checker import Checker
    from arcade_dojo.workers.suspects import SuspectSearch

    if every and (chapter or file):
        raise DojoError("--all checks every chapter, so it takes no chapter and no --file.")
    own = require_workspace() if every and not solution else None
    names = [each.name for each in (own or course_in_use()).chapters] if every else [chapter]
    choices = [choose(name, solution, file) for name in names]
    works = {choice: choice.work() for choice in choices}  # a missing file is reported at once
    with Checker(choices[0].course, [each.chapter for each in choices], warm=watch) as checker:
        if not watch:
            results = _run(checker, works, as_json)
            for index, (choice, work) in enumerate(works.items()):
                results[index] = SuspectSearch(checker, choice.chapter, work).run(results[index])
                if not as_json:
                    print_suspects(choice.chapter, results[index])
            if as_json:
                _print_json(results)
            else:
                mention_new_chapters(own)
            raise typer.Exit(0 if all(result.passed for result in results) else 1)
        _watch(checker, choices, as_json)


def _watch(checker: "Checker", choices: list[Choice], as_json: bool) -> None:
    from arcade_dojo.workers.suspects import SuspectSearch

    def follow(search: SuspectSearch, result: ChapterResult) -> None:
        result = search.run(result)
        if as_json:
            _print_json([result])
        elif not search.was_stopped:
            print_suspects(search.chapter, result)

    # The search runs beside the watch, so that the next save can end it at once.
    with contextlib.ExitStack() as searching:
        for saved, work in saves(choices):
            searching.close()
            search = SuspectSearch(checker, saved.chapter, work)
            (result,) = _run(checker, {saved: work}, as_json, clear=len(choices) == 1)
            if not as_json:
                say("\nWatching. Save a file to check it again; Ctrl+C stops.", "dim")
            thread = threading.Thread(target=follow, args=[search, result], daemon=True)
            thread.start()
            searching.callback(thread.join)
            searching.callback(search.stop)


def _run(
    checker: "Checker", works: dict[Choice, Work], as_json: bool, clear: bool = False
) -> list[ChapterResult]:
    results = []
    for choice, work in works.items():
        if choice.workspace and choice.is_own:
            result = checker.check_workspace(choice.workspace, choice.chapter, work)
        else:
            pictures = choice.workspace.private / "pictures" if choice.workspace else None
            result = checker.check(choice.chapter, work, pictures)
        results.append(result)
        if not as_json:
            if clear:
                out.clear()
            say()
            print_result(choice.chapter, result, choice.file.name)
            if choice.workspace:
                mark_as_told(choice.workspace, choice.chapter, result.notes)
            if choice.is_own and len(works) == 1:
                _say_what_next(choice, result)
    if checker.no_opengl:
        err.print(styled(checker.no_opengl, "yellow"))
    return results


def _print_json(results: list[ChapterResult]) -> None:
    chapters = [result.to_json() for result in results]
    print(json.dumps({"format": 1, "chapters": chapters}), flush=True)


def _say_what_next(choice: Choice, result: ChapterResult) -> None:
    chapter = choice.chapter
    short = [task for task in result.tasks if task.falls_short and not task.optional]
    later = [each for each in choice.course.chapters if each.number > chapter.number]
    if short and short[0].status == "todo":
        task = chapter.task(short[0].id)
        say(f"Next: task {task.number}, `{task.function}`. For a nudge: dojo hint {chapter.number}")
    elif result.passed:
        done = "Every required task is done" if result.ids("failed") else "The chapter is done"
        say(f"{done}. Enjoy it: dojo play {chapter.number}", "green")
        if later and choice.workspace and later[0] in choice.workspace.new_chapters:
            say(news_of(later[0]))
        elif later:
            say(f"Then comes chapter {later[0].number}, {later[0].title}: dojo notebook")
