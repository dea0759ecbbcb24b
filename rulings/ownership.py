"""Rulings outlive accounts and games, so they have only a part in the download."""

from accounts.models import Player
from rulings.selectors import concerning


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
