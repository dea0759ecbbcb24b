from typing import Any

from django import template

from accounts.models import Player
from reviews.presenters.progress import present_progress

register = template.Library()


@register.simple_tag
def review_progress(player: Player | None, is_own: bool) -> dict[str, Any] | None:
    """None while there is nothing to say."""
    if not player or player.pk is None:
        return None
    return present_progress(player, is_own=is_own)
