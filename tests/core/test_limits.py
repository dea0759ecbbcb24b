import pytest
from allauth.core import context, ratelimit
from django.utils import timezone

from core.limits import Rate
from core.refusals import TooMany

PAIRS = [
    ("2001:db8:0:1::1", "2001:DB8:0:1:ffff::2", True),
    ("2001:db8:0:1::1", "2001:db8:0:2::1", False),
    ("::ffff:192.0.2.1", "192.0.2.1", True),
    ("::ffff:192.0.2.1", "::ffff:192.0.2.2", False),
    ("fe80::1%eth0", "fe80::2", True),
    ("192.0.2.1", "192.0.2.2", False),
]


@pytest.mark.parametrize(("first", "second", "are_one"), [*PAIRS, ("", "unknown", False)])
def test_an_ipv6_visitor_is_counted_by_their_network(first, second, are_one, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    once = Rate("once", 1, 60, "No.")
    once.spend(first)
    try:
        once.spend(second)
    except TooMany:
        assert are_one
    else:
        assert not are_one


@pytest.mark.parametrize(("first", "second", "are_one"), PAIRS[:4])
def test_the_account_pages_count_the_same_way(first, second, are_one, rf, settings):
    settings.ACCOUNT_RATE_LIMITS = {"signup": "1/m/ip"}

    def is_let_in(address):
        request = rf.post("/", REMOTE_ADDR=address)
        with context.request_context(request):
            return ratelimit.consume(request, action="signup")

    assert (is_let_in(first), is_let_in(second)) == (True, not are_one)
