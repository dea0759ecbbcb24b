"""`manage.py verify`, with true records, false ones and damaged files."""

import json
from contextlib import suppress
from io import BytesIO, StringIO, TextIOWrapper

import pytest
from django.core.management import CommandError, call_command
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from games.models import Game
from tests.support.tables import play_out
from yatzy.errors import BadRecord
from yatzy.replay import replay


@pytest.fixture
def record(ada):
    game = ada.start("bots")
    Game.objects.update(secret="ab" * 32)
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
        (lambda r: r.update(format=3), "format 3"),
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


ODD_TEXT = st.text(max_size=5) | st.sampled_from(["\0", "\x1b[2J", "\ud800", "%s", "x" * 5000])
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | ODD_TEXT,
    lambda inner: st.lists(inner, max_size=6) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=6,
)


SHARING_FIXTURES = [HealthCheck.function_scoped_fixture]


def assert_refused_or_true(verify, content, record):
    """Either way it says so briefly, and in nothing that a terminal would act on."""
    try:
        said = verify(content)
    except CommandError as refusal:
        said = str(refusal)
    else:
        totals = [int(line.split()[0]) for line in said.splitlines()[2:]]
        assert totals == [seat["total"] for seat in record["seats"]]
    assert said.replace("\n", "").isprintable()
    assert len(said) < 1000


@settings(max_examples=150, suppress_health_check=SHARING_FIXTURES)
@given(junk=JUNK, where=st.integers(0, 6), which=st.integers(0, 30), sealed=st.booleans())
@example(junk="\x1b[2J", where=0, which=5, sealed=False)
@example(junk=10**4000, where=0, which=0, sealed=False)
def test_junk_in_any_field_is_refused_or_harmless(record, verify, junk, where, which, sealed):
    damaged = json.loads(json.dumps(record | {"secret": None} if sealed else record))
    part = [damaged, *damaged["seats"], *damaged["moves"]][where]
    part[list(part)[which % len(part)]] = junk
    assert_refused_or_true(verify, damaged, record)
    with suppress(BadRecord):
        totals = [seat.sheet.total for seat in replay(damaged).seats]
        assert totals == [seat["total"] for seat in record["seats"]]


@settings(max_examples=100, suppress_health_check=SHARING_FIXTURES)
@given(at=st.integers(0, 20_000), lost=st.integers(0, 20), added=st.binary(max_size=4))
def test_damage_anywhere_in_the_file_is_refused_or_harmless(record, verify, at, lost, added):
    content = json.dumps(record).encode()
    at %= len(content)
    assert_refused_or_true(verify, content[:at] + added + content[at + lost :], record)


@settings(max_examples=30, suppress_health_check=SHARING_FIXTURES)
@given(
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"]),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    indent=st.sampled_from([None, 2, "\t"]),
    sort_keys=st.booleans(),
)
def test_a_true_record_passes_however_it_was_saved(
    record, verify, encoding, line_end, indent, sort_keys
):
    record["seats"][0]["name"] = "Åsa"
    text = json.dumps(record, indent=indent, sort_keys=sort_keys, ensure_ascii=False) + "\n"
    said = verify(text.replace("\n", line_end).encode(encoding))
    assert said == verify(record)
    assert f"{record['seats'][0]['total']}  Åsa" in said


def test_a_name_that_the_console_cannot_show_is_replaced(record, tmp_path):
    record["seats"][0]["name"] = "Åsa 🐸"
    path, console = tmp_path / "record.json", TextIOWrapper(BytesIO(), "cp1252", write_through=True)
    path.write_text(json.dumps(record))
    call_command("verify", path, stdout=console)
    assert "Åsa ?" in console.buffer.getvalue().decode("cp1252")


def test_a_seat_without_a_name_is_listed_by_its_total(record, verify):
    record["seats"][0]["name"] = None
    assert verify(record).splitlines()[2].split() == [str(record["seats"][0]["total"])]
