"""Imposing and lifting. Whatever is read from the rulings follows at once."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.services import announce_change, lock_for_change
from core import hooks
from core.refusals import Stale
from games.models import Game
from games.services import play
from rulings.models import Kind, Ruling, RulingQuerySet


def impose(ruling: Ruling, *, reason: str, by: str) -> None:
    """`ruling` is unsaved, and says whom or what it is on."""
    if ruling.kind == Kind.VOID:
        already = Stale(_("That game was voided already, so nothing was changed."))
    else:
        already = Stale(_("That member was barred already, so nothing was changed."))
    ruling.reason, ruling.made_by = reason, by
    with _changing(ruling):
        if _in_force_like(ruling).exists():
            raise already
        try:
            ruling.save()
        except IntegrityError as error:  # A game that is gone has no row to lock.
            raise already from error


def lift(ruling: Ruling, *, reason: str, by: str) -> None:
    lifting = {"lift_reason": reason, "lifted_by": by, "lifted_at": timezone.now()}
    with _changing(ruling):
        if not Ruling.objects.in_force().filter(pk=ruling.pk).update(**lifting):
            raise Stale(_("That ruling was lifted already, so nothing was changed."))
        _in_force_like(ruling).update(**lifting)


def _in_force_like(ruling: Ruling) -> RulingQuerySet:
    if ruling.kind == Kind.VOID:
        return Ruling.objects.in_force().filter(game_key=ruling.game_key)
    return Ruling.objects.in_force().filter(player__isnull=False, player=ruling.player_id)


@contextmanager
def _changing(ruling: Ruling) -> Iterator[None]:
    """Locks the ruling's game or member if it still exists, and afterwards lets others follow."""
    with transaction.atomic():
        game = Game.objects.select_for_update().filter(pk=ruling.game_key).first()
        player = ruling.player and lock_for_change(ruling.player)
        if ruling.kind == Kind.BAR and not (player or ruling.pk):
            raise Stale(_("No member has that name."))
        yield
        if game:
            # A new version, so that every open table shows it.
            play.save_change(game)
        if game and game.is_over:
            for follow in hooks.game_settled:
                follow(game)
        if player:
            announce_change(player)
