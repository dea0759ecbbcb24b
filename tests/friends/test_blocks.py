import json

import pytest

from accounts.models import Block, Follow
from accounts.visitors import GUEST_COOKIE
from games.models import Game, Mode, OpenOffer, Status, Ticket
from tests.friends.support import act, challenge, inbox, reads, send
from tests.support import results
from tests.support.people import Person
from tests.support.races import at_once
from tests.support.remote import Program, receive_until
from tests.support.tables import stored


def reaction_seen_by(person, game):
    poll = person.client.get(f"/games/{game.pk}/table/")
    return json.loads(poll["Yatzy-Live"])["reaction"]


def test_a_blocked_player_reaches_you_by_no_route(ada, bo, cy):
    over = results.finish(results.seat_at_table(ada, bo, mode=Mode.ONLINE), 220, 180)
    running = challenge(cy, "Ada", "Bo", pace="days")
    for person in (ada, bo):
        person.post(running, "join")
    bo.post(over, "again")
    waiting = challenge(bo, "Ada")
    act(bo, "follow", "Ada")

    act(ada, "block", "Bo")

    assert inbox(ada) == inbox(ada, "rematch") == []
    assert "Ada declined." in reads(bo, waiting)
    assert "Ready for a rematch" not in reads(ada, over)
    assert bo.post(over, "again").status_code == 403
    assert send(bo, "Ada").status_code == send(bo, "Cy", "Ada").status_code == 403
    assert act(bo, "follow", "Ada").status_code == 403
    assert not Follow.objects.exists()
    assert bo.post(ada.start("online", pace="days"), "join").status_code == 403
    assert bo.post(challenge(cy, "Ada", free_seats=1), "join").status_code == 403

    assert bo.post(running, "react", reaction="ouch").status_code == 302
    assert reaction_seen_by(ada, running) is None
    assert reaction_seen_by(bo, running) == reaction_seen_by(cy, running)
    assert reaction_seen_by(bo, running).keys() == {"id", "seat", "key"}

    for path in ("/friends/", "/friends/?q=ada"):
        assert "/players/Ada/" not in bo.client.get(path).text
    assert "Online" not in bo.client.get("/players/Ada/").text.split("<main")[1].split("<form")[0]

    for person in (ada, bo):
        person.start("quick")
        person.client.get("/quick-match/")
    offer = ada.start("online", pace="days", open=1)
    assert "Ada" not in bo.client.get("/waiting/").text
    taps = [
        {"ticket": Ticket.objects.get(player=ada.player).pk, "rules": "classic"},
        {"offer": OpenOffer.objects.get().pk},
    ]
    assert [bo.client.post("/waiting/join/", tap).url for tap in taps] == ["/quick-match/"] * 2
    assert len(stored(offer).seating) == 1
    assert not Game.objects.filter(mode=Mode.QUICK)


def test_a_blocked_players_reaction_does_not_come_by_socket(site):
    ada, bo = Program(site), Program(site)
    game = ada.start("online", pace="days")
    bo.post(f"{game}join/", name="Bo")
    seat = [seat["name"] for seat in ada.record(game)["seats"]].index("Bo")
    ada.post("/friends/block/", game=game.split("/")[-2], seat=seat)
    with ada.socket(game, "?live") as socket, bo.socket(game, "?live") as own:
        bo.post(f"{game}react/", reaction="ouch")
        receive_until(own, lambda message: '"key": "ouch"' in message)
        ada.post(f"{game}react/", reaction="hello")
        first = receive_until(socket, lambda message: '"key": ' in message)[-1]
    assert json.loads(first)["reaction"]["key"] == "hello"


def test_a_third_player_is_not_left_waiting_for_a_rematch_that_cannot_be(ada, bo, cy):
    over = results.finish(results.seat_at_table(ada, bo, cy, mode=Mode.ONLINE), 220, 180, 150)
    act(ada, "block", "Bo")
    assert cy.post(over, "again").status_code == 403


def test_a_block_reads_like_the_setting_and_can_be_lifted(ada, bo, cy):
    act(ada, "block", "Bo")
    cy.client.post("/friends/settings/", {"challengers": "nobody"})
    for name in ("Ada", "Cy"):
        assert f"{name} isn’t taking challenges." in send(bo, name).text
    assert "You have blocked Bo." in send(ada, "Bo").text
    lifting = {"block": Block.objects.get().pk}
    bo.client.post("/friends/unblock/", lifting)
    assert Block.objects.exists()
    ada.client.post("/friends/unblock/", lifting)
    assert send(bo, "Ada").status_code == 302


def test_a_host_keeps_their_table_and_anyone_else_walks_away(ada, bo, cy):
    own, thirds = ada.start("online", players=3), cy.start("online", players=4)
    for person, game in [(bo, own), (ada, thirds), (bo, thirds)]:
        person.post(game, "join")
    sent = challenge(ada, "Bo")
    act(ada, "block", "Bo")
    assert [seat.name for seat in stored(own).seating] == ["Ada"]
    assert [seat.name for seat in stored(thirds).seating] == ["Cy", "Bo"]
    assert "This challenge was withdrawn." in reads(bo, sent)


def test_two_who_are_kept_apart_never_sit_down_together(ada, bo, cy):
    act(ada, "block", "Bo")
    game = challenge(cy, "Ada", "Bo")
    ada.post(game, "join")
    assert (stored(game).status, inbox(bo)) == (Status.PLAYING, [])
    assert bo.post(game, "join").status_code == 403


def test_guests_block_and_are_blocked_by_their_seat(ada, bo):
    guest = Person()
    game = results.match(guest, ada)
    assert f"game={game.pk}&amp;seat=1" in guest.client.get(f"/games/{game.pk}/people/").text
    assert bo.client.post("/friends/block/", {"game": game.pk, "seat": 0}).status_code == 404
    assert guest.client.post("/friends/block/", {"game": game.pk, "seat": 0}).status_code == 404
    guest.client.post("/friends/block/", {"game": game.pk, "seat": 1})
    assert "Blocked players (1)" in guest.client.get("/friends/").text
    assert ada.post(guest.start("online"), "join").status_code == 403


def test_signing_in_is_no_way_around_a_block(ada, bo, django_capture_on_commit_callbacks):
    guest = Person()
    ada.client.post("/friends/block/", {"game": results.match(guest, ada).pk, "seat": 0})
    challenge(bo, "Ada")
    bo.client.cookies[GUEST_COOKIE] = guest.client.cookies[GUEST_COOKIE].value
    with django_capture_on_commit_callbacks(execute=True):
        bo.client.post("/accounts/guest-games/")
    assert (inbox(ada), send(bo, "Ada").status_code) == ([], 403)


@pytest.mark.parametrize("attempt", range(3))
def test_a_challenge_that_races_a_block_does_not_stay(transactional_db, attempt):
    ada, bo = Person("Ada"), Person("Bo")
    assert ada.player != bo.player
    at_once(lambda: act(ada, "block", "Bo"), lambda: send(bo, "Ada"))
    assert not Game.objects.filter(status=Status.WAITING)
