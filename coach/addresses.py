"""The address that holds a position."""

from urllib.parse import urlencode

from django.urls import reverse

from yatzy.position import Position
from yatzy.teaching.possible import most_rolls_left


def calculator_url(position: Position) -> str:
    sheet = position.sheet
    fields = {
        "rules": sheet.rules.key,
        "dice": "".join(map(str, position.dice)),
        # A position before its first throw still counts that throw, which the page does not.
        "rolls_left": str(min(position.rolls_left, most_rolls_left(position))),
        "sheet": ",".join(f"{key}:{points}" for key, points in sheet.filled.items()),
        "extra_yatzys": sheet.extra_yatzys,
        # It matters only where the throw could otherwise be saved.
        "extra_roll": int(position.extra_roll and sheet.rules.saves_throws),
        "unfinished": int(0 < len(position.dice) < sheet.rules.dice),
    }
    query = urlencode({name: value for name, value in fields.items() if value}, safe=":,")
    return f"{reverse('calculator')}?{query}"
