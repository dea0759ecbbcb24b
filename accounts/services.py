"""What happens to a player: named, signed up, merged, renamed, deleted."""

from typing import Any

from django.contrib.admin.models import LogEntry
from django.db import transaction

from accounts import limits
from accounts.models import DELETED_STAFF_PREFIX, FormerName, Player, User
from accounts.names import name_key
from accounts.selectors import member_known_as
from accounts.visitors import reconnect_member
from core import hooks
from core.faces import Face


def name_guest(player: Player, name: str) -> None:
    """A guest's chosen name is used at their later tables too. A member has their own."""
    if name and player.user_id is None:
        player.guest_name = name
        player.save(update_fields=["guest_name"])


def set_language(user: User, language: str) -> None:
    user.language = language
    User.objects.filter(pk=user.pk).update(language=language)


def set_password(user: User, password: str) -> None:
    """Saves nothing else, since the row may change while the hash is being worked out."""
    row, old_hash = User.objects.filter(pk=user.pk), user.password
    user.set_password(password)
    if row.filter(password=old_hash).update(password=user.password):
        reconnect_member(user)  # Their other sessions have ended.
        return
    # A session belongs to one hash, so a form that is sent twice at once must not make two.
    current = row.first()
    if current and current.check_password(password):
        user.password = current.password
    else:
        row.update(password=user.password)
        reconnect_member(user)


def set_preferences(player: Player, **choices: bool | str) -> None:
    for name, value in choices.items():
        setattr(player, name, value)
    player.save(update_fields=choices)


def change_settings(player: Player, changes: dict[str, Any]) -> None:
    if changes.keys().isdisjoint(Face._fields):
        set_preferences(player, **changes)
        return
    limits.NEW_FACES.spend(player.pk)
    with transaction.atomic():
        if locked := lock_for_change(player):
            set_preferences(locked, **changes)
            announce_change(locked)


@transaction.atomic
def set_privacy(player: Player, *, is_private: bool) -> None:
    if locked := lock_for_change(player):
        set_preferences(locked, is_private=is_private)
        announce_change(locked)


@transaction.atomic
def create_member_player(*, user: User, guest: Player | None) -> None:
    """It is the guest's own row, if there is one."""
    player = guest and lock_for_change(guest)
    if player is None:
        Player.objects.create(user=user)
        return
    player.user, player.guest_key, player.guest_name = user, None, ""
    player.save(update_fields=["user", "guest_key", "guest_name"])
    announce_change(player)


@transaction.atomic
def merge(*, guest: Player, member: Player) -> bool:
    """Move all that a guest has to an account, which keeps its own preferences.

    False if either is gone.
    """
    current = lock_for_change(guest, heir=member)
    if current is None or locked_player(member) is None:
        return False
    for leave in hooks.player_leaving:
        leave(current, member)
    current.delete()
    return True


@transaction.atomic
def rename(*, player: Player, name: str) -> bool:
    """For staff. False if the player is gone, or is a member who has this name already.

    Raises `IntegrityError` if another member has just taken the name.
    """
    current = lock_for_change(player)
    if current is None or (current.user and current.name == name):
        return False
    player.refresh_from_db()
    old_name, user = player.name, player.user
    if user:
        user.username = name
        user.save(update_fields=["username", "name_key"])
        user.former_names.filter(name_key=name_key(name)).delete()
        if name_key(old_name) != name_key(name):
            FormerName.objects.update_or_create(
                name_key=name_key(old_name), defaults={"user": user}
            )
    else:
        player.guest_name = name
    announce_change(player, former_name=old_name)
    # Or the home page would offer the old name again.
    player.last_start = {
        field: value for field, value in player.last_start.items() if value != old_name
    }
    player.save(update_fields=["guest_name", "last_start"])
    return True


@transaction.atomic
def delete_player(player: Player) -> None:
    """A member's account goes too."""
    current = lock_for_change(player)
    if current is None:
        return
    for leave in hooks.player_leaving:
        leave(current, None)
    if current.user:
        _delete_account(current.user)
    else:
        current.delete()


@transaction.atomic
def delete_member(user: User) -> None:
    """Does nothing if they are gone already."""
    if player := Player.objects.filter(user=user).first():
        delete_player(player)
    elif current := User.objects.select_for_update().filter(pk=user.pk).first():
        _delete_account(current)


def _delete_account(user: User) -> None:
    """Django's admin log would lose their entries, so a row that nobody can sign in to takes them.

    A history then reads "deleted #12 (Åsa)".
    """
    entries = LogEntry.objects.filter(user=user)
    if entries.exists():
        name = f"{DELETED_STAFF_PREFIX}{user.pk}"
        entries.update(
            user=User.objects.create_user(name, first_name=user.username, is_active=False)
        )
    user.delete()


def player_of(user: User) -> Player:
    """A member made by `createsuperuser` has no row until one is needed."""
    return Player.objects.get_or_create(user=user)[0]


def player_known_as(name: str) -> Player | None:
    """The member of that name, if they can sign in."""
    user = member_known_as(name) if name.isprintable() else None
    return player_of(user) if user and user.is_active else None


def lock_member(user: User) -> None:
    """Changes to one member's addresses take turns, with each other and with a deletion."""
    locked_player(player_of(user))


def locked_player(player: Player) -> Player | None:
    """The row as it is now, if it still exists. Lock any ticket or game before this."""
    return Player.objects.select_for_update(no_key=True).filter(pk=player.pk).first()


def lock_for_change(player: Player, heir: Player | None = None) -> Player | None:
    """None if another request came first: the player is gone, or has just signed up."""
    for lock in hooks.player_locking:
        lock(player, heir)
    current = locked_player(player)
    return current if current and current.user_id == player.user_id else None


def announce_change(player: Player, former_name: str = "") -> None:
    """Lets other apps bring their rows into line. The caller holds `lock_for_change`."""
    for update in hooks.player_changed:
        update(player, former_name)
