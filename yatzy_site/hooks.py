"""Who takes part in each of `core.hooks`, and in what order."""

import book.ownership
import book.table
import clubs.ownership
import clubs.services.dailies
import clubs.table
import coach.table
import coach.watching
import daily.preparing
import daily.table
import events.inbox
import events.ownership
import events.services.clock
import events.table
import friends.ownership
import games.challenge_inbox
import games.inbox
import games.ownership
import houses.ownership
import leaderboards.ownership
import leaderboards.services.counting
import leaderboards.services.standings
import leaderboards.table
import notices.ownership
import puzzles.ownership
import reviews.services
import reviews.table
import rewards.table
import rounds.ownership
import rounds.selectors
import rounds.services
import rulings.ownership
import rulings.table
import scorepad.ownership
from core import hooks


def fill() -> None:
    # The lock order. Every transaction takes those of these locks that it needs in this order:
    # the statistics' writer, score pads, tickets, games by id, players, clubs, events, and last a
    # round or a puzzle.
    # A change to a player takes all up to the player's own before it changes anything.
    hooks.player_locking[:] = [
        leaderboards.ownership.lock,
        scorepad.ownership.lock,
        games.ownership.lock,
    ]
    hooks.player_changed[:] = [
        leaderboards.ownership.update,
        rounds.ownership.update,
        clubs.ownership.update,
        rulings.ownership.update,
        games.ownership.update,
        notices.ownership.update,
    ]
    hooks.player_leaving[:] = [
        # Games end first, so that the others find every result, and the seats go last.
        games.ownership.leave_tables,
        leaderboards.ownership.leave,
        rounds.ownership.leave,
        clubs.ownership.leave,
        events.ownership.leave,
        book.ownership.leave,
        scorepad.ownership.leave,
        houses.ownership.leave,
        rulings.ownership.leave,
        puzzles.ownership.leave,
        friends.ownership.leave,
        notices.ownership.leave,
        games.ownership.leave,
        leaderboards.ownership.add_up,
    ]
    hooks.game_settled[:] = [
        leaderboards.services.counting.order_count,
        rounds.services.note_ending,
        events.services.clock.note_result,
        clubs.services.dailies.note_ending,
        reviews.services.order_review,
    ]
    hooks.game_reviewed[:] = [leaderboards.services.standings.order_accuracy]
    hooks.belongings[:] = [
        clubs.ownership.belongings,
        events.ownership.belongings,
        puzzles.ownership.belongings,
        houses.ownership.belongings,
        scorepad.ownership.belongings,
        games.ownership.belongings,
    ]
    hooks.table_additions[:] = [
        leaderboards.table.addition,
        daily.table.addition,
        clubs.table.addition,
        events.table.addition,
        reviews.table.addition,
        book.table.addition,
        coach.table.addition,
        coach.watching.addition,
        rewards.table.addition,
        rulings.table.addition,
    ]
    hooks.rules_in_need[:] = [daily.preparing.rules_in_need]
    hooks.viewing_rules[:] = [rounds.selectors.reason_to_hide]
    hooks.inbox_sources[:] = [
        games.inbox.YOUR_MOVE,
        games.challenge_inbox.CHALLENGES,
        games.inbox.REMATCH,
        events.inbox.OPEN_ROUNDS,
    ]
