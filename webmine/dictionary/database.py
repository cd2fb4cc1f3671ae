"""Opening the dictionary's file safely, and transactions on it."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from webmine.errors import DictionaryError

VERSION = 1  # of the format; `migrations` has the steps to it
APPLICATION_ID = 0x574D4443  # "WMDC"
_PATIENCE = 60  # seconds to wait for another writer


class DictionaryFile:
    """The file is made by the first write. A file that is no dictionary is never touched."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._db: sqlite3.Connection | None = None
        self._lock = threading.RLock()

    def exists(self) -> bool:
        return self._db is not None or self.path.exists()

    def close(self) -> None:
        with self._lock:
            if self._db is not None:
                self._db.close()
            self._db = None

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[sqlite3.Connection]:
        """All or nothing, and on the disk by the time it ends. Transactions can nest."""
        try:
            with self._lock:
                self._db = self._db or self._open()
                with _atomic(self._db, write):
                    yield self._db
        except (sqlite3.Error, OSError) as error:
            if getattr(error, "sqlite_errorname", "") == "SQLITE_NOTADB":
                raise self._foreign() from None
            reason = getattr(error, "strerror", None) or error
            raise DictionaryError(f"cannot use the dictionary {self.path}: {reason}") from None

    def _foreign(self) -> DictionaryError:
        return DictionaryError(f"{self.path} is not a webmine dictionary")

    def _open(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        db = sqlite3.connect(self.path, timeout=_PATIENCE, check_same_thread=False)
        try:
            db.execute("PRAGMA foreign_keys = ON")
            db.execute("PRAGMA cache_spill = OFF")  # a long import would lock readers out
            with _atomic(db, write=False):
                version = self._version(db)
            if version < VERSION:
                from webmine.dictionary.migrations import migrate  # its library is slow to load

                with _atomic(db, write=True):
                    migrate(db)
        except BaseException:
            db.close()
            raise
        return db

    def _version(self, db: sqlite3.Connection) -> int:
        identity = db.execute("PRAGMA application_id").fetchone()[0]
        filled = db.execute("SELECT 1 FROM sqlite_master").fetchone()
        # SQLite takes a file of one byte for an empty database.
        if identity != APPLICATION_ID and (filled or self.path.stat().st_size == 1):
            raise self._foreign()
        version: int = db.execute("PRAGMA user_version").fetchone()[0]
        if version > VERSION:
            raise DictionaryError(f"{self.path} was written by a newer webmine; upgrade to use it")
        return version


@contextmanager
def _atomic(db: sqlite3.Connection, write: bool) -> Iterator[None]:
    if not db.in_transaction:
        # Taking the write lock first makes a second writer wait, where it would otherwise fail.
        db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        with db:
            yield
    elif write:
        from sqlite_utils import Database

        with Database(db, execute_plugins=False).atomic():
            yield
    else:
        yield
