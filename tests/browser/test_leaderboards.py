from playwright.sync_api import expect

from daily.models import Challenge
from leaderboards.seasons import Season
from leaderboards.services import titles
from tests.daily.support import past_day, result
from tests.support.browsing import assert_accessible, play_turn
from tests.support.people import Person
from tests.support.results import match, really_play, score, seat_at_table
from tests.support.services import wait_for
from tests.support.tables import all_but, arrange

SMALL_PHONE = (360, 640)


def test_a_guest_finishes_a_game_and_claims_their_place(open_page):
    score(Person("Bo"), 370)
    guest = Person()
    game = seat_at_table(guest)
    arrange(game, sheets={0: all_but(game.rules, "chance", points=10)})
    page = open_page(game.get_absolute_url(), person=guest)
    play_turn(page)
    page.get_by_role("link", name="As a member: No. 2 of all time").click()
    page.wait_for_url("**/leaderboards/classic/all/")

    def has_been_counted():
        page.reload()
        return page.get_by_text("You would be No. 2!").count()

    wait_for(has_been_counted)
    page.locator(".claim").get_by_role("link", name="Sign up").click()
    page.fill("[name=username]", "Åsa")
    for field in page.locator("[type=password]").all():
        field.fill("lily pads in june")
    page.locator("main form .button.primary").click()
    expect(page.locator(".standings-row.is-own")).to_contain_text("Åsa")
    expect(page.locator(".standings-row.is-own .rank")).to_have_text("2")


def test_a_profile_is_filtered_and_a_chart_shows_its_figures(open_page):
    ada = Person("Ada")
    match(Person("Bo"), ada)
    for _game in range(3):
        really_play(ada)
    page = open_page("/me/", person=ada, size=SMALL_PHONE)
    expect(page.locator(".history li:visible")).to_have_count(4)
    page.get_by_role("radio", name="Games").press("ArrowRight")
    expect(page.locator("#history")).to_be_hidden()
    page.get_by_text("Choose a sheet or a kind of game").click()
    page.get_by_label("Kind of game").select_option("solo")
    page.get_by_role("button", name="Show", exact=True).click()
    expect(page.locator(".history li")).to_have_count(3)
    page.locator("#box-means summary").click()
    expect(page.locator("#box-means").get_by_role("rowheader", name="Chance")).to_be_visible()


def test_a_member_goes_from_the_daily_to_the_league_and_its_champions(open_page):
    ada, past_week = Person("Ada"), Season.current("week").previous.previous
    past_day(past_week.first)
    for name, total in [("Bo", 250), ("Ada", 200)]:
        today = result(name, total)
        Challenge.objects.get(date=past_week.first).round.attempts.create(
            player=today.player, plays_as="ranked", total=500 - total, ended_at=today.ended_at
        )
    titles.crown_all()
    page = open_page("/daily/", person=ada, size=SMALL_PHONE)
    page.get_by_role("link", name="you are No. 2 of 2").click()
    expect(page.locator(".is-own .standings-figure")).to_have_text("33")
    page.get_by_role("link", name="Champions").click()
    page.get_by_role("link", name=f"Ada {past_week}").click()
    expect(page.locator(".is-own .standings-figure")).to_have_text("67")
    assert_accessible(page)
