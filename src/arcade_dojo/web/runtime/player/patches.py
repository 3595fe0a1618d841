"""The faults of Arcade 4.0.0.dev8 and pyglet 3.0.dev11 in a web worker, each mended here."""

import contextlib
import importlib
import itertools
import sys
from collections.abc import Callable
from types import ModuleType, SimpleNamespace
from typing import Any

import dojo_host
import js
from pyodide.ffi import to_js

from arcade_dojo.stage import versions
from arcade_dojo.web.runtime.player import shelves, sound
from arcade_dojo.web.runtime.player.patching import wrap

ARRAY_CODES = {"f1": "B", "f2": "H", "f4": "f", "i1": "b", "i2": "h", "i4": "i"}
ARRAY_CODES |= {"u1": "B", "u2": "H", "u4": "I"}


def apply() -> None:
    """Import Arcade, and mend it. This must come before anything else imports it."""
    _leave_sound_to_the_page()
    versions.import_arcade()
    import arcade
    from arcade.gl.backends.webgl import buffer, framebuffer, texture, vertex_array

    from arcade_dojo.web.runtime.player import easing, shaders  # which import Arcade

    _upload_typed_arrays(texture.WebGLTexture2D)
    _keep_filters(texture.WebGLTexture2D)
    _allow_index_buffers(buffer, vertex_array.WebGLVertexArray)
    framebuffer.WebGLFramebuffer.read = _read_pixels
    framebuffer.WebGLDefaultFrameBuffer.read = _read_pixels
    shaders.apply()
    _call_webgl_quickly(importlib.import_module("pyglet.graphics.api.webgl.context"))
    _upload_without_copying(texture)
    _copy_buffers_out()
    _load_fonts_at_once(importlib.import_module("pyglet.font.pyodide_js"))
    # Arcade 3.3's names, which programs written for the desktop use.
    window: Any = arcade.Window
    window.set_mouse_visible = window.set_mouse_cursor_visible
    camera: Any = arcade.Camera2D
    camera.equalise = camera.equalize
    _let_a_window_keep_a_camera(window)
    _offer("arcade.easing", easing)
    _offer("pyglet.gl", _opengl_constants())
    sys.modules["dbm"] = shelves


def _offer(name: str, module: ModuleType) -> None:
    package, _, last = name.rpartition(".")
    sys.modules[name] = module
    setattr(sys.modules[package], last, module)


def _opengl_constants() -> ModuleType:
    """Games for Arcade 3.3 take names such as GL_NEAREST from `pyglet.gl`, which has gone."""
    module, enums = ModuleType("pyglet.gl"), importlib.import_module("arcade.gl.enums")
    vars(module).update({f"GL_{name}": n for name, n in vars(enums).items() if name.isupper()})
    return module


def _let_a_window_keep_a_camera(window_class: Any) -> None:
    """Many games for Arcade 3.3 set `self.camera`. In 4 that name is pyglet's, and is read-only."""

    def get(window: Any) -> Any:
        is_for_pyglet = sys._getframe(1).f_globals.get("__name__", "").startswith("pyglet.")
        default = window.default_camera
        return default if is_for_pyglet else vars(window).get("camera", default)

    window_class.camera = property(get, lambda window, own: vars(window).update(camera=own))


def _leave_sound_to_the_page() -> None:
    """pyglet's own driver needs an AudioContext, and a worker has none."""
    driver: Any = ModuleType("pyglet.media.drivers.pyodide_js")
    driver.create_audio_driver = lambda: None
    sys.modules[driver.__name__] = driver
    import pyglet

    pyglet.options.audio = ()
    import pyglet.media

    media: Any = sys.modules["pyglet.media"]
    media.load_audio, media.AudioPlayer = sound.Source, sound.Player
    media.load, media.Player = sound.Source, sound.Player  # as the desktop's pyglet names them
    media.StaticSource = lambda source: source  # every source here can be played many times


def _upload_typed_arrays(texture_class: Any) -> None:
    # WebGL takes only an array of the texture's own type. Without this every SpriteList is unseen.
    @wrap(texture_class, "write")
    def write(old: Any, texture: Any, data: Any, *args: Any, **kwargs: Any) -> None:
        if not hasattr(data, "glo"):  # a Buffer is on the graphics card already
            data = memoryview(data).cast("B").cast(ARRAY_CODES[texture.dtype])  # type: ignore[call-overload]
        old(texture, data, *args, **kwargs)

    # A texture that is made with its data would be black.
    @wrap(texture_class, "_texture_2d")
    def allocate(old: Any, texture: Any, data: Any) -> None:
        old(texture, None)
        if data is not None:
            texture.write(data)


def _keep_filters(texture_class: Any) -> None:
    # The `filter` argument is dropped. And many phones cannot blend a texture of floats, in which
    # a SpriteList keeps its positions; one that merely asks to be blended reads as zeros.
    @wrap(texture_class, "__init__")
    def create(old: Any, texture: Any, *args: Any, **kwargs: Any) -> None:
        old(texture, *args, **kwargs)
        usual = (texture.ctx.NEAREST,) * 2 if texture.dtype == "f4" else texture.filter
        texture.filter = kwargs.get("filter") or usual


def _allow_index_buffers(buffers: Any, vertex_array_class: Any) -> None:
    """WebGL refuses indices from a buffer made for vertices, which hides shape lists and panels."""
    # Either kind can be written through this target.
    either = {"ARRAY_BUFFER": buffers.enums.COPY_WRITE_BUFFER}
    buffers.enums = SimpleNamespace(**vars(buffers.enums) | either)
    buffers.WebGLBuffer.read = _read_buffer

    # Nor does it copy between the two kinds, as a shape list does when it grows.
    @wrap(buffers.WebGLBuffer, "copy_from_buffer")
    def copy(
        old: Any, to: Any, source: Any, size: int = -1, offset: int = 0, source_offset: int = 0
    ) -> None:
        if hasattr(to.glo, "holdsIndices") == hasattr(source.glo, "holdsIndices"):
            old(to, source, size, offset, source_offset)
        else:
            to.write(source.read(size, source_offset), offset)

    @wrap(vertex_array_class, "_build")
    def build(old: Any, array: Any, program: Any, content: Any, indices: Any) -> None:
        if indices is not None and not hasattr(indices.glo, "holdsIndices"):
            gl, data = array.ctx._gl, to_js(indices.read())
            gl.deleteBuffer(indices.glo)
            indices._glo = gl.createBuffer()
            indices.glo.holdsIndices = True
            gl.bindVertexArray(array._glo)
            gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, indices.glo)
            gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, data, indices._usage)
        old(array, program, content, indices)


def _read_buffer(buffer: Any, size: int = -1, offset: int = 0) -> bytes:
    """Arcade's own raises."""
    gl, array = buffer.ctx._gl, js.Uint8Array.new(buffer.size - offset if size < 0 else size)
    gl.bindBuffer(gl.COPY_READ_BUFFER, buffer.glo)
    gl.getBufferSubData(gl.COPY_READ_BUFFER, offset, array)
    return bytes(array.to_bytes())


class _QuickCalls:
    """A WebGL context whose methods are looked up once, and whose vectors go as plain numbers."""

    def __init__(self, gl: Any) -> None:
        self._gl = gl
        self.texSubImage2D = dojo_host.takingBuffers(gl, "texSubImage2D")
        for size, kind in itertools.product((2, 3, 4), "fi"):
            name = f"uniform{size}{kind}"
            setattr(self, f"{name}v", _spread(size, getattr(gl, name), getattr(gl, f"{name}v")))

    def __getattr__(self, name: str) -> Any:
        value = getattr(self._gl, name)
        if callable(value):
            setattr(self, name, value)
        return value


def _spread(size: int, by_numbers: Any, by_array: Any) -> Callable[..., None]:
    def set_uniform(location: Any, values: Any, *rest: Any) -> None:
        if isinstance(values, tuple) and len(values) == size:
            by_numbers(location, *values)
        else:
            by_array(location, values, *rest)

    return set_uniform


def _call_webgl_quickly(contexts: Any) -> None:
    """Each method and tuple that crosses to JavaScript gets a proxy, which is much of a frame."""
    contexts.WebGL2SurfaceContext.gl = property(
        lambda context: context._quick_gl,
        lambda context, gl: setattr(context, "_quick_gl", _QuickCalls(gl)),
    )


def _upload_without_copying(textures: Any) -> None:
    """Each new picture in an atlas has half a megabyte of tables copied, which drops a frame."""
    textures.to_js = lambda data: data  # `_QuickCalls.texSubImage2D` reads it in place


def _copy_buffers_out() -> None:
    """pyglet keeps views into Python's memory, which die when it grows. Text then raises."""

    def copy(data: Any) -> Any:
        is_bytes = isinstance(data, bytes | bytearray | memoryview)
        return to_js(memoryview(data).cast("B")) if is_bytes else data

    view = importlib.import_module("pyglet.libs.emscripten").PersistentBufferView
    view.__init__ = lambda self, data: setattr(self, "_bytes", memoryview(data).cast("B"))
    view.data = property(lambda self: copy(self._bytes))
    view.subarray = lambda self, offset, length: copy(self._bytes[offset : offset + length])
    view.release = lambda self: None
    textures: Any = importlib.import_module("pyglet.graphics.api.webgl.texture")
    textures.zero_copy = lambda data: contextlib.nullcontext(copy(data))


def _read_pixels(
    framebuffer: Any,
    *,
    viewport: tuple[int, int, int, int] | None = None,
    components: int = 3,
    attachment: int = 0,
    dtype: str = "f1",
) -> bytes:
    """Arcade's own raises. And WebGL reads all four components or none."""
    if dtype != "f1":
        raise NotImplementedError(f"A web page cannot read back pixels of the type {dtype}.")
    gl = framebuffer.ctx._gl
    x, y, width, height = viewport or (0, 0, *framebuffer.size)
    array = js.Uint8Array.new(4 * width * height)
    with framebuffer.activate():
        gl.readBuffer(gl.BACK if framebuffer.is_default else gl.COLOR_ATTACHMENT0 + attachment)
        gl.readPixels(x, y, width, height, gl.RGBA, gl.UNSIGNED_BYTE, array)
    pixels = bytearray(array.to_bytes())
    for kept in range(4, components, -1):
        del pixels[kept - 1 :: kept]
    return bytes(pixels)


def _load_fonts_at_once(fonts: Any) -> None:
    """pyglet adds a font later, in a task, so the Text made on the next line would not get it."""

    def add_font_data(data: bytes, manager: Any) -> None:
        info = fonts.TruetypeInfoBytes(data)
        family, weight = info.get_font_family_name(), info.get_weight_class()
        style = "italic" if info.is_italic() else "normal"
        js.document.fonts.add(js.FontFace.new(family, to_js(data), weight=str(weight), style=style))
        weight_name = fonts._ttf_weight_to_name.get(weight, "normal")
        manager._add_loaded_font({(family, weight_name, style, "normal")})
        # Such as "Kenney Mini Square Regular", by which a desktop knows the font too.
        aliases = fonts.JavascriptPyodideFont._full_name_aliases
        if (name := info.get_full_font_name()) and name != family:
            aliases[name.casefold()] = family, weight, style, "normal"

    fonts.JavascriptPyodideFont.add_font_data = staticmethod(add_font_data)
