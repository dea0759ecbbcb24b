"""Which names stand for a person."""

import re
from functools import cache
from hashlib import sha256

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.names import name_key
from core.ids import ID_LENGTH


def person_key(name: str) -> str:
    """Empty for no name, and for one that only numbers a seat, such as "Player 1"."""
    key = name_key(name)
    return "" if _seat_number().fullmatch(key) else key


def handle_of(text: str) -> str:
    """Fit for an address, and tells nothing of an id that it is made from."""
    return sha256(text.encode()).hexdigest()[:ID_LENGTH]


@cache
def _seat_number() -> re.Pattern[str]:
    patterns = []
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            example = name_key(_("Player %(number)d") % {"number": 1})
        patterns.append(" ?".join(map(re.escape, example.split())).replace("1", r"\d+"))
    return re.compile("|".join(patterns))
