"""The address that holds a position."""

from urllib.parse import urlencode

from yatzy.position import Position


def calculator_url(position: Position) -> str:
    return f"/calculator/?{query_of(position)}"


def query_of(position: Position) -> str:
    """As the calculator and the advice API both read it."""
    sheet = position.sheet
    fields = {
        "rules": sheet.rules.key,
        "dice": "".join(map(str, position.dice)),
        "rolls_left": str(position.rolls_left),
        "sheet": ",".join(f"{key}:{points}" for key, points in sheet.filled.items()),
        "extra_yatzys": sheet.extra_yatzys,
        # It matters only where the throw could otherwise be saved.
        "extra_roll": int(position.extra_roll and sheet.rules.saves_throws),
    }
    return urlencode({name: value for name, value in fields.items() if value}, safe=":,")
