"""Every variable that is read here is described in docs/self-hosting.md."""

from yatzy_site.settings.background import *
from yatzy_site.settings.base import *
from yatzy_site.settings.hosts import *
from yatzy_site.settings.mail import *
from yatzy_site.settings.members import *
from yatzy_site.settings.push import *
