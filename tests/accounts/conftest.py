import pytest

from tests.accounts.members import PASSWORD, confirm_email
from tests.support.people import Person


@pytest.fixture
def asa(db):
    """A member, signed in on a device of her own."""
    asa = Person("Åsa", password=PASSWORD, email="asa@example.org")
    confirm_email(asa.user)
    return asa
