from playwright.sync_api import expect

from tests.clubs import support as clubs
from tests.support.people import Person


def test_a_club_from_its_form_to_a_guest_at_its_weekly_event(open_page):
    olga = Person("Olga")
    owner = open_page("/clubs/", person=olga)
    owner.get_by_label("The club’s name").fill("Class 4B")
    owner.get_by_role("button", name="Make the club").click()
    link = owner.get_by_label("Link to this club").input_value()

    guest = open_page(link[link.index("/clubs/") :], java_script_enabled=False)
    guest.get_by_label("Your name").fill("Ada")
    guest.get_by_role("button", name="Join the club").click()
    expect(guest.get_by_role("heading", name="Class 4B")).to_be_visible()

    owner.get_by_role("link", name="Make an event").click()
    owner.get_by_label("Title").fill("Friday cup")
    owner.get_by_label("Every week").check()
    owner.get_by_role("button", name="Make the event").click()
    expect(owner.get_by_role("heading", name="Friday cup")).to_be_visible()
    clubs.score(olga, 231)

    guest.reload()
    expect(guest.locator("#standings")).to_contain_text("231")
    guest.locator(".club-fixture", has_text="Friday cup").get_by_role("button", name="Play").click()
    guest.wait_for_url("**/games/*/")
