import pytest

from tests.support.people import Person


@pytest.fixture
def members(db):
    return [Person(name) for name in ("Ada", "Bo", "Cy")]
