from dataclasses import dataclass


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
