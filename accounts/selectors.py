"""Reading members, guests and their email addresses."""

from allauth.account.models import EmailAddress
from django.db.models import Q

from accounts.models import FormerName, Player, User
from accounts.names import name_key
from core import hooks

# Each costs a password hash, and anyone can give any address.
_MOST_CLAIMANTS_TRIED = 3


def member_known_as(name: str) -> User | None:
    """By their name in any case, or by one that staff replaced."""
    if user := User.objects.named(name).first():
        return user
    former = FormerName.objects.filter(name_key=name_key(name)).first()
    return former.user if former else None


def members_signing_in_as(login: str) -> list[User]:
    if "@" in login:
        return _members_at(login)
    user = member_known_as(login)
    return [user] if user else []


def belongings_of(guest: Player | None) -> list[str]:
    """What this guest would bring to an account, in short phrases."""
    if guest is None:
        return []
    return [phrase for describe in hooks.belongings for phrase in describe(guest)]


def confirmed_email(user: User) -> str:
    """The only address to write to, or empty. `user.email` may be mistyped, and a stranger's."""
    return next((email for email, is_confirmed in _addresses(user).items() if is_confirmed), "")


def unconfirmed_email(user: User) -> str:
    return next((email for email, is_confirmed in _addresses(user).items() if not is_confirmed), "")


def _addresses(user: User) -> dict[str, bool]:
    # One given to `createsuperuser` is in `user.email` alone.
    own = {user.email.lower(): False} if user.email else {}
    rows = user.emailaddress_set.all()  # type: ignore[attr-defined]
    return own | {row.email: row.verified for row in rows}


def owner_of(email: str) -> User | None:
    """The member who has confirmed it."""
    confirmed = User.objects.filter(emailaddress__email=email.lower(), emailaddress__verified=True)
    return confirmed.first()


def _members_at(email: str) -> list[User]:
    """Its owner, or else the newest members who gave it. Only a password tells those apart."""
    if owner := owner_of(email):
        return [owner]
    claims = EmailAddress.objects.filter(email=email.lower())
    claimants = User.objects.filter(Q(pk__in=claims.values("user")) | Q(email__iexact=email))
    return list(claimants.order_by("-pk")[:_MOST_CLAIMANTS_TRIED])
