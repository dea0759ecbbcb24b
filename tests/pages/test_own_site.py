"""The operator's name, words and logo."""

import re
from io import BytesIO

import pytest
from django.contrib.auth.models import Permission
from django.core import mail
from django.test import Client
from PIL import Image

from core import branding
from core.models import OwnSite
from core.sheets import first_sheet
from tests.accounts.members import PASSWORD, untouched_form
from tests.pages.own_site import BLUE, FORM, RED, choose, saved, two_halves
from tests.support.people import Person

MARKUP = '<b>Ö & "x"</b>'
AS_TEXT = "&lt;b&gt;Ö &amp; &quot;x&quot;&lt;/b&gt;"
UPSIDE_DOWN = Image.Exif()
UPSIDE_DOWN[0x0112] = 3


@pytest.fixture
def edda(db):
    return Person("edda", is_staff=True, is_superuser=True)


def shown(size="192"):
    answer = Client().get(branding.current().picture_url(size))
    assert answer["Content-Type"] == "image/png"
    return Image.open(BytesIO(answer.content))


def about(colour):
    return pytest.approx(colour, abs=12)


def test_a_new_site_is_plain(ada):
    home = ada.client.get("/").text
    assert "· Yatzy</title>" in home
    assert not re.search("/about/|/logo/|mailto:|announcement", home)
    assert ada.client.get("/about/").status_code == 404


def test_the_words_are_shown_as_text(edda, ada, settings):
    settings.CONTACT_EMAIL = "pond@example.org"
    choose(edda, own_name=f"  {MARKUP} ", announcement=f"!{MARKUP}", about=f"{MARKUP}\r\n\r\nBye")
    home, table = ada.client.get("/").text, ada.page(ada.start()).text
    about_page, admin = ada.client.get("/about/").text, edda.client.get("/admin/").text

    for page in (home, table, about_page):
        assert f"· {AS_TEXT}</title>" in page
    assert f"{AS_TEXT} · Yatzy admin" in admin
    assert MARKUP not in home + table + about_page + admin
    assert (f"!{AS_TEXT}" in home, f"!{AS_TEXT}" in table) == (True, False)
    assert f"<p>{AS_TEXT}</p>\n\n<p>Bye</p>" in about_page
    assert 'href="/about/"' in home
    assert 'href="mailto:pond@example.org"' in home
    assert ada.client.get("/manifest.webmanifest").json()["name"] == MARKUP


def test_an_email_bears_the_name_on_one_line(edda, ada):
    choose(edda, own_name="Lily\r\npond")
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    ada.client.post("/accounts/signup/", {"username": "Ada", "email": "a@example.org"} | passwords)
    assert mail.outbox[0].subject == "Lily pond · Confirm your email for Yatzy"


def test_a_closed_site_shows_strangers_its_name_but_not_its_words(edda, ada, settings):
    choose(edda, own_name="Lily pond", announcement="Cake on Friday", about="The Svenssons")
    settings.MEMBERS_ONLY = True
    door = ada.client.get("/about/", follow=True).text
    assert "Lily pond" in door
    assert not re.search("Cake|Svenssons", door)


def test_the_default_sheet_is_for_those_who_have_chosen_none(edda, ada, bo):
    bo.start(rules="scandinavian")
    choose(edda, default_sheet="maxi")
    chosen = [untouched_form(person.client.get("/"))["rules"][0] for person in (ada, bo)]
    assert chosen == ["maxi", "scandinavian"]
    choose(edda, default_sheet="")
    assert first_sheet().key == "classic"


@pytest.mark.parametrize(
    ("field", "most"), [("own_name", "x" * 30), ("announcement", "x" * 200), ("about", "x" * 5000)]
)
def test_too_long_a_text_is_refused_and_stays_in_the_form(edda, field, most):
    assert f"{most}y" in choose(edda, **{field: f"{most}y"}).text
    assert not OwnSite.objects.exists()
    choose(edda, **{field: most})
    assert getattr(branding.current(), field) == most


def test_a_form_that_lay_open_undoes_nothing(edda):
    choose(edda, about="One\r\nTwo")
    old = untouched_form(edda.client.get(FORM)) | {"about": "One\r\nTwo"}
    choose(edda, saved(two_halves()), own_name="Lily pond", about="Three")
    choose(edda, **old | {"announcement": "Cake"})
    own = branding.current()
    assert (own.name, own.about, own.announcement) == ("Lily pond", "Three", "Cake")
    assert own.logo_url


def test_only_those_who_may_change_it_do(db):
    viewer = Person("Vi", is_staff=True)
    assert viewer.client.get(FORM).status_code == 403
    viewer.user.user_permissions.add(Permission.objects.get(codename="view_ownsite"))
    assert viewer.client.get(FORM).status_code == 200
    assert choose(viewer, own_name="Mine").status_code == 403
    assert not OwnSite.objects.exists()


def test_another_process_hears_of_a_change(db, monkeypatch):
    OwnSite.objects.create(own_name="Lily pond")
    assert branding.current().name == "Yatzy"
    monkeypatch.setattr(branding, "KEPT_SECONDS", 0)
    assert branding.current().name == "Lily pond"


def test_a_logo_is_in_the_bar_and_the_icons_until_it_is_removed(edda, ada):
    choose(edda, saved(two_halves((900, 100))) + b"<script>")
    own = branding.current()
    assert f'src="{own.logo_url}" alt="" width="108"' in ada.client.get("/").text
    assert ada.client.get("/favicon.ico").url == own.icon_url
    icons = ada.client.get("/manifest.webmanifest").json()["icons"]
    assert [icon["src"] for icon in icons] == [own.icon_url, own.picture_url("512")]
    assert [shown(size).size for size in ("192", "512")] == [(192, 192), (512, 512)]
    assert b"<script>" not in bytes(OwnSite.objects.get().logo)
    assert ada.client.get(own.picture_url("9999")).status_code == 404

    choose(edda, drops_logo="on")
    assert "/logo/" not in ada.client.get("/").text


@pytest.mark.parametrize(
    "file",
    [
        saved(two_halves()),
        saved(two_halves().quantize()),
        saved(two_halves(), "GIF", save_all=True, append_images=[two_halves().rotate(180)]),
        saved(two_halves(), "WEBP"),
        saved(two_halves(), "JPEG", progressive=True),
        saved(two_halves().convert("CMYK"), "JPEG"),
        saved(two_halves().rotate(180), "JPEG", exif=UPSIDE_DOWN),
        saved(two_halves(), "MPO", save_all=True, append_images=[two_halves().rotate(180)]),
    ],
    ids=["png", "palette", "animated", "webp", "jpeg", "for print", "turned", "from a phone"],
)
def test_a_logo_looks_the_same_however_it_was_saved(edda, file):
    assert choose(edda, file).status_code == 302
    picture = shown()
    assert [picture.getpixel((96, y)) for y in (40, 150)] == [about(RED), about(BLUE)]
    assert not picture.getexif()


def test_deep_grey_is_not_washed_out(edda):
    choose(edda, saved(Image.new("I;16", (64, 64), 0x4000)))
    assert shown().getpixel((96, 96)) == about((64, 64, 64))


@pytest.mark.parametrize("ink", [0, 255])
def test_a_see_through_logo_gets_a_plate_that_it_shows_on(edda, ink):
    picture = Image.new("LA", (300, 300))
    picture.paste((ink, 255), (100, 100, 200, 200))
    choose(edda, saved(picture))
    grey = shown().convert("L")
    assert grey.getpixel((96, 96)) == ink
    assert abs(grey.getpixel((2, 2)) - ink) > 150


@pytest.mark.parametrize(
    ("file", "told"),
    [
        (lambda: b"", "file is empty"),
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>', "Save it as one of those"),
        (lambda: saved(two_halves(), "TIFF"), "Save it as one of those"),
        (lambda: saved(two_halves())[:120], "isn’t a whole"),
        (lambda: saved(two_halves((31, 200))), "at least 32 pixels"),
        (lambda: saved(Image.new("1", (5001, 5000))), "25 million pixels"),
        (lambda: saved(Image.new("RGBA", (64, 64))), "picture is empty"),
        (lambda: saved(two_halves()) + bytes(5 * 1024 * 1024), "at most 5 MB"),
    ],
)
def test_a_bad_logo_is_refused_in_words_and_nothing_is_lost(edda, file, told):
    choose(edda, saved(two_halves()))
    before = branding.current()
    page = choose(edda, file(), own_name="Lily pond").text
    assert told in page
    assert 'value="Lily pond"' in page
    branding.renew()
    assert branding.current() == before
