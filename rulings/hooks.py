"""Where apps above `rulings` may take part, without `rulings` importing them."""

from django.dispatch import Signal

void_changed = Signal()
"""With the locked `game`, in the transaction that voids it or lifts its void."""

bar_changed = Signal()
"""With the locked `player`, in the transaction that bars them or lifts their bar."""
