from playwright.sync_api import expect

from coach.wording import name_choice
from puzzles.models import Card, Puzzler
from tests.browser.test_reviews import make
from tests.puzzles.support import stocked
from tests.reviews.games import finished, review_for
from tests.support.people import Person
from yatzy.position import Keep


def test_a_player_solves_a_puzzle_made_from_their_own_mistake(open_page):
    ada = Person()
    worst = review_for(finished(ada)).seats[0].mistakes[0]
    page = open_page("/puzzles/", person=ada, java_script_enabled=False)
    page.get_by_role("link", name="Put them right").click()
    make(page, worst, worst.best)
    expect(page.locator("#answer")).to_contain_text("That’s it!")
    expect(page.locator("#answer")).to_contain_text("It comes back in 3 days.")
    played = name_choice(worst.position, worst.choice)
    expect(page.locator("#answer")).to_contain_text(f"In the game: {played}")
    page.get_by_role("link", name="Next mistake").click()
    expect(page.locator("#answer")).to_contain_text("Find the best move.")
    assert Card.objects.get().move == worst.number


def test_a_newcomer_follows_a_link_and_answers_by_keyboard(open_page):
    puzzle = next(puzzle for puzzle in stocked() if isinstance(puzzle.best, Keep))
    page = open_page(puzzle.get_absolute_url())
    for place in puzzle.best.positions(puzzle.position.dice):
        page.keyboard.press(str(place + 1))
    page.keyboard.press("r")
    expect(page.locator("#answer")).to_contain_text("That’s it!")
    page.wait_for_load_state()
    page.keyboard.press("n")
    expect(page.locator("#answer")).to_contain_text("Find the best move.")
    assert puzzle.pk not in page.url
    assert Puzzler.objects.get().solved == 1
