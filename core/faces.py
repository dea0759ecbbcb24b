"""The creature and the colour by which someone is known. `{% avatar %}` draws them."""

import hashlib
from collections.abc import Iterable
from typing import NamedTuple

from django.db import models
from django.utils.translation import gettext_lazy as _

from core.jinja import static_url


class Creature(models.TextChoices):
    AXOLOTL = "axolotl", _("Axolotl")
    BEAVER = "beaver", _("Beaver")
    BEE = "bee", _("Bee")
    CRAYFISH = "crayfish", _("Crayfish")
    DRAGONFLY = "dragonfly", _("Dragonfly")
    KINGFISHER = "kingfisher", _("Kingfisher")
    LADYBIRD = "ladybird", _("Ladybird")
    MOUSE = "mouse", _("Mouse")
    NEWT = "newt", _("Newt")
    OWL = "owl", _("Owl")
    SNAIL = "snail", _("Snail")
    SWAN = "swan", _("Swan")


class Colour(models.TextChoices):
    BLUE = "blue", _("Blue")
    CORAL = "coral", _("Coral")
    LILAC = "lilac", _("Lilac")
    GREEN = "green", _("Green")
    YELLOW = "yellow", _("Yellow")
    PINK = "pink", _("Pink")
    MINT = "mint", _("Mint")
    SAND = "sand", _("Sand")


# A change to either list would give new faces to all who have not chosen.
_CREATURES, _COLOURS = tuple(Creature.values), tuple(Colour.values)
_BOT_COLOURS = {
    "hops": "green",
    "waddle": "yellow",
    "pebble": "mint",
    "splosh": "coral",
    "dapple": "lilac",
}


class Face(NamedTuple):
    creature: str
    colour: str

    @property
    def is_bot(self) -> bool:
        return self.creature in _BOT_COLOURS

    @property
    def picture(self) -> str:
        folder = "img" if self.is_bot else "img/creatures"
        return static_url(f"{folder}/{self.creature}.svg")


NOBODY = Face("nobody", "sand")
"""For a former player, and for one who is not to be named."""


def bot_face(name: str) -> Face:
    return Face(name.lower(), _BOT_COLOURS[name.lower()])


def drawn_face(key: str | int) -> Face:
    """By lot, and always the same for one key."""
    lot = int.from_bytes(hashlib.sha256(str(key).encode()).digest()[:4])
    rest, creature = divmod(lot, len(_CREATURES))
    return Face(_CREATURES[creature], _COLOURS[rest % len(_COLOURS)])


def tell_faces_apart(faces: Iterable[Face]) -> list[Face]:
    """At one table, whoever looks like an earlier player borrows a colour that nobody there has."""
    told = list(faces)
    for index, face in enumerate(told):
        if face in told[:index]:
            taken = {other.colour for other in told}
            free = (colour for colour in _COLOURS if colour not in taken)
            told[index] = face._replace(colour=next(free, face.colour))
    return told


def seat_colours(faces: Iterable[Face]) -> str:
    """Classes for a table, under which `--seat-0` and so on are its players' own colours."""
    return " ".join(f"seat-{seat}-{face.colour}" for seat, face in enumerate(faces))
