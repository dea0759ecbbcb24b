"""Reading members and guests."""

from accounts.addresses import members_at
from accounts.models import FormerName, Player, User
from accounts.names import name_key
from core import hooks


def member_known_as(name: str) -> User | None:
    """By their name in any case, or by one that staff replaced."""
    if user := User.objects.named(name).first():
        return user
    former = FormerName.objects.filter(name_key=name_key(name)).first()
    return former.user if former else None


def members_signing_in_as(login: str) -> list[User]:
    if "@" in login:
        return members_at(login)
    user = member_known_as(login)
    return [user] if user else []


def belongings_of(guest: Player | None) -> list[str]:
    """What this guest would bring to an account, in short phrases."""
    if guest is None:
        return []
    return [phrase for describe in hooks.belongings for phrase in describe(guest)]
