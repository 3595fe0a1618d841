"""The `dojo` command: arguments and printing only.

Commands import what they need when they run, so that `dojo` and `dojo hint` never load Arcade.
"""

import gc
import sys
from pathlib import Path
from typing import Annotated

import typer

from arcade_dojo import __version__
from arcade_dojo.cli import (
    book,
    check,
    doctor,
    grade,
    gradescope,
    new,
    play,
    quiz,
    release,
    share,
    study,
    submit,
    term,
)
from arcade_dojo.cli.terminal import complain, err, styled
from arcade_dojo.course.errors import DojoError
from arcade_dojo.course.migration import migrate
from arcade_dojo.stage.host import forgive_unprintable

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

for command in (
    study.init,
    book.notebook,
    play.play,
    check.check,
    study.hint,
    study.reset,
    study.update,
    doctor.doctor,
    submit.submit,
    new.new,
    share.share,
    release.release,
    book.site,
    grade.grade,
    quiz.quiz,
    term.term,
    gradescope.gradescope,
):
    app.command()(command)


@app.callback(invoke_without_command=True)
def dojo(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Arcade Dojo: classic 2D game techniques in Python. On its own, `dojo` says what is next."""
    if version:
        print(f"arcade-dojo {__version__}")
        raise typer.Exit
    if backup := migrate(Path.cwd()):  # on standard error, since --json may be in use
        moved = (
            "This workspace is from an older Arcade Dojo. Each chapter's given modules are now in"
        )
        err.print(styled(f"{moved} its folder `given`. A copy from before is at {backup}\n"))
    if context.invoked_subcommand is None:
        study.overview()


def main() -> None:
    forgive_unprintable()
    try:
        app(prog_name="dojo")
    except DojoError as error:
        complain(str(error))
        sys.exit(2)
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}." if error.filename else str(error))
        sys.exit(2)
    finally:
        gc.freeze()  # or Python would look through every object once more as it ends
