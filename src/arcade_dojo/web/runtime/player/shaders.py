"""Let shaders that were written for a desktop's OpenGL 3.3 run on WebGL 2."""

import re
from typing import Any

from arcade.gl import enums
from arcade.gl.backends.webgl import context, program, texture, vertex_array

from arcade_dojo.web.runtime.player.patching import wrap

# A desktop computes in full precision. A phone takes Arcade's `mediump` at its word.
PRECISE = " ".join(
    f"precision highp {kind};" for kind in ("float", "int", "usampler2D", "sampler2DArray")
)
NO_COLOUR = "#version 300 es\nvoid main() {}"
MAIN = re.compile(r"void\s+main\s*\(\s*(void)?\s*\)\s*\{")
# The sprite shader that Arcade uses on WebGL drops each sprite's `depth`.
FLAT_SPRITE = "(in_pos * size) + center.xy, 0.0, 1.0)"
DEEP_SPRITE = "(in_pos * size) + center.xy, center.z, 1.0)"
POINT_SIZE = "dojo_point_size"
FILLED, OUTLINED = 0x1B02, 0x1B01  # the modes of the extension WEBGL_polygon_mode


def apply() -> None:
    _compile_as_a_desktop_does()
    _size_points()
    _allow_transforms()
    _allow_wireframes()
    _draw_without_multisampling()
    _let_shaders_read_depths()
    _let_the_atlas_be_drawn_into()
    context.WebGLContext.copy_framebuffer = _copy_framebuffer


def _compile_as_a_desktop_does() -> None:
    compile_shader = program.WebGLProgram.compile_shader

    def compile_adapted(ctx: Any, source: str, kind: int) -> Any:
        source = source.replace("precision mediump float;", PRECISE, 1)
        source = source.replace(FLAT_SPRITE, DEEP_SPRITE)
        if kind == enums.VERTEX_SHADER and "gl_PointSize" not in source:
            sized = rf"uniform float {POINT_SIZE}; \g<0> gl_PointSize = {POINT_SIZE};"
            source = MAIN.sub(sized, source)
        return compile_shader(ctx, source, kind)

    program.WebGLProgram.compile_shader = staticmethod(compile_adapted)


def _size_points() -> None:
    """WebGL has no `ctx.point_size`. Each vertex shader must set the size, or no point shows."""
    context.WebGLContext.point_size = property(
        lambda ctx: getattr(ctx, "_point_size", 1.0),
        lambda ctx, size: setattr(ctx, "_point_size", size),
    )
    draw = vertex_array.WebGLVertexArray.render

    def render(
        array: Any, mode: int, first: int = 0, vertices: int = 0, instances: int = 1
    ) -> None:
        if mode == enums.POINTS:
            array.program.set_uniform_safe(POINT_SIZE, float(array.ctx.point_size))
        draw(array, mode, first, vertices, instances)

    vertex_array.WebGLVertexArray.render = render


def _allow_transforms() -> None:
    """A transform is a shader that writes to a buffer and draws nothing, as particles often do."""
    programs = program.WebGLProgram
    programs.geometry_input = programs.geometry_output = enums.POINTS

    # Arcade calls this only when there is no fragment shader. WebGL will not link without one.
    @wrap(programs, "_configure_varyings")
    def configure(old: Any, transform: Any) -> None:
        shader = programs.compile_shader(transform.ctx, NO_COLOUR, enums.FRAGMENT_SHADER)
        transform.ctx._gl.attachShader(transform.glo, shader)
        transform.ctx._gl.deleteShader(shader)  # which takes effect when the program is deleted
        old(transform)

    # WebGL refuses a buffer that is bound both for a transform's output and for anything else.
    def transform(old: Any, array: Any, output: Any, *args: Any, **kwargs: Any) -> None:
        gl = array.ctx._gl
        for target in (gl.ARRAY_BUFFER, gl.COPY_READ_BUFFER, gl.COPY_WRITE_BUFFER):
            gl.bindBuffer(target, None)
        old(array, output, *args, **kwargs)
        for index in range(len(output) if isinstance(output, list) else 1):
            gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, index, None)

    for name in ("transform_interleaved", "transform_separate"):
        wrap(vertex_array.WebGLVertexArray, name)(transform)


def _allow_wireframes() -> None:
    def set_wireframe(ctx: Any, wanted: bool) -> None:
        if extension := ctx._gl.getExtension("WEBGL_polygon_mode"):
            extension.polygonModeWEBGL(ctx._gl.FRONT_AND_BACK, OUTLINED if wanted else FILLED)
        elif wanted:
            raise NotImplementedError("This browser cannot draw wireframes.")
        ctx._wireframe = wanted

    context.WebGLContext.wireframe = property(lambda ctx: ctx._wireframe, set_wireframe)


def _draw_without_multisampling() -> None:
    """WebGL has no multisampled textures. An ordinary one gives the picture with harder edges."""

    @wrap(texture.WebGLTexture2D, "__init__")
    def create(old: Any, *args: Any, **kwargs: Any) -> None:
        old(*args, **kwargs | {"samples": 0})


def _let_shaders_read_depths() -> None:
    """A `sampler2D` may read a depth texture only if that neither compares nor blends."""

    @wrap(texture.WebGLTexture2D, "__init__")
    def create(old: Any, made: Any, *args: Any, **kwargs: Any) -> None:
        old(made, *args, **kwargs)
        if made.depth:
            made.compare_func, made.filter = None, (enums.NEAREST, enums.NEAREST)


def _let_the_atlas_be_drawn_into() -> None:
    """A minimap draws sprites from the atlas into the atlas. WebGL refuses, so they read a copy."""
    use = texture.WebGLTexture2D.use

    def use_or_copy(wanted: Any, unit: int = 0) -> None:
        ctx = wanted.ctx
        atlas = getattr(ctx, "_atlas", None)
        if atlas is None or ctx.active_framebuffer is not atlas.fbo or wanted is not atlas.texture:
            use(wanted, unit)
            return
        copy = getattr(atlas, "_copy", None)
        if copy is None or copy.size != wanted.size:
            copy = atlas._copy = ctx.texture(wanted.size)
        copy.filter = wanted.filter
        use(copy, unit)
        ctx._gl.copyTexSubImage2D(vars(enums)["TEXTURE_2D"], 0, 0, 0, 0, 0, *wanted.size)

    texture.WebGLTexture2D.use = use_or_copy


def _copy_framebuffer(
    ctx: Any, src: Any, dst: Any, src_attachment_index: int = 0, depth: bool = True
) -> None:
    """Arcade's own always copies depths too. WebGL refuses unless both have them, in one format."""
    gl, area = ctx._gl, (0, 0, src.width, src.height)
    has_depths = depth and all(not each.is_default and each.depth_attachment for each in (src, dst))
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, src.glo)
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, dst.glo)
    gl.readBuffer(gl.BACK if src.is_default else gl.COLOR_ATTACHMENT0 + src_attachment_index)
    parts = gl.COLOR_BUFFER_BIT | (gl.DEPTH_BUFFER_BIT if has_depths else 0)
    gl.blitFramebuffer(*area, *area, parts, gl.NEAREST)
    gl.bindFramebuffer(gl.FRAMEBUFFER, ctx.active_framebuffer.glo)
