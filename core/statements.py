"""The few statements that every move runs. The ORM takes longer to write one than to run it."""

from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model
from django.db.models.base import ModelState

M = TypeVar("M", bound=Model)


class Lookup(Generic[M]):
    """Reads whole rows by one field, as `Model.objects.filter(field=value)` would."""

    def __init__(self, model: type[M], by: str, *, lock: bool = False) -> None:
        self._model, self._by, self._lock = model, by, lock

    def all(self, value: str | int | None) -> list[M]:
        connection = connections[DEFAULT_DB_ALIAS]
        with connection.cursor() as cursor:
            cursor.execute(self._sql, [value])
            rows = [list(row) for row in cursor.fetchall()]
        for row in rows:
            for index, column, convert in self._converters:
                row[index] = convert(row[index], column, connection)
        return list(map(self._instance, rows))

    def first(self, value: str | int | None) -> M | None:
        return next(iter(self.all(value)), None)

    def _instance(self, row: list[Any]) -> M:
        """As unpickling makes one. `Model.__init__` would cost as much as the query."""
        instance = self._model.__new__(self._model)
        vars(instance).update(zip(self._attributes, row, strict=True))
        instance._state = state = ModelState()
        state.db, state.adding = DEFAULT_DB_ALIAS, False
        return instance

    @cached_property
    def _attributes(self) -> list[str]:
        return [field.attname for field in self._model._meta.concrete_fields]

    @cached_property
    def _sql(self) -> str:
        meta = self._model._meta
        columns = _columns(meta.concrete_fields)
        sql = f'SELECT {columns} FROM "{meta.db_table}" WHERE "{self._by}" = %s'
        if meta.ordering:
            sql += f" ORDER BY {_columns([meta.get_field(str(name)) for name in meta.ordering])}"
        can_lock = connections[DEFAULT_DB_ALIAS].features.has_select_for_update
        return sql + " FOR UPDATE" if self._lock and can_lock else sql

    @cached_property
    def _converters(self) -> list[tuple[int, Any, Any]]:
        connection, meta = connections[DEFAULT_DB_ALIAS], self._model._meta
        columns = [field.get_col(meta.db_table) for field in meta.concrete_fields]
        return [
            (index, column, convert)
            for index, column in enumerate(columns)
            for convert in connection.ops.get_db_converters(column)
            + column.get_db_converters(connection)
        ]


class Writer(Generic[M]):
    """Writes these fields of one row. It sends no signals."""

    def __init__(self, model: type[M], *names: str) -> None:
        meta = model._meta
        self._fields = [field for field in meta.concrete_fields if field.name in names]
        columns, marks = _columns(self._fields), ", ".join(["%s"] * len(names))
        self._insert = f'INSERT INTO "{meta.db_table}" ({columns}) VALUES ({marks})'
        changes = ", ".join(f'"{field.column}" = %s' for field in self._fields)
        self._update = f'UPDATE "{meta.db_table}" SET {changes} WHERE "{meta.pk.column}" = %s'

    def insert(self, row: M) -> None:
        self._run(self._insert, row)

    def update(self, row: M) -> None:
        self._run(self._update, row, row.pk)

    def _run(self, sql: str, row: M, *more: Any) -> None:
        connection = connections[DEFAULT_DB_ALIAS]
        values = [
            field.get_db_prep_save(getattr(row, field.attname), connection)
            for field in self._fields
        ]
        with connection.cursor() as cursor:
            cursor.execute(sql, [*values, *more])


def _columns(fields: Any) -> str:
    return ", ".join(f'"{field.column}"' for field in fields)
