"""A lived-in site, and a tour of every page on it. Names are as wide as they can be."""

from dataclasses import dataclass
from datetime import timedelta

from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from django.urls import reverse
from django.utils import timezone

from accounts.models import Invitation, Player
from accounts.visitors import GUEST_COOKIE
from book.names import handle_of
from core.models import OwnSite
from daily.models import Challenge
from daily.services import turn_the_day
from games.models import Mode
from leaderboards.models import FinalSeason
from leaderboards.seasons import Season
from tests.accounts.members import PASSWORD
from tests.book import support as book
from tests.clubs import support as clubs
from tests.daily import support as daily
from tests.events import support as events
from tests.puzzles import support as puzzles
from tests.reviews.games import finished, review_for
from tests.rewards.support import add_clip, use_up_throws
from tests.scorepad import support as pads
from tests.support import results
from tests.support.people import Person
from tests.support.tables import all_but, arrange, play_out
from yatzy.rules import CLASSIC, MAXI

WIDEST_NAME = "W" * 20
PROFILE_TABS = ("scores", "insights", "awards")


@dataclass(frozen=True)
class Stop:
    path: str
    person: Person | None
    """None is a first visit."""
    status: int = 200


def stops(person, *paths, status=200):
    return [Stop(path, person, status) for path in paths]


def arrange_tour():
    OwnSite.objects.create(about="The pond of our office.\n\n" + "W" * 80)
    member = Person(WIDEST_NAME, password=PASSWORD, email="a" * 60 + "@example.org")
    rival, guest = Person("Åsa"), Person()
    admin = Person("edda", is_staff=True, is_superuser=True)
    return [
        *_games(member),
        *_inbox(),
        *_reviews(member),
        *_puzzles(member),
        *_daily(member, admin),
        *_boards(member, rival, guest),
        *_friends(member, rival),
        *_events(member, rival),
        *_clubs(member, rival),
        *_pads(member),
        *_house_rules(member),
        *_book(member),
        *_extra_rolls(admin),
        *_accounts(member, guest),
        *_moderation(admin, rival),
        *stops(None, "/", "/rules/", "/rules/maxi/", "/privacy/", "/settings/", "/about/"),
        *stops(None, "/calculator/", "/calculator/?dice=11666&rolls_left=2&sheet=ones:3,yatzy:50"),
        *stops(None, "/offline/en/"),
        *stops(None, "/nowhere/", status=404),
        *stops(member, "/"),
        *stops(_finnish_guest(), "/", "/calculator/"),
    ]


def _finnish_guest():
    """Finnish has the longest words."""
    guest = Person()
    guest.client.post("/language/", {"language": "fi"})
    return guest


def _games(member):
    playing = member.start("bots", players=3)
    arrange(playing, dice=(4, 4, 4, 4, 4), sheets={0: all_but(CLASSIC, "twos", "chance", points=4)})
    table, lobby = playing.get_absolute_url(), member.start("online").get_absolute_url()
    looking = Person()
    looking.start("quick")
    return stops(looking, "/quick-match/") + stops(member, table, lobby)


def _inbox():
    """In Finnish, where the count has least room in the bar."""
    guest, other = _finnish_guest(), Person("M" * 20)
    ended, waiting = guest.start("online"), guest.start("online")
    for game in (ended, waiting):
        other.post(game, "join")
    play_out(ended)
    other.post(ended, "again")
    return stops(guest, "/inbox/")


def _reviews(member):
    review_for(finished(member))
    game = finished(member, levels=("easy", "medium"), rules=MAXI)
    worst = review_for(game).seats[0].mistakes[0]
    pages = ("", "check/", "review/", f"review/try/{worst.number}/")
    return stops(member, *(game.get_absolute_url() + page for page in pages))


def _puzzles(member):
    puzzle = puzzles.stocked()[0]
    [(verdict, _)] = puzzles.answer(member, puzzle, puzzle.tempting).redirect_chain
    return stops(member, "/puzzles/", verdict, member.client.get("/puzzles/mine/").url)


def _daily(member, admin):
    today = turn_the_day().date
    past = today - timedelta(days=2)
    daily.past_day(past)
    Challenge.objects.update(target=50, title="Lily pad leap", message="Mind the herons.")
    daily.finish(member)
    suspect = daily.result("Bo", 300, is_flagged=True, turn_losses=[])
    calendar = ("", f"{past:%Y-%m}/", f"schedule/?copy={past}", "rota/", "dashboard/", f"{today}/")
    return [
        *stops(None, "/daily/", f"/daily/{past}/", f"/daily/calendar/{past:%Y-%m}/"),
        *stops(member, "/daily/", "/daily/calendar/"),
        *stops(admin, *(f"/admin/daily/challenge/{page}" for page in calendar)),
        *stops(admin, "/admin/daily/attempt/", f"/admin/daily/attempt/{suspect.pk}/change/"),
        *stops(admin, "/admin/daily/pulse/"),
    ]


def _boards(member, rival, guest):
    for _ in range(10):
        results.match(member, rival)
    rated = results.really_play(member, rival, mode=Mode.QUICK)
    results.score(guest, 200)
    won = FinalSeason.objects.create(
        span="week", first=Season.current("week").previous.first, players=2, rulings_version=0
    )
    won.titles.create(player=member.player, points=300)
    private = Person("Shy")
    Player.objects.filter(pk=private.player.pk).update(is_private=True)
    return [
        *stops(member, "/leaderboards/", "/leaderboards/ratings/", f"/players/{WIDEST_NAME}/"),
        *stops(member, "/leaderboards/seasons/", Season.current("month").get_absolute_url()),
        *stops(member, "/leaderboards/champions/", "/leaderboards/classic/mean/"),
        *stops(member, "/leaderboards/accuracy/", "/leaderboards/streaks/"),
        *stops(member, rated.get_absolute_url()),
        *stops(member, *(f"/players/{WIDEST_NAME}/?tab={tab}" for tab in PROFILE_TABS)),
        *stops(guest, "/leaderboards/classic/all/", "/me/"),
        *stops(None, "/me/", "/players/Shy/"),
    ]


def _friends(member, rival):
    challenge = member.start("online", opponent="Åsa", rated=1).get_absolute_url()
    return [
        *stops(rival, challenge, f"{challenge}people/", f"/friends/block/?name={WIDEST_NAME}"),
        *stops(rival, "/friends/?q=w", f"/games/challenge/?opponent={WIDEST_NAME}"),
    ]


def _events(member, rival):
    running = events.make(member, title="W" * 60, rounds=20, dropped=2, schedule="weekly")
    ended = events.make(member, rounds=1)
    for event in (running, ended):
        events.join(event, member, rival)
        events.score(member, event, 250)
    events.post(member, ended, "close")
    link, entrant = running.get_absolute_url(), running.entrants.first()
    return [
        *stops(None, link),
        *stops(member, ended.get_absolute_url(), "/events/", "/events/new/", f"{link}organise/"),
        *stops(member, f"{link}entrants/{entrant.pk}/"),
        *_together(member, rival),
    ]


def _clubs(member, rival):
    club, removed = clubs.make(member, "W" * 60), Person()
    clubs.join(club, rival, Mal=removed)
    clubs.about(member, club, removed, "remove")
    clubs.post(member, club, "rules", rules="maxi", house="bonus:50")
    clubs.make_event(member, club, title="W" * 60, every="week", everyone=1)
    events.post(member, clubs.make_event(member, club), "close")
    pages = ("", "league/", f"league/{Season.current('month').key}/", "champions/", "members/")
    own = (*pages, "manage/", "events/new/", f"members/{clubs.stay(club, rival).pk}/")
    return [
        *stops(member, "/clubs/", *(club.path + page for page in own)),
        *stops(None, club.invitation_path),
    ]


def _together(member, rival):
    waiting, racing, ended = (events.make(member, schedule="together") for _ in range(3))
    for event in (waiting, racing, ended):
        events.join(event, member, rival)
    for event in (racing, ended):
        events.start(member, event)
        events.really_play(member, event)
    events.really_play(rival, racing, "medium")
    events.post(member, ended, "close")
    screens = [f"{event.get_absolute_url()}screen/" for event in (waiting, racing, ended)]
    compare = f"{racing.get_absolute_url()}compare/"
    return stops(member, "/join/", waiting.get_absolute_url(), compare, *screens)


def _pads(member):
    pad = pads.start_pad(member, "maxi", names=(WIDEST_NAME, "Bo", "Åsa"))
    pads.post(member, pad, "write", cell="0:threes", points=9)
    sheet = pad.get_absolute_url()
    own = (sheet + page for page in ("", "?cell=1:chance", "?cell=0:threes&to=1:", "names/"))
    return stops(member, "/scorepad/", *own, "/scorepad/blank/maxi/")


def _house_rules(member):
    rules = {"rules": "maxi", "house": "bonus:50,bonus_at:75", "name": "W" * 40}
    kept = member.client.post("/house-rules/keep/", rules).url
    return [
        *stops(member, "/house-rules/", kept, f"/scorepad/blank/maxi/?house={rules['house']}"),
        *stops(None, "/house-rules/change/?rules=classic&house=yatzy:50%2Bdice,chance:off"),
    ]


def _book(member):
    totals = {WIDEST_NAME: 30, "Bo": 30, "Åsa": 20, "Mormor": 12, "Cy": 9, "Di": 5}
    pad = book.night(member, "maxi", house="bonus:50,bonus_at:75", **totals)
    book.night(member, Ana=20)
    member.client.post(f"/book/nights/{pad.pk}/caption/", {"title": "W" * 60})
    link, person = book.share(member), f"people/{book.handle(WIDEST_NAME)}/"
    return [
        *stops(member, "/book/", f"/book/{person}", f"/book/nights/{pad.pk}/"),
        *stops(None, "/book/", link, link + person, f"{link}nights/{handle_of(pad.pk)}/"),
    ]


def _extra_rolls(admin):
    clip = add_clip(sponsor_url="https://pond.example/pads")
    watching = []
    for choice in ({}, {"tip": 1}):
        person = Person()
        game = use_up_throws(person, person.start())
        watching += stops(person, person.post(game, "extra-roll/start", **choice).url)
    pages = ("clip/", "clip/add/", f"clip/{clip.pk}/change/", "feature/")
    return watching + stops(admin, *(f"/admin/rewards/{page}" for page in pages))


def _accounts(member, guest):
    address = EmailAddress.objects.create(user=member.user, email=member.user.email)
    confirm = f"confirm-email/{EmailConfirmationHMAC(address).key}/"
    own = ("", "email/", confirm, "password/change/", "reauthenticate/", "logout/", "delete/")
    anyones = ("login/", "signup/", "password/reset/", "password/reset/done/", "inactive/")
    # Signed in on the browser where a guest has played.
    newcomer = Person("Newt")
    newcomer.client.cookies[GUEST_COOKIE] = guest.client.cookies[GUEST_COOKIE].value
    key = [user_pk_to_url_str(member.user), default_token_generator.make_token(member.user)]
    return [
        *stops(member, *(f"/accounts/{page}" for page in own)),
        *stops(newcomer, "/accounts/guest-games/"),
        *stops(None, *(f"/accounts/{page}" for page in anyones)),
        *stops(None, reverse("account_reset_password_from_key", args=key)),
    ]


def _moderation(admin, rival):
    barred = Person("Cheat")
    game = results.match(barred, rival)
    void = results.void(game, "The same browser sat in both seats, match after match.")
    results.bar(barred)
    results.count_all()
    rulings = ("", "void/", "bar/", f"{void.pk}/change/")
    boards = ("result/", "void/add/", "bar/add/")
    tomorrow = timezone.now() + timedelta(days=1)
    invitation = Invitation.objects.create(note="W" * 60, most_uses=30, expires_at=tomorrow)
    rival.client.post("/players/Cheat/report/", {"complaint": "cheating", "note": "W" * 300})
    invitations = ("", "add/", f"{invitation.pk}/change/")
    return [
        *stops(admin, *(f"/admin/accounts/invitation/{page}" for page in invitations)),
        *stops(None, invitation.get_absolute_url(), f"{game.get_absolute_url()}report/"),
        *stops(rival, "/players/Cheat/report/?sent"),
        *stops(admin, "/admin/rulings/report/"),
        *stops(admin, "/admin/", "/admin/games/game/", "/admin/accounts/player/"),
        *stops(admin, "/admin/accounts/user/add/", "/admin/core/ownsite/"),
        *stops(admin, f"/admin/accounts/player/{rival.player.pk}/rename/"),
        *stops(admin, "/admin/password_change/"),
        *stops(admin, *(f"/admin/leaderboards/{page}" for page in boards)),
        *stops(admin, *(f"/admin/rulings/ruling/{page}" for page in rulings)),
        *stops(barred, game.get_absolute_url(), "/players/Cheat/"),
    ]
