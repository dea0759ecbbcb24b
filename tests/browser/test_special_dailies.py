"""An editor on a phone makes days special, and a player plays them."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from core.solving import SOLVING
from daily import days
from daily.models import Attempt, Challenge
from daily.plans import Plan
from daily.scheduling import schedule
from games.models import Round
from tests.browser.test_dice_check import findings
from tests.browser.test_setups import verified
from tests.daily.support import editor_named
from tests.support.browsing import play_turn
from yatzy.rules import CLASSIC
from yatzy.setup import Setup


def play_today(page, turns):
    page.goto("/daily/")
    page.get_by_role("button", name="Play today’s Daily").click()
    for _ in range(turns):
        play_turn(page)
    page.click("#daily-result")
    expect(page.locator(".turn-marks li")).to_have_count(turns)
    return Attempt.objects.latest("pk")


def test_a_sprint_and_a_twist_are_scheduled_played_and_checked(open_page, ada, tmp_path):
    editor, today = editor_named("edda"), days.today()
    schedule(dates=[today], plan=Plan(Setup(CLASSIC)))
    admin = open_page(f"/admin/daily/challenge/{today}/", person=editor)
    admin.click("#sprint summary")
    admin.get_by_role("checkbox", name="Chance").check()
    admin.get_by_role("checkbox", name="Yatzy", exact=True).check()
    admin.get_by_role("button", name="Preview").click()
    expect(admin.frame_locator("iframe").get_by_text("with 2 boxes to go")).to_be_visible()
    admin.get_by_role("button", name="Use these targets").click(timeout=120_000)
    expect(admin.get_by_text("How often it reaches your targets")).to_be_visible()
    admin.get_by_role("button", name="Save").click()
    expect(admin.locator(".month [aria-current=date]")).to_contain_text("Classic, sprint")

    page = open_page(None, person=ada)
    sprint = play_today(page, turns=2)
    expect(page.locator(".daily-medals b")).to_have_text(list(map(str, sprint.challenge.targets)))

    # The site's clock can't be moved, so that day is put back in time to make room for the next.
    Challenge.objects.update(date=today - 2 * days.ONE_DAY)
    Round.objects.update(closes_at=timezone.now() - timedelta(minutes=1))
    assert {"fair", "dice-agree"} <= {*findings(page, sprint.game)}
    assert "Filled before play began: ones 3" in verified(ada.record(sprint.game), tmp_path)

    admin = open_page("/admin/daily/challenge/schedule/", person=editor, java_script_enabled=False)
    admin.get_by_label("First day").fill(str(today))
    admin.get_by_label("Sheet").select_option("forced-classic")
    admin.get_by_role("button", name="Preview").click()
    admin.click("#twist > summary")
    admin.locator(".option summary").first.click()
    admin.get_by_label("Bonus points").fill("100")
    admin.get_by_role("button", name="Preview").click()
    expect(admin.frame_locator("iframe").get_by_text("The bonus is 100 points")).to_be_visible()
    admin.get_by_role("button", name="Save").click()
    expect(admin.locator(".month [aria-current=date]")).to_contain_text("with a twist")

    for _ in range(600):
        if SOLVING.waiting().exists():
            page.wait_for_timeout(200)
    twist = play_today(page, turns=13)
    assert twist.game.rules.bonus == 100
    expect(page.get_by_text("The bonus is 100 points, not 35.")).to_be_visible()
    expect(page.locator("#perfect")).to_have_text(str(twist.round.perfect_total))
