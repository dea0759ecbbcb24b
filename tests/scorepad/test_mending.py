"""Moving entries, writing them again, and players who come, go and change places."""

from dataclasses import replace
from random import Random

import pytest

from yatzy.errors import IllegalMove
from yatzy.pad import Entry, Pad
from yatzy.rules import CLASSIC, FORCED_CLASSIC, MAXI, RULES

FOURS = (4, 4, 4, 4, 4)


def written(rules, players, *entries):
    pad = Pad(rules, players)
    for entry in entries:
        pad = pad.write(*entry)
    return pad


def totals(pad):
    return [sheet.total for sheet in pad.sheets]


def by_moving(pad, player, box, to_player, to_box):
    return pad.move(player, box, to_player, to_box)


def by_writing_again(pad, player, box, to_player, to_box):
    old = pad.entry(player, box)
    return pad.erase(player, box).write(to_player, to_box, old.dice or old.points, old.throws)


both_ways = pytest.mark.parametrize("mend", [by_moving, by_writing_again])


@both_ways
def test_after_a_full_round_the_first_player_is_still_to_roll(mend):
    pad = written(CLASSIC, 3, (0, "ones", 2), (1, "threes", 12), (2, "twos", 4))
    pad = mend(pad, 1, "threes", 1, "fours")
    assert pad.next_player == 0
    assert pad == written(CLASSIC, 3, (0, "ones", 2), (1, "fours", 12), (2, "twos", 4))


@both_ways
@pytest.mark.parametrize("players", [1, 2])
def test_no_saved_throws_appear_from_nowhere(mend, players):
    pad = written(MAXI, players, (0, "threes", 12, 1), (0, "twos", 4, 5))
    assert mend(pad, 0, "threes", 0, "fours").saved_throws(0) == 0


@both_ways
@pytest.mark.parametrize("fours", [FOURS, 20])
def test_a_yatzy_moved_to_its_own_sheet_earns_a_later_one_its_hundred(mend, fours):
    pad = written(CLASSIC, 2, (0, "ones", 1), (0, "yatzy", 50), (0, "twos", 2), (1, "fours", fours))
    pad = mend(pad, 0, "yatzy", 1, "yatzy")
    assert totals(pad) == [3, 170]
    assert pad.entry(1, "fours").is_joker
    assert pad.next_player == 0


def test_a_joker_without_its_yatzy_is_none_until_that_is_back():
    pad = written(CLASSIC, 2, (0, "fours", 8), (0, "yatzy", 50), (0, "large_straight", FOURS))
    moved = pad.move(0, "yatzy", 1, "yatzy")
    assert totals(moved) == [8, 50]
    assert totals(moved.move(1, "yatzy", 0, "yatzy")) == [198, 0]


def test_a_joker_that_was_stored_without_its_dice_stays_one():
    entries = (Entry(0, "fours", 8), Entry(0, "yatzy", 50), Entry(0, "chance", 20, is_joker=True))
    assert totals(Pad(CLASSIC, 2, entries).write(1, "ones", 1)) == [178, 1]


def test_a_moved_entry_scores_by_its_dice_or_keeps_its_points_or_needs_a_score():
    pad = written(CLASSIC, 1, (0, "twos", (2, 2, 6, 6, 6)))
    assert totals(pad.move(0, "twos", 0, "sixes")) == [18]
    pad = written(CLASSIC, 1, (0, "chance", 30))
    assert totals(pad.move(0, "chance", 0, "small_straight")) == [30]
    with pytest.raises(IllegalMove, match="No dice give 30"):
        pad.move(0, "chance", 0, "full_house")
    assert totals(pad.move(0, "chance", 0, "full_house", 25)) == [25]


def test_a_forced_sheet_stays_in_order():
    pad = written(FORCED_CLASSIC, 2, (0, "ones", 1), (1, "ones", 3), (0, "twos", 4))
    assert totals(pad.move(0, "ones", 1, "ones")) == [7, 1]
    assert totals(pad.move(0, "twos", 1, "twos")) == [1, 7]
    for cells in [(0, "twos", 0, "fours"), (0, "ones", 1, "twos"), (0, "ones", 0, "twos")]:
        with pytest.raises(IllegalMove, match="filled in order"):
            pad.move(*cells)


def test_an_entry_too_many_leaves_no_turn_to_write_again():
    right = [(0, "ones", 1), (1, "ones", 1), (0, "yatzy", 50), (1, "twos", 2)]
    pad = written(CLASSIC, 2, right[0], (0, "chance", 9), *right[1:]).erase(0, "chance")
    assert pad == written(CLASSIC, 2, *right)
    assert totals(pad.write(0, "fours", FOURS)) == [171, 3]


def test_an_emptied_turn_waits_while_the_others_play_on():
    pad = written(MAXI, 2, (0, "ones", 1, 1), (1, "ones", 1), (0, "twos", 2, 5)).erase(0, "ones")
    pad = pad.write(1, "twos", 2)
    assert pad.next_player == 0
    assert pad.write(0, "threes", 3, throws=1).entries[0] == Entry(0, "threes", 3, throws=1)


def test_a_latecomer_catches_up_and_the_round_goes_on():
    pad = written(CLASSIC, 2, (1, "ones", 1), (0, "ones", 1), (1, "twos", 2), (0, "twos", 2)).join()
    order = []
    for _ in range(5):
        order.append(player := pad.next_player)
        pad = pad.write(player, pad.sheets[player].open_boxes[0].key, 0)
    assert order == [2, 2, 1, 2, 0]
    with pytest.raises(IllegalMove, match="room for 6"):
        Pad(CLASSIC, 6).join()


def test_a_pad_with_a_leaver_ends_and_they_place_last():
    pad = written(CLASSIC, 2, (0, "yatzy", 50)).leave(0)
    for box in CLASSIC.boxes:
        assert (pad.next_player, pad.is_finished) == (1, False)
        pad = pad.write(1, box.key, 5 if box.key == "chance" else 0)
    assert (pad.is_finished, totals(pad), pad.places) == (True, [50, 5], (2, 1))
    assert pad.leave(1).places == (2, 1), "Leaving with a full sheet costs nothing."
    assert (pad.come_back(0).is_finished, pad.come_back(0).next_player) == (False, 0)


@pytest.mark.parametrize("order", [[], [0, 0], [0, 2]])
def test_only_the_pads_players_can_be_seated(order):
    with pytest.raises(IllegalMove, match="no such player"):
        Pad(CLASSIC, 2).reseat(order)


def play(rules, random):
    """A game written right, some way in. And the same on a pad with the names in another order.

    Players come, go and change places. The second pad is put in order at some point, or last.
    """
    right = Pad(rules, random.randint(1, 4))
    seats = random.sample(range(right.players), right.players)
    muddled = right
    for _ in range(random.randint(3, 3 * len(rules.boxes))):
        event = random.random()
        if event < 0.04 and right.players < 6:
            seats.append(right.players)
            right, muddled = right.join(), muddled.join()
        elif event < 0.07 and len(right.still_playing) > 1:
            leaver = random.choice(sorted(right.still_playing))
            right, muddled = right.leave(leaver), muddled.leave(seats[leaver])
        elif event < 0.1:
            muddled, seats = muddled.reseat(seats), list(range(right.players))
        elif event < 0.13 and right.players < 6:
            muddled = muddled.join().leave(right.players).reseat(range(right.players))
        if right.is_finished:
            break
        player = right.next_player if right.entries else random.choice(sorted(right.still_playing))
        faces = random.choice([(1, 2, 3, 4, 5, 6), (random.randint(1, 6),)])
        dice = tuple(random.choices(faces, k=rules.dice))
        options = right.sheets[player].options(dice)
        box = random.choice([max(options, key=options.get), random.choice(list(options))])
        throws = random.randint(1, right.throws_allowed(player))
        right = right.write(player, box, dice, throws)
        muddled = muddled.write(seats[player], box, dice, throws)
    return right, muddled.reseat(seats)


def with_slip(right, changes):
    """Written entry by entry, some of them wrongly. None if the pad would have refused one."""
    pad = replace(right, entries=())
    for true in right.entries:
        entry = changes.get(true, true)
        allowed = pad.sheets[entry.player].options(entry.dice)
        if entry.box not in allowed or entry.throws > pad.throws_allowed(entry.player):
            return None
        pad = pad.write(entry.player, entry.box, entry.dice, entry.throws)
    return pad


def mended(right, random):
    """By the name of the remedy: the pad after a slip in one entry, and that remedy."""
    rules, (true, other) = right.rules, random.choices(right.entries, k=2)
    cell, someone = (true.player, true.box), random.randrange(right.players)
    box = random.choice(right.sheets[someone].next_boxes or rules.boxes).key
    if rules.forced:
        true = right.entries[-1]
        cell = (true.player, true.box)

    def again(pad):
        return pad.write(*cell, true.dice, true.throws)

    misread = replace(true, dice=tuple(random.choices(range(1, 7), k=rules.dice)), throws=1)
    if pad := with_slip(right, {true: misread}):
        yield "correct", again(pad)
        if not pad.why_not_erased(*cell):
            yield "write again", again(pad.erase(*cell))
    misplaced = replace(true, player=someone, box=box)
    if misplaced != true and (pad := with_slip(right, {true: misplaced})):
        yield "move", pad.move(someone, box, *cell)
        if not pad.why_not_erased(someone, box):
            yield "write elsewhere", again(pad.erase(someone, box))
    if rules.forced:
        other = right.entry(someone, true.box) or true
    swapped = {
        true: replace(true, player=other.player, box=other.box),
        other: replace(other, player=true.player, box=true.box),
    }
    if other != true and (pad := with_slip(right, swapped)):
        yield "swap", pad.move(*cell, other.player, other.box)


def seen(pad):
    return {
        "sheets": pad.sheets,
        "totals": totals(pad),
        "saved": [pad.saved_throws(player) for player in range(pad.players)],
        "jokers": {(entry.player, entry.box) for entry in pad.entries if entry.is_joker},
        "turn": None if pad.is_finished else pad.next_player,
        "places": pad.places,
    }


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_any_mended_pad_equals_the_pad_written_right_the_first_time(rules):
    random, remedies, cases = Random(rules.key), set(), set()
    for _ in range(60):
        right, reseated = play(rules, random)
        assert reseated == right
        for remedy, pad in mended(right, random):
            assert seen(pad) == seen(right), (remedy, pad, right)
            remedies.add(remedy)
        facts = {"late": right.latecomers, "left": right.leavers, "joker": seen(right)["jokers"]}
        cases |= {name for name, holds in facts.items() if holds}
    assert remedies == {"correct", "write again", "move", "write elsewhere", "swap"}
    assert cases == {"late", "left", *["joker"] * rules.jokers}
