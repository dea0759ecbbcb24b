"""Playing together: what an entrant's phone is to do next, and what the organiser can."""

from dataclasses import dataclass
from datetime import datetime
from math import ceil

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from events import selectors
from events.models import Event, Stage
from events.presenters.polling import digest_of
from events.services.conducting import COUNTDOWN, LAST_CALL

_RELOAD_SECONDS = 8
"""Less than a countdown, so that a page without scripts never misses one."""
_SECONDS_A_START = 0.1
"""Phones spread their starts over this long for each entrant, so that no move waits for them."""
_WIDEST_SPREAD_SECONDS = 30
"""Within the race's patience."""


@dataclass(frozen=True, slots=True)
class Countdown:
    until: datetime

    @property
    def milliseconds(self) -> int:
        return max(0, ceil((self.until - timezone.now()).total_seconds() * 1000))

    @property
    def seconds(self) -> int:
        return ceil(self.milliseconds / 1000)


def countdown_of(event: Event) -> Countdown | None:
    """To the next round, or to the end after a last call."""
    if (coming := selectors.coming_round(event)) and coming.opens_at:
        return Countdown(coming.opens_at)
    is_ending = not event.has_ended and event.ends_at - timezone.now() <= LAST_CALL
    return Countdown(event.ends_at) if is_ending else None


@dataclass(frozen=True, slots=True)
class Cue:
    due: selectors.NextRound | None
    stage: Stage | None
    """The round that they are to play, or wait for."""
    countdown: Countdown | None
    follows: bool
    """A script is to begin their game, as soon as it can be begun."""
    spread_milliseconds: int
    poll_url: str

    @property
    def reload_seconds(self) -> int | None:
        if self.due:
            return None
        return min(_RELOAD_SECONDS, self.countdown.seconds if self.countdown else _RELOAD_SECONDS)


def cue_key(event: Event) -> str:
    return digest_of([(stage.opens_at, stage.has_opened) for stage in event.programme])


def present_cue(event: Event, due: selectors.NextRound | None, *, may_follow: bool = True) -> Cue:
    coming = selectors.coming_round(event)
    if coming and due and not due.is_begun:
        due = None  # It is about to close.
    follows = may_follow and (not due.is_begun if due else coming is not None)
    crowd = event.entrants.present().count() if follows else 0
    return Cue(
        due=due,
        stage=due.stage if due else coming or selectors.unstarted_round(event),
        countdown=countdown_of(event) if coming and not due else None,
        follows=follows,
        spread_milliseconds=round(min(crowd * _SECONDS_A_START, _WIDEST_SPREAD_SECONDS) * 1000),
        poll_url=reverse("event-cue", args=[event.pk], query={"seen": cue_key(event)}),
    )


@dataclass(frozen=True, slots=True)
class Step:
    """The organiser's one button."""

    label: str
    url: str
    fields: tuple[tuple[str, int], ...] = ()
    warning: str = ""


def next_step(event: Event) -> Step | None:
    if event.has_ended:
        return None
    start, playing = reverse("event-start", args=[event.pk]), selectors.still_playing(event)
    if countdown := countdown_of(event):
        if countdown.until - timezone.now() <= COUNTDOWN:
            return None
        warning = _("Games under way count as 0.") if playing else ""
        if coming := selectors.coming_round(event):
            return Step(_("Don’t wait"), start, (("round", coming.number), ("now", 1)), warning)
        return Step(_("Don’t wait"), reverse("event-close", args=[event.pk]), (), warning)
    words = ngettext(
        "%(count)d still playing gets one more minute.",
        "%(count)d still playing get one more minute.",
        playing,
    )
    warning = words % {"count": playing} if playing else ""
    if stage := selectors.unstarted_round(event):
        label = _("Start round %(number)d") % {"number": stage.number}
        return Step(label, start, (("round", stage.number),), warning)
    return Step(_("Show the podium"), reverse("event-finish", args=[event.pk]), (), warning)
