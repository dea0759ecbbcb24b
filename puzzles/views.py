"""An answer is posted, and leads to an address that holds it, which shows the verdict.

That address shows a verdict only to someone whose answer has been counted.
"""

from dataclasses import replace
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.visitors import visitor_of
from core.refusals import NotFound
from core.requests import client_address, site_url
from games.access import game_by_id
from puzzles import deck, limits, selectors
from puzzles.forms import Answer, read_answer, read_wish
from puzzles.presenters import pages
from puzzles.services import answering, making
from reviews.forms import read_decision
from reviews.services import ensure_review
from reviews.views import once_worked_out, viewpoint_of
from yatzy.position import Position

_shown_and_answered = require_http_methods(["GET", "HEAD", "POST"])


@require_safe
@never_cache
def front(request: HttpRequest) -> HttpResponse:
    return render(request, "puzzles/front.html", pages.present_front(visitor_of(request).player))


@require_safe
@never_cache
def next_puzzle(request: HttpRequest) -> HttpResponse:
    wish = read_wish(request.GET)
    found = selectors.next_puzzle(visitor_of(request).player, wish)
    if found is None:
        messages.info(request, _("Hops has no such puzzle yet. Look again in a minute."))
        return redirect("puzzles")
    return redirect(found.get_absolute_url() + (f"?theme={wish.theme}" if wish.theme else ""))


@_shown_and_answered
@never_cache
def puzzle(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    found, visitor = selectors.puzzle_by_id(puzzle_id), visitor_of(request)
    theme, tried = read_wish(request.GET).theme, selectors.first_try(visitor.player, found)
    answer = _answer_in(request, found.position, is_counted=tried is not None)
    if request.method == "POST" and answer.is_given:
        player = visitor.ensure_player()
        answering.answer_puzzle(player, found, answer, is_rated=not theme)
        making.keep_ahead_of(player, found.rules_key, theme and found.theme)
        practice = f"&theme={theme}" if theme else ""
        return HttpResponseRedirect(f"{found.get_absolute_url()}?{answer.query}{practice}")
    context = pages.present_puzzle(visitor.player, found, tried, answer, theme)
    context["link"] = site_url(request) + found.get_absolute_url()
    return _board(request, "puzzles/puzzle.html", context, answer)


@require_safe
@never_cache
def next_own(request: HttpRequest) -> HttpResponse:
    due = deck.deck_of(visitor_of(request).player).due
    return redirect(due[0].url if due else "puzzles")


@_shown_and_answered
@never_cache
@once_worked_out
def own(request: HttpRequest, game_id: str, move: str) -> HttpResponse:
    player = visitor_of(request).player
    mistake = deck.own_mistake(player, game_id, move)
    if player is None or mistake is None:
        raise NotFound(_("That is not among your own mistakes, which only you can open."))
    decision = read_decision(ensure_review(game_by_id(game_id)).review, mistake.move)
    if not decision.event.is_slip:
        # Its review was out of date until now, and the deck has just lost it.
        return redirect(next_own)
    card = deck.card_for(mistake)
    answer = _answer_in(request, decision.position, is_counted=not deck.is_due(card))
    if request.method == "POST" and answer.is_given:
        answering.answer_own(player, mistake, is_right=answer.solves(decision.position))
        return HttpResponseRedirect(f"{mistake.url}?{answer.query}")
    context = pages.present_own(player, mistake, card, decision, answer)
    return _board(request, "puzzles/own.html", context, answer)


@require_safe
@never_cache
@once_worked_out
def try_again(request: HttpRequest, game_id: str, move: str) -> HttpResponse:
    """Any move of a game that the visitor may see. It counts for nothing."""
    view = viewpoint_of(request, game_id)
    review = ensure_review(view.game).review
    decision = read_decision(review, move)
    answer = read_answer(decision.position, request.GET)
    context = pages.present_try_again(view, review, decision, answer) | {"method": "get"}
    return _board(request, "puzzles/try_again.html", context, answer)


def _answer_in(request: HttpRequest, position: Position, *, is_counted: bool) -> Answer:
    if request.method != "POST":
        return read_answer(position, request.GET) if is_counted else Answer()
    limits.ANSWERING.spend(client_address(request))
    answer = read_answer(position, request.POST)
    if answer.is_given or answer.problem:
        return answer
    return replace(answer, problem=_("Tap dice to keep and roll, or tap a box."))


def _board(
    request: HttpRequest, template: str, context: dict[str, Any], answer: Answer
) -> HttpResponse:
    context.setdefault("method", "post")
    context["has_shortcuts"] = visitor_of(request).preferences.keyboard_shortcuts
    status = HTTPStatus.BAD_REQUEST if answer.problem else HTTPStatus.OK
    return render(request, template, context, status=status)
