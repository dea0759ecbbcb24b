from datetime import timedelta

from tests.releases.comparing import board_in


def test_an_upgraded_site_gets_its_streaks_and_its_past_seasons(upgraded):
    anyone = upgraded.people["anyone"]
    upgraded.work("core.sweep")
    assert board_in(anyone.read("/leaderboards/streaks/")) == ["1 Åsa 3", "1 Åsa 3"]
    upgraded.clock.shift(timedelta(days=14))
    upgraded.work("leaderboards.crown_champions")
    month = board_in(anyone.read("/leaderboards/seasons/2026-12/"))
    assert month == ["1 Åsa 3 175", "2 Cy 2 66", "3 Bo 1 62", "3 Lily 1 62", "5 Shy 1 33"]
    assert anyone.read("/leaderboards/champions/").count("<bdi>Åsa</bdi>") == 2
