from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from events.models import Event
from games.models import Game
from tests.events.support import skip_countdown
from tests.support.browsing import play_turn, roll
from tests.support.people import Person
from tests.support.tables import play_out

NAMES = ["Ada", "Bo", "Cy"]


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


def test_an_organiser_and_three_phones_play_two_rounds_to_the_podium(open_page):
    screen = open_page("/events/new/", person=Person("Olga"), size=(1280, 800))
    screen.get_by_label("Title").fill("Friday cup")
    screen.get_by_label("Rounds", exact=True).fill("2")
    screen.check("[name=schedule][value=together]")
    screen.get_by_role("button", name="Make the event").click()
    screen.get_by_role("link", name="Open the big screen").click()
    code = "".join(screen.locator("#code span").all_text_contents())

    phones = {name: open_page("/join/", java_script_enabled=name != "Cy") for name in NAMES}
    for name, phone in phones.items():
        phone.get_by_label("The code on the big screen").fill(code.lower())
        phone.keyboard.press("Enter")
        phone.get_by_label("Your name").fill(name)
        phone.keyboard.press("Enter")
        expect(phone.locator("#cue")).to_contain_text("You are in.")
    expect(screen.locator(".screen-joined li")).to_have_text(NAMES[::-1])

    event, totals = Event.objects.get(), dict.fromkeys(NAMES, 0)
    for number in (1, 2):
        screen.get_by_role("button", name=f"Start round {number}").click()
        expect(screen.get_by_role("timer")).to_be_visible()
        if number == 2:  # The first countdown is real.
            skip_countdown(event)
        phones["Cy"].get_by_role("button", name=f"Play round {number}").press("Enter")
        expect(phones["Cy"].locator("#roll")).to_be_visible()
        for name in ("Ada", "Bo"):
            play_turn(phones[name])
        games = Game.objects.filter(round__stage__number=number)
        scores = {str(game.seating[0]): play_out(game).seating[0].total for game in games}
        totals = {name: totals[name] + scores[name] for name in NAMES}
        expect(screen.locator(".race-progress")).to_contain_text("After turn 13 of 13")
        best_first = [str(score) for score in sorted(scores.values(), reverse=True)]
        expect(screen.locator(".race-lanes b")).to_have_text(best_first)
        # Ada stays at her table, and is fetched from there.
        expect(phones["Ada"].locator("#to-event")).to_be_visible()
        phones["Bo"].locator("#to-event").click()
        phones["Cy"].goto(event.get_absolute_url())

    screen.get_by_role("button", name="Show the podium").click()
    best_first = sorted(NAMES, key=lambda name: -totals[name])
    for page in (screen, phones["Ada"], phones["Bo"]):
        expect(page.locator(".podium bdi")).to_have_text(best_first)
        expect(page.locator(".podium b")).to_have_text([str(totals[each]) for each in best_first])
