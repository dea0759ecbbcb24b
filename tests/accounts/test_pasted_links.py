import pytest

from tests.scorepad.support import start_pad
from tests.support.people import Person


@pytest.mark.parametrize("stray", [".", "/.", "/,", ").", "/!!", "/”", "/%20", "/…", "/🎲", "/❤️"])
def test_a_link_from_a_sentence_leads_where_it_was_meant_to(ada, stray):
    Person("Åsa")
    game, pad = ada.start().get_absolute_url(), start_pad(ada).get_absolute_url()
    for link in (game, f"{game}check/", pad, "/daily/", "/players/%C3%85sa/"):
        page = ada.client.get(link.removesuffix("/") + stray, follow=True)
        assert (page.status_code, page.redirect_chain[-1][0]) == (200, link)


def test_a_name_keeps_its_own_full_stop(ada):
    Person("Jr"), Person("Jr.")
    page = ada.client.get("/players/Jr../?rules=maxi", follow=True)
    assert (page.status_code, page.redirect_chain) == (200, [("/players/Jr./?rules=maxi", 302)])


@pytest.mark.parametrize("path", ["/nowhere.", "/games/aaaaaaaaaaaaaaaa.", "/%2Fexample.org."])
def test_what_was_never_there_is_still_not_found(ada, path):
    assert ada.client.get(path, follow=True).status_code == 404


def test_a_link_never_leads_to_another_member(ada):
    Person("Jr"), Person("Jr.")
    assert ada.client.get("/players/Jr.", follow=True).redirect_chain[-1][0] == "/players/Jr./"
    assert ada.client.get("/players/Jr_/", follow=True).status_code == 404


def test_only_so_many_signs_are_forgiven(ada):
    statuses = [ada.client.get("/rules/" + "." * count).status_code for count in (12, 13)]
    assert statuses == [302, 404]
