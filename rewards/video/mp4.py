"""An MP4 file is a tree of boxes: a size, a four-letter type, and the content."""

import struct
from collections.abc import Iterator

from rewards.video.findings import Damaged, Video

PLAYABLE_CODECS = frozenset([b"avc1", b"avc3", b"vp09", b"av01"])
_QUICKTIME = b"qt  "


def recognises(content: bytes) -> bool:
    return content[4:8] == b"ftyp" and content[8:12] != _QUICKTIME


def read(content: memoryview) -> Video:
    if not any(_all(content, b"mdat")):
        raise Damaged
    movie = _first(content, b"moov")
    tracks = (_first(track, b"mdia") for track in _all(movie, b"trak"))
    pictures = (track for track in tracks if bytes(_first(track, b"hdlr")[8:12]) == b"vide")
    codecs = (bytes(_first(track, b"minf", b"stbl", b"stsd")[12:16]) for track in pictures)
    return Video("mp4", frozenset(codecs), _seconds(_first(movie, b"mvhd")))


def _seconds(header: memoryview) -> float | None:
    has_long_times = header[0] == 1
    ticks_per_second, ticks = struct.unpack_from(">20xIQ" if has_long_times else ">12xII", header)
    return ticks / ticks_per_second if ticks and ticks_per_second else None


def _first(content: memoryview, *path: bytes) -> memoryview:
    for kind in path:
        content = _all(content, kind)[0]
    return content


def _all(content: memoryview, wanted: bytes) -> list[memoryview]:
    return [inside for kind, inside in _boxes(content) if kind == wanted]


def _boxes(content: memoryview) -> Iterator[tuple[bytes, memoryview]]:
    while content:
        size, kind = struct.unpack_from(">I4s", content)
        start = 8
        if size == 1:  # The size follows, in 64 bits.
            start, (size,) = 16, struct.unpack_from(">8xQ", content)
        elif size == 0:  # The box runs to the end.
            size = len(content)
        if not start <= size <= len(content):
            raise Damaged
        yield kind, content[start:size]
        content = content[size:]
