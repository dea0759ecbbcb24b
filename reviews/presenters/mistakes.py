"""The costliest choices of each player."""

from dataclasses import dataclass

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from coach.presenters.moves import marked_up_reason
from coach.wording import name_choice
from games.presenters.players import PlayerView
from games.presenters.tray import throws_left
from games.presenters.viewpoint import Viewpoint
from reviews.presenters.figures import signed
from yatzy.review import Decision, Review, SeatReview
from yatzy.teaching import Lesson

MOST_SHOWN = 3


@dataclass(frozen=True, slots=True)
class Mistake:
    move: str
    title: str
    throws_left: str
    loss: str
    dice: list[tuple[str, bool]]
    """Each face, and whether it was kept."""
    dice_in_words: str
    played: str
    reason: SafeString
    """The best move, and what speaks for it."""
    is_gamble: bool


@dataclass(frozen=True, slots=True)
class Mistakes:
    player: PlayerView
    is_you: bool
    is_shown: bool
    costliest: list[Mistake]
    why_none: str


def present_mistakes(view: Viewpoint, players: list[PlayerView], review: Review) -> list[Mistakes]:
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
    if seat.own_share < 1:
        return _("Leaving out the bot that stood in, no choice lost as much as half a point.")
    return _("Not one choice lost as much as half a point. Flawless!")


def _mistake(decision: Decision) -> Mistake:
    position = decision.position
    return Mistake(
        move=str(decision.number),
        title=_("Turn %(turn)d") % {"turn": decision.event.turn + 1},
        throws_left=throws_left(position.rolls_left),
        loss=signed(-decision.loss),
        dice=[(str(face), index in decision.kept) for index, face in enumerate(position.dice)],
        dice_in_words=", ".join(map(str, position.dice)),
        played=name_choice(position, decision.choice),
        reason=marked_up_reason(Lesson(position), decision.best),
        is_gamble=decision.event.verdict.gamble,
    )
