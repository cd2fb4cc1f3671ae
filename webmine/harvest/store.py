"""A finished shard: its readings in one SQLite file, which can be read by range of names."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

import orjson

from webmine.errors import SourceError
from webmine.extract.grouping import Reading
from webmine.extract.reader import Span
from webmine.extract.window import Mention
from webmine.harvest.job import Tally
from webmine.sources.protocol import Snippet
from webmine.sources.sealed import UNREADABLE, new_database, open_read_only
from webmine.text.folding import fold

SAMPLED = 100  # one name in so many is noted, to cut partitions of even size
_SCHEMA = "CREATE TABLE readings (key TEXT, reading BLOB); CREATE TABLE about (tally, keys);"
_SOURCE = "harvest"


class Mapped(NamedTuple):
    tally: Tally
    keys: list[str]  # a sample of the folded names


def _packed(reading: Reading) -> bytes:
    page, (text, start, end), spans = reading
    return orjson.dumps(
        [page.url, page.title, page.site, page.date, text, start, end, [*map(tuple, spans)]]
    )


def unpacked(data: bytes) -> Reading:
    url, title, site, date, text, start, end, spans = orjson.loads(data)
    snippet = Snippet(url, title, text, site, _SOURCE, date, (start, end))
    return Reading(snippet, Mention(text, start, end), [Span(*span) for span in spans])


def write_shard(path: Path, readings: Iterable[Reading], tally: Tally) -> Mapped:
    """`tally` is taken once the readings have run out."""
    with new_database(path, _SCHEMA) as db:
        rows = ((fold(reading.mention.name), _packed(reading)) for reading in readings)
        db.executemany("INSERT INTO readings VALUES (?, ?)", rows)
        db.execute("CREATE INDEX readings_by_key ON readings (key)")
        sample = db.execute("SELECT key FROM readings WHERE rowid % ? = 0", [SAMPLED])
        keys = [key for (key,) in sample]
        db.execute(
            "INSERT INTO about VALUES (?, ?)", [json.dumps(asdict(tally)), orjson.dumps(keys)]
        )
    return Mapped(tally, keys)


def finished_shard(path: Path) -> Mapped | None:
    """None if it is missing or damaged, or if one of its files deserves another try."""
    try:
        with closing(open_read_only(path)) as db:
            noted, keys = db.execute("SELECT tally, keys FROM about").fetchone()
        mapped = Mapped(Tally(**json.loads(noted)), orjson.loads(keys))
    except (sqlite3.DatabaseError, ValueError, TypeError):
        return None
    return None if mapped.tally.unread else mapped


def readings_between(path: Path, first: str, beyond: str) -> Iterator[tuple[str, bytes]]:
    """Each folded name in the range, with one packed reading of it."""
    query = "SELECT * FROM readings WHERE key >= ? AND key < ?"
    try:
        with closing(open_read_only(path)) as db:
            yield from db.execute(query, [first, beyond])
    except UNREADABLE:
        raise damaged(path) from None


def damaged(path: Path) -> SourceError:
    """Drops a piece of finished work, so that a rerun makes it anew."""
    path.unlink(missing_ok=True)
    return SourceError(f"{path} was damaged or removed; rerun to make it again")
