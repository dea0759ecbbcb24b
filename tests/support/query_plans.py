"""Which tables a statement reads from end to end, by the database's own plan."""

import re
from contextlib import contextmanager

from django.db import connection


@contextmanager
def whole_reads():
    """Yields a list that gets (tables read whole, SQL) for each statement that reads rows."""
    found = []

    def explain_first(execute, sql, params, many, context):
        if not many and re.search(r"\b(SELECT|UPDATE|DELETE)\b", sql):
            explain = _on_sqlite if connection.vendor == "sqlite" else _on_postgresql
            # The driver's own cursor, which does not come through here again.
            found.append((set(explain(connection.create_cursor(), sql, params)), sql))
        return execute(sql, params, many, context)

    with connection.execute_wrapper(explain_first):
        yield found


def _on_sqlite(cursor, sql, params):
    cursor.execute("SELECT name FROM sqlite_master WHERE type = 'index' AND sql LIKE '% WHERE %'")
    partial_indexes = {name for (name,) in cursor.fetchall()}
    for *_, step in cursor.execute(f"EXPLAIN QUERY PLAN {sql}", params).fetchall():
        verb, name, *how = [*step.split(), ""]
        is_scan = verb == "SCAN" and partial_indexes.isdisjoint(how)
        # An automatic index is built anew for each statement, and a skip-scan tries every prefix.
        if is_scan or (verb == "SEARCH" and re.search(r"AUTOMATIC|ANY\(", step)):
            tables_so_called = re.findall(rf'"(\w+)" "?{re.escape(name)}\b', sql)
            yield from tables_so_called or [name] * (f'"{name}"' in sql)


def _on_postgresql(cursor, sql, params):
    # The tables are small, so it would otherwise never trouble with an index.
    ways = ("seqscan", "hashjoin", "mergejoin")
    cursor.execute("; ".join(f"SET enable_{way} = off" for way in ways))
    [[[explained]]] = cursor.execute(f"EXPLAIN (FORMAT JSON) {sql}", params).fetchall()
    cursor.execute("; ".join(f"RESET enable_{way}" for way in ways))
    for step in _steps(explained["Plan"]):
        if step["Node Type"] == "Seq Scan":
            yield step["Relation Name"]
        elif "Index Name" in step:
            yield from _walked_by(cursor, step)


def _steps(step):
    yield step
    for below in step.get("Plans", ()):
        yield from _steps(below)


def _walked_by(cursor, step):
    """The table, if the index has all its rows and no condition is on the index's first column."""
    cursor.execute(
        "SELECT indrelid::regclass::text, pg_get_indexdef(indexrelid, 1, true) FROM pg_index "
        "WHERE indexrelid = quote_ident(%s)::regclass AND indpred IS NULL",
        [step["Index Name"]],
    )
    for table, first_column in cursor.fetchall():
        if not re.search(rf"\({re.escape(first_column)}(?!\w)", step.get("Index Cond", "")):
            yield table
