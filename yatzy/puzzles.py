"""Finding positions in which one move is clearly best and a tempting one is not."""

import hashlib
import json
from collections import Counter
from collections.abc import Hashable, Iterator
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
MOST_OF_A_THEME = 0.2
"""Of a whole batch. Otherwise half of Maxi's would be about saving throws."""
_HIGH_FACE = 4
_LEAST_OF_A_RUN = 3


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
    themes: Counter[Habit] = Counter()
    asked = set()
    while len(found) < most_games and themes.total() < enough:
        kept = []
        for find in finds_in_game(RULES[rules_key], first + len(found)):
            question = _question_in(find.position)
            if question not in asked and themes[find.theme] < enough * MOST_OF_A_THEME:
                asked.add(question)
                themes[find.theme] += 1
                kept.append(find)
        found.append(kept)
    return found


def _question_in(position: Position) -> Hashable:
    """Two positions that differ only in the points so far look like one puzzle."""
    return position.sheet.open_boxes, tuple(sorted(position.dice)), position.rolls_left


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
    options = position.sheet.options(position.dice)
    if position.rolls_left and isinstance(best, Fill) and not options[best.box]:
        return None  # Crossing out to save throws is right at times, but nobody can see when.
    looking_ahead = medium.choose(position)
    richest_box = Fill(max(options, key=options.__getitem__))
    for move in (looking_ahead, *_keeps_at_a_glance(position), richest_box):
        if LEAST_LOSS * scale <= advice.loss(move) <= MOST_LOSS and _tempts(position, move, best):
            return Find(position, move, habit_behind(position, move, best), looking_ahead != best)
    return None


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
    if isinstance(move, Keep):
        return _keep_tempts(position, move, best)
    if position.rolls_left:
        return _stopping_tempts(position, move, best)
    return isinstance(best, Fill) and _box_tempts(position, move, best)


def _keep_tempts(position: Position, keep: Keep, best: Choice) -> bool:
    sheet, faces = position.sheet, set(keep.faces)
    open_faces = {box.needs.face for box in sheet.next_boxes if isinstance(box.needs, Number)}
    if len(keep.faces) == 1:
        # A lone die is not kept beside a pair that the top section has room for.
        return not any(position.dice.count(face) > 1 for face in open_faces)
    if len(faces) != 1:
        return True
    if isinstance(best, Fill):
        # Nobody breaks up a straight that is there for the taking, just to keep a pair.
        return not isinstance(sheet.rules.box(best.box).needs, Straight)
    is_run = len(set(best.faces)) == len(best.faces) >= _LEAST_OF_A_RUN
    return not is_run or faces <= open_faces


def _stopping_tempts(position: Position, fill: Fill, best: Choice) -> bool:
    """Only for a bottom pattern that the dice make, and that throwing on would put at risk."""
    box = position.sheet.rules.box(fill.box)
    if box.is_top or box.needs == Anything() or not box.score(position.dice):
        return False
    return isinstance(best, Fill) or not box.score(best.faces)


def _box_tempts(position: Position, fill: Fill, best: Fill) -> bool:
    sheet, options = position.sheet, position.sheet.options(position.dice)
    box, better = sheet.rules.box(fill.box), sheet.rules.box(best.box)
    if isinstance(better.needs, Number):
        wins_bonus = 0 < sheet.rules.bonus_threshold - sheet.top_sum <= options[best.box]
        has_three = position.dice.count(better.needs.face) >= 3
        if wins_bonus or (has_three and box.needs == Anything()):
            return False
    if options[fill.box] == options[best.box]:
        # Of two boxes that pay alike, only a top one and a bottom one make a real question.
        return box.is_top != better.is_top or fill == medium.choose(position)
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
