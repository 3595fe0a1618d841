"""Show figures. Each is stored as a plain PNG with alt text, so that any viewer can show it."""

import base64
import io
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from IPython.display import display
from matplotlib.axes import Axes
from nbformat import NotebookNode
from PIL import Image, ImageChops, ImageFilter

from arcade_dojo.book.cards import Card
from arcade_dojo.book.markup import STATIC, fragment
from arcade_dojo.book.notebook.drawing import rendered
from arcade_dojo.course.chapter import Chapter
from arcade_dojo.course.errors import DojoError
from arcade_dojo.stage import clips
from arcade_dojo.workers.worker import WorkerStopped

BOOK_VARIABLE = "DOJO_BOOK"  # the course's folder, while its notebooks are run for publishing
SLIDER_TYPE = "application/vnd.arcade-dojo.slider+json"
STYLE = (STATIC / "fragments.css").read_text(encoding="utf-8")
CLEAR = 255  # the palette index that clips.with_one_palette leaves free
MARGIN = 3  # pixels that a slider's layer covers around each pixel that it changes

Picture = Axes | Image.Image


def publishing() -> bool:
    return BOOK_VARIABLE in os.environ


def as_text(png: bytes) -> str:
    return base64.b64encode(png).decode()


def show_html(macro: str, plain: str, **values: Any) -> None:
    display(
        {"text/html": _styled(macro, not publishing(), **values), "text/plain": plain}, raw=True
    )


def _styled(macro: str, live: bool, /, **values: Any) -> str:
    # In Jupyter each output brings the style, since any other cell may be cleared or never run.
    return (f"<style>{STYLE}</style>" if live else "") + fragment(macro, **values)


def show_notice(*messages: str) -> None:
    show_html("notice", "\n".join(messages), messages=messages)


class Stopped(KeyboardInterrupt):
    """A press of Stop. It still ends Run All, but IPython shows it as one line."""

    def _render_traceback_(self) -> list[str]:
        return ["You stopped this cell. Run it again when you are ready."]


@contextmanager
def stop_quietly() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        raise Stopped from None


@contextmanager
def show_errors() -> Iterator[None]:
    """Show what went wrong as a message, so that Run All goes on to the end."""
    try:
        with stop_quietly():
            yield
    except WorkerStopped as stopped:
        show_notice("The game stopped.", *stopped.explanation.sentences())
    except (DojoError, OSError) as error:
        show_notice(*str(error).split("\n\n"))


def show_widget(widget: object, what: str) -> None:
    """A widget does not outlive its kernel, so a line under it says how to get it back."""
    display(widget)
    show_html("if_gone", "", what=what)


def task_card(card: Card, *, live: bool = False) -> dict[str, str]:
    """The output that sets a task, with its hints and any answer folded away."""
    plain = "\n\n".join([card.signature, *card.brief])
    return {"text/html": _styled("task", live, card=card, live=live), "text/plain": plain}


def is_task_card(output: Mapping[str, str]) -> bool:
    return '<p class="dojo-title">Your turn' in output.get("text/html", "")


def show_again(output: NotebookNode) -> None:
    """Show an output that was stored when its notebook was published."""
    if output.output_type == "stream":
        print(output.text, end="")
    elif states := output.data.get(SLIDER_TYPE):
        _show_slider(output.data["image/png"], states, **output.metadata["image/png"])
    else:
        display(dict(output.data), metadata=output.metadata, raw=True)


def show_png(png: bytes, alt: str, width: int, extra: dict[str, Any] | None = None) -> None:
    bundle = {"image/png": as_text(png), "text/plain": alt, **(extra or {})}
    display(bundle, metadata={"image/png": {"alt": alt, "width": width}}, raw=True)


def still(picture: Picture, alt: str) -> None:
    """Show a diagram, a chart or a Pillow image."""
    animation([picture], alt)


def animation(frames: Iterable[Picture], alt: str, fps: float = 20) -> None:
    """Show frames of one size, in a loop."""
    images, widths = zip(*map(rendered, frames), strict=True)
    show_png(clips.encode(images, fps), alt, widths[0])


def slider(label: str, states: Iterable[tuple[str, Picture]], alt: str, start: int = 0) -> None:
    """Show one of several (caption, picture) states, chosen with a slider that needs no kernel."""
    drawn = [(caption, *rendered(picture)) for caption, picture in states]
    captions, images, widths = zip(*drawn, strict=True)
    frames = clips.with_one_palette(images)
    data = {
        "label": label,
        "start": start,
        "captions": captions,
        "changes": [as_text(_changes(frame, frames[start])) for frame in frames],
    }
    base = clips.encode([frames[start]])
    if publishing():  # a viewer that runs no scripts shows the first state
        show_png(base, alt, widths[0], {SLIDER_TYPE: data})
    else:
        _show_slider(as_text(base), data, alt, widths[0])


def _show_slider(base: str, states: Mapping[str, Any], alt: str, width: int) -> None:
    show_html("slider", alt, base=f"data:image/png;base64,{base}", alt=alt, width=width, **states)


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Show measurements. Format the numbers first."""
    display(_table(header, rows, live=not publishing()), raw=True)


def rubric_table(chapter: Chapter, name: str, *, live: bool = False) -> dict[str, str]:
    """The output that says how one of the chapter's open projects is marked."""
    (project,) = (each for each in chapter.projects if each.id == name)
    rows = [(f"{row.points:g}", row.text) for row in project.rubric]
    return _table(["Points", "For"], rows, live=live)


def _table(header: Sequence[str], rows: Iterable[Sequence[object]], live: bool) -> dict[str, str]:
    cells = [[str(cell) for cell in row] for row in rows]
    plain = "\n".join(" | ".join(row) for row in [header, *cells])
    return {"text/html": _styled("table", live, header=header, rows=cells), "text/plain": plain}


def _changes(frame: Image.Image, base: Image.Image) -> bytes:
    """Only the parts that differ from the base, which takes a fraction of the room."""
    indices = [Image.frombytes("L", each.size, each.tobytes()) for each in (frame, base)]
    changed = ImageChops.difference(*indices).point(lambda gap: 255 if gap else 0)
    # A browser shrinks each layer by itself, so without a margin the base's outline shows through.
    unchanged = changed.filter(ImageFilter.BoxBlur(MARGIN)).point(lambda near: 0 if near else 255)
    overlay = frame.copy()
    overlay.putpalette(((frame.getpalette() or []) + [0] * 768)[:768])
    overlay.paste(CLEAR, mask=unchanged)
    file = io.BytesIO()
    overlay.save(file, "PNG", transparency=CLEAR)
    return file.getvalue()
