// node compile.mjs PYODIDE FOLDER: replace each Python file in the folder with Pyodide's bytecode.

import process from "node:process";
import { pathToFileURL } from "node:url";

// Node.js would quote the line that threw, which is all of Pyodide.
process.on("uncaughtException", (error) => {
  process.stderr.write(`${error}`);
  process.exit(1);
});

const [, , loader, folder] = process.argv;
const { loadPyodide } = await import(pathToFileURL(loader).href);
// A traceback's lines are kept. Its columns would be a tenth of what a page downloads.
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/trees", folder);
pyodide.runPython(`
import ast, marshal
from importlib.util import MAGIC_NUMBER
from pathlib import Path

HEADER = MAGIC_NUMBER + bytes(12)  # with no source file to be compared with

for tree in Path("/trees").iterdir():
    for source in sorted(tree.rglob("*.py")):
        name, code, level = source.relative_to(tree).as_posix(), source.read_bytes(), 2
        # Arcade's asserts and ours tell a student something, and numpy edits its own docstrings.
        if name.startswith(("arcade/", "arcade_dojo/", "numpy/")):
            code, level = ast.parse(code), 0
            for node in ast.walk(code):
                if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
                    node.value.value = ""  # a docstring, which alone may precede a __future__
        compiled = compile(code, name, "exec", dont_inherit=True, optimize=level)
        source.with_suffix(".pyc").write_bytes(HEADER + marshal.dumps(compiled))
        source.unlink()
`);
