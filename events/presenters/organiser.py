"""What an organiser sees of an entrant. Of an attempt it is no more than the standings tell."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from events.models import Entrant, Go
from rounds.models import Attempt
from rulings.models import Ruling
from rulings.selectors import voids_of


@dataclass(frozen=True, slots=True)
class Attempted:
    go: Go
    outcome: str
    void: Ruling | None

    @property
    def may_restore(self) -> bool:
        return self.void is not None and self.void.pk == self.go.organisers_void_id


def attempts_of(entrant: Entrant) -> list[Attempted]:
    goes = list(entrant.goes.select_related("attempt__round", "stage").order_by("stage__number"))
    voids = voids_of([go.attempt.game_key for go in goes])
    return [Attempted(go, _outcome(go.attempt), voids.get(go.attempt.game_key)) for go in goes]


def _outcome(attempt: Attempt) -> str:
    if attempt.is_finished:
        return str(attempt.total)
    return _("Playing") if attempt.is_playable else _("Not finished")
