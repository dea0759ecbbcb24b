"""Friends' tables before and after play, and the limits around them."""

from functools import partial

import pytest

from accounts.models import Player
from games import limits
from games.models import Game
from tests.support.people import Person
from tests.support.races import at_once
from tests.support.tables import play_out, stored


def names(person, game):
    return [seat["name"] for seat in person.record(game)["seats"]]


def test_opening_the_link_takes_no_seat(ada, bo):
    game = ada.start("online", name="Ada")
    assert 'id="join"' in bo.page(game).text
    assert f'value="http://testserver/games/{game.pk}/"' in ada.page(game).text
    assert bo.client.get(f"/games/{game.pk}/qr.svg").text.count("<svg") == 1
    assert (names(bo, game), stored(game).status, game.pace) == (["Ada"], "waiting", "steady")


def test_the_last_seat_starts_the_game(ada, bo):
    game = ada.start("online", players=3)
    bo.post(game, "join", name=" Bo ")
    bo.post(game, "join")
    assert (stored(game).version, stored(game).status) == (1, "waiting")
    assert "hasn’t started" in ada.post(game, "roll").text
    Person("Cy").post(game, "join", name="ignored")
    assert (stored(game).version, stored(game).status) == (2, "playing")
    assert names(ada, game) == ["Player 1", "Bo", "Cy"]


def test_a_latecomer_is_refused_and_leaves_no_row(ada, bo):
    response = bo.post(ada.start(), "join")
    assert (response.status_code, "Every seat is taken" in response.text) == (400, True)
    assert Player.objects.count() == 1


def test_of_two_who_race_for_the_last_seat_one_gets_it(transactional_db, ada):
    for _ in range(5):
        game = ada.start("online")
        answers = at_once(*(partial(Person().post, game, "join") for _ in range(2)))
        assert sorted(answer.status_code for answer in answers) == [302, 400]
        assert (game.seats.count(), stored(game).version) == (2, 1)


def test_the_host_may_start_with_bots_and_a_person_goes_first(ada, bo):
    first_seats = set()
    for _ in range(40):
        game = ada.start("online", players=4)
        bo.post(game, "join")
        assert bo.post(game, "start").status_code == 403
        ada.post(game, "start", level="easy")
        record = ada.record(game)
        assert [seat["bot"] for seat in record["seats"]] == [None, None, "easy", "easy"]
        first_seats.add(record["to_move"])
        if len(first_seats) == 2:
            break
        game.delete()
    assert first_seats == {0, 1}


def test_leaving_frees_the_seat_and_the_host_closes_the_table(ada, bo):
    game, cy = ada.start("online", players=4, name="Ada"), Person("Cy")
    bo.post(game, "join")
    cy.post(game, "join")
    bo.post(game, "give-up")
    assert [(seat.index, seat.name) for seat in stored(game).seating] == [(0, "Ada"), (1, "Cy")]
    ada.post(game, "give-up")
    assert "This table has closed" in cy.page(game).text
    assert "Free seat" not in cy.page(game).text
    assert bo.post(game, "join").status_code == 400


def test_a_rematch_takes_one_tap_from_each_player(ada, bo):
    game = ada.start("online", "maxi", pace="days", name="Ada")
    bo.post(game, "join", name="Bo")
    assert ada.post(game, "again").status_code == 400
    play_out(game)
    ada.post(game, "again")
    ada.post(game, "again")
    assert Game.objects.count() == 1
    assert "Waiting for Bo" in ada.page(game).text
    assert "Ready for a rematch: Ada" in bo.page(game).text

    url = bo.post(game, "again").url
    rematch = Game.objects.exclude(pk=game.pk).get()
    assert url == ada.post(game, "again").url == rematch.get_absolute_url()
    assert (rematch.rules_key, rematch.pace, rematch.status) == ("maxi", "days", "playing")
    assert names(ada, rematch) == ["Ada", "Bo"]


def test_reactions_are_fixed_and_limited(ada, bo, time_machine):
    time_machine.move_to(1_800_000_000, tick=False)
    game = ada.start("online")
    assert bo.post(game, "react", reaction="nice").status_code == 403
    assert ada.post(game, "react", reaction="free text").status_code == 400
    answers = [ada.post(game, "react", htmx=True, reaction="nice") for _ in range(4)]
    assert [answer.status_code for answer in answers] == [204, 204, 204, 429]
    assert '"key": "nice"' in bo.client.get(f"/games/{game.pk}/table/").headers["Yatzy-Live"]
    assert stored(game).version == 0


def test_a_player_has_a_limited_number_of_online_tables(ada, bo):
    games = [ada.start("online") for _ in range(limits.MAX_OPEN_ONLINE_TABLES)]
    other = bo.start("online")
    new = {"rules": "classic", "players": 2}
    for response in (
        ada.client.post("/games/new/", new | {"mode": "online"}),
        ada.client.post("/games/new/", new | {"mode": "quick"}),
        ada.post(other, "join"),
    ):
        assert (response.status_code, "at 20 online tables" in response.text) == (429, True)
    ada.post(games[0], "give-up")
    assert ada.post(other, "join").status_code == 302


@pytest.mark.parametrize("rate", [limits.CREATING, limits.JOINING], ids=["create", "join"])
def test_an_address_is_limited_for_a_minute(ada, bo, rate, time_machine):
    time_machine.move_to(1_800_000_000, tick=False)
    game = ada.start("online")

    def attempt(address):
        path = "/games/new/" if rate is limits.CREATING else f"/games/{game.pk}/join/"
        return Person().client.post(path, {"mode": "solo", "rules": "maxi"}, REMOTE_ADDR=address)

    for _ in range(rate.most):
        rate.spend("127.0.0.2")
    refused = attempt("127.0.0.2")
    assert (refused.status_code, "Wait a minute" in refused.text) == (429, True)
    assert attempt("127.0.0.3").status_code == 302
    time_machine.shift(60)
    assert attempt("127.0.0.2").status_code != 429


@pytest.mark.parametrize("is_still_there", [True, False])
def test_a_rematch_does_not_start_for_someone_who_has_gone(ada, bo, time_machine, is_still_there):
    time_machine.move_to(1_800_000_000, tick=False)
    game = ada.start("online")
    bo.post(game, "join")
    ada.post(play_out(game), "again")
    time_machine.shift(600)
    if is_still_there:
        ada.client.get(f"/games/{game.pk}/table/")
    bo.post(game, "again")
    assert bool(stored(game).rematch) == is_still_there
    ada.post(game, "again")
    assert stored(game).rematch


def test_leaving_a_lobby_that_has_just_started_resigns_nothing(ada, bo):
    game = ada.start("online")
    bo.post(game, "join", name="you")
    assert ada.post(game, "give-up", lobby=1).status_code == 409
    assert not game.moves.exists()


def test_a_refused_name_stays_in_the_form(ada, bo):
    refused = bo.post(ada.start("online"), "join", name="Hops")
    assert (refused.status_code, 'value="Hops"' in refused.text) == (400, True)
    choices = {"mode": "local", "rules": "maxi", "players": 3, "name_1": "Åsa", "name_3": "Hops"}
    form = bo.client.post("/games/new/", choices).context["start_form"]
    assert {key: str(form[key].value()) for key in choices} == choices | {"players": "3"}
