from accounts.models import Player


def name_guest(player: Player, name: str) -> None:
    """A guest's chosen name is used at their later tables too. A member has their own."""
    if name and player.user_id is None:
        player.guest_name = name
        player.save(update_fields=["guest_name"])
