"""What the table says: the line under the sheet, what a screen reader hears, and celebrations."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.sheets import box_name
from games import rated_pairs
from games.presenters.challenge import held_names
from games.presenters.tray import throws_left
from games.presenters.viewpoint import Viewpoint
from games.selectors import running_clock
from games.waiting import is_on_offer
from yatzy.boxes import Dice
from yatzy.game import ForfeitReason, LastScore
from yatzy.jokers import JokerRule
from yatzy.setup import Company

_MOST_NAMES_IN_A_LINE = 3


@dataclass(frozen=True, slots=True)
class Commentary:
    line: str
    spoken: str
    mood: str = ""
    """Hops's face: thinking, pleased or sorry."""
    event: str = ""
    """For sound and motion: roll, score, zero, yatzy, bonus, win or end."""
    cheer: str = ""


def comment_on(view: Viewpoint) -> Commentary:
    state = view.state
    if news := _seat_news(view):
        if not (state.turn.dice or state.stand_in_to_move):
            news = f"{news} {_waiting_line(view) if view.game.awaited else _prompt(view)}"
        return Commentary(news, news, "thinking")
    if state.turn.dice:
        return _on_throw(view)
    if view.game.awaited:
        line = _waiting_line(view)
        spoken = f"{last_score_in_words(view)} {line} {_prompt(view)}".strip()
        return Commentary(line, spoken, "thinking")
    return _between_turns(view)


def comment_on_lobby(view: Viewpoint) -> Commentary:
    if view.hold in view.game.held:
        line = _("Will you play?")
        return Commentary(line, line)
    if view.game.held and not view.game.free_seats:
        line = _("Waiting for %(names)s…") % {"names": held_names(view.game)}
        return Commentary(line, line, "thinking")
    count = view.game.seat_count - len(view.game.seating)
    line = ngettext(
        "Waiting for %(count)d more player.", "Waiting for %(count)d more players.", count
    ) % {"count": count}
    if is_on_offer(view.game):
        line = f"{line} {_('Anyone may join from the home page.')}"
    return Commentary(line, line, "thinking")


def _between_turns(view: Viewpoint) -> Commentary:
    prompt = _prompt(view)
    last = view.state.last_score
    if last is None:
        line = f"{prompt} {_first_turn_note(view)}".strip()
        return Commentary(line, line)
    scored = _on_score(view, last)
    # There is no room for more after a bonus or a Yatzy, or when the line has named Hops already.
    has_room = scored.mood != "pleased" and not _was_by_stand_in(last)
    addition = prompt if view.state.stand_in_to_move and has_room else ""
    if view.game.setup.is_online and view.may_move:
        addition = _first_turn_note(view)
    line = f"{scored.line} {addition}".strip()
    return replace(scored, line=line, spoken=f"{scored.spoken} {prompt}")


def last_score_in_words(view: Viewpoint) -> str:
    last = view.state.last_score
    return _on_score(view, last).line if last else ""


def _on_throw(view: Viewpoint) -> Commentary:
    turn = view.state.turn
    by_stand_in = view.state.stand_in_to_move
    values = {"name": "Hops" if by_stand_in else view.name(turn.seat), "dice": _listed(turn.dice)}
    yours = view.is_you(turn.seat) and not by_stand_in
    thrown = (_("You rolled %(dice)s.") if yours else _("%(name)s rolled %(dice)s.")) % values
    if view.may_move:
        line = _advice(view)
        special = line if view.state.mover.sheet.is_joker(turn.dice) else ""
        spoken = f"{thrown} {throws_left(turn.rolls_left)} {special}".strip()
        mood = "pleased" if len(set(turn.dice)) == 1 else ""
        return Commentary(line, spoken, mood, "roll")

    if turn.kept and not yours:
        values["kept"] = _listed(tuple(turn.dice[index] for index in turn.kept))
        values["new"] = _listed(tuple(d for i, d in enumerate(turn.dice) if i not in turn.kept))
        thrown = _("%(name)s kept %(kept)s and rolled %(new)s.") % values
    line = _stand_in_line(view, turn.seat) if by_stand_in else thrown
    return Commentary(line, thrown, "thinking", "roll")


def _advice(view: Viewpoint) -> str:
    position = view.state.position
    sheet = position.sheet
    if sheet.is_joker(position.dice):
        return _joker(view)
    if sheet.rules.forced:
        box = {"box": box_name(sheet.open_boxes[0])}
        if position.throws_to_save:
            return (
                _("This turn is for %(box)s. Keep dice, or score now and save your throws.") % box
            )
        if position.rolls_left:
            return _("This turn is for %(box)s. Tap the dice to keep.") % box
        return _("No throws left. Tap %(box)s to score.") % box
    if sheet.rules.top_first and sheet.open_boxes[0].is_top:
        if position.rolls_left:
            return _("The top boxes come first. Tap dice to keep, or tap a top box to score.")
        return _("No throws left. Tap a top box to score.")
    if not position.rolls_left:
        return _("No throws left. Tap a box to score.")
    if sheet.rules.saves_throws:
        return _("Tap dice to keep and roll again, or score now and save your throws.")
    return _("Tap dice to keep and roll again, or tap a box to score.")


def _joker(view: Viewpoint) -> str:
    position, rules = view.state.position, view.state.rules
    box, own_top = rules.box(next(iter(view.options))), rules.boxes[position.dice[0] - 1]
    if rules.forced:
        reason = _("A joker! It goes in %(box)s, the next box.")
    elif rules.joker_rule is JokerRule.FREE and own_top.key in view.options:
        box, reason = (
            own_top,
            _("A joker! Any box may take it, but as a straight or Full house only after %(box)s."),
        )
    elif rules.joker_rule is JokerRule.FREE and not position.sheet.open_boxes[-1].is_top:
        reason = _("A joker! Any box may take it, and the bottom ones pay in full.")
    elif box == own_top:
        reason = _("A joker! It must go in %(box)s while that box is open.")
    elif box.is_top:
        reason = _("A joker, but the bottom is full: it must go in a top box, for 0.")
    else:
        reason = _("A joker! Its top box is filled, so any bottom box pays in full.")
    reason %= {"box": box_name(box)}
    if rules.extra_yatzy_bonus and position.sheet.earns_extra_yatzy(position.dice):
        return f"{reason} " + _("%(points)d extra too.") % {"points": rules.extra_yatzy_bonus}
    return reason


def _on_score(view: Viewpoint, last: LastScore) -> Commentary:
    seat, rules = last.turn.seat, view.state.rules
    before, after = last.seat_before.sheet, view.state.seats[seat].sheet
    points = after[last.box]
    by_stand_in = _was_by_stand_in(last)
    if by_stand_in:
        yours = _("Hops scored %(points)d in %(box)s for you.")
        theirs = _("Hops scored %(points)d in %(box)s for %(name)s.")
    else:
        yours = _("You scored %(points)d in %(box)s.")
        theirs = _("%(name)s scored %(points)d in %(box)s.")
    scored = yours if view.is_you(seat) else theirs
    parts = [
        scored % {"name": view.name(seat), "points": points, "box": box_name(rules.box(last.box))}
    ]
    event, cheer = "score" if points else "zero", ""
    if after.bonus > before.bonus:
        parts.append(_("That wins the bonus of %(points)d!") % {"points": after.bonus})
        event, cheer = "bonus", _("Bonus!")
    is_extra = after.extra_yatzys > before.extra_yatzys
    if is_extra and rules.extra_yatzy_bonus:
        parts.append(_("Extra Yatzy: %(points)d more!") % {"points": rules.extra_yatzy_bonus})
    if is_extra or (points and last.box == rules.yatzy_box.key):
        event, cheer = "yatzy", _("Yatzy!")
    line = " ".join(parts)
    mood = {"score": "", "zero": "sorry"}.get(event, "pleased")
    return Commentary(
        line, line, mood, event, cheer if seat in view.seats and not by_stand_in else ""
    )


def _was_by_stand_in(last: LastScore) -> bool:
    return last.turn.timed_out or last.seat_before.forfeit is not None


def _prompt(view: Viewpoint) -> str:
    state = view.state
    if state.stand_in_to_move:
        return _stand_in_line(view, state.turn.seat)
    if not view.is_you(state.turn.seat):
        return _("%(name)s to roll.") % {"name": view.name(state.turn.seat)}
    return _("Roll the dice to begin!") if view.is_first_turn else _("Your turn.")


def _first_turn_note(view: Viewpoint) -> str:
    """Says before the first throw what would keep this game off the leaderboards."""
    state = view.state
    is_playing = any(not state.seats[seat].forfeit for seat in view.seats)
    if not is_playing or state.stand_in_to_move or not view.is_first_turn:
        return ""
    if view.game.setup.on_one_device:
        return _("Games on one device don’t count for the leaderboards.")
    if view.game.rated:
        return _("This match is rated. Leaving counts as a loss.")
    if rated_pairs.is_agreed(view.game.setup):
        return _("Not rated: only a pair’s first three games a day count.")
    if view.game.setup.is_online:
        return _("If your time runs out, Hops plays and your score is unranked.")
    return ""


def _waiting_line(view: Viewpoint) -> str:
    if not view.is_awaited:
        line = _("Waiting for %(names)s to come. No clock runs until then.")
        if view.seats and view.game.setup.company is Company.STRANGERS:
            line = _("%(names)s has been called. No clock runs, and calling off costs nothing.")
        return line % {"names": awaited_names(view)}
    if running_clock(view.game.seating[view.seats[0]].player_id):
        return _("No clock runs here until your other game is over.")
    return _("The game has begun. No clock runs until everyone is here.")


def awaited_names(view: Viewpoint) -> str:
    count = len(view.game.awaited)
    if count > _MOST_NAMES_IN_A_LINE:
        # Translators: as in "Waiting for 4 players to come".
        return ngettext("%(count)d player", "%(count)d players", count) % {"count": count}
    return ", ".join(map(view.name, view.game.awaited))


def _seat_news(view: Viewpoint) -> str:
    """Of the latest move, if a seat changed hands with it."""
    match view.game.last_entry:
        case {"type": "timeout" | "forfeit", "seat": seat}:
            return _stand_in_line(view, seat)
        case {"type": "reclaim", "seat": seat} if view.is_you(seat):
            return _("You have your seat back.")
        case {"type": "reclaim", "seat": seat}:
            return _("%(name)s is back.") % {"name": view.name(seat)}
    return ""


def _stand_in_line(view: Viewpoint, seat: int) -> str:
    played = view.state.seats[seat]
    if played.forfeit is ForfeitReason.RESIGNED:
        yours = _("You resigned, so Hops has your seat.")
        theirs = _("%(name)s resigned, so Hops has that seat.")
    elif played.forfeit:
        yours = _("Your time ran out twice, so Hops has your seat.")
        theirs = _("%(name)s ran out of time twice, so Hops has that seat.")
    else:
        yours = _("Time ran out, so Hops finishes this turn. The next is yours.")
        if len(played.sheet.open_boxes) == 1:
            yours = _("Time ran out, so Hops finishes your last turn.")
        theirs = _("Time ran out, so Hops finishes the turn for %(name)s.")
    return (yours if view.is_you(seat) else theirs) % {"name": view.name(seat)}


def _listed(dice: Dice) -> str:
    return ", ".join(map(str, dice))
