from functools import cached_property

from accounts.models import Player
from core.house_rules import ready_made_name, rules_title
from houses.models import KeptRules
from yatzy.house import house_of
from yatzy.rules import Rules


class Shelf:
    """The sets that one player has kept. They are read once, and only if they are needed."""

    def __init__(self, player: Player | None) -> None:
        self._player = player

    @cached_property
    def kept(self) -> list[KeptRules]:
        """The latest first."""
        if self._player is None or self._player.pk is None:
            return []
        return list(self._player.kept_rules.order_by("-kept_at", "-pk"))

    def find(self, rules: Rules) -> KeptRules | None:
        if not (house := house_of(rules)):
            return None
        found = (kept for kept in self.kept if (kept.rules_key, kept.house) == (rules.key, house))
        return next(found, None)

    def title(self, rules: Rules) -> str:
        """The player's own name for the rules, or else everyone's."""
        kept = self.find(rules)
        return (kept and kept.name) or rules_title(rules)

    def has_name(self, rules: Rules) -> bool:
        kept = self.find(rules)
        return bool((kept and kept.name) or ready_made_name(rules))

    def namesake(self, rules: Rules, name: str) -> KeptRules | None:
        """Other rules that are kept under this name."""
        own = self.find(rules)
        named = (kept for kept in self.kept if name and kept.name.casefold() == name.casefold())
        return next((kept for kept in named if kept is not own), None)
