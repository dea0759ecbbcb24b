from daily.plans import Plan
from daily.scheduling import schedule
from tests.daily.support import MONDAY, THURSDAY, TUESDAY, WEDNESDAY, begin, result
from tests.daily.test_special_days import SPRINT

DASHBOARD = "/admin/daily/challenge/dashboard/"


def test_players_completion_and_return_by_kind_of_day(editor, asa, clock):
    assert "after the first whole day" in editor.client.get(DASHBOARD).text
    schedule(dates=[TUESDAY], plan=Plan(SPRINT))
    for day, names in {MONDAY: "ABC", TUESDAY: "AB", WEDNESDAY: "AD", THURSDAY: "A"}.items():
        clock(day)
        for name in names:
            result(name, 200)
        if day == MONDAY:
            begin(asa)

    page = editor.client.get(DASHBOARD, {"days": "many"})
    assert [
        (label, tally.players_a_day, tally.completion, tally.returning)
        for label, tally in page.context["kinds"]
    ] == [("Plain sheet", 4, 75, 50), ("Forced sheet", 2, 100, None), ("Sprint", 2, 100, 50)]
    assert [day.tally.players for day in page.context["days"]] == [1, 2, 2, 4]
