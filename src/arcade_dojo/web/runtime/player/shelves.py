"""What a page imports as `dbm`, which Pyodide leaves out and `shelve` needs.

The file has the table that Python 3.13's own `dbm` writes, and each change is saved at once.
"""

import os
from collections.abc import Iterator, MutableMapping
from pathlib import Path

error = (OSError,)
SQLITE = b"SQLite format 3\0"
TABLE = "CREATE TABLE IF NOT EXISTS Dict (key BLOB UNIQUE NOT NULL, value BLOB NOT NULL)"


class Database(MutableMapping[bytes | str, bytes | str]):
    def __init__(self, path: Path) -> None:
        import sqlite3  # only now, since most games never need it

        self._connection = sqlite3.connect(path, isolation_level=None)
        self._run = self._connection.execute
        # A desktop's write-ahead log needs shared memory, which a page has not got.
        self._run("PRAGMA locking_mode = EXCLUSIVE")
        self._run("PRAGMA journal_mode = DELETE")
        self._run("PRAGMA locking_mode = NORMAL")
        self._run(TABLE)

    def __getitem__(self, key: bytes | str) -> bytes:
        rows = self._run("SELECT value FROM Dict WHERE key = CAST(? AS BLOB)", [key]).fetchall()
        if not rows:
            raise KeyError(key)
        return bytes(rows[0][0])

    def __setitem__(self, key: bytes | str, value: bytes | str) -> None:
        self._run("REPLACE INTO Dict VALUES (CAST(? AS BLOB), CAST(? AS BLOB))", [key, value])

    def __delitem__(self, key: bytes | str) -> None:
        if not self._run("DELETE FROM Dict WHERE key = CAST(? AS BLOB)", [key]).rowcount:
            raise KeyError(key)

    def __iter__(self) -> Iterator[bytes]:
        return (key for (key,) in self._run("SELECT key FROM Dict").fetchall())

    def __len__(self) -> int:
        return int(self._run("SELECT COUNT(*) FROM Dict").fetchall()[0][0])

    def __enter__(self) -> "Database":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()


def open(file: str | bytes | os.PathLike[str], flag: str = "r", mode: int = 0o666) -> Database:
    path = Path(os.fsdecode(file))
    if path.is_file():
        with path.open("rb") as existing:
            if existing.read(len(SQLITE)) not in (SQLITE, b""):  # an older Python's own format
                path = path.with_name(f"{path.name}.sqlite")
    elif flag[0] in "rw":
        raise FileNotFoundError(2, "No such file or directory", str(path))
    if flag[0] == "n":
        path.unlink(missing_ok=True)
    return Database(path)
