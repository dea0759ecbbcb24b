"""Short codes, which are read off a big screen and typed in place of an event's link."""

import secrets

from accounts.models import Player
from events.limits import CODE_LENGTH
from events.models import Event

# No vowels, so that no code is a word, and nothing that looks like something else.
ALPHABET = "CDFGHJKMNPRTVWXZ34679"


def unused() -> str:
    while True:
        code = "".join(secrets.choice(ALPHABET) for _ in range(CODE_LENGTH))
        if not Event.objects.filter(code=code).exists():
            return code


def event_with(typed: str, player: Player | None) -> Event | None:
    """A code can be guessed more easily than a link, so it works only while people may join."""
    code = "".join(letter for letter in typed.upper() if letter.isalnum())
    return Event.objects.visible_to(player).running().filter(code=code, is_joinable=True).first()
