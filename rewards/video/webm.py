"""A WebM file is a tree of EBML elements: an id, a size, and the content."""

import math
import struct
from collections.abc import Iterator

from rewards.video.findings import Damaged, Video

PLAYABLE_CODECS = frozenset([b"V_VP8", b"V_VP9", b"V_AV1"])

_HEADER, _SEGMENT, _CLUSTER = 0x1A45DFA3, 0x18538067, 0x1F43B675
_INFO, _TICK_LENGTH, _DURATION = 0x1549A966, 0x2AD7B1, 0x4489
_TRACKS, _TRACK, _CODEC = 0x1654AE6B, 0xAE, 0x86
_USUAL_TICK_NANOSECONDS = 1_000_000
_LONGEST_HEADER = 64


def recognises(content: bytes) -> bool:
    return content.startswith(_HEADER.to_bytes(4)) and b"webm" in content[:_LONGEST_HEADER]


def read(content: memoryview) -> Video:
    segment = _all(content, _SEGMENT)[0]
    if not any(_all(segment, _CLUSTER)):
        raise Damaged
    tracks = _all(_all(segment, _TRACKS)[0], _TRACK)
    codecs = (bytes(_all(track, _CODEC)[0]).rstrip(b"\0") for track in tracks)
    pictures = frozenset(codec for codec in codecs if codec.startswith(b"V_"))
    return Video("webm", pictures, _seconds(dict(_elements(_all(segment, _INFO)[0]))))


def _seconds(info: dict[int, memoryview]) -> float | None:
    if _DURATION not in info:
        return None
    (ticks,) = struct.unpack(">f" if len(info[_DURATION]) == 4 else ">d", info[_DURATION])
    tick = int.from_bytes(info.get(_TICK_LENGTH, b"")[:8]) or _USUAL_TICK_NANOSECONDS
    seconds: float = ticks * tick / 1e9
    return seconds if 0 < seconds < math.inf else None


def _all(content: memoryview, wanted: int) -> list[memoryview]:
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
