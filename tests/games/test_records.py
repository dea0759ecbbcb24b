"""Records of stored games: their shape, their replay, and `manage.py verify`."""

import codecs
import json
from contextlib import suppress
from io import StringIO
from random import Random

import pytest
from django.core.management import CommandError, call_command
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games.models import Game
from games.refusals import Refusal
from games.services import changes
from games.services.moves import apply_move
from tests.support.tables import play_out, stored
from yatzy.errors import BadRecord
from yatzy.game import ForfeitReason
from yatzy.moves import ExtraRoll, Forfeit, Reclaim, Roll, Score, TakeBack, Timeout
from yatzy.replay import replay
from yatzy.rules import RULES


def random_move(random, state):
    seat, count = state.turn.seat, state.rules.dice
    if random.random() < 0.15:
        odd = [TakeBack(random.randrange(2)), ExtraRoll(seat), Timeout(seat), Reclaim(1)]
        return random.choice([*odd, Forfeit(1, ForfeitReason.TIMED_OUT)])
    if state.turn.dice and random.random() < 0.4:
        return Score(seat, random.choice(state.position.fills()).box)
    keep = random.sample(range(count), random.randrange(count)) if state.turn.dice else ()
    return Roll(seat, tuple(keep), f"salt{random.randrange(99)}")


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("rules", RULES)
def test_random_legal_games_end_and_replay_to_the_stored_state(ada, rules, seed):
    game, random = ada.start("local", rules, players=2 + seed), Random(f"{rules}{seed}")
    Game.objects.update(secret=random.randbytes(32).hex())
    with changes.locked(game.pk) as game:
        for step in range(5000):
            with suppress(Refusal):
                apply_move(game, random_move(random, game.state))
            if step == 30:
                assert replay(ada.record(game)) == stored(game).state
            if game.is_over:
                break
    assert game.status == "finished"
    assert replay(ada.record(game)) == stored(game).state


def test_the_record_has_the_published_shape(ada):
    game = ada.start()
    ada.post(game, "roll", salt="abc")
    ada.post(game, "roll", keep=[1, 0])
    ada.post(game, "score", box="chance")
    record = ada.record(game)
    first, second = (move["dice"] for move in record["moves"][:2])
    assert first[:2] == second[:2]
    assert record["moves"] == [
        {"seat": 0, "type": "roll", "keep": [], "dice": first},
        {"seat": 0, "type": "roll", "keep": [0, 1], "dice": second},
        {"seat": 0, "type": "score", "box": "chance", "points": sum(second)},
    ]
    seat = {"name": "Player 1", "bot": None, "salt": "abc", "assisted": False, "place": None}
    seat |= {"sheet": {"chance": sum(second)}, "total": sum(second)}
    assert record["seats"][0].items() >= seat.items()
    game_fields = {"format": 1, "id": game.pk, "rules": "classic", "mode": "solo", "version": 3}
    game_fields |= {"status": "playing", "to_move": 0, "dice": [], "rolls_left": 3}
    game_fields |= {"finished_at": None, "commitment": game.commitment, "secret": None}
    assert record.items() >= game_fields.items()
    assert record["started_at"] == f"{game.started_at:%Y-%m-%dT%H:%M:%SZ}"


@pytest.mark.parametrize("path", ["games/" + "a" * 16 + "/", "games/x/", "nothing/"])
def test_api_errors_are_json(ada, path):
    response = ada.client.get(f"/api/v1/{path}")
    assert (response.status_code, list(response.json())) == (404, ["error"])


def test_the_api_only_reads(ada):
    response = ada.client.post(f"/api/v1/games/{ada.start().pk}/")
    assert (response.status_code, list(response.json())) == (405, ["error"])


@pytest.fixture
def record(ada):
    game = ada.start("bots")
    ada.post(game, "roll", salt="abc")
    return ada.record(play_out(game))


@pytest.fixture
def verify(tmp_path):
    def verify(content):
        path, out = tmp_path / "record.json", StringIO()
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        call_command("verify", path, stdout=out)
        return out.getvalue()

    return verify


def test_verify_accepts_a_true_record_however_it_was_saved(record, verify):
    text = json.dumps(record, indent=2).replace("\n", "\r\n")
    for content in (record, codecs.BOM_UTF8 + text.encode(), text.encode("utf-16")):
        assert f"{record['seats'][1]['total']}  Hops" in verify(content)


def first(record, kind):
    return next(move for move in record["moves"] if move["type"] == kind)


@pytest.mark.parametrize(
    ("tamper", "words"),
    [
        (lambda r: first(r, "roll")["dice"].append(1), 'Move 1: "dice"'),
        (lambda r: first(r, "score").update(points=99), '"points" is 99'),
        (lambda r: first(r, "score").update(by="bot"), '"by"'),
        (lambda r: r.update(secret="00" * 32), "does not match the commitment"),
        (lambda r: r.update(secret=None), "has no secret"),
        (lambda r: r.update(format=2), "format 2"),
        (lambda r: r.update(status="playing"), "its moves say otherwise"),
        (lambda r: r["seats"][0].update(total=1), r"seats\[0\].total"),
        (lambda r: r["seats"][0].update(place=3), r"seats\[0\].place"),
        (lambda r: r["seats"][0].update(salt="other"), '"dice"'),
        (lambda r: r["seats"][1].update(salt="other"), r"seats\[1\].salt"),
        (lambda r: r["moves"].pop(), "place|sheet"),
    ],
)
def test_verify_names_what_is_false(record, verify, tamper, words):
    tamper(record)
    with pytest.raises(CommandError, match=words):
        verify(record)


@pytest.mark.parametrize(
    "content",
    [b"", b"<html>", b"\xff\xfe\x00", b"[" * 100_000, b"[]", b"9" * 5000, b" " * 6_000_000],
    ids=range(7),
)
def test_verify_refuses_what_is_no_record(verify, content):
    with pytest.raises(CommandError, match=r"record\.json: "):
        verify(content)


def test_verify_names_a_missing_file():
    with pytest.raises(CommandError, match="No such file"):
        call_command("verify", "nowhere.json")


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=6) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=6,
)


@settings(max_examples=100, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(junk=JUNK, where=st.integers(0, 6), which=st.integers(0, 30), sealed=st.booleans())
def test_junk_in_any_field_is_refused_or_harmless(record, junk, where, which, sealed):
    damaged = json.loads(json.dumps(record | {"secret": None} if sealed else record))
    part = [damaged, *damaged["seats"], *damaged["moves"]][where]
    part[list(part)[which % len(part)]] = junk
    with suppress(BadRecord):
        totals = [seat.sheet.total for seat in replay(damaged).seats]
        assert totals == [seat["total"] for seat in record["seats"]]
