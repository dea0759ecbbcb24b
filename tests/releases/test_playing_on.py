"""What was under way when release 0684e4f stopped is played to its end."""

import json
from datetime import timedelta

import pytest

from games.services import heartbeat
from tests.releases import kept
from tests.releases.comparing import board_in, totals_on
from tests.releases.kept import EVERYTHING, PADS, RECORDS, path_of
from tests.releases.visiting import Visitor, play, run_task, verify
from tests.support.remote import version_of
from yatzy.rules import RULES

pytestmark = pytest.mark.postgres_too


def download(person):
    return json.loads(person.read(EVERYTHING))


def test_half_played_games_go_on_after_an_hours_outage(upgraded, tmp_path):
    upgraded.clock.shift(timedelta(hours=1))
    heartbeat.beat()
    upgraded.work("games.sweep")
    labels = [label for label in RECORDS if label.startswith("half: ")]
    assert len(labels) == 11
    rated_before = download(upgraded.people["Cy"])["statistics"]["ratings"]
    # The shortest clocks were started last.
    for label in reversed(labels):
        old, new = RECORDS[label], play(path_of(label), upgraded.seated_at(label), upgraded.clock)
        earlier, later = new["moves"][: len(old["moves"])], new["moves"][len(old["moves"]) :]
        assert (new["status"], new["commitment"]) == ("finished", old["commitment"])
        assert (earlier, {move["type"] for move in later}) == (old["moves"], {"roll", "score"})
        verify(new, tmp_path)
    upgraded.work()
    rated = download(upgraded.people["Cy"])["statistics"]["ratings"]
    assert [row["game"] for row in rated if row not in rated_before] == [
        RECORDS["half: rated"]["id"]
    ]


def test_what_was_on_offer_still_is(upgraded):
    people = upgraded.people
    game = path_of("half: can take back")
    people["guest"].move(game, "take-back")
    assert (
        people["guest"].record(game)["dice"] == RECORDS["half: can take back"]["moves"][-2]["dice"]
    )

    people["Åsa"].read(path_of("rematch asked"))
    rematch = people["Shy"].post(path_of("rematch asked") + "again/")
    assert rematch != path_of("rematch asked")
    assert [seat["name"] for seat in people["Shy"].record(rematch)["seats"]] == ["Åsa", "Shy"]

    newcomer = Visitor()
    newcomer.post("/games/new/", mode="quick", rules="maxi")
    match = people["guest in the queue"].get("/quick-match/").url
    assert (newcomer.get("/quick-match/").url, newcomer.record(match)["rules"]) == (match, "maxi")

    upgraded.clock.shift(2)
    people["Cy"].move(path_of("half: clip"), "extra-roll/claim")
    assert people["Cy"].record(path_of("half: clip"))["rolls_left"] == 1


def test_the_lobby_fills_and_its_game_is_played(upgraded, tmp_path):
    newcomer, game = Visitor(), path_of("lobby")
    newcomer.post(f"{game}join/", name="Newt")
    record = play(game, [*upgraded.seated_at("lobby"), newcomer], upgraded.clock)
    assert [seat["name"] for seat in record["seats"]] == ["Åsa", "Anna", "Newt"]
    assert (record["status"], record["commitment"]) == ("finished", RECORDS["lobby"]["commitment"])
    verify(record, tmp_path)


def test_the_open_daily_keeps_its_dice_and_its_secrecy(upgraded, tmp_path):
    people, finished = upgraded.people, path_of("open Daily of guest")
    for name in ("anyone", "Keeper", "Bo"):
        for path in (finished, f"{finished}check/", f"{finished}review/", f"/api/v1{finished}"):
            assert people[name].get(path).status_code == 403
    assert people["guest"].post("/daily/start/") == finished
    assert people["Bo"].post("/daily/start/") == path_of("open Daily of Bo")

    # The same choices bring the same dice, in an old attempt and in a new one.
    for name in ("Bo", "guest Anna", "anyone"):
        record = play(people[name].post("/daily/start/"), [people[name]], upgraded.clock)
        assert (record["moves"], record["secret"]) == (
            RECORDS["open Daily of guest"]["moves"],
            None,
        )
    assert board_in(Visitor().read("/daily/")) == ["1 Åsa 161", "2 Cy 134", "3 Bo 62"]

    upgraded.clock.shift(timedelta(days=1))
    upgraded.work("daily.turn_the_day")
    verify(Visitor().record(path_of("open Daily of Bo")), tmp_path)
    assert "Six dice for Christmas" in people["Bo"].read("/daily/")
    assert people["Bo"].record(people["Bo"].post("/daily/start/"))["rules"] == "maxi"


def test_the_tasks_that_the_release_queued_do_their_work(upgraded):
    def state():
        own = download(upgraded.people["Cy"])
        games = sum(tally["counts"]["games"] for tally in own["statistics"]["tallies"])
        moves = upgraded.people["Bo"].record(path_of("half: bot to move"))["moves"]
        return games, len(own["reviews"]), len(moves)

    before = state()
    upgraded.clock.shift(2)
    for task in kept.SITE["queued"]:
        run_task(*task)
    assert state() == tuple(count + 1 for count in before)


def write(keeper, pad, action="write", **fields):
    keeper.post(f"{pad}{action}/", version=version_of(keeper.read(pad)), **fields)
    return totals_on(keeper.read(pad))


def test_pads_remember_their_undo_their_jokers_and_their_saved_throws(upgraded):
    asa, bo = upgraded.people["Åsa"], upgraded.people["Bo"]
    assert PADS["follow-up"]["path"] in Visitor().read(PADS["finished"]["path"])
    jokers, maxi = PADS["jokers"]["path"], PADS["saved throws"]["path"]
    assert write(asa, jokers, "undo") == [170, 30, 28]
    assert write(asa, jokers, cell="0:full_house", dice="44444") == [295, 30, 28]

    # Bo saved two throws and spent one.
    entry = {"cell": "0:chance", "points": 20, "version": version_of(bo.read(maxi))}
    assert bo.client.post(f"{maxi}write/", entry | {"throws": 5}).status_code == 400
    assert write(bo, maxi, cell="0:chance", points=20, throws=4) == [47, 21, 30]
    assert asa.client.post(f"{maxi}write/", entry).status_code == 403


def test_half_written_pads_are_written_to_their_end(upgraded):
    # The guest's pad comes into an account on the way.
    guest = upgraded.people["guest"]
    guest.post(guest.post("/accounts/login/", login="Typo", password=kept.SITE["password"]))
    for label in ("jokers", "saved throws", "undone", "a guest's"):
        keeper, path = upgraded.people[PADS[label]["keeper"]], PADS[label]["path"]
        [pad] = [pad for pad in download(keeper)["score_pads"] if pad["id"] in path]
        filled = {(entry["player"], entry["box"]) for entry in pad["entries"]}
        version = PADS[label]["version"]
        for box in RULES[pad["rules"]].boxes:
            for player in range(len(pad["names"])):
                if (player, box.key) not in filled:
                    entry = {"cell": f"{player}:{box.key}", "points": 12 * (box.key == "chance")}
                    keeper.post(f"{path}write/", version=version, **entry)
                    version += 1
        gains = [12 * ((player, "chance") not in filled) for player in range(len(pad["names"]))]
        page = keeper.read(path)
        assert totals_on(page) == [sum(pair) for pair in zip(pad["totals"], gains, strict=True)]
        assert keeper.post(f"{path}again/") != path
