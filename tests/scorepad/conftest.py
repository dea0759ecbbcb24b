import pytest

from tests.scorepad.support import start_pad


@pytest.fixture
def pad(ada):
    return start_pad(ada)
