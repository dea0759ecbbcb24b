import pytest
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.db import IntegrityError
from hypothesis import given
from hypothesis import strategies as st

from accounts.models import User
from accounts.names import name_key, poses_as_bot, validate_member_name


@pytest.mark.parametrize(
    ("taken", "wanted"),
    [("Ada", "ADA"), ("Åsa", "åsa"), ("Jörg", "JO\u0308RG"), ("Strauß", "STRAUSS"), ("Ян", "ян")],
)
def test_the_database_refuses_a_name_in_another_case(db, taken, wanted):
    User.objects.create_user(taken)
    with pytest.raises(IntegrityError):
        User.objects.bulk_create([User(username=wanted)])


def test_an_accent_makes_another_name(db):
    asa, _ = User.objects.create_user("Åsa"), User.objects.create_user("Asa")
    assert User.objects.named("åsa").get() == asa


def test_createsuperuser_knows_a_taken_name(db):
    options = {"interactive": False, "email": "", "verbosity": 0}
    call_command("createsuperuser", username="Åsa", **options)
    with pytest.raises(CommandError, match="already taken"):
        call_command("createsuperuser", username="åsa", **options)
    assert User.objects.get().is_superuser


@pytest.mark.parametrize(
    "name",
    ["Åsa", "Jörg", "李明", "Ян", "अनु", "anna-lisa", "x_99", "Hopscotch", "Bishops", "Robot"],
)
def test_names_that_a_member_may_have(name):
    validate_member_name(name)
    assert not poses_as_bot(name)


@pytest.mark.parametrize(
    "name", ["a b", "a@b.se", "a/b", "..", "=1", "Ada\ufe0f", "\u3164", "\u0410da", "😀", "Waddle"]
)
def test_names_that_a_member_may_not(name):
    with pytest.raises(ValidationError):
        validate_member_name(name)


@pytest.mark.parametrize(
    "name",
    [
        "hops",
        "H.o.p.s",
        "Hóps",
        "H0ps",
        "Hops2",
        "H0ps99",
        "HardHops",
        "Hops (hard bot)",
        "Champion Hops",
        "Easy_bot",
        "WaddIe",
        "P3bble",
        "\u041d\u043e\u0440\u0405",
        "Hops\u3164",
    ],
)
def test_posing_as_a_bot(name):
    assert poses_as_bot(name)


@given(st.text(max_size=20))
def test_a_key_can_be_stored_and_ignores_spaces_around_the_name(name):
    assert name_key(f" {name} ") == name_key(name)
    assert b"\0" not in name_key(name).encode()
