"""A subscription follows its player into an account, and ends when its browser is signed out."""

from typing import Any
from urllib.parse import urlsplit

from allauth.account.signals import password_changed, password_set
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.languages import language_chosen
from accounts.models import Player, User
from accounts.visitors import Visitor, passing_visitor
from notices.models import Subscription, Told
from notices.services import inbox, subscriptions


def update(player: Player, former_name: str) -> None:
    """A guest who signs up is signed in where they subscribed."""
    as_guest = player.subscriptions.filter(password_mark="")
    as_guest.update(password_mark=subscriptions.password_mark(player.user))


def leave(player: Player, heir: Player | None) -> None:
    if heir is None:
        return
    mark = subscriptions.password_mark(heir.user)
    if player.subscriptions.update(player=heir, password_mark=mark):
        subscriptions.settle(heir)
    known = Told.objects.filter(player=heir).values("thing")
    Told.objects.filter(player=player).exclude(thing__in=known).update(player=heir)
    inbox.changed([heir.pk])


def export(player: Player) -> dict[str, Any]:
    """Without a subscription's address and keys, with which anyone could write to its browser."""
    return {
        "browsers": [
            {
                "service": urlsplit(subscription.endpoint).hostname,
                "language": subscription.language,
                "since": subscription.created_at,
            }
            for subscription in player.subscriptions.order_by("created_at")
        ],
        "told": list(Told.objects.filter(player=player).order_by("at").values("thing", "at")),
    }


@receiver(user_logged_out)
def _end_with_session(request: HttpRequest, **details: object) -> None:
    subscriptions.unsubscribe(passing_visitor(request).browser_key)


@receiver(user_logged_in)
def _end_another_members(request: HttpRequest, user: User, **details: object) -> None:
    """Their session may have run out on a shared device, without a sign-out."""
    here = Subscription.objects.filter(browser_key=Visitor(user, request.COOKIES).browser_key)
    here.filter(player__user__isnull=False).exclude(player__user=user).delete()


@receiver([password_changed, password_set])
def _stay_signed_in(request: HttpRequest, user: User, **details: object) -> None:
    here = Subscription.objects.filter(browser_key=passing_visitor(request).browser_key)
    here.filter(player__user=user).update(password_mark=subscriptions.password_mark(user))


@receiver(language_chosen)
def _follow_language(request: HttpRequest, language: str, **details: object) -> None:
    here = Subscription.objects.filter(browser_key=passing_visitor(request).browser_key)
    here.update(language=language)
