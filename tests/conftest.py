import math
import os

import pytest
from django.conf import settings as site_settings
from django.core.cache import cache
from django.core.management.commands import flush
from django.db import connection
from django.utils import translation
from hypothesis import settings as hypothesis_settings

from core import branding
from core.availability import REDIS
from tests.support.people import Person
from tests.support.site import NOON_ZONE, SharedSite, Site
from yatzy_site.process import collect_garbage_seldom

PLAIN_ROTA = (
    *("classic", "scandinavian", "forced-classic", "classic"),
    *("forced-scandinavian", "maxi", "scandinavian"),
)

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


def pytest_xdist_auto_num_workers():
    """One more than the cores, since browser tests spend much of their time waiting."""
    return min((os.cpu_count() or 1) + 1, 8)


def pytest_itemcollected(item):
    """A test that commits without serving a site is a race or a task, so it can differ."""
    db_mark = item.get_closest_marker("django_db")
    commits = "transactional_db" in item.fixturenames or (
        db_mark and db_mark.kwargs.get("transaction")
    )
    if commits and {"site", "start_site"}.isdisjoint(item.fixturenames):
        item.add_marker("postgres_too")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    if connection.vendor != "postgresql":
        items[:] = [item for item in items if not item.get_closest_marker("postgres_only")]
    # Workers take a file at a time. Slow files come first, so that the workers end together, and
    # those that share a site come in a row.
    served = ("browser", "site", "start_site")
    items.sort(key=lambda item: [name not in item.fixturenames for name in served])


def pytest_collection_finish():
    collect_garbage_seldom()


@pytest.fixture(scope="session", autouse=True)
def _content_types_outlast_a_flush():
    """A shared site remembers their ids, and making them anew is most of what a flush costs."""

    def sql_flush(style, database, **options):
        tables = set(database.introspection.django_table_names(only_existing=True))
        kept = {"django_content_type", "auth_permission"}
        return database.ops.sql_flush(style, sorted(tables - kept), **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(flush, "sql_flush", sql_flush)
        yield


@pytest.fixture(autouse=True)
def _empty_cache():
    cache.clear()
    REDIS.is_away = False  # A test may have made the broker fail.


@pytest.fixture(autouse=True)
def _plain_branding(monkeypatch):
    """As in a web process, where it is renewed between the requests and never by one."""
    monkeypatch.setattr(branding, "_known", branding.Branding())
    monkeypatch.setattr(branding, "KEPT_SECONDS", math.inf)


@pytest.fixture(autouse=True)
def _nothing_solved_on_demand():
    for table in site_settings.SOLVED_DIR.glob("*.table"):
        table.unlink()


@pytest.fixture(autouse=True)
def _plain_rota(request, monkeypatch):
    """Or what "today's Daily" is would depend on the weekday. A served site's first is plain."""
    if "new_rota" not in request.fixturenames:
        monkeypatch.setattr("daily.rota.NEW_SITE", PLAIN_ROTA)


@pytest.fixture
def new_rota():
    """The rota of a new site, with its twist and its sprint."""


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


@pytest.fixture(scope="session")
def shared_site(tmp_path_factory):
    shared = SharedSite(tmp_path_factory.mktemp("shared-site") / "site.log")
    yield shared
    shared.stop()


@pytest.fixture(autouse=True)
def _no_site_unasked(request, shared_site):
    """Its worker would play the bots and run the clocks of a test that does so itself."""
    if "site" not in request.fixturenames or "start_site" in request.fixturenames:
        shared_site.stop()


@pytest.fixture
def site(transactional_db, shared_site, settings):
    """A served site that the next test gets too. To kill or configure one, use `start_site`."""
    settings.TIME_ZONE = NOON_ZONE
    with shared_site.lent() as site:
        yield site
