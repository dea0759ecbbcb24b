"""Making and changing pads. A change needs the pad from `locked`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import Player
from accounts.visitors import Visitor
from core.limits import Rate
from core.refusals import NotAllowed, NotFound, Refusal, Stale, TooMany
from scorepad.models import ScorePad
from yatzy.house import house_of
from yatzy.pad import Pad
from yatzy.rules import Rules

CREATING = Rate(
    "scorepad",
    300,
    3600,
    gettext_noop("Too many new score pads from your network. Try in an hour."),
)
KEEPING = Rate(
    "scorepad-keeper",
    100,
    24 * 3600,
    gettext_noop("That’s a lot of score pads for one day. Try tomorrow."),
    per_address=False,
)
LIFETIME = timedelta(days=90)
UNUSED_LIFETIME = timedelta(days=2)
MOST_PADS = 10_000
MOST_HOUSE_RULES = 100


class AlreadyDone(Stale):
    """The change was sent again, as after an answer that was lost."""


def pad_by_id(pad_id: str, *, lock: bool = False) -> ScorePad:
    pads = (
        ScorePad.objects.select_for_update() if lock else ScorePad.objects.select_related("keeper")
    )
    if pad := pads.filter(pk=pad_id).first():
        return pad
    reason = _(
        "There is no such score pad. It may have been deleted, or left unused for %(days)d days."
    )
    raise NotFound(reason % {"days": LIFETIME.days})


@contextmanager
def locked(pad_id: str) -> Iterator[ScorePad]:
    with transaction.atomic():
        yield pad_by_id(pad_id, lock=True)


def require_keeper(pad: ScorePad, player: Player | None) -> None:
    if not pad.is_kept_by(player):
        raise NotAllowed(_("Only whoever started this pad can write on it. You can watch."))


def accept_request(pad: ScorePad, version: int, request_hash: str) -> None:
    """Only a change that was made for the pad as it stands. It is remembered if it is saved."""
    if version == pad.version:
        pad.last_request = request_hash
    elif request_hash == pad.last_request:
        raise AlreadyDone(_("That had already gone through."))
    elif version == pad.version - 1:
        raise Stale(_("The pad had changed, so nothing was written. Here it is as it stands."))
    else:
        # This very request may be among the changes since.
        raise Stale(_("The pad has changed since. Check whether it has your change."))


def create(
    *,
    keeper: Player,
    rules_key: str,
    names: list[str],
    house: str = "",
    shows_chances: bool = False,
) -> ScorePad:
    _require_room(keeper, house)
    KEEPING.spend(keeper.pk)
    return ScorePad.objects.create(
        keeper=keeper, rules_key=rules_key, house=house, names=names, shows_chances=shows_chances
    )


def _require_room(keeper: Player, house: str) -> None:
    """A finished pad is never deleted to make room."""
    pads = keeper.score_pads
    if pads.count() >= MOST_PADS:
        reason = _("You keep %(most)d score pads, which is the most. Delete one to start another.")
        raise TooMany(reason % {"most": MOST_PADS})
    used = set(pads.exclude(house="").values_list("house", flat=True).distinct()) if house else ()
    if house not in used and len(used) >= MOST_HOUSE_RULES:
        reason = _("Your pads have %(most)d sets of house rules, which is the most. Use one again.")
        raise TooMany(reason % {"most": MOST_HOUSE_RULES})


def start(visitor: Visitor, address: str, rules: Rules, names: list[str]) -> ScorePad:
    """A visitor who is refused gets no row as a player."""
    CREATING.spend(address)
    keeper, seated = visitor.ensure_player(), [*filter(None, names)]
    return create(keeper=keeper, rules_key=rules.key, house=house_of(rules), names=seated)


def delete(pad: ScorePad) -> None:
    pad.delete()


def play_again(pad: ScorePad, address: str) -> ScorePad:
    """The old pad leads its followers to the new one."""
    CREATING.spend(address)
    if pad.rematch is None:
        state = pad.state
        stayed = [name for player, name in enumerate(pad.names) if not state.left_early(player)]
        pad.rematch = create(
            keeper=pad.keeper,
            rules_key=pad.rules_key,
            house=pad.house,
            names=stayed or pad.names,
            shows_chances=pad.shows_chances,
        )
        _save(pad)
    return pad.rematch


def store(pad: ScorePad, state: Pad) -> None:
    old = pad.state
    # Pads that differ only in the dice behind their scores are equal.
    if state != old or [e.dice for e in state.entries] != [e.dice for e in old.entries]:
        _step(pad, state)


def join(pad: ScorePad, name: str) -> None:
    state, earlier_seats = pad.state.join(), range(len(pad.names))
    pad.names = [*pad.names, name]
    _step(pad, state, earlier_seats)


def leave(pad: ScorePad, player: int) -> None:
    """Someone with nothing on their sheet gives up their place on the pad."""
    state = pad.state
    others = [other for other in range(state.players) if other != player]
    if others and not state.sheets[player].turns_played:
        _reseat(pad, others)
    else:
        store(pad, state.leave(player))


def move_up(pad: ScorePad, player: int) -> None:
    """Change places with the player before."""
    order = list(range(len(pad.names)))
    order[player - 1], order[player] = order[player], order[player - 1]
    _reseat(pad, order)


def undo(pad: ScorePad) -> None:
    if pad.earlier_entries is None:
        raise Refusal(_("There is nothing to undo. Tap any filled box to correct it."))
    pad.names, pad.entries, pad.turns = pad.earlier_names, pad.earlier_entries, pad.earlier_turns
    pad.earlier_entries, pad.earlier_turns, pad.earlier_seats = None, {}, None
    _save(pad)


def rename(pad: ScorePad, names: list[str]) -> None:
    """An empty name leaves the old one."""
    pad.names = [new or old for old, new in zip(pad.names, names, strict=False)]
    _save(pad)


def show_chances(pad: ScorePad, *, on: bool) -> None:
    if pad.shows_chances != on:
        pad.shows_chances = on
        _save(pad)


def purge_old_pads() -> None:
    """One that has ever been finished is kept for as long as its keeper."""
    now = timezone.now()
    unused = Q(version=0, changed_at__lt=now - UNUSED_LIFETIME)
    old = ScorePad.objects.filter(unused | Q(changed_at__lt=now - LIFETIME), finished_at=None)
    old.only("pk").delete()


def _reseat(pad: ScorePad, order: list[int]) -> None:
    state = pad.state.reseat(order)
    earlier_seats = [
        order.index(player) if player in order else name for player, name in enumerate(pad.names)
    ]
    pad.names = [pad.names[player] for player in order]
    _step(pad, state, earlier_seats)


def _step(pad: ScorePad, state: Pad, earlier_seats: Sequence[int | str] = ()) -> None:
    """A change that Undo can take back."""
    pad.earlier_entries, pad.earlier_turns = pad.entries, pad.turns
    pad.earlier_seats = list(earlier_seats) or None
    pad.state = state
    _save(pad)


def _save(pad: ScorePad) -> None:
    pad.version += 1
    pad.changed_at = timezone.now()
    pad.save(force_update=True)
