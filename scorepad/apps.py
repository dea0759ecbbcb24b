from django.apps import AppConfig


class ScorePadConfig(AppConfig):
    name = "scorepad"

    def ready(self) -> None:
        from accounts import hooks
        from scorepad import ownership

        hooks.player_locking.connect(ownership.lock_pads)
        hooks.guest_merging.connect(ownership.move_pads)
        hooks.worth_keeping.append(ownership.keeps_a_pad)
        hooks.belongings.append(ownership.count_pads)
        hooks.exports["score_pads"] = ownership.export
