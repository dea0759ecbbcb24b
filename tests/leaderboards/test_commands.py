import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from accounts.models import User
from clubs.models import Club
from events.models import Event
from games.models import Game
from games.records import record_of
from leaderboards import models
from leaderboards.figures import BOX_MEANS, perfect_box_means
from rounds.models import Attempt
from tests.support.people import Person
from tests.support.results import all_figures, finish, match, really_play, score, seat_at_table, top
from yatzy.game import Game as State
from yatzy.replay import replay
from yatzy.rules import FORCED_CLASSIC, RULES
from yatzy.simulation import solo_totals
from yatzy.solver import expected_total


def run(*arguments):
    call_command(*arguments, stdout=(out := StringIO()))
    return out.getvalue()


@pytest.mark.parametrize("damage", ["none", "emptied", "wrong"])
def test_rebuild_stats_gives_the_same_figures(members, ada, damage):
    one, two, three = members
    match(one, two), match(two, three), match(three, ada), score(one, 220), really_play(ada)
    really_play(one, two, mode="quick"), really_play(one, one, mode="local")
    one.post(one.start("bots"), "give-up")
    finish(seat_at_table(two, bot="hard"), 300, 100)
    kept = all_figures()
    assert all(kept)
    if damage == "emptied":
        for name in ("Result", "Encounter", "Tally", "RatedSeat", "Standing", "Headcount"):
            getattr(models, name).objects.all().delete()
    elif damage == "wrong":
        models.Result.objects.update(total=1, figures={})
        models.RatedSeat.objects.update(mu=1, place=1)
        models.Standing.objects.update(value=999)
        models.Headcount.objects.update(players=7)
    assert "Games read: 9" in run("rebuild_stats")
    assert all_figures() == kept


def test_the_demo_plays_real_games_and_can_be_removed(transactional_db):
    said = run("demo", "--games", "5")
    assert Game.objects.filter(round=None).count() == 5
    club, visitor = Club.objects.get(), Person()
    assert club.invitation_path in said
    page = visitor.client.post(club.invitation_path, {"name": "Vi"}, follow=True)
    assert [row.figure > 0 for row in page.context["table"].rows] == [True] * 5
    assert "The Pond Cup" in page.text
    assert club.events.ended().get().entrants.filter(has_won=True).exists()
    for game in Game.objects.all():
        assert replay(record_of(game)).seats == game.state.seats
    assert top()
    assert all(user.username.startswith("demo-") for user in User.objects.all())
    assert not any(user.has_usable_password() for user in User.objects.all())
    with pytest.raises(CommandError, match="here already"):
        run("demo")
    run("demo", "--remove")
    assert not any([Game.objects.exists(), User.objects.exists(), *all_figures()])
    assert not any(model.objects.exists() for model in (Club, Event, Attempt))


def test_the_demo_keeps_off_a_site_with_members(transactional_db):
    User.objects.create_user("Ada")
    with pytest.raises(CommandError, match="--force"):
        run("demo")
    with pytest.raises(CommandError, match="from 1 to"):
        run("demo", "--games", "0")
    assert not Game.objects.exists()


def test_measure_boxes_saves_hards_means(tmp_path):
    run("measure_boxes", "forced-classic", "--games", "2", "--output", tmp_path)
    saved = json.loads((tmp_path / "forced-classic.json").read_text())
    assert saved["total"] == sum(solo_totals(FORCED_CLASSIC, "hard", 2)) / 2
    assert list(saved["boxes"]) == list(FORCED_CLASSIC.box_index)


@pytest.mark.parametrize("key", sorted(path.stem for path in BOX_MEANS.iterdir()))
def test_the_shipped_means_agree_with_the_solver(key):
    rules = RULES[key]
    shipped = json.loads((BOX_MEANS / f"{key}.json").read_text())
    assert list(perfect_box_means(rules)) == list(rules.box_index)
    solved = expected_total(State.new(rules).position)
    assert shipped["total"] == pytest.approx(solved, abs=3 * shipped["standard_error"])
