import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from core.liveness import Process, last_seen
from daily import days
from daily.models import Challenge
from tests.daily.support import begin, editor_named, finish
from tests.support.people import Person
from tests.support.services import wait_for
from tests.support.site import NOON_ZONE


@pytest.fixture
def clock():
    """The real one, which the served site has too."""


@pytest.mark.postgres_too
def test_a_served_site_opens_its_own_day_guards_its_sockets_and_is_seen_running(
    start_site, settings
):
    settings.TIME_ZONE = NOON_ZONE
    site = start_site(YATZY_TIME_ZONE=NOON_ZONE)
    assert Challenge.objects.get(date=days.today()).is_opened

    def table_for(person):
        cookies = "; ".join(f"{key}={kept.value}" for key, kept in person.client.cookies.items())
        address = f"ws://127.0.0.1:{site.port}/ws/games/{game.pk}/"
        with connect(address, additional_headers={"Cookie": cookies}, proxy=None) as socket:
            return socket.recv(timeout=30)

    player, editor = Person(), editor_named("edda")
    game = begin(player)
    assert 'id="table"' in table_for(player)
    with pytest.raises(InvalidStatus, match="403"):
        table_for(editor)
    finish(editor)
    assert 'id="table"' in table_for(editor)

    wait_for(lambda: last_seen(Process.BEAT) and last_seen(Process.WORKER), seconds=90)
    assert "Everything is running." in editor.client.get("/admin/daily/pulse/").text
