"""What stands around the board, and the front page."""

from typing import Any
from urllib.parse import urlencode

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Player
from coach.wording import name_choice
from core.sheets import sheets_in_order
from games.presenters.viewpoint import Viewpoint
from puzzles.deck import OwnMistake, deck_of
from puzzles.forms import Answer
from puzzles.models import Card, FirstTry, Puzzle
from puzzles.presenters.board import present_board
from puzzles.selectors import puzzler_of, themes_in_stock, usual_sheet
from puzzles.services.answering import COMES_BACK_AFTER
from reviews.presenters.scenes import mover_of
from reviews.presenters.wording import HABIT_WORDS, tone
from yatzy.review import Decision, Review
from yatzy.review.habits import Habit
from yatzy.rules import RULES
from yatzy.winning import rivals_in


def next_url(**wish: str) -> str:
    return f"{reverse('next-puzzle')}?{urlencode({key: wish[key] for key in wish if wish[key]})}"


def present_front(player: Player | None) -> dict[str, Any]:
    puzzler, in_stock = puzzler_of(player), themes_in_stock()
    usual = RULES[usual_sheet(player, puzzler)]
    return {
        "puzzler": puzzler,
        "rating": str(round(puzzler.mu)),
        "usual": usual,
        "other_sheets": [rules for rules in sheets_in_order() if rules.key != usual.key],
        "deck": deck_of(player),
        "themes": [
            {"name": name, "tip": tip, "url": next_url(theme=habit)}
            for habit, (name, tip) in HABIT_WORDS.items()
            if habit in in_stock
        ],
    }


def present_puzzle(
    player: Player | None, puzzle: Puzzle, tried: FirstTry | None, answer: Answer, practised: str
) -> dict[str, Any]:
    """`practised` is the theme that the address asks for. The puzzle's own would be a hint."""
    board, puzzler = present_board(puzzle.position, answer), puzzler_of(player)
    is_first = tried is not None and answer.is_given and tried.move == answer.written
    change = tried.change if tried and is_first else None
    if practised:
        note = _("Practice is not rated.") if board["is_settled"] else ""
    else:
        note = _("Only your first try counts.") if tried and not is_first else ""
    return {
        "board": board,
        "heading": _("Practice") if practised else _("Puzzle"),
        "action": puzzle.get_absolute_url() + (f"?theme={practised}" if practised else ""),
        "next_url": next_url(rules=puzzle.rules_key, theme=practised, after=puzzle.pk),
        "note": note,
        "rating": str(round(puzzler.mu)) if puzzler.tried and not (note or practised) else "",
        "change": "" if change is None else f"{change:+d}".replace("-", "−"),
        "change_tone": tone(change or 0),
        "run": puzzler.run if is_first and board["is_solved"] and puzzler.run > 1 else 0,
        "practised": HABIT_WORDS[Habit(practised)][0] if practised else "",
        "theme": _theme(puzzle) if board["is_settled"] and not practised else None,
    }


def _theme(puzzle: Puzzle) -> dict[str, str]:
    url = next_url(rules=puzzle.rules_key, theme=puzzle.theme, after=puzzle.pk)
    return {"name": str(HABIT_WORDS[Habit(puzzle.theme)][0]), "url": url}


def present_own(
    player: Player | None,
    mistake: OwnMistake,
    card: Card | None,
    decision: Decision,
    answer: Answer,
) -> dict[str, Any]:
    due = deck_of(player).due
    # Skipping goes on down the list, and so reaches every one.
    at = due.index(mistake) if mistake in due else -1
    following = due[at + 1 :] + due[: max(at, 0)]
    board = present_board(decision.position, answer)
    played = name_choice(decision.position, decision.choice)
    return {
        "board": board,
        "played": played if board["is_settled"] and answer.choice != decision.choice else "",
        "action": mistake.url,
        "mistake": mistake,
        "next_url": following[0].url if following else "",
        "note": _comes_back(card) if card and answer.is_given else "",
        "left": len(due),
    }


def _comes_back(card: Card) -> str:
    if card.due_at is None:
        return _("Learnt! It won’t come back.")
    days = COMES_BACK_AFTER[card.run].days
    words = ngettext("It comes back in %(days)d day.", "It comes back in %(days)d days.", days)
    return words % {"days": days}


def present_try_again(
    view: Viewpoint, review: Review, decision: Decision, answer: Answer
) -> dict[str, Any]:
    mistakes = review.seats[decision.event.seat].mistakes
    following = mistakes[mistakes.index(decision) + 1 :] if decision in mistakes else []
    rivals = rivals_in(decision.event.step.before) if decision.event.misses_the_win else []

    def address(of: Decision) -> str:
        return reverse("try-again", args=[view.game.id, of.number])

    return {
        "board": present_board(decision.position, answer, played=decision.choice, rivals=rivals),
        "action": address(decision),
        "game": view.game,
        "move": str(decision.number),
        "player": mover_of(view, decision),
        "next_url": address(following[0]) if following else "",
    }
