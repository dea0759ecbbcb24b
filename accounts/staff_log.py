"""Django's admin log deletes a member's entries with the member, unless another row holds them."""

from django.contrib.admin.models import LogEntry

from accounts.models import DELETED_STAFF_PREFIX, User


def keep_entries_of(user: User) -> None:
    """A history then reads "deleted #12 (Åsa)". Nobody can sign in to that row, or find it."""
    entries = LogEntry.objects.filter(user=user)
    if entries.exists():
        name = f"{DELETED_STAFF_PREFIX}{user.pk}"
        entries.update(
            user=User.objects.create_user(name, first_name=user.username, is_active=False)
        )
