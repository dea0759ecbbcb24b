"""What a table that has ended says about high scores and ratings.

None of it needs the game to have been counted, since the last push may well come first.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.labels import Label, labels_for
from core.house_rules import rules_choice, rules_title
from core.jinja import render
from games import rated_pairs
from games.models import Game, Status
from games.outcomes import a_person_threw
from games.presenters.table import Addition
from games.presenters.viewpoint import Viewpoint
from leaderboards import boards, selectors
from leaderboards.boards import Period
from leaderboards.models import Standing, Unranked
from leaderboards.played import PlayedSeat
from rulings.selectors import void_of
from yatzy.setup import Allowed


@dataclass(frozen=True, slots=True)
class Note:
    text: str
    url: str = ""


@dataclass(frozen=True, slots=True)
class RatingView:
    label: Label
    rating: str
    change: str


def addition(game: Game, seats: tuple[int, ...]) -> Addition | None:
    was_played = game.is_over and game.started_at
    if was_played and game.setup.house and not game.setup.has_shared_dice:
        return _on_house_rules(game, seats)
    if not was_played or not game.setup.allows(Allowed.BOARDS) or void_of(game.id):
        return None
    entries = game.entries
    played = [PlayedSeat(game, entries, seat.index) for seat in game.seating]
    changes = _rating_changes(Viewpoint(game, seats), played) if game.rated else []
    notes = []
    if game.rated and not changes:
        notes.append(Note(_("The new ratings will follow in a moment.")))
    if game.setup.allows(Allowed.RATING) and not a_person_threw(entries):
        notes.append(Note(_("Not rated: nobody threw a die.")))
    elif rated_pairs.is_agreed(game.setup) and not game.rated:
        notes.append(Note(_("Not rated: only a pair’s first three games a day count.")))
    if seats and game.status == Status.FINISHED:
        if high_score := _on_high_score(played[seats[0]], played):
            notes.append(high_score)
        elif not changes:
            notes.append(Note(_("Your statistics"), reverse("own-profile")))
    if not (changes or notes):
        return None
    return Addition(
        ending=render("leaderboards/ending.jinja", changes=changes, notes=notes),
        spoken=" ".join(
            f"{_('Rating')}, {view.label}: {view.rating} ({view.change})." for view in changes
        ),
    )


def _on_house_rules(game: Game, seats: tuple[int, ...]) -> Addition:
    notes = [Note(_("%(rules)s: on no leaderboard.") % {"rules": rules_title(game.rules)})]
    if seats and game.status == Status.FINISHED:
        query = {"rules": rules_choice(game.rules)}
        query |= {"mode": game.mode} if game.setup.on_one_device else {}
        notes.append(Note(_("Your statistics"), reverse("own-profile", query=query)))
    return Addition(ending=render("leaderboards/ending.jinja", changes=[], notes=notes))


def _rating_changes(view: Viewpoint, played: Sequence[PlayedSeat]) -> list[RatingView]:
    """In the order of the places."""
    changes = selectors.rating_changes(view.game, [seat.place for seat in played])
    if changes is None:
        return []
    labels = labels_for([view.name(seat.seat) for seat in played])
    views = []
    for seat in sorted(played, key=lambda seat: seat.place):
        before, after = (round(skill.mu) for skill in changes[seat.seat])
        change = f"{after - before:+d}".replace("-", "−") if after != before else "±0"
        views.append(RatingView(labels[seat.seat], str(after), change))
    return views


def _on_high_score(own: PlayedSeat, played: Sequence[PlayedSeat]) -> Note | None:
    if own.unranked == Unranked.ASSISTED:
        return Note(_("No high score: this game was assisted."))
    if own.unranked == Unranked.STAND_IN:
        return Note(_("No high score: a bot played a turn."))
    return None if own.unranked else _best_placing(own, played)


def _best_placing(own: PlayedSeat, played: Sequence[PlayedSeat]) -> Note | None:
    """On the longest-running board where this score is the player's row."""
    game, total = own.game, own.sheet.total
    player = game.seating[own.seat].player
    if player is None or (player.user_id and not selectors.is_listed(player.pk)):
        return None
    assert game.finished_at
    better = [other.seat for other in played if other.sheet.total > total and not other.unranked]
    rivals = [rival for seat in better if (rival := game.seating[seat].player_id)]
    held = dict(Standing.objects.filter(player=player).values_list("board", "value"))
    for period in reversed(Period):
        board = boards.score_board(game.rules_key, period)
        is_open = board in boards.open_score_boards(game.rules_key, game.finished_at)
        if is_open and total >= held.get(board, 0):
            rank = selectors.rank_of(board, total, behind=rivals)
            words = _placing_in_words(period, is_member=player.user_id is not None)
            url = reverse("high-scores", args=[game.rules_key, period.value])
            return Note(words % {"rank": rank}, url)
    return None


def _placing_in_words(period: Period, *, is_member: bool) -> str:
    if is_member:
        return {
            Period.ALL_TIME: _("Your best ever: No. %(rank)s of all time"),
            Period.WEEK: _("Your best this week: No. %(rank)s"),
            Period.TODAY: _("Your best today: No. %(rank)s"),
        }[period]
    return {
        Period.ALL_TIME: _("As a member: No. %(rank)s of all time"),
        Period.WEEK: _("As a member: No. %(rank)s this week"),
        Period.TODAY: _("As a member: No. %(rank)s today"),
    }[period]
