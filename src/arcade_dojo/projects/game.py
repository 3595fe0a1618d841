"""A game that is ready to leave this computer, and what to call it."""

import ast
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from arcade_dojo.course.edition import Course
from arcade_dojo.course.game_files.naming import as_spelled, composed, modules_from, tree_of
from arcade_dojo.course.game_files.needs import LeftOut, Why
from arcade_dojo.course.work import Work
from arcade_dojo.projects.portable import assets_for, content_of, portable

MAIN = "main.py"


@dataclass(frozen=True)
class Game:
    title: str
    files: Mapping[str, bytes]  # a folder in which `python main.py` plays it
    entry: str = MAIN  # what its author calls main.py
    controls: str = ""
    flickers: bool = False
    left_out: tuple[LeftOut, ...] = ()  # what lay beside it and is not part of it
    spare: Mapping[str, bytes] = field(default_factory=dict)  # packed only if a trial opens them

    def modules(self) -> dict[str, ast.Module]:
        """The code that can run, by the names that its author knows."""
        return modules_from(self.entry, {**self.files, self.entry: self.files[MAIN]}.get)

    def using(self, opened: Collection[str]) -> "Game":
        """The game with each spare file that it was seen to open."""
        wanted = set(map(composed, opened))
        used = {name: data for name, data in self.spare.items() if composed(name) in wanted}
        return replace(
            self,
            files={**self.files, **used},
            left_out=tuple(each for each in self.left_out if composed(each.name) not in wanted),
            spare={name: data for name, data in self.spare.items() if name not in used},
        )


def of_chapter(work: Work, course: Course) -> Game:
    chapter = course.chapter(work.chapter)
    title = title_of(tree_of(work.content), chapter.title)
    title = re.sub(r"^Arcade Dojo \d+: ", "", title)  # a friend need not know the chapter
    home = f"chapters/{chapter.name}/"
    unused = tuple(replace(each, name=each.name.removeprefix(home)) for each in work.unused)
    files = portable(work, course)
    game = Game(title, files, "exercise.py", chapter.controls, chapter.flickers, unused)
    return with_spare_assets(game, work, course)


def with_spare_assets(game: Game, work: Work, course: Course) -> Game:
    """Every game shares the assets folder, so each takes from it only what it uses."""
    names = [name for name in assets_for(work, course) if name not in game.files]
    own = [LeftOut(name, Why.UNUSED) for name in names if name not in course.game_files]
    spare = {**{name: content_of(name, work, course) for name in names}, **game.spare}
    return respelled(replace(game, left_out=(*game.left_out, *own), spare=spare))


def respelled(game: Game) -> Game:
    """With each file's name in the form that the code has, since a page finds no other."""
    packed = set(map(composed, game.files))
    every = as_spelled({**game.spare, **game.files})
    files = {name: data for name, data in every.items() if composed(name) in packed}
    return replace(game, files=files, spare={n: d for n, d in every.items() if n not in files})


def title_of(tree: ast.Module, name: str) -> str:
    """The window's title, where the code plainly gives one, or else this name."""
    constants = {
        ast.unparse(node.targets[0]): node.value
        for node in tree.body
        if isinstance(node, ast.Assign)
    }
    for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
        if re.search(r"(Window|open_window|super\(\)\.__init__)$", ast.unparse(call.func)):
            for given in [*call.args[2:3], *(k.value for k in call.keywords if k.arg == "title")]:
                title = constants.get(ast.unparse(given), given)
                if isinstance(title, ast.Constant) and isinstance(title.value, str):
                    return title.value.strip() or name
    words = name if " " in name else re.sub(r"[-_]+", " ", name).strip()
    return words[:1].upper() + words[1:]
