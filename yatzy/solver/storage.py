"""A table's file: a signature, a checksum of all that follows, a JSON header, then the arrays."""

import json
import mmap
import struct
import zlib
from collections.abc import Iterator
from math import prod
from pathlib import Path
from typing import BinaryIO

import numpy as np

from yatzy.rules import RULES, Rules
from yatzy.solver.errors import TableError
from yatzy.solver.table import Arrays, CompactTable, ExactTable, Table

SIGNATURE = b"YATZYTBL"
# Raise this when the order of states or the meaning of an array changes.
FORMAT = 1
_PREFIX = struct.Struct("<8sII")  # signature, CRC-32, length of the header
_ALIGNMENT = 16
_CHUNK_BYTES = 1 << 20


def table_path(directory: Path, rules: Rules) -> Path:
    """A sheet's table is named by its key. Changed rules share that key, so theirs can't be."""
    is_changed = RULES.get(rules.key, rules).fingerprint != rules.fingerprint
    return directory / f"{rules.fingerprint if is_changed else rules.key}.table"


def fingerprint(rules: Rules) -> str:
    return rules.fingerprint


def write_table(table: Table, path: Path) -> None:
    """Replace the file in one step, as a running site may have the old one mapped."""
    header = json.dumps(
        {
            "format": FORMAT,
            "rules": table.rules.key,
            "fingerprint": table.rules.fingerprint,
            "exact": table.exact,
            "arrays": [[name, data.dtype.str, data.shape] for name, data in table.arrays.items()],
        }
    ).encode()
    header += b" " * _padding(len(header))
    unfinished = path.with_name(f"{path.name}.part")
    try:
        with unfinished.open("wb") as file:
            file.seek(_PREFIX.size)
            checksum = 0
            for piece in (header, *_pieces(table.arrays)):
                file.write(piece)
                checksum = zlib.crc32(piece, checksum)
            file.seek(0)
            file.write(_PREFIX.pack(SIGNATURE, checksum, len(header)))
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def read_table(rules: Rules, path: Path) -> Table:
    """Check the whole file, then map it, so that only the pages in use take memory."""
    try:
        with path.open("rb") as file:
            header_bytes = _checked_header_length(file, path)
            content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    except FileNotFoundError:
        raise TableError(path, "is missing") from None
    except OSError as error:
        raise TableError(path, f"can't be read: {error.strerror}") from error

    offset = _PREFIX.size + header_bytes
    try:
        header = json.loads(content[_PREFIX.size : offset])
    except ValueError:
        raise TableError(path, "is damaged: its header can't be read") from None
    if header["format"] != FORMAT:
        raise TableError(path, "was made by another version of the solver")
    if header["fingerprint"] != rules.fingerprint:
        made_for = header["rules"] if header["rules"] != rules.key else f"another {rules.key}"
        raise TableError(path, f"was made for other rules ({made_for})")

    arrays: Arrays = {}
    for name, dtype, shape in header["arrays"]:
        arrays[name] = np.frombuffer(content, dtype, prod(shape), offset).reshape(shape)
        offset += arrays[name].nbytes + _padding(arrays[name].nbytes)
    return (ExactTable if header["exact"] else CompactTable)(rules, arrays)


def _checked_header_length(file: BinaryIO, path: Path) -> int:
    prefix = file.read(_PREFIX.size)
    if len(prefix) < _PREFIX.size or not prefix.startswith(SIGNATURE):
        raise TableError(path, "is damaged: it does not start like a table")
    _, recorded, header_bytes = _PREFIX.unpack(prefix)
    checksum = 0
    while chunk := file.read(_CHUNK_BYTES):
        checksum = zlib.crc32(chunk, checksum)
    if checksum != recorded:
        raise TableError(path, "is damaged: its checksum is wrong")
    return int(header_bytes)


def _pieces(arrays: Arrays) -> Iterator[bytes | memoryview]:
    for data in arrays.values():
        yield np.ascontiguousarray(data).data
        yield bytes(_padding(data.nbytes))


def _padding(length: int) -> int:
    return -length % _ALIGNMENT
