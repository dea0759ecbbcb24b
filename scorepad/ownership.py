"""Pads follow their keeper: into an account, and into a download. They go when the keeper does."""

from typing import Any

from django.db.models import Exists, OuterRef
from django.utils.translation import ngettext

from accounts.models import Player
from scorepad.models import ScorePad


def lock(player: Player, heir: Player | None) -> None:
    """Waits for a rematch that is being made, so that its new pad is not left behind."""
    list(player.score_pads.select_for_update(no_key=True).order_by("pk").values("pk"))


def leave(player: Player, heir: Player | None) -> None:
    if heir:
        player.score_pads.update(keeper=heir)


def worth_keeping() -> Exists:
    return Exists(ScorePad.objects.filter(keeper=OuterRef("pk")))


def belongings(guest: Player) -> list[str]:
    count = guest.score_pads.count()
    words = ngettext("%(count)d score pad", "%(count)d score pads", count)
    return [words % {"count": count}] if count else []


def export(player: Player) -> list[dict[str, Any]]:
    return [
        {
            "id": pad.id,
            "rules": pad.rules_key,
            "house": pad.house,
            "names": pad.names,
            "totals": [sheet.total for sheet in pad.state.sheets],
            "entries": pad.entries,
            "latecomers": sorted(pad.state.latecomers),
            "leavers": sorted(pad.state.leavers),
            "shows_chances": pad.shows_chances,
            "changed_at": pad.changed_at.isoformat(),
            "finished_at": pad.finished_at and pad.finished_at.isoformat(),
        }
        for pad in player.score_pads.order_by("changed_at")
    ]
