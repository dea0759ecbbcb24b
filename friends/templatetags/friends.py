from typing import Any

from django import template
from django.http import HttpRequest

from accounts.blocks import kept_apart
from accounts.models import Player
from accounts.services import player_of
from accounts.visitors import visitor_of
from friends.presenters import present_people

register = template.Library()


@register.inclusion_tag("friends/profile_actions.html")
def profile_actions(request: HttpRequest, member: Player) -> dict[str, Any]:
    """For a member who is looking at another's profile."""
    if not (request.user.is_authenticated and member.user) or member.user == request.user:
        return {}
    context: dict[str, Any] = {"name": member.name, "request": request}
    viewer = visitor_of(request).ensure_player()
    member = member if member.pk else player_of(member.user)
    if kept_apart(viewer.pk, [member.pk]):
        return context | {"own_block": viewer.blocks.filter(blocked=member).first()}
    return context | {"person": present_people(viewer, [member])[0]}
