"""The steps in which the story is told. Each notes what it made under a label."""

import re

from django.apps import apps
from django.core import mail

from core import liveness
from games.models import Game
from tests.releases.visiting import Visitor, play, run_task

PASSWORD = "lily pad 1234"


class Teller:
    def __init__(self, clock, queued):
        self.clock, self.queued = clock, queued
        self.people, self.games, self.pads, self.links = {}, {}, {}, {}

    def sign_up(self, name, **fields):
        self.people[name] = Visitor()
        fields |= {"username": name, "password1": PASSWORD, "password2": PASSWORD}
        self.people[name].post("/accounts/signup/", **fields)

    def note(self, label, game, *names):
        self.games[label] = {"path": game, "seats": names}
        return game

    def id_of(self, label):
        return self.games[label]["path"].split("/")[-2]

    def start(self, label, mode, rules, *names, **fields):
        """`names` are by seat, with None for a bot."""
        fields = {"mode": mode, "rules": rules, "players": len(names), **fields}
        host, *others = filter(None, names)
        game = self.people[host].post("/games/new/", **fields, **_guest_name(host))
        for name in others:
            if mode == "quick":
                self.people[name].post("/games/new/", **fields)
                game = self.people[host].get("/quick-match/").url
            elif mode == "online":
                self.people[name].post(f"{game}join/", **_guest_name(name))
        if mode == "online" and None in names:
            self.people[host].post(f"{game}start/", level="medium")
        return self.note(label, game, *names)

    def daily(self, which, name, **how):
        game = self.note(f"{which} Daily of {name}", self.people[name].post("/daily/start/"), name)
        self.play(game, **how)
        return game

    def play(self, game, **how):
        [names] = [noted["seats"] for noted in self.games.values() if noted["path"] == game]
        return play(game, [self.people.get(name) for name in names], self.clock, **how)

    def stay_up(self):
        liveness.note(liveness.Process.WEB)

    def let_time_come(self, game):
        stored = Game.objects.get(pk=game.split("/")[-2])
        self.clock.move_to(stored.due_at)
        self.stay_up()
        run_task("games.act_when_due", stored.pk, stored.version)

    def lose_seat(self, game, seat):
        for _ in range(2):
            self.play(game, until=lambda record: record["to_move"] == seat)
            self.let_time_come(game)
            self.play(game, until=lambda record: record["to_move"] != seat)

    def start_clip(self, person, game):
        for _ in range(person.record(game)["rolls_left"]):
            person.move(game, "roll")
        page = person.read(person.move(game, "extra-roll/start"))
        self.links["clip"] = re.search(r'/clips/[^"]+', page)[0]

    def start_pad(self, label, keeper, rules, *names):
        fields = {f"name_{number}": name for number, name in enumerate(names, 1)}
        path = self.people[keeper].post("/scorepad/", rules=rules, **fields)
        pad = {"path": path, "keeper": keeper, "rules": rules, "names": names, "version": 0}
        self.pads[label] = pad
        return label

    def write(self, label, cell, action="write", **fields):
        pad = self.pads[label]
        fields |= {"cell": cell, "version": pad["version"]}
        self.people[pad["keeper"]].post(f"{pad['path']}{action}/", **fields)
        pad["version"] += 1

    def impose(self, staff, kind, reason, lifted=False, **target):
        self.clock.shift(60)
        self.people[staff].post(f"/admin/leaderboards/{kind}/add/", reason=reason, **target)
        if lifted:
            ruling = apps.get_model("leaderboards", kind).objects.get(reason=reason)
            self.people[staff].post(f"/admin/leaderboards/{kind}/{ruling.pk}/delete/", post="yes")


def _guest_name(label):
    return {"name": "Anna"} if label.endswith("Anna") else {}


def mailed_path():
    return re.search(r"https?://[^/]+(\S+)", mail.outbox[-1].body)[1]
