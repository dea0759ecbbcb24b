from playwright.sync_api import expect

from coach.wording import reason_for
from games.models import Game
from leaderboards.services import counting
from tests.reviews.games import finished, page_url, review_for
from tests.support.browsing import assert_accessible, play_turn, start_game
from tests.support.people import Person
from tests.support.services import wait_for
from yatzy.position import Fill
from yatzy.rules import CLASSIC, MAXI, RULES


def make(page, decision, choice):
    if isinstance(choice, Fill):
        page.click(f"#box-{choice.box}")
        return
    kept = choice.positions(decision.position.dice)
    for index, die in enumerate(page.locator("[name=keep]").all()):
        die.set_checked(index in kept)
    page.get_by_role("button", name="Roll").click()


def expect_move(page, number):
    expect(page.locator("[data-shown]")).to_have_attribute("data-shown", str(number))


def test_finish_a_game_open_the_review_and_correct_a_mistake(open_page):
    page = open_page()
    start_game(page, "solo")
    for _ in CLASSIC.boxes:
        play_turn(page)
    page.click("#review")
    expect(page.locator("h1")).to_contain_text("your choices cost")
    game = Game.objects.get()
    expect(page.locator(".ledger-total dd")).to_have_text(str(game.seating[0].total))

    worst = review_for(game).seats[0].mistakes[0]
    page.locator(".mistake").first.get_by_role("link", name="Try again").click()
    expect(page.locator("#answer")).to_contain_text("Find the best move.")
    make(page, worst, worst.choice)
    expect(page.locator("#answer")).to_contain_text("That’s the move from the game.")
    make(page, worst, worst.best)
    expect(page.locator("#answer")).to_contain_text("That’s it!")
    assert_accessible(page)


def test_the_replay_by_tap_and_by_arrow_keys(open_page):
    ada = Person()
    game = finished(ada, levels=("easy", "medium"), rules=MAXI)
    review = review_for(game)
    page = open_page(page_url(game), person=ada, size=(360, 640))

    page.locator(".mistake").first.get_by_role("link", name="In the replay").click()
    worst = review.seats[0].mistakes[0]
    expect_move(page, worst.number)
    expect(page.locator("#next-move")).to_be_in_viewport(ratio=1)
    place = page.locator("#next-move").bounding_box()
    links = page.locator("#frame .scene-links").bounding_box()
    assert links["y"] + links["height"] <= place["y"]
    expect(page.locator("#frame .is-marked")).to_have_count(0)
    page.click("#show-answer")
    expect(page.locator("#frame-comment")).to_contain_text(reason_for(worst.position, worst.best))
    expect(page.locator("#frame-comment")).to_be_focused()
    page.click("#previous-move")
    expect_move(page, worst.number - 1)
    for _ in range(4):
        page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowLeft")
    shown = review.decisions[worst.number + 1]
    expect_move(page, shown.number)
    assert page.locator("#next-move").bounding_box() == place
    faces = [die.get_attribute("data-face") for die in page.locator("#frame .slot .die").all()]
    assert faces == [str(face) for face in shown.position.dice]

    page.click("#to-calculator")
    page.wait_for_url("**/calculator/**")
    page.go_back()
    expect_move(page, shown.number)

    page.reload()
    expect_move(page, shown.number)

    page.route("**/frame/**", lambda route: route.abort())
    page.click("#next-move")
    expect(page.locator("#frame-comment")).to_contain_text("didn’t load")
    page.errors.clear()
    page.unroute("**/frame/**")
    page.click("#next-move")
    expect_move(page, shown.number + 1)

    page.get_by_role("button", name="Suomi").click()
    expect(page.locator("html")).to_have_attribute("lang", "fi")
    expect_move(page, shown.number + 1)


def test_trying_again_shows_every_row_of_every_sheet(open_page):
    ada = Person()
    page = open_page(None, person=ada)
    for rules in RULES.values():
        page.goto(page_url(finished(ada, rules=rules), "try/1/"))
        for width, height in [(360, 640), (390, 844)]:
            page.set_viewport_size({"width": width, "height": height})
            hidden = page.evaluate("sheet.scrollHeight - sheet.clientHeight")
            assert hidden == 0, (rules, width)
            expect(page.get_by_role("button", name="Show me")).to_be_in_viewport(ratio=1)


def test_the_replay_and_trying_again_without_javascript(open_page):
    ada = Person()
    game = finished(ada, levels=("easy", "easy"))
    review = review_for(game)
    page = open_page(page_url(game), person=ada, java_script_enabled=False)
    page.click("#next-move")
    expect_move(page, 2)

    page.get_by_role("radio", name="Hops").check()
    worst = review.seats[1].mistakes[0]
    card = page.locator(".mistake:visible").first
    expect(card.locator(".says")).to_be_hidden()
    card.get_by_text("Show the best move").click()
    expect(card.locator(".says")).to_be_visible()
    card.get_by_role("link", name="Try again").click()
    page.wait_for_url(f"**/try/{worst.number}/")
    make(page, worst, worst.best)
    expect(page.locator("#answer")).to_contain_text("That’s it!")


def test_the_profile_leads_to_a_mistake_to_try_again(open_page):
    ada = Person("Ada")
    for seed in range(2):
        review_for(finished(ada, seed=seed))
    wait_for(lambda: not counting.COUNTING.waiting().exists())
    page = open_page("/players/Ada/", person=ada)
    page.get_by_role("radio", name="Insights").check()
    expect(page.get_by_role("img", name="Accuracy over time")).to_be_visible()
    page.get_by_role("link", name="Try the worst one again").first.click()
    expect(page.locator("#answer")).to_contain_text("Find the best move.")
