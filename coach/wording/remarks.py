"""What Hops says after a move that was not the best."""

from django.utils.translation import gettext as _

from coach.wording.names import decimal
from yatzy.position import Choice, Keep

_CLOSE = 1
_COSTLY = 8


def remark_on(choice: Choice, loss: float, *, name: str = "") -> str:
    """After a keep it is short, since the advice for the new dice follows it."""
    values = {"points": decimal(loss), "name": name}
    return (_on_keep(loss) if isinstance(choice, Keep) else _on_box(loss, name)) % values


def _on_keep(loss: float) -> str:
    if loss < _CLOSE:
        return _("Close! That cost %(points)s points.")
    if loss < _COSTLY:
        return _("Good try. That cost %(points)s points.")
    return _("Chin up! That cost %(points)s points.")


def _on_box(loss: float, name: str) -> str:
    if name:
        return _("Good try, %(name)s. Your box gave away %(points)s points.")
    if loss < _CLOSE:
        return _("Close! Your box gave away just %(points)s points.")
    if loss < _COSTLY:
        return _("Good try. Your box gave away %(points)s points.")
    return _("Chin up! Your box gave away %(points)s points.")
