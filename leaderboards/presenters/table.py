"""What a finished table says about the leaderboards."""

from django.template.loader import render_to_string

from games.hooks import Addition
from games.models import Game, Mode, Status
from leaderboards import boards, selectors
from leaderboards.boards import Period
from leaderboards.models import Standing, Unranked, Void
from leaderboards.performance import Performance


def note_for_table(game: Game, seats: tuple[int, ...]) -> Addition | None:
    """Needs no counted result, since the last push may well come first."""
    if not seats or game.status != Status.FINISHED:
        return None
    seat = seats[0]
    player = game.seating[seat].player
    if player is None or game.has_shared_dice or game.mode == Mode.LOCAL:
        return None
    played = Performance(game, list(game.moves.values_list("entry", flat=True)), seat)
    unranked = Unranked.VOID if Void.objects.filter(game=game).exists() else played.unranked
    context = {"game": game, "unranked": unranked, "is_guest": player.user_id is None}
    if not unranked and (player.user_id is None or selectors.is_listed(player.pk)):
        context |= _best_placing(played, player.pk)
    return Addition(ending=render_to_string("leaderboards/ending.html", context))


def _best_placing(played: Performance, player_id: int) -> dict[str, object]:
    """On the longest-running board where this score is the player's row."""
    game, total = played.game, played.sheet.total
    assert game.finished_at
    held = dict(Standing.objects.filter(player=player_id).values_list("board", "value"))
    for period in reversed(Period):
        board = boards.score_board(game.rules_key, period)
        is_open = board in boards.open_score_boards(game.rules_key, game.finished_at)
        if is_open and total >= held.get(board, 0):
            return {"period": period, "rank": selectors.rank_of(board, total)}
    return {}
