import pytest

from tests.support.people import Person


@pytest.fixture
def ada(db):
    return Person("Ada")


@pytest.fixture
def bo(db):
    return Person("Bo")


@pytest.fixture
def cy(db):
    return Person("Cy")
