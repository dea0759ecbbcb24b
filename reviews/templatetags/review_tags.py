from typing import Any

from django import template

from accounts.models import Player
from reviews.presenters.progress import present_progress
from reviews.selectors import progress_of

register = template.Library()


@register.simple_tag
def review_progress(player: Player | None, is_own: bool) -> dict[str, Any] | None:
    """None while there is nothing to say."""
    if not player or player.pk is None:
        return None
    progress = progress_of(player, is_own=is_own)
    return present_progress(progress) if progress.luck_games or progress.accuracies else None
