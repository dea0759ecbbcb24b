"""Reading members and guests."""

from allauth.account.models import EmailAddress
from allauth.account.utils import filter_users_by_email
from django.db.models import QuerySet

from accounts import hooks
from accounts.models import FormerName, Player, User
from accounts.names import name_key


def member_known_as(name: str) -> User | None:
    """By their name in any case, or by one that staff replaced."""
    if user := User.objects.named(name).first():
        return user
    former = FormerName.objects.filter(name_key=name_key(name)).first()
    return former.user if former else None


def member_signing_in_as(login: str) -> User | None:
    if "@" not in login:
        return member_known_as(login)
    users: list[User] = filter_users_by_email(login, prefer_verified=True)
    return min(users, key=lambda user: user.pk, default=None)


def email_of(user: User) -> str:
    """Their address, or else one that they have yet to confirm."""
    waiting = EmailAddress.objects.filter(user=user).values_list("email", flat=True)
    return user.email or waiting.first() or ""


def with_nothing_to_keep(guests: QuerySet[Player]) -> QuerySet[Player]:
    for owns_something in hooks.worth_keeping:
        guests = guests.exclude(owns_something())
    return guests


def belongings_of(guest: Player | None) -> list[str]:
    """What this guest would bring to an account, in short phrases."""
    if guest is None:
        return []
    return [phrase for describe in hooks.belongings for phrase in describe(guest)]
