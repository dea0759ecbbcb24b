"""Kept rules follow their player: into an account, and into a download. They go with the player."""

from typing import Any

from django.db.models import Exists, OuterRef
from django.utils.translation import ngettext

from accounts.models import Player
from houses.models import KeptRules


def leave(player: Player, heir: Player | None) -> None:
    """Nothing is dropped for want of room. Where both kept a set, the account's name stays."""
    if heir:
        same = heir.kept_rules.filter(rules_key=OuterRef("rules_key"), house=OuterRef("house"))
        player.kept_rules.exclude(Exists(same)).update(player=heir)


def worth_keeping() -> Exists:
    return Exists(KeptRules.objects.filter(player=OuterRef("pk")))


def belongings(guest: Player) -> list[str]:
    count = guest.kept_rules.count()
    words = ngettext("%(count)d set of house rules", "%(count)d sets of house rules", count)
    return [words % {"count": count}] if count else []


def export(player: Player) -> list[dict[str, Any]]:
    return [
        {"name": kept.name, "rules": kept.rules_key, "house": kept.house, "kept_at": kept.kept_at}
        for kept in player.kept_rules.order_by("kept_at")
    ]
