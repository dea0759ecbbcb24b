from pathlib import Path

from playwright.sync_api import expect

from games.models import Game
from rewards.models import Clip
from rewards.serving import MAX_CLIP_BYTES
from tests.rewards.support import WEBM, add_clip, padded_mp4, use_up_throws
from tests.support.browsing import assert_accessible, roll, start_game
from tests.support.people import Person


def watch(page):
    page.click("#extra-roll")
    expect(page.get_by_role("dialog")).to_contain_text("won’t count for the leaderboards")
    page.click("#watch-clip")
    page.wait_for_url("**/extra-roll/")


def claim_and_roll(page):
    page.get_by_role("button", name="Take my extra roll").click()
    expect(page.locator("#line")).to_contain_text("Here is your extra roll")
    page.wait_for_load_state()
    roll(page)
    kinds = [move.entry["type"] for move in Game.objects.get().moves.all()]
    assert kinds == ["roll", "roll", "roll", "extra_roll", "roll"]


def table_with_no_throws(open_page, **options):
    ada = Person()
    game = use_up_throws(ada, ada.start())
    return open_page(game.get_absolute_url(), person=ada, **options)


def test_an_uploaded_clip_earns_its_throw(open_page, tmp_path):
    boss = Person("boss", is_staff=True, is_superuser=True)
    admin = open_page("/admin/rewards/clip/add/", person=boss, size=(1280, 800))
    too_large = tmp_path / "large.mp4"
    too_large.write_bytes(padded_mp4(MAX_CLIP_BYTES + 1))
    admin.set_input_files("[name=file]", too_large)
    expect(admin.locator("[name=file]")).to_have_js_property(
        "validationMessage", "A clip may be at most 20 MB."
    )
    admin.set_input_files("[name=file]", WEBM)
    admin.fill("[name=title]", "Lily <b>pads</b>")
    admin.fill("[name=sponsor_url]", "https://pond.example/pads")
    admin.click("[name=_save]")
    expect(admin.locator(".field-state")).to_have_text("Showing")

    page = open_page()
    start_game(page, "solo")
    for _ in range(3):
        expect(page.locator("#extra-roll")).to_have_count(0)
        roll(page)
    assert (
        page.locator("#extra-roll").bounding_box()["x"] < page.locator("#roll").bounding_box()["x"]
    )
    watch(page)
    expect(page.locator("h1")).to_contain_text("Lily <b>pads</b>")
    expect(page.get_by_role("link", name="Visit pond.example")).to_be_visible()
    expect(page.locator("video")).to_have_js_property("ended", True)
    page.locator("video").evaluate("video => video.currentTime = 1")
    expect(page.locator("video")).to_have_js_property("currentTime", 1)
    claim_and_roll(page)
    assert Clip.objects.values_list("views", "completions").get() == (1, 1)


def test_a_clip_that_fails_costs_nothing_and_hops_stands_in(open_page):
    Path(add_clip().file.path).write_bytes(b"no longer a video")
    page = table_with_no_throws(open_page)
    watch(page)
    expect(page.get_by_role("alert")).to_contain_text("costs you nothing")
    page.click("#close")
    page.click("#extra-roll")
    expect(page.get_by_role("dialog")).to_contain_text("You have 3 left")
    assert not Game.objects.get().seating[0].assisted
    assert_accessible(page)

    page.emulate_media(reduced_motion="no-preference")
    page.click("#watch-clip")
    page.get_by_role("button", name="Watch a tip from Hops instead").click()
    expect(page.locator(".tip")).to_be_visible()
    moving = page.evaluate("document.getAnimations().map((each) => each.animationName)")
    assert {"toss", "hop", "pop"} <= set(moving)
    claim_and_roll(page)


def test_a_clip_that_stalls_is_not_watched_and_offers_a_way_on(open_page):
    clip = add_clip(seconds=1)
    page, held = table_with_no_throws(open_page), []
    page.route(f"**{clip.video_url}", lambda route: held.append(route))
    page.click("#extra-roll")
    page.click("#watch-clip")
    tip = page.get_by_role("button", name="Watch a tip from Hops instead")
    expect(tip).to_be_visible()

    page.reload(wait_until="domcontentloaded")
    expect(page.locator("#player")).to_have_attribute("data-seconds-left", "0")
    expect(page.locator("#claim")).to_be_disabled()
    expect(tip).to_be_visible()
    held[-1].continue_()
    expect(tip).to_be_hidden()
    claim_and_roll(page)


def test_without_javascript(open_page):
    add_clip()
    page = table_with_no_throws(open_page, java_script_enabled=False)
    watch(page)
    claim_and_roll(page)
