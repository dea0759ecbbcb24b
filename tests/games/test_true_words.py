"""Every way that a turn is taken or a game ends, as Ada, Bo and a watcher read and hear of it."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.services import delete_player
from games.models import Game, Status
from games.presenters.table import table_context
from games.services import play
from games.services.play import apply_move
from tests.daily.support import new_round
from tests.games.support import run_task, seconds_left
from tests.support.people import Person
from tests.support.tables import all_but, arrange, stored
from yatzy.moves import Score
from yatzy.rules import CLASSIC

DICE = (2, 3, 5, 6, 6)
ADA, BO, WATCHER = (0,), (1,), ()


class Table:
    """Ada is to roll against Bo. Each method is one thing that can happen."""

    def __init__(self, wait, mode, players):
        self.wait, self.people = wait, [Person(name) for name in ("Ada", "Bo", "Cy")[:players]]
        host, *guests = self.people
        self.game = host.start(mode, players=max(players, 2)) or guests[0].start(mode)
        for person in [*guests, *self.people]:
            person.post(self.game, "join")
        if not guests:
            host.post(self.game, "start")
        for person in self.people:
            person.page(self.game)
        arrange(self.game, seat=0)

    def step(self):
        self.wait(seconds_left(self.game))
        run_task(self.game)

    def score(self, box="chance"):
        seat = arrange(self.game, dice=DICE).state.turn.seat
        with play.locked(self.game.pk) as game:
            apply_move(game, Score(seat, box))

    def lose_seat(self):
        self.step()
        self.score("ones")
        for _ in stored(self.game).seating[1:]:
            self.score("ones")
        self.step()

    def last_turn(self, ada=100, bo=100):
        """Ada's Chance will bring her to her total."""
        sheets = {0: all_but(CLASSIC, "chance") | {"yatzy": ada - sum(DICE)}}
        arrange(self.game, sheets=sheets | {1: all_but(CLASSIC) | {"yatzy": bo}})

    def finish(self, ada, bo):
        self.last_turn(ada, bo)
        self.score()

    def post(self, seat, action):
        assert self.people[seat].post(self.game, action).status_code == 302

    def delete(self, seat):
        delete_player(self.people[seat].player)

    def shown(self, seats):
        context = table_context(stored(self.game), seats, "")
        return context | json.loads(context["script_data"])


@pytest.fixture
def table_after(db, wait):
    def table_after(events, mode="online", players=2):
        table = Table(wait, mode, players)
        for name, *arguments in events:
            getattr(table, name)(*arguments)
        return table

    return table_after


STEP, SCORE, LOSE_SEAT = ("step",), ("score",), ("lose_seat",)
ADA_RESIGNS, BO_RESIGNS = ("post", 0, "give-up"), ("post", 1, "give-up")
TIMED_OUT = "Time ran out, so Hops finishes the turn for Ada."
LOST = "Ada ran out of time twice, so Hops has that seat."
RESIGNED = "Bo resigned, so Hops has that seat."

# What happens, and then the line for Ada, for Bo and for a watcher.
LINES = {
    "own turn": (
        [("score", "ones"), ("score", "ones"), SCORE],
        "You scored 22 in Chance.",
        *["Ada scored 22 in Chance."] * 2,
    ),
    "timeout": (
        [STEP],
        "Time ran out, so Hops finishes this turn. The next is yours.",
        *[TIMED_OUT] * 2,
    ),
    "timeout in the last turn": (
        [("last_turn",), STEP],
        "Time ran out, so Hops finishes your last turn.",
        *[TIMED_OUT] * 2,
    ),
    "stand-in scores": (
        [("score", "ones"), ("score", "ones"), STEP, SCORE],
        "Hops scored 22 in Chance for you.",
        *["Hops scored 22 in Chance for Ada."] * 2,
    ),
    "seat lost": ([LOSE_SEAT], "Your time ran out twice, so Hops has your seat.", LOST, LOST),
    "stand-in throws in a lost seat": (
        [LOSE_SEAT, STEP],
        "Your time ran out twice, so Hops has your seat.",
        *[LOST] * 2,
    ),
    "seat taken back": (
        [LOSE_SEAT, SCORE, ("post", 0, "reclaim")],
        "You have your seat back. Bo to roll.",
        "Ada is back. Your turn.",
        "Ada is back. Bo to roll.",
    ),
    "resignation during the other's turn": (
        [("post", 0, "roll"), BO_RESIGNS],
        RESIGNED,
        "You resigned, so Hops has your seat.",
        RESIGNED,
    ),
    "the turn comes to a resigned seat": (
        [BO_RESIGNS, SCORE],
        f"You scored 22 in Chance. {RESIGNED}",
        "Ada scored 22 in Chance. You resigned, so Hops has your seat.",
        f"Ada scored 22 in Chance. {RESIGNED}",
    ),
    "deleted account": (
        [("post", 0, "roll"), ("delete", 1)],
        "Player 2 resigned, so Hops has that seat.",
        None,
        "Player 2 resigned, so Hops has that seat.",
    ),
    "win": ([("finish", 156, 130)], "You win with 156!", *["Ada wins with 156!"] * 2),
    "tie": ([("finish", 130, 130)], *["A tie at 130 points!"] * 3),
    "win over a higher total": (
        [BO_RESIGNS, ("finish", 37, 131)],
        "You win by forfeit!",
        *["Ada wins by forfeit!"] * 2,
    ),
    "both leave": (
        [ADA_RESIGNS, BO_RESIGNS],
        "Bo wins by forfeit!",
        "You win by forfeit!",
        "Bo wins by forfeit!",
    ),
    "both leave, one for the second time": (
        [LOSE_SEAT, ("post", 0, "reclaim"), BO_RESIGNS, ADA_RESIGNS],
        "You win by forfeit!",
        *["Ada wins by forfeit!"] * 2,
    ),
}


@pytest.mark.parametrize("case", LINES)
def test_the_line_is_true_for_everyone_and_is_spoken(table_after, case):
    events, *lines = LINES[case]
    table = table_after(events)
    for seats, line in zip((ADA, BO, WATCHER), lines, strict=True):
        if line:
            shown = table.shown(seats)
            assert shown["line"] == line
            assert line in shown["spoken"] or shown["spoken"].startswith("Hops rolled")


def test_what_a_stand_in_does_is_neither_yours_nor_cheered(table_after):
    table = table_after([STEP, STEP])
    assert table.shown(ADA)["spoken"].startswith("Hops rolled")
    game = arrange(table.game, dice=(6,) * 5)
    with play.locked(game.pk) as game:
        apply_move(game, Score(0, "yatzy"))
    assert (table.shown(ADA)["event"], table.shown(ADA)["cheer"]) == ("yatzy", "")


def test_the_end_says_who_forfeited(table_after):
    shown = table_after([BO_RESIGNS, ("finish", 37, 131)]).shown(WATCHER)
    assert shown["spoken"].endswith("Ada wins by forfeit! Ada: 37. Bo: 131, forfeited.")


def test_when_both_have_left_the_end_gives_places_and_the_reason(table_after):
    ending = table_after([ADA_RESIGNS, BO_RESIGNS]).shown(ADA)["ending"]
    assert [(player.place, player.name) for player in ending.standings] == [
        ("1", "Bo"),
        ("2", "You"),
    ]
    assert ending.reason == "Everyone forfeited, so the last to go wins."


@pytest.mark.parametrize(
    ("events", "line"),
    [
        ([ADA_RESIGNS], "This game was given up."),
        ([LOSE_SEAT], "Time ran out twice, and only bots were left."),
    ],
)
def test_the_end_of_an_online_game_against_bots(table_after, events, line):
    table = table_after(events, players=1)
    assert [table.shown(seats)["line"] for seats in (ADA, WATCHER)] == [line] * 2


@pytest.mark.parametrize(
    ("how", "line"),
    [
        ("close", "The day closed before this game was finished."),
        ("give-up", "This game was given up."),
        ("call-off", "This game was called off. It counts for nobody."),
        ("lobby", "This table has closed."),
    ],
)
def test_games_that_end_with_no_winner(ada, bo, how, line):
    game = ada.start("solo" if how in ("close", "give-up") else "online")
    if how == "close":
        Game.objects.update(round=new_round(timezone.now() - timedelta(seconds=1)))
        with play.locked(game.pk) as locked:
            play.end(locked, Status.ABANDONED)
    elif how == "call-off":
        bo.post(game, "join")
        bo.post(game, how)
    else:
        ada.post(game, "give-up")
    for person in (ada, bo, Person()):
        assert f'tabindex="-1">{line}<' in person.page(game).text


LAST = "A bot takes your seat, and you place last."


@pytest.mark.parametrize(
    ("mode", "players", "events", "cost"),
    [
        ("online", 2, [], LAST),
        ("quick", 2, [], f"{LAST} This match is rated. Leaving counts as a loss."),
        (
            "quick",
            2,
            [BO_RESIGNS],
            "Everyone else has forfeited, so you win. Your score counts only if you play on.",
        ),
        (
            "online",
            3,
            [BO_RESIGNS],
            "A bot takes your seat, and you place below everyone who stays.",
        ),
        ("online", 1, [], "It ends here, and can’t be taken up again."),
        ("quick", 2, [LOSE_SEAT], "A bot has your seat already, and keeps it."),
    ],
)
def test_the_question_before_leaving_names_the_true_cost(table_after, mode, players, events, cost):
    table = table_after(events, mode, players)
    ada = table.people[0]
    assert table.shown(ADA)["leaving"]["cost"] == cost
    for page in (ada.page(table.game), ada.client.get("/")):
        assert f">{cost}<" in page.text
    assert table.shown(WATCHER)["leaving"] is None


def test_the_home_page_says_that_a_seat_was_lost(table_after):
    home = table_after([LOSE_SEAT]).people[0].client.get("/").text
    assert ("A bot has your seat." in home, "Your move" in home) == (True, False)


def test_nobody_is_left_waiting_for_a_rematch_with_a_deleted_account(table_after):
    table = table_after([("finish", 156, 130), ("post", 0, "again")])
    assert table.shown(ADA)["ending"].rematch_note == "Waiting for Bo…"
    table.delete(1)
    page = table.people[0].page(table.game).text
    assert ("Waiting for" in page, 'id="new-game"' in page) == (False, True)
