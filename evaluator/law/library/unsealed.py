"""One hash over the rows that are too small to be sealed one by one, and over the search index."""

import sqlite3
import zlib

# SQLite joins the rows, since Python would take ten times as long over a million of them.
_ROWS = (
    "SELECT group_concat(key || law_key || name || rank, '') FROM (SELECT * FROM names ORDER BY key, law_key)",
    "SELECT group_concat(law_id || law_key || current_to, '') FROM (SELECT * FROM lineages ORDER BY law_id)",
    "SELECT group_concat(number || decision, '') FROM (SELECT * FROM numbers ORDER BY number, decision)",
    "SELECT group_concat(kind || target || decision || note, '') FROM (SELECT * FROM links ORDER BY 1, 2, 3)",
    "SELECT group_concat(id || law_key || number, '') FROM (SELECT * FROM entries ORDER BY id)",
    "SELECT words FROM orders ORDER BY decision",
    "SELECT words FROM repeals ORDER BY rowid",
    "SELECT value FROM about WHERE name = 'coverage'",
    "SELECT block FROM article_words_data ORDER BY id",
    "SELECT block FROM decision_words_data ORDER BY id",
)


def unsealed_digest(database: sqlite3.Connection) -> int:
    """A savepoint first makes the search index write out the rows that it still holds in memory."""
    database.execute("SAVEPOINT flush")
    database.execute("RELEASE flush")
    checksum = 0
    database.text_factory = bytes
    try:
        for query in _ROWS:
            for (value,) in database.execute(query):
                checksum = zlib.crc32(value or b"", checksum)
    finally:
        database.text_factory = str
    return checksum
