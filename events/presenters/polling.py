"""What a page sends back as it polls, so that it is answered only with news."""

from hashlib import sha256

from events.models import Event


def phase_of(event: Event) -> str:
    """When this changes, more than the standings is out of date."""
    rounds = [(stage.has_opened, stage.round.is_closed) for stage in event.programme]
    return digest_of(rounds, event.ends_at, event.is_settled)


def digest_of(*shown: object) -> str:
    return sha256(repr(shown).encode()).hexdigest()[:12]
