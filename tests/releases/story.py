"""Three days on a site, which leave something of everything in it."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.contrib.auth.models import Group, Permission

from accounts.models import Player, User
from daily.models import Attempt
from tests.releases.telling import PASSWORD, Teller, mailed_path
from tests.releases.visiting import Visitor, run_task, work_through
from yatzy.rules import RULES

TUESDAY = datetime(2026, 12, 22, 12, tzinfo=UTC)
VIDEO = Path(__file__).parents[1] / "rewards/clips/two-seconds.webm"


def with_boxes_left(count):
    def is_reached(record):
        filled = min(len(seat["sheet"]) for seat in record["seats"])
        return len(RULES[record["rules"]].boxes) - filled <= count

    return is_reached


class Story(Teller):
    def tell(self):
        for chapter in (
            self.people_arrive,
            self.first_daily,
            self.games_at_home,
            self.games_online,
            self.games_that_go_wrong,
            self.second_daily,
            self.score_pads,
            self.open_daily,
            self.rulings,
            self.people_go,
        ):
            chapter()
            work_through(self.queued)
            self.clock.shift(60)
        # From here on no worker runs, so the backup finds work waiting.
        self.games_under_way()
        self.last_seconds()

    def people_arrive(self):
        for name in ("Åsa", "Bo", "Cy", "Shy", "Rudy", "Cheat", "Gone", "Banned"):
            self.sign_up(name)
        for name in ("Keeper", "Edda", "Mod", "Temp"):
            self.sign_up(name)
        for guest in ("guest", "guest Anna", "other Anna", "guest in the queue"):
            self.people[guest] = Visitor()
            self.people[guest].get("/settings/")
        staff = User.objects.filter(username__in=["Keeper", "Edda", "Mod", "Temp"])
        staff.update(is_staff=True)
        staff.filter(username__in=["Keeper", "Temp"]).update(is_superuser=True)
        staff.get(username="Edda").groups.add(Group.objects.get(name="Daily editors"))
        moderating = Permission.objects.filter(codename__regex="_(void|bar|result)$")
        staff.get(username="Mod").user_permissions.add(*moderating)

        for name, address in (("Åsa", "asa@example.org"), ("Cheat", "cheat@example.org")):
            self.people[name].post("/accounts/email/", email=address, action_add="")
            self.people[name].post(mailed_path())
        # A change of address that was never confirmed.
        User.objects.get(username="Cheat").emailaddress_set.create(email="new@example.org")
        self.sign_up("Typo", email="mistyped@example.org")
        self.people["Åsa"].post("/settings/", sound="on", fast_bots="on", email_reminders="on")
        self.people["Shy"].post("/accounts/visibility/", is_private="on")
        self.people["Shy"].post("/language/", language="fi")
        with VIDEO.open("rb") as file:
            clip = {"title": "Lily pads", "sponsor_url": "https://pond.example/", "file": file}
            self.people["Keeper"].post("/admin/rewards/clip/add/", **clip)

    def first_daily(self):
        plan = {"title": "Lily pad leap", "message": "Mind the herons.", "target": 100}
        self.people["Edda"].post("/admin/daily/challenge/2026-12-22/", sheet="scandinavian", **plan)
        for name, throws in (("Åsa", 3), ("Bo", 2), ("Cy", 1), ("Cheat", 3), ("Gone", 2)):
            self.daily("first", name, throws=throws)
        for name in ("Banned", "Shy", "Rudy", "guest"):
            self.daily("first", name)
        self.daily("cut-off", "guest Anna", until=with_boxes_left(9))

    def games_at_home(self):
        for key, name in zip(RULES, ("Åsa", "Bo", "Cy", "Shy", "Rudy"), strict=True):
            self.play(self.start(f"solo {key}", "solo", key, name), throws=3)
        for name in ("Cheat", "Gone", "Banned", "guest", "Bo", "Cy"):
            self.play(self.start(f"solo of {name}", "solo", "classic", name), throws=3)
        self.play(self.start("bots", "bots", "scandinavian", "Åsa", None, None, level="hard"))
        self.play(self.start("local", "local", "forced-classic", "Bo", "Bo", name_2="Mormor"))

        asa, game = self.people["Åsa"], self.start("assisted", "solo", "classic", "Åsa")
        asa.move(game, "roll")
        asa.move(game, "score", box="chance")
        asa.move(game, "take-back")
        asa.post(f"{game}teach/", on=1, confirm=1)
        self.start_clip(asa, game)
        self.clock.shift(3)
        asa.move(game, "extra-roll/claim")
        asa.move(game, "roll")
        self.play(game)

        game = self.start("given up", "bots", "maxi", "Cy", None, level="medium")
        self.play(game, until=with_boxes_left(18))
        self.people["Cy"].post(f"{game}give-up/")

    def games_online(self):
        game = self.start(
            "online fast", "online", "classic", "guest Anna", "other Anna", pace="fast"
        )
        self.play(game)
        self.play(self.start("online steady", "online", "maxi", "Åsa", "Gone", pace="steady"))
        game = self.start("online days", "online", "scandinavian", "Rudy", "Bo", None, pace="days")
        self.play(game)
        self.play(self.start("quick unrated", "quick", "forced-scandinavian", "Cy", "guest"))
        for pair in (("Gone", "Åsa"), ("Bo", "Gone"), ("Cheat", "Cy"), ("Cy", "Bo")):
            self.play(self.start(f"rated, {pair[0]} and {pair[1]}", "quick", "classic", *pair))
        game = self.start("rated 1", "quick", "classic", "Åsa", "Bo")
        for number in range(2, 10):
            self.play(game)
            self.people["Åsa"].post(f"{game}again/")
            game = self.note(
                f"rated {number}", self.people["Bo"].post(f"{game}again/"), "Åsa", "Bo"
            )
        self.play(game)

    def games_that_go_wrong(self):
        game = self.start("resigned", "quick", "classic", "Åsa", "Cy")
        self.play(game, until=with_boxes_left(4))
        self.people["Cy"].post(f"{game}give-up/")
        self.play(game)

        game = self.start("reclaimed", "online", "classic", "Bo", "guest Anna", pace="fast")
        self.lose_seat(game, 0)
        self.people["Bo"].post(f"{game}reclaim/")
        self.play(game)

        game = self.start("both left", "online", "classic", "Cy", "Rudy")
        self.play(game, until=with_boxes_left(11))
        for name in ("Cy", "Rudy"):
            self.people[name].post(f"{game}give-up/")

        game = self.start("nobody threw", "quick", "classic", "Shy", "Rudy")
        while self.people["Shy"].record(game)["status"] == "playing":
            self.let_time_come(game)

        self.let_time_come(self.start("closed lobby", "online", "classic", "Cy", players=2))

    def second_daily(self):
        for name, throws in (("Åsa", 3), ("Bo", 1), ("Cy", 2), ("Rudy", 1)):
            self.daily("second", name, throws=throws)
        self.daily("cut-off", "Shy", until=with_boxes_left(5))
        self.people["Cheat"].post(self.daily("given-up", "Cheat", until=bool) + "give-up/")
        self.play(self.note("archive", self.people["Bo"].post("/daily/2026-12-22/play/"), "Bo"))

    def score_pads(self):
        pad = self.start_pad("finished", "Åsa", "scandinavian", "Åsa", "Mormor")
        for box in RULES["scandinavian"].boxes:
            self.write(pad, f"0:{box.key}", dice="55566")
            self.write(pad, f"1:{box.key}", dice="12345")
        follower = self.people["Åsa"].post(f"{self.pads[pad]['path']}again/")
        self.pads["follow-up"] = self.pads[pad] | {"path": follower, "version": 0}
        self.write("follow-up", "1:chance", points=21)

        pad = self.start_pad("jokers", "Åsa", "classic", "Ada", "Bo", "Cy")
        self.write(pad, "0:yatzy", points=50)
        self.write(pad, "1:yatzy", points=0)
        self.write(pad, "2:threes", points=12)
        self.write(pad, "0:fours", dice="44444")
        self.write(pad, "1:sixes", dice="66666")
        self.write(pad, "2:chance", dice="12346")
        self.write(pad, "0:large_straight", dice="44444")

        pad = self.start_pad("saved throws", "Bo", "maxi", "Bo", "Anna", "Anna")
        for cell, dice, throws in (("0:ones", "111234", 1), ("1:castle", "222555", 2)):
            self.write(pad, cell, dice=dice, throws=throws)
        self.write(pad, "2:tower", points=30)
        self.write(pad, "0:sixes", points=24, throws=4)

        pad = self.start_pad("undone", "Cy", "forced-classic", "Cy")
        self.write(pad, "0:ones", points=3)
        self.write(pad, "0:twos", points=8)
        self.write(pad, "0:ones", action="undo")

        pad = self.start_pad("a guest's", "guest", "forced-scandinavian", "Ada", "Bo")
        self.write(pad, "0:ones", points=2)
        self.write(pad, "1:ones", points=4)
        self.start_pad("blank", "Cy", "classic", *"ABCDEF")

    def open_daily(self):
        self.clock.move_to(TUESDAY + timedelta(days=2))
        run_task("daily.turn_the_day")
        for name, throws in (("Åsa", 3), ("Cheat", 2), ("guest", 1), ("Rudy", 1)):
            self.daily("open", name, throws=throws)
        self.daily("open", "Bo", until=with_boxes_left(4))
        self.daily("open", "guest Anna", until=with_boxes_left(4))
        plan = {"sheet": "maxi", "title": "Six dice for Christmas", "target": 250}
        self.people["Edda"].post("/admin/daily/challenge/schedule/", first_day="2026-12-25", **plan)

        # Played as a guest, and then brought into an account.
        self.people["second device"] = device = Visitor()
        game = self.daily("open", "second device")
        device.post(device.post("/accounts/login/", login="Shy", password=PASSWORD))
        del self.people["second device"], self.games["open Daily of second device"]
        self.note("open Daily of Shy", game, "Shy")

    def rulings(self):
        self.impose("Mod", "void", "Too good to be true", game=self.id_of("solo of Bo"))
        self.impose("Temp", "void", "A fixed match", game=self.id_of("rated, Cy and Bo"))
        self.impose("Keeper", "void", "Played by a friend", game=self.id_of("second Daily of Cy"))
        self.impose("Keeper", "void", "Voided twice", game=self.id_of("first Daily of Rudy"))
        self.impose("Keeper", "bar", "Uses a program", player="Cheat")
        self.impose("Keeper", "bar", "Abusive", player="Banned")
        self.impose("Mod", "void", "A hasty void", game=self.id_of("solo of Cy"), lifted=True)
        self.impose("Mod", "bar", "A hasty bar", player="Cy", lifted=True)
        for game, act, reason in (
            ("first Daily of Bo", "void", "Saw the dice"),
            ("first Daily of Rudy", "void", "Two browsers"),
            ("first Daily of Cy", "void", "Looks odd"),
            ("first Daily of Cy", "restore", "Was only lucky"),
            ("open Daily of Rudy", "void", "Asked a solver"),
        ):
            self.clock.shift(60)
            attempt = Attempt.objects.get(game=self.id_of(game))
            page = f"/admin/daily/attempt/{attempt.pk}/change/"
            self.people["Edda"].post(page, act=act, reason=reason)

    def people_go(self):
        rudy = Player.objects.get(user__username="Rudy")
        page = f"/admin/accounts/player/{rudy.pk}/rename/"
        self.people["Keeper"].post(page, name="Lily", reason="Rude")
        for name in ("Gone", "Banned", "Temp"):
            self.people.pop(name).post("/accounts/delete/", password=PASSWORD)
        self.people["Bo"].post("/accounts/reauthenticate/", password=PASSWORD)
        self.people["Bo"].post("/accounts/email/", email="bo@example.org", action_add="")
        self.links["confirm bo@example.org"] = mailed_path()
        Visitor().post("/accounts/password/reset/", email="asa@example.org")
        self.links["reset asa@example.org"] = mailed_path()

    def games_under_way(self):
        late = with_boxes_left(3)
        game = self.start("half: seat lost", "online", "classic", "Rudy", "guest", pace="days")
        self.play(game, until=late)
        self.people["Rudy"].post(f"{game}give-up/")

        game = self.start("half: taught", "solo", "maxi", "Åsa")
        self.play(game, throws=2, until=late)
        self.people["Åsa"].post(f"{game}teach/", on=1, confirm=1)
        self.people["Åsa"].move(game, "roll")

        game = self.start("half: can take back", "local", "scandinavian", "guest", "guest")
        self.play(game, until=late)
        game = self.note("half: archive", self.people["Cy"].post("/daily/2026-12-23/play/"), "Cy")
        self.play(game, until=late)
        game = self.start("half: days", "online", "forced-classic", "Åsa", "Bo", pace="days")
        self.play(game, until=lambda record: late(record) and record["to_move"] == 0)
        self.start("lobby", "online", "classic", "Åsa", "guest Anna", players=3, pace="days")

        game = self.start("half: clip", "solo", "forced-scandinavian", "Cy")
        self.play(game, until=late)
        self.start_clip(self.people["Cy"], game)

        game = self.start("half: bot to move", "bots", "classic", "Bo", None, level="hard")
        self.play(game, until=lambda record: late(record) and record["to_move"] == 1)

    def last_seconds(self):
        """The clock stands still, so that short clocks are running when the backup is made."""
        late = with_boxes_left(3)
        game = self.start("rematch asked", "quick", "forced-classic", "Åsa", "Shy")
        self.play(game)
        self.people["Åsa"].post(f"{game}again/")
        self.daily("open", "Cy", throws=2)
        for label, mode, rules, pair, fields in (
            ("half: fast", "online", "forced-scandinavian", ("Cheat", "guest"), {"pace": "fast"}),
            ("half: steady", "online", "maxi", ("Rudy", "other Anna"), {"pace": "steady"}),
            ("half: rated", "quick", "scandinavian", ("Bo", "Cy"), {}),
            ("half: unrated", "quick", "classic", ("guest Anna", "Edda"), {}),
        ):
            self.play(self.start(label, mode, rules, *pair, **fields), until=late)
        self.people["guest in the queue"].post("/games/new/", mode="quick", rules="maxi")
        self.stay_up()
