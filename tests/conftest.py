import pytest
from django.core.cache import cache
from django.db import connection
from django.utils import translation
from hypothesis import settings as hypothesis_settings

from tests.support.people import Person
from tests.support.site import Site

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    if connection.vendor != "postgresql":
        items[:] = [item for item in items if not item.get_closest_marker("postgres_only")]


@pytest.fixture(autouse=True)
def _empty_cache():
    cache.clear()


@pytest.fixture(autouse=True)
def _english():
    """A request leaves its language active in the thread."""
    translation.deactivate()


@pytest.fixture
def ada(db):
    return Person()


@pytest.fixture
def bo(db):
    return Person()


@pytest.fixture
def start_site(transactional_db, tmp_path):
    """Starts a served site with these environment variables. It must log no traceback."""
    sites = []

    def start(**variables):
        sites.append(Site(tmp_path / f"site-{len(sites)}.log", **variables))
        return sites[-1].start()

    yield start
    for site in sites:
        site.kill()
    for site in sites:
        assert "Traceback" not in site.log, site.log


@pytest.fixture
def site(start_site):
    return start_site()
