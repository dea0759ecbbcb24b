from django.apps import AppConfig


class ReviewsConfig(AppConfig):
    name = "reviews"

    def ready(self) -> None:
        from accounts import hooks as account_hooks
        from games import hooks as game_hooks
        from reviews import ownership, services, table, tasks

        game_hooks.site_starting.connect(tasks.catch_up_soon)
        game_hooks.game_ended.connect(services.order_review)
        game_hooks.table_additions.append(table.addition)
        account_hooks.exports["reviews"] = ownership.export
