from daily.models import Challenge
from tests.accounts.members import untouched_form
from tests.daily.support import TUESDAY, editor_named


def test_a_days_form_that_lay_open_keeps_what_another_editor_saved(editor, clock):
    url = f"/admin/daily/challenge/{TUESDAY}/"
    left_open = untouched_form(editor.client.get(url))
    editor_named("Frida").client.post(url, {"sheet": "maxi", "title": "Big day", "target": 300})

    editor.client.post(url, left_open | {"message": "Good luck"})

    day = Challenge.objects.get(date=TUESDAY)
    assert (day.rules_key, day.title, day.target) == ("maxi", "Big day", 300)
    assert day.message == "Good luck"
