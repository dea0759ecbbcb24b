from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "yatzy_site"

    def ready(self) -> None:
        from yatzy_site import hooks

        hooks.fill()
