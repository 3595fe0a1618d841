"""Hand the loops over pixels to JavaScript, which runs them a hundred times as fast."""

from dojo_host import pixels
from pyodide.ffi import to_js


def run(function: str, *arguments: object) -> bytearray:
    """Call a function of static/worker/pixels.js that returns bytes."""
    result = getattr(pixels, function)(*map(to_js, arguments))
    data = bytearray(result.length)
    if data:
        result.assign_to(data)
    return data
