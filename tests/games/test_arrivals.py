"""No short clock runs against someone who isn't there, and nobody has two."""

from functools import partial

import pytest

from accounts.services import merge
from games.models import Game
from games.outcomes import End, how_it_ended
from games.presenters.table import table_context
from leaderboards.services import counting
from tests.games.support import begun_game, online_game, run_task, seconds_left, take_turn
from tests.support.people import HTMX, Person
from tests.support.races import at_once
from tests.support.tables import arrange, play_out, stored
from yatzy.replay import replay

pytestmark = [pytest.mark.usefixtures("wait"), pytest.mark.postgres_too]
HOUR = 3600


def line(game, *seats):
    return table_context(stored(game), seats, "")["line"]


def clocks_of(person):
    games = Game.objects.filter(seats__player=person.player, status="playing")
    return [game for game in games if not game.awaited]


def ended_match(*people):
    game, *_ = online_game(*people, "quick")
    return play_out(game)


def test_a_host_who_has_closed_the_page_is_waited_for(ada, bo, wait):
    game = ada.start("online", name="Ada")
    wait(5 * HOUR)
    bo.post(game, "join")
    arrange(game, seat=1)
    take_turn(bo, game)
    wait(600)
    assert [move["type"] for move in bo.record(run_task(game))["moves"]] == ["roll", "score"]
    assert line(game, 1) == line(game) == "Waiting for Ada to come. No clock runs until then."
    assert 'id="clock"' not in bo.page(game).text
    assert "Waiting for Ada…" in bo.client.get("/").text
    assert "Waiting for you" in ada.client.get("/").text
    assert stored(game).awaited == [0]
    assert 'id="clock"' in ada.page(game).text
    assert seconds_left(game) == 60


@pytest.mark.parametrize(
    ("path", "headers", "seconds"),
    [
        ("/games/{}/", {}, 60),
        ("/games/{}/table/?version=1", {}, 60),
        ("/api/v1/games/{}/", {}, 60),
        ("/games/{}/?unattended", {}, HOUR),
        ("/games/{}/", {"Sec-Purpose": "prefetch"}, HOUR),
        ("/games/{}/table/?version=1&unattended=1", {}, HOUR),
    ],
)
def test_what_counts_as_having_seen_it_begin(ada, bo, path, headers, seconds):
    game = begun_game(ada, bo)
    Person().client.get(path.format(game.pk))
    assert seconds_left(game) == HOUR
    ada.client.get(path.format(game.pk), headers=headers)
    assert (seconds_left(game), stored(game).version) == (seconds, 1)


def test_a_move_counts_too_and_days_wait_for_nobody(ada, bo):
    game = arrange(begun_game(ada, bo), seat=0)
    ada.post(game, "roll")
    assert seconds_left(game) == 60
    assert seconds_left(begun_game(ada, bo, pace="days")) == 72 * HOUR


def test_a_poll_brings_the_table_when_someone_has_come(ada, bo):
    game = begun_game(ada, bo)
    poll = partial(bo.client.get, f"/games/{game.pk}/table/?version=1&awaited=0")
    assert poll().status_code == 204
    ada.page(game)
    assert 'id="clock"' in poll().text


def test_without_javascript_a_page_that_reloads_itself_asks_whether_anyone_is_there(ada, bo):
    ada.start("quick")
    assert "/quick-match/?unattended" in ada.client.get("/quick-match/").text
    game = bo.start("quick")
    page = ada.client.get("/quick-match/?unattended", follow=True).text
    assert ("I’m here" in page, stored(game).awaited) == (True, [0, 1])
    assert f"url=/games/{game.pk}/?unattended" in page
    assert "I’m here" not in ada.page(game).text
    lobby = Person()
    assert "/?unattended" in lobby.page(lobby.start("online")).text


def test_someone_who_tires_of_waiting_is_waited_for_in_turn(ada, bo):
    game = begun_game(ada, bo)
    assert bo.post(game, "away").status_code == 204
    ada.page(game)
    assert (stored(game).awaited, seconds_left(game)) == ([1], HOUR)
    assert table_context(stored(game), (1,), "")["title"] == "● Waiting for you"
    bo.page(game)
    bo.post(game, "away")
    assert (stored(game).awaited, seconds_left(game)) == ([], 60)


@pytest.mark.parametrize("by", ["the one who came", "the one who didn’t", "the site"])
def test_calling_off_costs_nobody_anything(db, wait, by):
    ada, bo = Person("Ada"), Person("Bo")
    game = arrange(begun_game(ada, bo, "quick"), seat=1)
    take_turn(bo, game)
    if by == "the site":
        wait(299)
        assert run_task(game).status == "playing"
        wait(1)
        run_task(game)
    else:
        person = bo if by == "the one who came" else ada
        assert [person.post(game, "call-off").status_code for _ in range(2)] == [302, 302]
    game = stored(game)
    assert (how_it_ended(game), game.rated) == (End.CALLED_OFF, False)
    assert not counting.COUNTING.waiting().exists()
    assert [seat.forfeit for seat in replay(ada.record(game)).seats] == [None, None]
    assert ada.start("quick") is None


def test_a_game_is_called_off_only_by_its_players_and_only_while_it_waits(ada, bo):
    assert ada.post(ada.start("online"), "call-off").status_code == 400
    game = begun_game(ada, bo)
    assert Person().post(game, "call-off").status_code == 403
    ada.page(game)
    assert (bo.post(game, "call-off").status_code, stored(game).status) == (409, "playing")
    assert bo.post(play_out(game), "call-off").status_code == 400


def test_a_program_may_still_resign_a_game_that_waits(ada, bo):
    game = arrange(begun_game(ada, bo), seat=1)
    ada.post(game, "give-up")
    assert ada.post(game, "call-off").status_code == 403
    assert [move["type"] for move in bo.record(game)["moves"]] == ["forfeit"]
    assert seconds_left(game) == 60


@pytest.mark.parametrize("someone_throws", [False, True])
def test_a_match_in_which_no_person_threw_is_unrated(db, time_out, someone_throws):
    game, first, _ = online_game(Person("Ada"), Person("Bo"), "quick")
    if someone_throws:
        first.post(game, "roll")
    *_, game = (time_out(game) for _ in range(4))
    assert (game.status, game.rated) == ("abandoned", someone_throws)


def test_a_rematch_waits_for_someone_who_asked_and_went_home(db, wait):
    ada, bo = Person("Ada"), Person("Bo")
    game = ended_match(ada, bo)
    ada.post(game, "again")
    bo.client.get(bo.post(game, "again").url)
    rematch = stored(game).rematch
    wait(120)
    assert not run_task(rematch).moves.exists()
    assert rematch.get_absolute_url() in ada.client.get("/").text


def test_a_request_for_a_rematch_can_be_withdrawn(ada, bo):
    game = ended_match(ada, bo)
    ada.post(game, "again")
    assert f"/games/{game.pk}/again/withdraw/" in ada.page(game).text
    assert [ada.post(game, "again/withdraw").status_code for _ in range(2)] == [302, 302]
    assert "Ready for a rematch" not in bo.page(game).text
    bo.post(game, "again")
    assert stored(game).rematch is None
    ada.post(game, "again")
    assert ada.post(game, "again/withdraw").status_code == 409


@pytest.mark.parametrize("busy_with", ["a rematch", "a friend"])
def test_quick_match_leads_to_the_short_clock_game_that_one_is_in(ada, bo, wait, busy_with):
    if busy_with == "a rematch":
        game = ended_match(ada, bo)
        ada.post(game, "again")
        bo.post(game, "again")
        game = stored(game).rematch
    else:
        game, *_ = online_game(ada, bo)
    wait(1)
    Person().start("quick")
    assert ada.start("quick") == game
    assert "no new match was started" in ada.page(game).text


def test_a_lobby_that_fills_takes_its_host_out_of_the_queue(ada, bo):
    game = ada.start("online")
    ada.start("quick")
    bo.post(game, "join")
    assert Person().start("quick") is None
    answer = ada.client.get("/quick-match/", headers=HTMX)
    assert answer.headers["HX-Redirect"] == game.get_absolute_url()


def test_no_rematch_of_a_quick_match_is_made_for_someone_who_plays_elsewhere(ada, bo):
    game = ended_match(ada, bo)
    ada.post(game, "again")
    online_game(ada, Person(), "quick")
    bo.post(game, "again")
    refused = ada.post(game, "again")
    assert (refused.status_code, "another game with a clock" in refused.text) == (400, True)
    assert stored(game).rematch is None


@pytest.mark.parametrize("hosts", [True, False])
def test_a_second_table_can_be_played_but_its_clock_waits_for_the_first(ada, bo, hosts):
    first, *_ = online_game(ada, Person(), "quick")
    second, mover, _ = online_game(*((ada, bo) if hosts else (bo, ada)))
    seats = second.seats_of(ada.player)
    assert line(second, *seats) == "No clock runs here until your other game is over."
    take_turn(mover, second)
    take_turn(bo if mover is ada else ada, second)
    assert clocks_of(ada) == [first]
    play_out(first)
    ada.page(second)
    assert (clocks_of(ada), seconds_left(second)) == ([second], 60)


def test_a_rated_match_cannot_be_tried_while_another_clock_runs(db):
    ada, bo, cy = Person("Ada"), Person("Bo"), Person()
    match = arrange(begun_game(ada, bo, "quick"), seat=0)
    online_game(ada, cy)
    assert "another game with a clock" in ada.post(match, "roll").text
    assert not match.moves.exists()


def test_a_lost_seat_cannot_be_taken_back_while_another_clock_runs(ada, bo, time_out):
    game, first, _ = online_game(ada, bo)
    for _ in range(3):
        time_out(game)
    other, *_ = online_game(first, Person())
    assert first.post(game, "reclaim").status_code == 400
    play_out(other)
    assert first.post(game, "reclaim").status_code == 302


def test_a_merge_holds_the_guests_clock(ada, bo):
    member = Person("Åsa")
    own, *_ = online_game(member, Person("Cy"), "quick")
    inherited, *_ = online_game(ada, bo)
    merge(guest=ada.player, member=member.player)
    member.page(inherited)
    assert (clocks_of(member), seconds_left(inherited)) == ([own], HOUR)


def test_of_tables_that_get_their_last_player_at_once_only_one_gets_a_clock(transactional_db):
    for _ in range(5):
        ada, hosts = Person(), [Person() for _ in range(3)]
        games = [begun_game(host, ada) for host in hosts]
        at_once(*(partial(host.page, game) for host, game in zip(hosts, games, strict=True)))
        assert len(clocks_of(ada)) == 1


def test_a_rematch_and_a_new_match_at_once_make_one_game(transactional_db):
    for _ in range(5):
        ada, bo, cy = Person(), Person(), Person()
        game, first, second = online_game(ada, bo, "quick")
        first.post(game, "give-up")
        second.post(game, "give-up")
        ada.post(game, "again")
        ada.start("quick")
        at_once(partial(bo.post, game, "again"), partial(cy.start, "quick"))
        assert ada.player.seats.filter(is_open=True).count() == 1
        for person in (ada, cy):
            person.client.post("/quick-match/cancel/")
