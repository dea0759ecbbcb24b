from dataclasses import replace

from book import figures
from book.names import handle_of, person_key
from book.selectors import book_of, link_of
from scorepad import services
from yatzy.pad import Entry


def night(person, rules="classic", house="", names=None, **totals):
    """A finished pad on which each has their total, from 5 to 30, in Chance."""
    names = list(names or totals)
    pad = services.create(keeper=person.player, rules_key=rules, house=house, names=names)
    entries = [
        Entry(player, box.key, total if box.key == "chance" else 0)
        for box in pad.rules.boxes
        for player, total in enumerate(totals.values())
    ]
    services.store(pad, replace(pad.state, entries=tuple(entries)))
    return pad


def handle(name):
    return handle_of(person_key(name))


def page_of(name):
    return f"/book/people/{handle(name)}/"


def merge(person, name, other):
    return person.client.post(f"{page_of(name)}merge/", {"other": handle(other)})


def rename(person, name, new):
    return person.client.post(f"{page_of(name)}rename/", {"name": new})


def share(person):
    person.client.post("/book/share/")
    return link_of(person.player).get_absolute_url()


def standings(person):
    """{name: [(games, wins, best, mean) for each set of rules]}"""
    return {
        each.name: [
            (row.games, row.wins, row.best and row.best[1].total, row.mean)
            for row in figures.standings_of(each)
        ]
        for each in book_of(person.player).people.values()
    }


def games(person):
    return {name: sum(row[0] for row in rows) for name, rows in standings(person).items()}


def tallies(person, name):
    found = figures.head_to_heads(book_of(person.player).person(handle(name)))
    return {tally.other.name: (tally.ahead, tally.level, tally.behind) for tally in found}
