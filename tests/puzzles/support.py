from functools import cache

from puzzles.forms import Answer
from puzzles.models import Puzzle
from puzzles.services import making
from yatzy import puzzles
from yatzy.position import Fill, Keep
from yatzy.rules import CLASSIC
from yatzy.solver import advise

finds_in_game = cache(puzzles.finds_in_game)


def stocked(rules=CLASSIC, games=1):
    """The stored puzzles of the first games, each with its `tempting` and `best` moves."""
    finds = [find for number in range(games) for find in finds_in_game(rules, number)]
    making.store(finds)
    stored = [Puzzle.objects.get(pk=puzzles.name_of(find.position)) for find in finds]
    for puzzle, find in zip(stored, finds, strict=True):
        puzzle.tempting, puzzle.best = find.tempting, advise(find.position).best.choice
    return stored


def fields_for(position, choice):
    if isinstance(choice, Fill):
        return {"box": choice.box}
    return {"roll": 1, "keep": choice.positions(position.dice)}


def query_for(position, choice):
    return Answer(choice, choice.positions(position.dice) if isinstance(choice, Keep) else ()).query


def answer(person, puzzle, choice, query=""):
    fields = fields_for(puzzle.position, choice)
    return person.client.post(puzzle.get_absolute_url() + query, fields, follow=True)
