from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from events.models import Event
from games.models import Game
from tests.support.browsing import roll
from tests.support.people import Person
from tests.support.tables import play_out


def test_an_event_across_two_time_zones_from_its_form_to_checked_dice(open_page):
    day = datetime.now(UTC).date() + timedelta(days=3)
    organiser = open_page("/events/new/", person=Person("Olga"), timezone_id="Asia/Tokyo")
    organiser.get_by_label("Title").fill("Office cup")
    organiser.get_by_label("Rounds", exact=True).fill("2")
    organiser.get_by_text("Start, end and dropped rounds").click()
    organiser.get_by_label("Ends").fill(f"{day}T18:00")
    organiser.get_by_role("button", name="Make the event").click()
    link = organiser.get_by_label("Link to this event").input_value()
    assert Event.objects.get().ends_at == datetime.fromisoformat(f"{day}T18:00").replace(
        tzinfo=ZoneInfo("Asia/Tokyo")
    )

    guest = open_page(link, timezone_id="Africa/Nairobi", locale="en-GB")
    expect(guest.locator("#play time")).to_contain_text("12:00")
    guest.get_by_label("Your name").fill("Ada")
    guest.get_by_role("button", name="Join the event").click()
    guest.get_by_role("button", name="Play round 1").click()
    roll(guest)
    expect(organiser.locator("#standings")).to_contain_text("Playing round 1")

    first = play_out(Game.objects.get())
    guest.get_by_role("link", name="Play round 2").click()
    roll(guest)
    assert Game.objects.count() == 2

    organiser.get_by_role("link", name="Organise").click()
    organiser.get_by_text("End it now").click()
    organiser.get_by_role("button", name="End the event").click()
    expect(organiser.locator(".standings-figure")).to_have_text(str(first.seating[0].total))
    expect(guest.locator("#table")).to_contain_text("The round closed before this game")
    guest.goto(f"{first.get_absolute_url()}check/")
    expect(guest.locator('[data-when="fair"]')).to_be_visible()
