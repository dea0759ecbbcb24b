import pytest
from hypothesis import given
from hypothesis import strategies as st

from accounts.labels import labels_for, tell_apart
from accounts.names import look_of


@pytest.mark.parametrize(
    ("names", "told"),
    [
        (["Anna", "Bo"], ["Anna", "Bo"]),
        (["Anna", "Bo", "anna"], ["Anna (1)", "Bo", "anna (3)"]),
        (["Anna", "\u0410nna"], ["Anna (1)", "\u0410nna (2)"]),
        (["Anna", "Anna", "Anna (1)"], ["Anna (1)", "Anna (2)", "Anna (1) (3)"]),
    ],
)
def test_namesakes_get_their_seats_numbers(names, told):
    assert tell_apart(names) == told


@pytest.mark.parametrize(
    ("names", "parts"),
    [
        (["Alexandra", "Alexander", "Ada"], [("Alexand", "ra"), ("Alexand", "er"), ("Ada", "")]),
        (["Anna", "Anna"], [("Anna ", "(1)"), ("Anna ", "(2)")]),
        (["Anna", "Annabel"], [("Anna", ""), ("Anna", "bel")]),
    ],
)
def test_the_tail_starts_where_a_name_parts_from_the_one_most_like_it(names, parts):
    assert [(label.head, label.tail) for label in labels_for(names)] == parts


@given(st.lists(st.text("aA (12)", min_size=1, max_size=5), min_size=1, max_size=6))
def test_no_two_labels_read_alike_and_each_starts_with_its_name(names):
    labels = [str(label) for label in labels_for(names)]
    assert len(set(map(look_of, labels))) == len(names)
    assert all(map(str.startswith, labels, names))
