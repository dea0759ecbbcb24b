"""Everything on a review's page but the replay."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.templatetags.static import static
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from charts.axes import percent
from coach.presenters import marked_up_reason, marked_up_win
from coach.wording import name_choice
from coach.wording.names import decimal
from coach.wording.winning import fall_in_words
from core.house_rules import differences, rules_title
from games.presenters.players import PlayerView, present_players
from games.presenters.tray import throws_left
from games.presenters.viewpoint import Viewpoint
from reviews.presenters.course import present_course
from reviews.presenters.headline import headline
from reviews.presenters.race import present_race
from reviews.presenters.wording import signed, tone
from yatzy.review import Decision, Review, SeatReview
from yatzy.review.results import SMALLEST_MISTAKE
from yatzy.teaching import Lesson

_SHORTEST_SCALE = 30
MOST_SHOWN = 3


def present_review(
    view: Viewpoint, review: Review, perfect_scores: list[int], site_url: str
) -> dict[str, Any]:
    players = present_players(view)
    ledgers = _ledgers(view, players, review, perfect_scores)
    chart, swings = present_course(view, review)
    mistakes = _mistakes(view, players, review)
    own = [found.costliest[0] for found in mistakes if found.is_you and found.costliest]
    order = sorted(
        range(len(players)), key=lambda seat: (not view.is_you(seat), players[seat].place)
    )
    return {
        "game": view.game,
        "rules_name": rules_title(view.game.rules),
        "differences": differences(view.game.rules),
        "headline": headline(view, review),
        "race": present_race(view, review),
        "ledgers": [ledgers[seat] for seat in order],
        "chart": chart,
        "swings": swings,
        "mistakes": mistakes,
        "worst_move": own[0].move if own else "",
        "preview": _preview(Viewpoint(view.game, ()), review, site_url),
    }


def _preview(outsider: Viewpoint, review: Review, site_url: str) -> dict[str, str]:
    """What a chat app shows of the link. It tells of no dice."""
    scores = [
        f"{player.name} {player.total}" + (f" ({player.note})" if seat.forfeit else "")
        for player, seat in zip(present_players(outsider), outsider.state.seats, strict=True)
    ]
    return {
        "title": _("%(scores)s: luck or skill?") % {"scores": ", ".join(scores)},
        "description": headline(outsider, review).sentence,
        "url": site_url + reverse("review", args=[outsider.game.id]),
        "picture": site_url + static("img/review-preview.png"),
    }


@dataclass(frozen=True, slots=True)
class Part:
    name: str
    points: str
    tone: str
    bar_start: str
    bar_width: str


@dataclass(frozen=True, slots=True)
class Ledger:
    player: PlayerView
    start: str
    parts: list[Part]
    accuracy: str
    """Rounded down, so that 100 means perfect. Empty if a stand-in made every choice."""
    sound_choices: str
    perfect_score: str
    notes: list[str]


def _ledgers(
    view: Viewpoint, players: list[PlayerView], review: Review, perfect_scores: list[int]
) -> list[Ledger]:
    sizes = [size for seat in review.seats for size in (abs(seat.luck), seat.lost, seat.extra)]
    scale = max(_SHORTEST_SCALE, *sizes)
    return [
        Ledger(
            player=player,
            start=decimal(seat.start),
            parts=_parts(seat, scale),
            accuracy="" if seat.accuracy is None else str(int(seat.accuracy)),
            sound_choices=_sound_choices(seat),
            perfect_score=str(perfect_score),
            notes=list(_notes(seat, perfect_score, assisted=held.assisted)),
        )
        for player, held, seat, perfect_score in zip(
            players, view.game.seating, review.seats, perfect_scores, strict=True
        )
    ]


def _parts(seat: SeatReview, scale: float) -> list[Part]:
    start, lost, extra = (round(figure, 1) for figure in (seat.start, seat.lost, seat.extra))
    # Luck takes up the rounding, so that the column adds up as it is shown.
    figures = {_("Luck"): seat.total - start + lost - extra, _("Points lost"): -lost}
    if extra:
        figures[_("Extra rolls")] = extra
    return [
        Part(
            name,
            signed(points),
            tone(points),
            bar_start=percent(50 + 50 * min(points, 0) / scale),
            bar_width=percent(50 * abs(points) / scale),
        )
        for name, points in figures.items()
    ]


def _sound_choices(seat: SeatReview) -> str:
    made = len(seat.own_decisions)
    if not made:
        return ""
    return _("Good choices: %(good)d of %(all)d") % {"good": made - len(seat.mistakes), "all": made}


def _notes(seat: SeatReview, perfect_score: int, *, assisted: bool) -> Iterator[str]:
    if seat.total > perfect_score and not seat.extra:
        yield _("Perfect play can’t see the dice coming, so a lucky choice can beat it.")
    if turns := sum(turn.by_stand_in for turn in seat.turns):
        yield _(
            "A bot stood in for %(turns)d of %(all)d turns. The accuracy leaves its choices out."
        ) % {"turns": turns, "all": len(seat.turns)}
    if round(seat.spent_to_win, 1):
        yield _(
            "Of the points lost, %(points)s bought a better chance to win. "
            "The accuracy leaves them out."
        ) % {"points": decimal(seat.spent_to_win)}
    if assisted:
        yield _("Played with help from Teach me or an extra roll.")


@dataclass(frozen=True, slots=True)
class Mistake:
    move: str
    title: str
    throws_left: str
    loss: str
    """Empty if it kept the points."""
    dice: list[tuple[str, bool]]
    """Each face, and whether it was kept."""
    dice_in_words: str
    played: str
    reason: SafeString
    """The best move, and what speaks for it."""
    missed_win: str
    """Empty unless it threw away a chance to win."""


@dataclass(frozen=True, slots=True)
class Mistakes:
    player: PlayerView
    is_you: bool
    is_shown: bool
    costliest: list[Mistake]
    why_none: str


def _mistakes(view: Viewpoint, players: list[PlayerView], review: Review) -> list[Mistakes]:
    shown = min(view.seats or [seat.index for seat in view.game.seating if not seat.bot] or [0])
    return [
        Mistakes(
            player=player,
            is_you=view.is_you(index),
            is_shown=index == shown,
            costliest=[_mistake(decision) for decision in seat.mistakes[:MOST_SHOWN]],
            why_none=_why_none(seat),
        )
        for index, (player, seat) in enumerate(zip(players, review.seats, strict=True))
    ]


def _why_none(seat: SeatReview) -> str:
    if not seat.own_decisions:
        return _("A bot made every choice in this seat.")
    if any(
        event.verdict.gamble and event.verdict.loss >= SMALLEST_MISTAKE for event in seat.events
    ):
        return _("No mistakes. Points were given up only to win.")
    if seat.own_share < 1:
        return _("Leaving out the bot that stood in, no choice lost as much as half a point.")
    return _("Not one choice lost as much as half a point. Flawless!")


def _mistake(decision: Decision) -> Mistake:
    position, event = decision.position, decision.event
    missed = event.verdict.stakes if event.misses_the_win else None
    return Mistake(
        move=str(decision.number),
        title=_("Turn %(turn)d") % {"turn": decision.event.turn + 1},
        throws_left=throws_left(position.rolls_left),
        loss=signed(-decision.loss) if event.is_slip else "",
        dice=[(str(face), index in decision.kept) for index, face in enumerate(position.dice)],
        dice_in_words=", ".join(map(str, position.dice)),
        played=name_choice(position, decision.choice),
        reason=(
            marked_up_win(position, missed)
            if missed
            else marked_up_reason(Lesson(position), decision.best)
        ),
        missed_win=fall_in_words(missed) if missed else "",
    )
