"""Dice that follow from a secret, so that anyone can check them afterwards."""

import hashlib
import hmac
from collections.abc import Callable
from typing import NamedTuple

from yatzy.boxes import Dice

SECRET_BYTES = 32
SALT_PATTERN = r"[A-Za-z0-9]{0,64}"
# The largest multiple of six that fits in a byte: higher bytes would favour the low faces.
_UNBIASED_BELOW = 252


class Throw(NamedTuple):
    """Names one throw of one game."""

    salt: str
    seat: int
    turn: int
    number: int


DiceSource = Callable[[Throw, int], Dice]
"""Gives so many new dice for a throw."""


def commitment(secret: bytes) -> str:
    return hashlib.sha256(secret).hexdigest()


def dice_from(secret: bytes) -> DiceSource:
    def source(throw: Throw, count: int) -> Dice:
        prefix = ":".join(map(str, throw))
        messages = (f"{prefix}:{index}".encode("ascii") for index in range(count))
        return tuple(face_of(hmac.digest(secret, message, "sha256")) for message in messages)

    return source


def face_of(digest: bytes) -> int:
    while True:
        for byte in digest:
            if byte < _UNBIASED_BELOW:
                return byte % 6 + 1
        digest = hashlib.sha256(digest).digest()
