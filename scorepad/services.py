"""Making and changing pads. A change needs the pad from `locked`."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import Player
from games.limits import Rate
from games.refusals import NotAllowed, NotFound, Refusal, Stale
from scorepad.models import ScorePad
from yatzy.pad import Pad

CREATING = Rate(
    "scorepad", 60, 3600, gettext_noop("Too many new score pads from your network. Try in an hour.")
)
LIFETIME = timedelta(days=90)
UNUSED_LIFETIME = timedelta(days=2)


def pad_by_id(pad_id: str, *, lock: bool = False) -> ScorePad:
    pads = ScorePad.objects.select_for_update() if lock else ScorePad.objects.all()
    if pad := pads.filter(pk=pad_id).first():
        return pad
    reason = _("There is no such score pad. Pads go %(days)d days after their last entry.")
    raise NotFound(reason % {"days": LIFETIME.days})


@contextmanager
def locked(pad_id: str) -> Iterator[ScorePad]:
    with transaction.atomic():
        yield pad_by_id(pad_id, lock=True)


def require_keeper(pad: ScorePad, player: Player | None) -> None:
    if not pad.is_kept_by(player):
        raise NotAllowed(_("Only whoever started this pad can write on it. You can watch."))


def require_version(pad: ScorePad, version: int) -> None:
    if version != pad.version:
        raise Stale(_("The pad had changed, so nothing was written. Here it is as it stands."))


def create(*, keeper: Player, rules_key: str, names: list[str]) -> ScorePad:
    return ScorePad.objects.create(keeper=keeper, rules_key=rules_key, names=names)


def play_again(pad: ScorePad) -> ScorePad:
    """The old pad leads its followers to the new one."""
    if pad.rematch is None:
        pad.rematch = create(keeper=pad.keeper, rules_key=pad.rules_key, names=pad.names)
        _save(pad)
    return pad.rematch


def store(pad: ScorePad, state: Pad) -> None:
    if state != pad.state:
        pad.earlier_entries, pad.state = pad.entries, state
        _save(pad)


def undo(pad: ScorePad) -> None:
    if pad.earlier_entries is None:
        raise Refusal(_("There is nothing to undo. Tap any filled box to correct it."))
    pad.entries, pad.earlier_entries = pad.earlier_entries, None
    _save(pad)


def rename(pad: ScorePad, names: list[str]) -> None:
    """An empty name leaves the old one."""
    pad.names = [new or old for old, new in zip(pad.names, names, strict=False)]
    _save(pad)


def purge_old_pads() -> None:
    now = timezone.now()
    unused = Q(version=0, changed_at__lt=now - UNUSED_LIFETIME)
    ScorePad.objects.filter(unused | Q(changed_at__lt=now - LIFETIME)).only("pk").delete()


def _save(pad: ScorePad) -> None:
    pad.version += 1
    pad.changed_at = timezone.now()
    pad.save(force_update=True)
