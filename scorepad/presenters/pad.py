"""Everything that a pad's template needs."""

from typing import Any, NamedTuple

from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Player
from coach.win_bar import win_bar
from core.faces import seat_colours
from core.house_rules import differences, rules_title, sheet_url
from core.refusals import NotAllowed, Refusal, Stale
from core.solving import Outlook, outlook
from houses.presenters import set_url
from scorepad.forms import Draft
from scorepad.models import ScorePad
from scorepad.presenters.commentary import headline, news
from scorepad.presenters.panels import present_entry, present_move
from scorepad.presenters.sheet import PadPlayer, present_players, present_sheet
from yatzy.pad import Entry, Pad
from yatzy.winning import Rival


class SignInLink(NamedTuple):
    url: str
    label: str
    reason: str
    """Empty if nothing shows that the visitor kept the pad."""


def pad_context(
    stored: ScorePad, viewer: Player, draft: Draft | None, refusal: Refusal | None, was_kept: bool
) -> dict[str, Any]:
    """Only the keeper is shown a draft. `was_kept` says that the page asking was the keeper's."""
    is_keeper, way_back = stored.is_kept_by(viewer), None
    if not is_keeper:
        tried = was_kept or bool(draft) or isinstance(refusal, NotAllowed)
        draft, way_back = None, _way_back(stored, viewer, tried_to_write=tried)
    pad, earlier = stored.state, stored.earlier_state
    newest = pad.change_since(earlier)[1] if earlier and not stored.earlier_seats else None
    players = present_players(pad, stored.names, viewer if is_keeper else stored.keeper)
    names = [player.name for player in players]
    move = present_move(pad, players, draft) if draft else None
    entry = present_entry(pad, players, draft) if draft and not move else None
    if way_back and way_back.reason:
        notice, latest = way_back.reason, headline(pad, names)
    elif refusal and not (entry or move):
        notice = str(refusal)
        latest = news(stored, names, is_keeper=is_keeper) if isinstance(refusal, Stale) else ""
    else:
        notice, latest = "", news(stored, names, is_keeper=is_keeper)
    mood = "-sorry" if refusal else "-pleased" if pad.is_finished else ""
    return {
        "url": stored.get_absolute_url(),
        "version": str(stored.version),
        "rules": pad.rules,
        "rules_name": rules_title(pad.rules),
        "set_url": set_url(pad.rules),
        "rules_url": sheet_url("rules", pad.rules),
        "differences": differences(pad.rules),
        "book_url": _book_url(stored) if is_keeper and stored.results else "",
        "is_keeper": is_keeper,
        "is_finished": pad.is_finished,
        "shows_places": pad.is_finished and pad.players > 1,
        "may_undo": earlier is not None,
        "rematch_url": stored.rematch.get_absolute_url() if stored.rematch else "",
        "players": players,
        "seat_colours": seat_colours(player.face for player in players),
        "mover": players[pad.next_player],
        "shown": str(draft.player if draft else _shown_player(pad, is_keeper, newest)),
        "halves": present_sheet(pad, names, is_keeper=is_keeper, newest=newest),
        "headline": headline(pad, names),
        "news": latest,
        "shows_chances": stored.shows_chances,
        "offers_chances": is_keeper and _can_have_chances(pad),
        "win_bar": _win_bar(pad, players) if stored.shows_chances and not is_keeper else "",
        "way_back": way_back,
        "notice": notice,
        "face": static(f"img/hops{mood}.svg"),
        "entry": entry,
        "move": move,
    }


def _can_have_chances(pad: Pad) -> bool:
    return pad.players > 1 and outlook(pad.rules) is not Outlook.TOO_LARGE


def _win_bar(pad: Pad, players: list[PadPlayer]) -> str:
    if pad.is_finished:
        return ""
    contenders = {
        player: Rival(sheet, pad.saved_throws(player))
        for player, sheet in enumerate(pad.sheets)
        if not pad.left_early(player)
    }
    return win_bar([player.label for player in players], contenders, pad.next_player)


def _book_url(pad: ScorePad) -> str:
    return reverse("book-night", kwargs={"handle": pad.id})


def _shown_player(pad: Pad, is_keeper: bool, newest: Entry | None) -> int:
    """A phone shows one sheet: the keeper's next, and a follower's latest."""
    if pad.is_finished:
        return pad.places.index(1)
    return newest.player if newest and not is_keeper else pad.next_player


def _way_back(pad: ScorePad, watcher: Player, *, tried_to_write: bool) -> SignInLink | None:
    """Signing in or out in another tab, or a new password, makes a keeper a watcher.

    The words hold for a follower too, who may have been given the keeper's own address.
    """
    if watcher.user_id:
        if not tried_to_write:
            return None
        reason = _("You are signed in as %(name)s, who didn’t start this pad.")
        return SignInLink(reverse("account"), _("Your account"), reason % {"name": watcher.name})
    if pad.keeper.user_id is None:
        return None
    url = reverse("account_login", query={"next": pad.get_absolute_url()})
    if not tried_to_write:
        return SignInLink(url, _("Is it yours? Sign in"), "")
    reason = _("You are signed out, so you can only watch. If this is your pad, sign in to write.")
    return SignInLink(url, _("Sign in"), reason)
