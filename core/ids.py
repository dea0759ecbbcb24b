"""Ids that can't be guessed, so that having the link is what lets someone in."""

import secrets
import string

ID_LENGTH = 16


def new_id() -> str:
    alphabet = string.ascii_letters + string.digits
    return "".join(secrets.choice(alphabet) for _ in range(ID_LENGTH))
