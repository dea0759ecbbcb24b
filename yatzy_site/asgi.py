"""The site as one ASGI application: static files, pages and sockets."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "yatzy_site.settings")
django.setup(set_prefix=False)

from channels.auth import AuthMiddlewareStack
from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from servestatic import ServeStaticASGI

import games.urls
import notices.urls
from rewards.serving import with_clips
from yatzy_site.gateway import Gateway
from yatzy_site.health import with_healthz
from yatzy_site.lifespan import while_serving
from yatzy_site.members_only import guarding_clips, guarding_sockets
from yatzy_site.metrics import counting_sockets
from yatzy_site.outages import closing_on_outage
from yatzy_site.request_body import with_whole_body
from yatzy_site.static_files import HASHED_NAME

# The views are synchronous. Django's WSGI handler runs them without ASGI's many thread hops.
_django = with_whole_body(Gateway())
# The last of the games' patterns refuses every other path.
_socket_patterns = [*notices.urls.socket_patterns, *games.urls.socket_patterns]
_sockets = AuthMiddlewareStack(guarding_sockets(URLRouter(_socket_patterns)))

application = ProtocolTypeRouter(
    {
        "http": ServeStaticASGI(
            with_healthz(guarding_clips(with_clips(_django), _django)),
            root=settings.STATIC_ROOT,
            prefix=settings.STATIC_URL,
            immutable_file_test=HASHED_NAME,
        ),
        "websocket": counting_sockets(closing_on_outage(_sockets)),
        "lifespan": while_serving,
    }
)
