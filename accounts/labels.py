"""Wherever people sit together, no two may read alike."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from accounts.names import look_of

# The narrowest place for a name still shows this many letters before its ellipsis.
_LETTERS_ALWAYS_SHOWN = 2


@dataclass(frozen=True, slots=True)
class Label:
    """A name in two parts. Where it must be cut, `name_label` cuts the head first."""

    head: str
    tail: str = ""
    """Starts where this name parts from the one most like it."""

    def __str__(self) -> str:
        return self.head + self.tail


def tell_apart(names: Sequence[str]) -> list[str]:
    """Namesakes get their seats' numbers: Anna (1), Bo, Anna (3)."""
    counts = Counter(map(look_of, names))
    numbered = [f"{name} ({number})" for number, name in enumerate(names, start=1)]
    told = [
        with_number if counts[look_of(name)] > 1 else name
        for name, with_number in zip(names, numbered, strict=True)
    ]
    # Someone may really be called "Anna (1)".
    return told if len(set(map(look_of, told))) == len(told) else numbered


def labels_for(names: Sequence[str]) -> list[Label]:
    """Told apart, also when cut short: Ale…ra and Ale…er."""
    told = tell_apart(names)
    labels = []
    for index, name in enumerate(told):
        others = told[:index] + told[index + 1 :]
        shared = max((_letters_shared(name, other) for other in others), default=0)
        labels.append(_split(name, shared))
    return labels


def _letters_shared(name: str, other: str) -> int:
    alike = (look_of(ours) == look_of(theirs) for ours, theirs in zip(name, other, strict=False))
    return sum(takewhile(bool, alike))


def _split(name: str, at: int) -> Label:
    if not _LETTERS_ALWAYS_SHOWN <= at < len(name):
        return Label(name)
    # An accent stays with its letter, and a number with its bracket.
    while at and (unicodedata.category(name[at]).startswith("M") or name[at - 1] == "("):
        at -= 1
    return Label(name[:at], name[at:])
