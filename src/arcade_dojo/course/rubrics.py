"""Open projects, which a person marks by a rubric: a chapter's, and a game of one's own."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any


@dataclass(frozen=True)
class Row:
    id: str
    points: float
    text: str


@dataclass(frozen=True)
class OpenProject:
    id: str
    title: str
    rubric: tuple[Row, ...]

    @property
    def points(self) -> float:
        return sum(row.points for row in self.rubric)

    def column(self, row: Row) -> str:
        """Its heading in overrides.csv."""
        return f"{self.id}.{row.id}"


OWN_GAME = OpenProject(
    "own",
    "A game of your own",
    (
        Row("plays", 3, "It plays without an error, has a goal, and can be played again"),
        Row("techniques", 3, "It uses two techniques from the course, and they help the game"),
        Row("clear", 2, "A new player can tell what to do, and sees or hears what happened"),
        Row("code", 2, "The code is in small, well-named functions, and its numbers have names"),
    ),
)


def with_own_game(projects: Sequence[OpenProject]) -> tuple[OpenProject, ...]:
    """All that a student may choose, with a game of their own first. An edition may reword that."""
    own = next((each for each in projects if each.id == OWN_GAME.id), None)
    if own is None:
        scale = projects[0].points / OWN_GAME.points if projects else 1
        rows = (replace(row, points=round(row.points * scale, 6)) for row in OWN_GAME.rubric)
        own = replace(OWN_GAME, rubric=tuple(rows))
    return (own, *(each for each in projects if each is not own))


def read_projects(tables: list[dict[str, Any]]) -> tuple[OpenProject, ...]:
    """Raises what `load_chapter` turns into a message."""
    projects = tuple(
        OpenProject(rubric=tuple(Row(**row) for row in table.pop("rubric")), **table)
        for table in tables
    )
    columns = [each.column(row) for each in projects for row in each.rubric]
    if len(set(columns)) < len(columns) or not all(re.fullmatch(r"\w+\.\w+", c) for c in columns):
        raise ValueError("each project, and each row of its rubric, needs a one-word id of its own")
    if len({each.points for each in projects}) > 1:
        raise ValueError("students choose among the projects, so all must be worth the same")
    return projects
