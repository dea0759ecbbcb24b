"""For every route that takes a POST, a situation in which sending its form does something."""

from dataclasses import dataclass, field
from datetime import timedelta

from django.contrib.auth.models import Group
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from accounts.models import Invitation
from clubs.models import Club
from daily import days
from daily.models import Attempt
from events.models import Event
from games.services import play
from games.services.play import apply_move
from rewards.models import Viewing
from rulings.models import Report, Ruling
from tests.accounts import members
from tests.accounts.members import NEW_PASSWORD, PASSWORD
from tests.book import support as book
from tests.daily import support as daily
from tests.daily.support import past_day
from tests.events import support as events
from tests.notices.support import push_service
from tests.puzzles.support import stocked
from tests.reviews.games import finished, review_for
from tests.rewards.support import MP4, add_clip, use_up_throws
from tests.scorepad import support as pads
from tests.support import results
from tests.support.people import Person
from tests.support.tables import arrange, play_out, stored
from yatzy.game import ForfeitReason
from yatzy.moves import Forfeit

NEW_PASSWORDS = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
REASON = {"reason": "Two seats in one browser"}


@dataclass
class Form:
    person: Person
    path: str
    fields: dict = field(default_factory=dict)
    stores: bool = True
    """False for one that changes only cookies or the cache, or nothing."""


def at_table(person, game, action, stores=True, **fields):
    path = f"{game.get_absolute_url()}{action}/"
    return Form(person, path, {"version": stored(game).version, **fields}, stores)


def starting():
    ada, bo = Person(), Person()
    yield Form(ada, "/games/new/", {"mode": "solo", "rules": "maxi"})
    yield Form(ada, "/daily/start/")
    past = days.today() - timedelta(days=2)
    past_day(past)
    yield Form(ada, f"/daily/{past}/play/")
    for action in ("away", "cancel", "leave", "hops"):
        ada.start("quick")
        yield Form(ada, f"/quick-match/{action}/")
    ada.start("quick", stay=1)
    yield Form(bo, "/waiting/join/", {"ticket": ada.player.ticket.pk, "rules": "classic"})
    match = ada.player.ticket.game
    bo.post(match, "call-off")
    yield at_table(bo, match, "look-again")
    lobby = ada.start("online", players=3)
    yield at_table(bo, lobby, "join", name="Bo")
    yield at_table(ada, lobby, "start")


def playing():
    ada = Person()
    game = ada.start("bots")
    yield at_table(ada, game, "teach", on=1, confirm=1)
    yield at_table(ada, game, "roll")
    yield at_table(ada, game, "score", box="chance")
    yield at_table(ada, game, "take-back")
    use_up_throws(ada, game)
    yield at_table(ada, game, "extra-roll/start")
    Viewing.objects.update(ends_at=timezone.now())
    yield at_table(ada, game, "extra-roll/claim")
    ada.post(game, "score", box="chance")
    yield at_table(ada, game, "go-on")
    yield at_table(ada, game, "give-up")
    yield at_table(ada, game, "again")


def playing_online():
    ada, bo = Person(), Person()

    def new_table():
        game = ada.start("online")
        bo.post(game, "join")
        return game

    unseen = new_table()
    yield at_table(bo, unseen, "away", stores=False)
    yield at_table(bo, unseen, "call-off")
    game = arrange(new_table(), seat=1)
    yield at_table(ada, game, "react", stores=False, reaction="hello")
    with play.locked(game.pk) as locked:
        apply_move(locked, Forfeit(0, ForfeitReason.TIMED_OUT))
    yield at_table(ada, game, "reclaim")
    play_out(game)
    yield at_table(ada, game, "again")
    yield at_table(ada, game, "again/withdraw")
    ada.post(game, "again")
    yield at_table(bo, game, "again/decline")
    with push_service() as service:
        yield Form(bo, "/inbox/notifications/on/", service.new_browser().fields)
    yield Form(bo, "/inbox/notifications/off/")


def among_friends():
    eva, fia = Person("Eva"), Person("Fia")
    yield Form(eva, "/friends/follow/", {"name": "Fia"})
    yield Form(eva, "/friends/unfollow/", {"name": "Fia"})
    yield Form(eva, "/friends/settings/", {"challengers": "followed"})
    yield at_table(fia, eva.start("online", opponent="Fia"), "decline")
    yield at_table(eva, eva.start("online", opponent="Fia"), "withdraw")
    yield Form(eva, "/friends/block/", {"name": "Fia"})
    yield Form(eva, "/friends/unblock/", {"block": eva.player.blocks.get().pk})


def keeping_score():
    ada = Person()
    yield Form(ada, "/scorepad/", {"rules": "classic", "name_1": "Ada"})
    pad = pads.start_pad(ada)

    def on_pad(action, stores=True, **fields):
        fields["version"] = pads.stored(pad).version
        return Form(ada, f"{pad.get_absolute_url()}{action}/", fields, stores)

    yield on_pad("draft", stores=False, cell="0:threes", dice="33333")
    yield on_pad("write", cell="0:threes", points=12)
    yield on_pad("erase", cell="0:threes")
    yield on_pad("undo")
    yield on_pad("move", cell="0:threes", to="0:fours")
    yield on_pad("names", name_1="Cy", name_2="Bo")
    yield on_pad("chances", on=1)
    yield on_pad("again")
    yield on_pad("delete")


def keeping_house_rules():
    ada, rules = Person(), {"rules": "maxi", "house": "bonus:50"}
    yield Form(ada, "/house-rules/keep/", rules | {"name": "Ours"})
    yield Form(ada, "/house-rules/forget/", rules)


def keeping_a_book():
    ada = Person()
    night = f"/book/nights/{book.night(ada, Anna=20, Bo=10).pk}/"
    book.night(ada, Ana=15)
    yield Form(ada, f"{night}caption/", {"title": "Christmas", "date": "2020-12-24"})
    yield Form(ada, f"{book.page_of('Bo')}rename/", {"name": "Bosse"})
    yield Form(ada, f"{book.page_of('Anna')}merge/", {"other": book.handle("Ana")})
    yield Form(ada, f"{book.page_of('Anna')}split/", {"spelling": "Ana"})
    yield Form(ada, "/book/share/")
    yield Form(ada, "/book/stop-sharing/")
    yield Form(ada, f"{night}delete/")


def solving_puzzles():
    ada = Person()
    yield Form(ada, stocked()[0].get_absolute_url(), {"show": 1})
    review_for(finished(ada))
    yield Form(ada, ada.client.get("/puzzles/mine/").url, {"show": 1})


def running_an_event():
    olga, ada = Person("Olga", is_staff=True, is_superuser=True), Person()
    yield Form(olga, "/events/new/", {"title": "Cup", "rules": "classic", "rounds": 2})
    event = Event.objects.get()
    link = event.get_absolute_url()
    yield Form(ada, f"{link}join/", {"name": "Ada"})
    yield Form(ada, f"{link}play/")
    entrant = f"{link}entrants/{event.entrants.get().pk}/"
    yield Form(olga, f"{entrant}rename/", {"name": "Ada L"})
    yield Form(olga, f"{entrant}void/", {"round": 1, **REASON})
    yield Form(olga, f"{entrant}restore/", {"round": 1})
    yield Form(olga, f"{entrant}remove/")
    yield Form(olga, f"{entrant}let-back/")
    yield Form(ada, f"{link}leave/")
    yield Form(olga, f"{link}title/", {"title": "The cup"})
    yield Form(olga, f"{link}joining/", {"open": 0})
    yield Form(olga, f"{link}extend/", {"ends_at": f"{days.today() + timedelta(days=30)}T12:00"})
    yield Form(olga, f"/admin/events/event/{event.pk}/change/", {"title": "A cup"})
    yield Form(olga, f"{link}close/")
    together = events.make(olga, schedule="together", rounds=1)
    link = together.get_absolute_url()
    yield Form(olga, f"{link}start/", {"round": 1})
    events.skip_countdown(together)
    yield Form(olga, f"{link}finish/")


def running_a_club():
    olga, asa, ada = Person("Olga", is_staff=True, is_superuser=True), Person("Åsa"), Person()
    yield Form(olga, "/clubs/", {"name": "The office"})
    club = Club.objects.get()
    yield Form(ada, club.invitation_path, {"name": "Ada"})
    asa.client.post(club.invitation_path)
    _own, adas, asas = (f"{club.path}members/{stay.pk}/" for stay in club.stays.all())
    yield Form(olga, adas, {"name": "Ada L"})
    yield Form(olga, f"{adas}remove/")
    yield Form(olga, f"{adas}let-back/")
    yield Form(olga, f"{club.path}manage/", {"name": "Our office"})
    yield Form(olga, f"{club.path}link/", {"on": 1})
    yield Form(olga, f"{club.path}rules/", {"rules": "maxi"})
    cup = {"title": "Cup", "rules": "classic", "rounds": 1, "every": "week"}
    yield Form(olga, f"{club.path}events/new/", cup)
    yield Form(olga, f"{club.path}repeats/{club.series.get().pk}/stop/")
    yield Form(olga, f"/admin/clubs/club/{club.pk}/change/", {"name": "An office"})
    yield Form(olga, f"{asas}helper/", {"on": 1})
    yield Form(olga, f"{asas}hand-on/")
    yield Form(olga, f"{club.path}leave/")
    yield Form(asa, f"{club.path}close/")


def having_an_account():
    ada, guest = Person(), Person()
    ada.start()
    sign_up = {"username": "Åsa", "password1": PASSWORD, "password2": PASSWORD}
    yield Form(ada, "/accounts/signup/", sign_up)
    yield Form(ada, "/settings/", {"fast_bots": "on"})
    yield Form(ada, "/language/", {"language": "sv"})
    yield Form(ada, "/accounts/visibility/", {"is_private": "on"})
    yield Form(ada, "/accounts/reauthenticate/", {"password": PASSWORD}, stores=False)
    yield Form(ada, "/accounts/email/", {"email": "asa@example.org", "action_add": ""})
    yield Form(ada, members.mailed_link().removeprefix("http://testserver"))
    yield Form(ada, "/accounts/password/change/", {"oldpassword": PASSWORD, **NEW_PASSWORDS})
    yield Form(ada, "/accounts/password/set/", NEW_PASSWORDS, stores=False)
    yield Form(ada, "/accounts/logout/")
    yield Form(ada, "/accounts/password/reset/", {"email": "asa@example.org"}, stores=False)
    new_password = ada.client.get(members.mailed_link()).url
    yield Form(ada, new_password, {"password1": PASSWORD, "password2": PASSWORD})
    guest.start()
    yield Form(guest, "/accounts/login/", {"login": "Åsa", "password": PASSWORD})
    yield Form(guest, "/accounts/guest-games/")
    yield Form(guest, "/accounts/delete/", {"password": PASSWORD})


def running_the_site():
    boss, bo = Person("boss", password=PASSWORD, is_staff=True, is_superuser=True), Person("Bo")

    def in_admin(path, **fields):
        return Form(boss, f"/admin/{path}", fields)

    yield in_admin("core/ownsite/", own_name="Lily pond")

    tomorrow = days.today() + timedelta(days=1)
    yield in_admin("daily/challenge/schedule/", first_day=tomorrow, title="Lily pad leap")
    yield in_admin(f"daily/challenge/{tomorrow}/", sheet="maxi")
    yield in_admin("daily/challenge/rota/", **{f"game_{day}": "maxi" for day in range(7)})
    daily.finish(bo)
    yield in_admin(f"daily/attempt/{Attempt.objects.get().pk}/change/", act="void", **REASON)

    yield in_admin("rulings/ruling/void/", game=results.score(bo, 200).pk, **REASON)
    yield in_admin("rulings/ruling/bar/", player="Bo", **REASON)
    yield in_admin(f"rulings/ruling/{Ruling.objects.first().pk}/change/", **REASON)
    deleting = {"action": "delete_selected", "post": "yes"}
    subjects = {"void": {"game": results.score(bo, 200).pk}, "bar": {"player": "Bo"}}
    for kind, subject in subjects.items():
        yield in_admin(f"leaderboards/{kind}/add/", **subject, **REASON)
        Ruling.objects.filter(pk=Ruling.objects.first().pk).update(former_number=7)
        yield in_admin(f"leaderboards/{kind}/7/delete/", post="yes")
        boss.client.post(f"/admin/leaderboards/{kind}/add/", subject | REASON)
        Ruling.objects.filter(pk=Ruling.objects.first().pk).update(former_number=8)
        yield in_admin(f"leaderboards/{kind}/", _selected_action=8, **deleting)

    video = SimpleUploadedFile("clip.mp4", MP4.read_bytes())
    yield in_admin("rewards/clip/add/", title="Lily pads", file=video)
    clip = add_clip()
    yield in_admin(f"rewards/clip/{clip.pk}/change/", title="Herons")
    yield in_admin(f"rewards/clip/{clip.pk}/delete/", post="yes")
    yield in_admin("rewards/clip/", _selected_action=add_clip().pk, **deleting)
    yield Form(boss, boss.client.get("/admin/rewards/feature/").url)

    yield in_admin("auth/group/add/", name="Herons")
    group = Group.objects.get(name="Herons").pk
    yield in_admin(f"auth/group/{group}/change/", name="Storks")
    yield in_admin(f"auth/group/{group}/delete/", post="yes")
    yield in_admin("auth/group/", _selected_action=Group.objects.create(name="X").pk, **deleting)

    yield in_admin(f"accounts/player/{bo.player.pk}/rename/", name="Bosse", **REASON)
    yield in_admin(f"accounts/player/{bo.player.pk}/change/")
    yield Form(Person(), "/players/Bosse/report/", {"complaint": "name"})
    yield Form(Person(), f"{bo.start('online').get_absolute_url()}report/", {"complaint": "name"})
    yield in_admin("rulings/report/", report=Report.objects.first().pk)
    yield in_admin("accounts/invitation/add/", note="Class 7B", most_uses=30, days=7)
    invitation = Invitation.objects.get()
    yield Form(Person(), invitation.get_absolute_url(), {"username": "Pupil", **NEW_PASSWORDS})
    yield in_admin(f"accounts/invitation/{invitation.pk}/change/")
    yield in_admin("accounts/user/add/", username="Cy", usable_password="true", **NEW_PASSWORDS)
    yield in_admin(f"accounts/user/{bo.user.pk}/password/", usable_password="true", **NEW_PASSWORDS)
    yield in_admin(f"accounts/user/{bo.user.pk}/change/", is_staff="on")
    yield in_admin(f"accounts/user/{bo.user.pk}/delete/", post="yes")
    yield in_admin("accounts/user/", _selected_action=Person("Di").user.pk, **deleting)

    changing = {"old_password": PASSWORD, "new_password1": NEW_PASSWORD}
    yield in_admin("password_change/", new_password2=NEW_PASSWORD, **changing)
    yield in_admin("logout/")
    yield in_admin("login/", username="boss", password=NEW_PASSWORD)


STORIES = [
    starting,
    playing,
    playing_online,
    among_friends,
    keeping_score,
    keeping_house_rules,
    keeping_a_book,
    solving_puzzles,
    running_an_event,
    running_a_club,
    having_an_account,
    running_the_site,
]
