"""Rulings outlive accounts and games. A report goes with either of its two players."""

from accounts.models import Player
from rulings.reports import services as reports
from rulings.selectors import concerning


def update(player: Player, former_name: str) -> None:
    reports.close_answered(player, was_renamed=bool(former_name))


def leave(player: Player, heir: Player | None) -> None:
    if heir:
        reports.hand_over(player, heir)


def export_reports(player: Player) -> list[object]:
    """Those that they sent. One about them would give its sender away."""
    sent = player.reports_made.order_by("made_at")
    return list(sent.values("name", "complaint", "note", "game", "made_at"))


def export(player: Player) -> list[dict[str, object]]:
    return [
        {
            "kind": ruling.kind,
            "game": ruling.game_key or None,
            "reason": ruling.reason,
            "made_at": ruling.made_at,
            "lifted_at": ruling.lifted_at,
            "lift_reason": ruling.lift_reason or None,
        }
        for ruling in concerning(player).reverse()
    ]
