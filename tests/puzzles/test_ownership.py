import json
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Player
from accounts.services import delete_player, merge
from pages.personal_data.downloads import as_json
from pages.personal_data.purge import purge_idle_guests
from puzzles.deck import deck_of
from puzzles.models import Card, FirstTry, Puzzler
from puzzles.ownership import belongings
from puzzles.rating import NEWCOMER, after_try
from tests.puzzles.support import answer, stocked
from tests.reviews.games import finished, review_for
from tests.support.people import Person

pytestmark = pytest.mark.postgres_too


def test_a_merge_keeps_the_earlier_try_and_the_download_and_deletion_follow(ada):
    member, (first, second, third, *_) = Person("Åsa"), stocked(games=2)
    answer(ada, first, first.tempting)
    answer(member, first, first.best)
    answer(member, second, second.best)
    answer(ada, second, second.tempting)
    answer(ada, third, third.best)
    review_for(finished(ada))
    ada.client.post(ada.client.get("/puzzles/mine/").url, {"show": 1})
    assert belongings(ada.player) == ["3 puzzles"]

    merge(guest=ada.player, member=member.player)
    skill = NEWCOMER
    for puzzle, is_right in ((first, False), (second, True), (third, True)):
        skill, _ = after_try(skill, puzzle.skill, is_right=is_right)
    puzzler = Puzzler.objects.get()
    assert (puzzler.tried, puzzler.solved, puzzler.best_run, puzzler.skill) == (3, 2, 2, skill)
    assert len(deck_of(member.player).resting) == 1

    data = json.loads("".join(as_json(member.player)))["puzzles"]
    assert [tried["is_right"] for tried in data["first_tries"]] == [False, True, True]
    assert (data["rating"], len(data["own_mistakes"])) == (skill.mu, 1)

    delete_player(member.player)
    assert not any(model.objects.exists() for model in (Puzzler, FirstTry, Card))


def test_a_guest_who_has_solved_one_is_kept(ada, bo):
    puzzle = stocked()[0]
    answer(ada, puzzle, puzzle.best)
    answer(bo, puzzle, puzzle.tempting)
    solver = ada.player
    Player.objects.update(last_seen_at=timezone.now() - timedelta(days=31))
    purge_idle_guests()
    assert list(Player.objects.all()) == [solver]
