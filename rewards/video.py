"""Tells from a file's content whether browsers can play it. The pictures are not decoded."""

import math
import struct
from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

_PLAYABLE_CODECS = {
    "mp4": {b"avc1", b"avc3", b"vp09", b"av01"},
    "webm": {b"V_VP8", b"V_VP9", b"V_AV1"},
}
_QUICKTIME = b"qt  "
_HEADER, _SEGMENT, _CLUSTER = 0x1A45DFA3, 0x18538067, 0x1F43B675
_INFO, _TICK_LENGTH, _DURATION = 0x1549A966, 0x2AD7B1, 0x4489
_TRACKS, _TRACK, _CODEC = 0x1654AE6B, 0xAE, 0x86
_USUAL_TICK_NANOSECONDS = 1_000_000
_LONGEST_HEADER = 64


@dataclass(frozen=True, slots=True)
class Video:
    extension: str
    codecs: frozenset[bytes]
    """Of its picture tracks."""
    seconds: float | None
    """None if the file doesn't say, as with a recording from a browser."""


class NotPlayable(Exception):
    """The message is for the admin."""


class Damaged(Exception):
    """A part is missing, or runs past the end of what holds it."""


def examine(content: bytes) -> Video:
    if content[4:8] == b"ftyp" and content[8:12] != _QUICKTIME:
        read = _read_mp4
    elif content.startswith(_HEADER.to_bytes(4)) and b"webm" in content[:_LONGEST_HEADER]:
        read = _read_webm
    else:
        raise NotPlayable(_("That file is not an MP4 or WebM video, whatever its name says."))
    try:
        video = read(memoryview(content))
    except (Damaged, IndexError, struct.error) as error:
        raise NotPlayable(_("That video is damaged or cut short. Export it again.")) from error
    if not video.codecs:
        raise NotPlayable(_("That file has no picture."))
    if not video.codecs & _PLAYABLE_CODECS[video.extension]:
        raise NotPlayable(_("Many browsers can’t play that video. Export it as MP4 with H.264."))
    return video


def _read_mp4(content: memoryview) -> Video:
    """An MP4 file is a tree of boxes: a size, a four-letter type, and the content."""
    if not any(_of_type(content, b"mdat")):
        raise Damaged
    movie = _first(content, b"moov")
    tracks = (_first(track, b"mdia") for track in _of_type(movie, b"trak"))
    pictures = (track for track in tracks if bytes(_first(track, b"hdlr")[8:12]) == b"vide")
    codecs = (bytes(_first(track, b"minf", b"stbl", b"stsd")[12:16]) for track in pictures)
    return Video("mp4", frozenset(codecs), _mp4_seconds(_first(movie, b"mvhd")))


def _mp4_seconds(header: memoryview) -> float | None:
    has_long_times = header[0] == 1
    ticks_per_second, ticks = struct.unpack_from(">20xIQ" if has_long_times else ">12xII", header)
    return ticks / ticks_per_second if ticks and ticks_per_second else None


def _first(content: memoryview, *path: bytes) -> memoryview:
    for kind in path:
        content = _of_type(content, kind)[0]
    return content


def _of_type(content: memoryview, wanted: bytes) -> list[memoryview]:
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


def _read_webm(content: memoryview) -> Video:
    """A WebM file is a tree of EBML elements: an id, a size, and the content."""
    segment = _with_id(content, _SEGMENT)[0]
    if not any(_with_id(segment, _CLUSTER)):
        raise Damaged
    tracks = _with_id(_with_id(segment, _TRACKS)[0], _TRACK)
    codecs = (bytes(_with_id(track, _CODEC)[0]).rstrip(b"\0") for track in tracks)
    pictures = frozenset(codec for codec in codecs if codec.startswith(b"V_"))
    return Video("webm", pictures, _webm_seconds(dict(_elements(_with_id(segment, _INFO)[0]))))


def _webm_seconds(info: dict[int, memoryview]) -> float | None:
    if _DURATION not in info:
        return None
    (ticks,) = struct.unpack(">f" if len(info[_DURATION]) == 4 else ">d", info[_DURATION])
    tick = int.from_bytes(info.get(_TICK_LENGTH, b"")[:8]) or _USUAL_TICK_NANOSECONDS
    seconds: float = ticks * tick / 1e9
    return seconds if 0 < seconds < math.inf else None


def _with_id(content: memoryview, wanted: int) -> list[memoryview]:
    return [inside for kind, inside in _elements(content) if kind == wanted]


def _elements(content: memoryview) -> Iterator[tuple[int, memoryview]]:
    while content:
        kind, content = _split_number(content)
        coded_size, content = _split_number(content)
        mask = (1 << 7 * len(coded_size)) - 1
        size = int.from_bytes(coded_size) & mask
        if size == mask:  # Unknown when it was written, as in a live recording.
            size = len(content)
        if size > len(content):
            raise Damaged
        yield int.from_bytes(kind), content[:size]
        content = content[size:]


def _split_number(content: memoryview) -> tuple[memoryview, memoryview]:
    """A number's leading zero bits count the bytes that follow its first."""
    length = 9 - content[0].bit_length()
    if length > min(8, len(content)):
        raise Damaged
    return content[:length], content[length:]
