"""Say whether a game is ready to share. `dojo share` and the live book both use these words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from arcade_dojo.checking.trial import Trial
from arcade_dojo.course.game_files.naming import beside, composed, parts_of_map
from arcade_dojo.course.game_files.needs import used
from arcade_dojo.projects.game import Game
from arcade_dojo.web.sharing.obstacles import obstacles

OGG = "Safari before version 18.4 cannot play an .ogg file. A .wav or an .mp3 plays in any browser."


@dataclass(frozen=True)
class Review:
    stops: tuple[str, ...]  # reasons to make no page
    warnings: tuple[str, ...]
    left_out: tuple[str, ...]
    notes: tuple[str, ...] = ()  # worth knowing, though the game is ready

    @property
    def ready(self) -> bool:
        return not (self.stops or self.warnings)

    @property
    def headline(self) -> str:
        if self.stops:
            return "This game cannot be shared yet."
        if self.warnings:
            return "The page is made, but it may not work. Play it before you send it."
        return "Your page is ready. The game started, and ran for a few seconds, in a trial."


def review(game: Game, trial: Trial, unfinished: int | None = None) -> Review:
    """`unfinished` is the number of a chapter's first task that does not pass."""
    stops, found = list(_broken_maps(game, trial)), obstacles(game)
    if why := trial.stopped:
        if not stops:  # a broken map is the cause of whatever follows
            stops.append("\n".join(["The game stopped in a trial run.", *why.sentences()]))
        found = [each for each in found if (each.file, each.line) != (why.file, why.line)]
    warnings = [str(each) for each in found]
    if trial.not_run:
        warnings.append(f"The game could not be tried on this computer. {trial.not_run}")
    if unfinished is not None:
        warnings.append(f"Task {unfinished} does not pass yet, so the game lacks it too.")
    notes = [*trial.notes, *[OGG] * any(name.lower().endswith(".ogg") for name in game.files)]
    return Review(tuple(stops), tuple(warnings), tuple(map(str, game.left_out)), tuple(notes))


def _broken_maps(game: Game, trial: Trial) -> Iterator[str]:
    """Of every map that the game uses, since a trial seldom gets as far as the last level."""
    names = {composed(name) for name in game.files}
    by_lower_case = {name.casefold(): name for name in names}
    in_use = used(game.files, game.modules(), game.files.get, ("", "assets/")) | {*trial.opened}
    for name in sorted(in_use & game.files.keys()):
        for part in parts_of_map(name, game.files[name]):
            path = composed(beside(name, part))
            if part.startswith(":") or {path, composed(part)} & names:  # Arcade tries both
                continue
            if re.match(r"\.\./|/|(.*/)?[A-Za-z]:", path):
                cure = "is outside the game's folder. Copy it in, and choose the copy in Tiled."
            elif real := by_lower_case.get(path.casefold()):
                cure = f"is called {real}. A page minds the capitals, so make the two the same."
            else:
                cure = (
                    f"is not among the game's files. Put it at {path}, or choose it again in Tiled."
                )
            yield f"The map {name} uses {part}, which {cure}"
