"""Finding positions in which one move is clearly best and a tempting one is not."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from yatzy.bots import medium
from yatzy.boxes import Anything, Groups, Number, Straight
from yatzy.dice import dice_from
from yatzy.game import Game
from yatzy.moves import move_for, play
from yatzy.position import Choice, Fill, Keep, Position
from yatzy.review.habits import Habit, habit_behind
from yatzy.rules import RULES, Rules
from yatzy.sheet import Sheet
from yatzy.solver import Advice, advise

RIGHT_WITHIN = 0.05
"""A move that loses no more than this is right."""
LEAST_MARGIN = 1.0
"""Between the best move and the next."""
LEAST_LOSS, MOST_LOSS = 1.2, 9.0
"""Of the tempting move. One that loses more tempts nobody."""
FORCED_SCALE = 0.3
"""Of both least figures. With one box to play for, less hangs on a choice."""
MOST_THROWS = 5
"""With more saved throws than this, the odds are beyond working out in one's head."""
_HIGH_FACE = 4


@dataclass(frozen=True, slots=True)
class Find:
    position: Position
    tempting: Choice
    theme: Habit
    fools_medium: bool
    """The Medium bot, which looks a throw ahead, gets it wrong."""


def is_right(position: Position, choice: Choice) -> bool:
    return advise(position).loss(choice) <= RIGHT_WITHIN


def finds_in_games(rules_key: str, first: int, enough: int, most_games: int) -> list[list[Find]]:
    """By game, from the one numbered `first`, until there are enough."""
    found: list[list[Find]] = []
    while len(found) < most_games and sum(map(len, found)) < enough:
        found.append(finds_in_game(RULES[rules_key], first + len(found)))
    return found


def finds_in_game(rules: Rules, number: int) -> list[Find]:
    """Perfect play on dice that no person has. One to a turn and to a theme, for variety."""
    secret = hashlib.sha256(f"puzzles:{rules.key}:{number}".encode()).digest()
    game, source = Game.new(rules, [True]), dice_from(secret)
    by_turn: dict[Sheet, Find] = {}
    while not game.is_over:
        advice = advise(game.position)
        if find := find_in(game.position, advice):
            by_turn.setdefault(game.position.sheet, find)
        game = play(game, move_for(game, advice.best.choice), source)
    # By name is as good as at random, and favours neither the opening nor the end.
    shuffled = sorted(by_turn.values(), key=lambda find: name_of(find.position))
    return list({find.theme: find for find in shuffled}.values())


def find_in(position: Position, advice: Advice) -> Find | None:
    if len(advice.moves) < 3 or position.rolls_left > MOST_THROWS:
        return None
    best = advice.best.choice
    scale = FORCED_SCALE if position.sheet.rules.forced else 1
    if advice.loss(advice.moves[1].choice) < LEAST_MARGIN * scale:
        return None
    looking_ahead = medium.choose(position)
    for move in (looking_ahead, *_keeps_at_a_glance(position), _richest_box(position)):
        if LEAST_LOSS * scale <= advice.loss(move) <= MOST_LOSS and _tempts(position, move, best):
            return Find(position, move, habit_behind(position, move, best), looking_ahead != best)
    return None


def _richest_box(position: Position) -> Fill:
    options = position.sheet.options(position.dice)
    return Fill(max(options, key=options.__getitem__))


def _keeps_at_a_glance(position: Position) -> Iterator[Keep]:
    """What a person would collect, as long as some box has a use for it."""
    needs = [box.needs for box in position.sheet.next_boxes]
    group_counts = {len(need.sizes) for need in needs if isinstance(need, Groups)}
    counts = Counter(sorted(position.dice, reverse=True))
    groups = [(face,) * count for face, count in counts.most_common() if count > 1]
    wanted = []
    has_use = 1 in group_counts or (group_counts and len(groups) == 1)
    if groups and (has_use or Number(groups[0][0]) in needs):
        wanted.append(groups[0])
    if len(groups) > 1 and group_counts - {1}:
        wanted.append(groups[0] + groups[1])
    if needs == [Anything()]:
        wanted.append(tuple(face for face in position.dice if face >= _HIGH_FACE))
    keeps = (Keep(tuple(sorted(faces))) for faces in wanted)
    return filter(position.keeps().__contains__, keeps)


def _tempts(position: Position, move: Choice, best: Choice) -> bool:
    options, rules = position.sheet.options(position.dice), position.sheet.rules
    if isinstance(move, Keep):
        # Nobody breaks up a straight that is there for the taking, just to keep a pair.
        takes_straight = isinstance(best, Fill) and isinstance(rules.box(best.box).needs, Straight)
        return not (takes_straight and len(set(move.faces)) == 1)
    box, points = rules.box(move.box), options[move.box]
    if position.rolls_left:
        return points > 0 and not box.is_top and box.needs != Anything()
    if isinstance(best, Fill) and points == options[best.box]:
        # Of two boxes that pay alike, only a top one and a bottom one make a real question.
        return box.is_top != rules.box(best.box).is_top or move == medium.choose(position)
    return True


def dump(position: Position) -> dict[str, Any]:
    """As JSON data, without the rules."""
    return {
        "sheet": position.sheet.filled,
        "extra_yatzys": position.sheet.extra_yatzys,
        "dice": list(position.dice),
        "rolls_left": position.rolls_left,
    }


def load(rules: Rules, data: dict[str, Any]) -> Position:
    sheet = Sheet.of(rules, data["sheet"], data["extra_yatzys"])
    return Position(sheet, tuple(data["dice"]), data["rolls_left"])


def name_of(position: Position) -> str:
    """The same for the same dice in any order."""
    facts = dump(position) | {"dice": sorted(position.dice), "rules": position.sheet.rules.key}
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:12]
